package gridedit

import (
	"slices"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

func (b bare) Hints() []ui.Hint {
	own := b.timelyHints()
	if b.grid.Rule().IsWireWorld() {
		own = append(own, ui.HintFor("route", "route", 1))
	}
	if b.grid.Rule().IsWireWorld() && b.board.SignalText(b.Spot()) == "" {
		own = append(own, ui.HintFor("input", "input", 5), ui.HintFor("probe", "probe", 5))
	}
	hints := b.board.SignalHints(b.Spot(), b.board.CursorHints(own...))
	if b.grid.Rule().IsWireWorld() && b.grid.IsEmpty() {
		library := slices.IndexFunc(hints, func(hint ui.Hint) bool { return hint.Actions == "library" })
		hints[library] = ui.HintFor("library", "parts", 1)
	}
	if b.camera.IsFar() {
		return fromAfar(hints)
	}
	return hints
}

// timelyHints teach each tool once there is a use for it.
func (b bare) timelyHints() (hints []ui.Hint) {
	f := &b.board.Frame
	isLost := !f.Bounds.Empty() && !b.camera.Shows(b.grid, f.Bounds)
	isFar := b.camera.IsFar()
	isStill := !f.Playing && !b.grid.Rule().IsWireWorld()
	isBookmark := func(m patterns.Mark) bool { return m.Kind == patterns.Bookmark }
	for _, offer := range []struct {
		when bool
		hint ui.Hint
	}{
		{isLost || isFar, ui.HintFor("fit", "fit", 2)},
		{isLost || isFar, ui.HintFor("overview", "map", 4)},
		{isStill && f.HasRun(), ui.HintFor("reset", "reset", 2)},
		{b.board.Clipboard.Piece != nil, ui.HintFor("paste", "paste", 2)},
		{slices.ContainsFunc(f.Marks, isBookmark), ui.HintFor("to-bookmark", "bookmarks", 2)},
		{isLost && !slices.ContainsFunc(f.Marks, isBookmark), ui.HintFor("bookmark", "bookmark", 8)},
		{isStill && b.grid.At(b.cursor) != engine.Empty, ui.HintFor("select-object", "object", 4)},
		{isStill && f.Unsaved, ui.HintFor("look-ahead", "ahead", 4)},
		{f.Unsaved, ui.HintFor("label", "label", 10)},
	} {
		if offer.when {
			hints = append(hints, offer.hint)
		}
	}
	return hints
}

// fromAfar puts looking before drawing, where a dot is many cells.
func fromAfar(hints []ui.Hint) []ui.Hint {
	const last = 11
	for i, hint := range hints {
		switch hint.Actions {
		case "fit", "zoom-out zoom-in", "faster slower", "overview":
			hints[i].Rank = 1
		case "toggle", "pen", "switch", "wire", "head", "tail", "erase", "route", "input", "probe":
			hints[i].Rank = last
		}
	}
	return hints
}
