package edit

import "cellwire/model/internal/ui"

// HandleAsPen is what a pen does with an action, on any board. Its own key lifts it, and so does going through history.
func HandleAsPen(in Input, lift func()) (handled bool) {
	switch in.Action {
	case "pen":
		lift()
		return true
	case "undo", "redo":
		lift()
	}
	return false
}

// PenHints are those while the pen is down.
func (b *Board) PenHints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor(ui.Moves, "draw", 0), ui.HintFor("pen", "pen up", 0)}
	if b.Rule().IsWireWorld() {
		hints = append(hints,
			ui.HintFor("wire", "wire", 1), ui.HintFor("head", "head", 1), ui.HintFor("tail", "tail", 1))
	}
	return append(hints, ui.HintFor("erase", "erase", 2), ui.HintFor("undo", "undo", 1), ui.HintFor("help", "help", 0))
}

// PenStatus names the pen's ink where the rule has several.
func (b *Board) PenStatus() ToolStatus {
	status := ToolStatus{Text: "pen down", Ink: ui.Warning}
	if b.Rule().States() > 2 {
		status.Text += ": " + b.Rule().StateName(b.Ink())
	}
	return status
}
