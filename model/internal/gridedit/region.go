package gridedit

import (
	"bytes"
	"context"
	"slices"

	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Region is what is selected. Its area is empty if nothing is.
func (e *Editor) Region() document.Region {
	if o, isObject := e.tool.(*object); isObject {
		return o.region
	}
	return document.Region{Area: e.Selected()}
}

// handleRegion does what a rectangle and an object have in common.
func (e *Editor) handleRegion(in edit.Input) bool {
	switch in.Action {
	case "copy":
		e.copy(e.Region(), copying{did: "Copied"})
	case "cut":
		e.copy(e.Region(), copying{did: "Cut", cuts: true})
	case "erase":
		e.erase(e.Region())
	case "input", "probe":
		e.unmark(e.Region())
	default:
		return false
	}
	return true
}

// withUnmarkHint adds one if signals are selected.
func (e *Editor) withUnmarkHint(hints []ui.Hint) []ui.Hint {
	if slices.ContainsFunc(e.board.Signals(), e.Region().Has) {
		return slices.Insert(hints, len(hints)-1, ui.HintFor("probe", "drop signals", 1))
	}
	return hints
}

func (e *Editor) unmark(region document.Region) {
	signals := e.board.Signals()
	count := len(signals) - len(document.WithoutSignals(signals, region.Has))
	if count == 0 {
		e.board.Warn("No signal is selected; {cancel} ends the selection")
		return
	}
	remove := func(_ document.Work, p *patterns.Pattern) error {
		document.Unmark(p, region.Has)
		return nil
	}
	e.board.Edit(edit.Change{Label: "removal of signals", Apply: remove, Then: func() {
		e.putToolAway()
		e.board.Inform("Removed %s", ui.Counted(count, "signal"))
	}})
}

func (e *Editor) erase(region document.Region) {
	erase := func(_ document.Work, p *patterns.Pattern) error {
		region.Erase(p)
		return nil
	}
	e.board.Edit(edit.Change{Label: "erase", Apply: erase, Then: e.putToolAway})
}

// CopyWithComments copies the selection, or else all, with the pattern's name, author and comments.
func (e *Editor) CopyWithComments() {
	region := e.Region()
	if region.Area.Empty() {
		region.Area = e.extent()
		for _, mark := range e.board.Frame.Marks {
			region.Area = region.Area.Union(canvas.Cell(mark.At))
		}
	}
	if region.Area.Empty() {
		e.board.Inform("There is nothing to copy")
		return
	}
	e.copy(region, copying{did: "Copied, with the comments,", withComments: true})
}

type copying struct {
	did                string
	cuts, withComments bool
}

// copy lifts a region onto the clipboard.
func (e *Editor) copy(region document.Region, how copying) {
	var piece document.Piece
	var rle string
	e.board.Attempt("Copying", func(t *runner.Task, w document.Work) (err error) {
		p := t.Design()
		p.Board = w.Watched(p.Board)
		piece, err = region.Lift(p)
		if err != nil {
			return err
		}
		if how.withComments {
			piece.Setting = &document.Setting{Rule: p.Board.Rule(), Comments: p.Comments}
		}
		rle = forSystemClipboard(w.Context, piece)
		if !how.cuts {
			return nil
		}
		return t.Edit("cut", 0, func(p *patterns.Pattern) error {
			region.Cut(p)
			return nil
		})
	}, func() {
		e.board.Clipboard.Piece = &piece
		e.putToolAway()
		e.board.Inform("%s %s; {paste} pastes", how.did, sizeText(region.Area))
		if rle != "" {
			e.board.Request(ui.Copy{Text: rle})
		}
	})
}

// forSystemClipboard is a piece as RLE, or "" if that is more than terminals commonly take.
func forSystemClipboard(ctx context.Context, piece document.Piece) string {
	const most = 1 << 20
	if count := piece.Cells.Census().Population; !count.IsInt64() || count.Int64() >= most {
		return ""
	}
	var rle bytes.Buffer
	if err := patterns.Write(ctx, &rle, piece.Pattern(), patterns.RLE); err != nil || rle.Len() >= most {
		return ""
	}
	return rle.String()
}
