// Package edit holds what the editors of grids and of graphs have in common, and their way to the open board.
package edit

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/ui"
)

// Editor shows one kind of board, and holds exactly one tool on it.
type Editor interface {
	View
	Cursor
	// Handle offers an action to the tool, which may put it to a use of its own. It reports whether the tool did.
	Handle(Input) bool
	// Press takes a mouse button or the wheel. The result, which may be nil, hears the drag.
	Press(ui.Pointer) Drag
	Status() Status
	Hints() []ui.Hint
	// Refresh starts the work in the background that the input and the mail so far call for.
	Refresh()
	// Close stops the editor's own jobs.
	Close()
}

// View is an editor's picture of the board.
type View interface {
	// Show takes up a new frame. It is false for a board of another kind.
	Show() bool
	Resize(image.Point)
	Zoom(levelsOut int)
	Fit()
	Draw(*canvas.Screen)
}

// Cursor is what any board lets the user do at one cell.
type Cursor interface {
	Move(direction image.Point, count int)
	GoTo(place string) error
	Spot() Spot
	GoToSpot(Spot)
	Paint(label string, brush Brush)
	PutPenDown()
	// Scatter fills at random.
	Scatter(density float64)
}

// Input is an action of the keymap, with the digits that were typed before it.
type Input struct {
	Action string
	// Count is 0 without digits.
	Count int
}

// Times is how often to do the action.
func (in Input) Times() int { return max(1, in.Count) }

// Density is the count as a percentage, and a half without one.
func (in Input) Density() float64 {
	if in.Count == 0 {
		return 0.5
	}
	return float64(min(in.Count, 100)) / 100
}

// Status is what the bars say of an editor.
type Status struct {
	// Kind describes the board. Detail adds to that where there is room.
	Kind, Detail string
	// Place is where the cursor is.
	Place string
	// Ahead tells of a later generation that shows too.
	Ahead string
	Tool  ToolStatus
}

// ToolStatus says what a tool is doing. It is zero for the bare cursor.
type ToolStatus struct {
	Text string
	// Brief, unless empty, takes the text's place on a narrow screen, and Least takes that of Brief.
	Brief, Least string
	Ink          ui.Ink
	// Unstamped is set while the tool shows cells that are not on the board.
	Unstamped bool
}

// Brush gives the state that a cell gets, from the one that it has.
type Brush func(engine.State) engine.State

// Always is the brush of one state.
func Always(state engine.State) Brush {
	return func(engine.State) engine.State { return state }
}

// Cycle is the brush that takes a cell from empty to the rule's ink, through its other states, and back.
func Cycle(rule engine.Rule) Brush {
	order := []engine.State{engine.Empty, rule.Ink()}
	for number := 1; number < rule.States(); number++ {
		if state := engine.State(number); state != rule.Ink() {
			order = append(order, state)
		}
	}
	following := make([]engine.State, len(order))
	for i, state := range order {
		following[state] = order[(i+1)%len(order)]
	}
	return func(state engine.State) engine.State { return following[state] }
}

// Drag hears where the pointer goes while its button is down, as a ui.Pointer's Pixel.
type Drag func(from, to image.Point, released bool)
