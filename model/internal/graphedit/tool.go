package graphedit

import (
	"slices"

	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
)

// tool is what the keys and the mouse work on a graph. Each embeds bare, and states only what it does differently.
type tool interface {
	// Handle takes an action for a use of the tool's own. If it is false, the action does what it always does.
	Handle(edit.Input) bool
	// Click takes the left button going down on a node.
	Click(node int)
	// Pass hears of each node that a move brings the cursor to.
	Pass()
	// Stroke is the gesture that painting joins, if there is one.
	Stroke() document.Gesture
	// OutlastsStructure is false for a tool that holds a node, whose number a new structure may change.
	OutlastsStructure() bool
	Draw(*canvas.GraphScene)
	Status() edit.ToolStatus
	Hints() []ui.Hint
}

func (e *Editor) putToolAway() { e.tool = bare{e} }

// bare is the cursor alone: the tool that is in hand while no other is.
type bare struct{ *Editor }

func (bare) Handle(edit.Input) bool   { return false }
func (bare) Pass()                    {}
func (bare) Stroke() document.Gesture { return 0 }
func (bare) OutlastsStructure() bool  { return true }
func (bare) Draw(*canvas.GraphScene)  {}

func (b bare) Status() edit.ToolStatus { return edit.ToolStatus{Text: b.board.SignalText(b.Spot())} }

// Click picks a node, and toggles the one that is picked already.
func (b bare) Click(node int) {
	if node == b.cursor {
		b.Paint("toggle", b.board.Toggler())
	}
	b.jumpTo(node)
}

func (b bare) Hints() []ui.Hint {
	hints := b.board.CursorHints(
		ui.HintFor("connect", "connect", 3),
		ui.HintFor("random", "random", 3),
		ui.HintFor("add-node", "add", 6),
		ui.HintFor("delete-node", "delete", 6),
	)
	isForGrids := func(hint ui.Hint) bool { return hint.Actions == "select" || hint.Actions == "library" }
	return b.board.SignalHints(b.Spot(), slices.DeleteFunc(hints, isForGrids))
}
