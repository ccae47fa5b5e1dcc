package document

import (
	"context"

	"cellwire/engine"
)

// Work is what long work on the document must heed.
// The document's own grids heed it by themselves, and any other does once it is watched.
type Work struct {
	Context context.Context
	// Memory is in bytes.
	Memory int64
	// Report takes the part that is done, from 0 to 1.
	Report func(part float64)

	guard engine.Guard
}

// Watch returns the same grid, whose methods stop the work when it is cancelled or out of memory.
func (w Work) Watch(grid engine.Grid) engine.Grid { return w.guard.Watch(grid) }

// Watched is Watch for a board of any kind.
func (w Work) Watched(board engine.Board) engine.Board { return keepWith(w.Watch, board) }

// keep gives the same board, held by history. Only an attempt can be stopped on the way.
func (d *Document) keep(board engine.Board) engine.Board {
	kept := d.history.keep(d.work.Watched(board))
	return Work{}.Watched(kept)
}

// Attempt does all of some work on the document or, if that fails or is cancelled, none of it.
// The work may edit, undo and redo, but not play.
func (d *Document) Attempt(w Work, try func(Work) error) error {
	before := *d
	err := engine.Guarded(w.Context, w.Memory, w.Report, func(guard engine.Guard) error {
		w.guard = guard
		d.work = w
		return try(w)
	})
	if err == nil {
		err = w.Context.Err()
	}
	if err != nil {
		*d = before
	}
	d.work = Work{}
	return err
}
