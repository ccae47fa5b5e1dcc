package gridedit

import (
	"cmp"
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
)

// tool is what the keys and the mouse work on a grid. Each embeds bare, and states only what it does differently.
type tool interface {
	// Handle takes an action for a use of the tool's own. If it is false, the action does what it always does.
	Handle(edit.Input) bool
	// Click takes the left button going down on a cell.
	Click(cell image.Point) edit.Drag
	// MoveTo puts the cursor on a cell. If a move led there, Pass has heard of the cells on the way.
	MoveTo(cell image.Point)
	Pass(way image.Rectangle)
	// Held is the cells that the tool has hold of. While there are any, only the user's own moves move the cursor.
	Held() image.Rectangle
	// Stroke is the gesture that painting joins, if there is one.
	Stroke() document.Gesture
	// Suits is false once the board has become one that the tool cannot work on.
	Suits(engine.Grid) bool
	Draw(*canvas.Scene)
	Status() edit.ToolStatus
	Hints() []ui.Hint
}

// use takes up a tool in place of the one in hand.
func (e *Editor) use(t tool) {
	e.tool = t
	e.board.EndDrag()
	e.countSelection()
}

func (e *Editor) putToolAway() { e.use(bare{e}) }

// bare is the cursor alone: the tool that is in hand while no other is.
type bare struct{ *Editor }

func (bare) Handle(edit.Input) bool   { return false }
func (bare) Pass(image.Rectangle)     {}
func (bare) Held() image.Rectangle    { return image.Rectangle{} }
func (bare) Stroke() document.Gesture { return 0 }
func (bare) Suits(engine.Grid) bool   { return true }

// Status has the label at the cursor, for which the board may have no room.
func (b bare) Status() edit.ToolStatus {
	status := b.timingStatus()
	if label := document.LabelAt(b.board.Frame.Marks, b.cursor); label != "" {
		status.Text, status.Brief = joined(status.Text, "“"+label+"”"), cmp.Or(status.Brief, status.Text)
	}
	return status
}

// Click toggles a cell, and draws from it if the pointer moves on.
func (b bare) Click(cell image.Point) edit.Drag {
	stroke := b.board.NewStroke()
	b.cursor = cell
	b.paint("drawing", stroke, b.board.Toggler())
	return func(_, at image.Point, _ bool) {
		from, to := b.cursor, b.cellUnder(at)
		if from == to {
			return
		}
		b.cursor = to
		b.drawLineFrom("drawing", stroke, from, to)
	}
}

func (b bare) MoveTo(cell image.Point) {
	if wrapped, onBoard := b.grid.Shape().Wrap(cell); onBoard {
		cell = wrapped
	}
	b.cursor = cell
	b.fitted = false
	b.camera.Follow(b.grid, cell)
	b.askTiming()
}

func (b bare) Draw(scene *canvas.Scene) { scene.Cursor = &canvas.Cursor{At: b.cursor, Ink: ui.Accent} }
