package document

import (
	"context"
	"math"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// Work is what long work on the document must heed. The zero value stops nothing, and has the default memory.
// The board that an edit is handed heeds it by itself, and any other grid does once it is watched.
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

// Budget is the same for work on graphs.
func (w Work) Budget() graph.Budget { return graph.Budget{Memory: w.Memory, Progress: w.Report} }

// Attempt does all of some work on the document or, if that fails or is cancelled, none of it.
// The work may edit, but neither play nor undo.
func (d *Document) Attempt(w Work, try func(Work) error) error {
	if err := d.Settle(w.Context); err != nil {
		return err
	}
	before := *d
	err := engine.Guarded(w.Context, w.Memory, w.Report, func(guard engine.Guard) error {
		w.guard = guard
		d.work = w
		return try(w)
	})
	d.work = Work{}
	if err == nil {
		err = d.Settle(w.Context)
	}
	if err != nil {
		*d = before
	}
	return err
}

// Settle does the copying that an edit, an undo or play would begin with, but can be cancelled: it moves the board
// into history's store, and frees what earlier work has left there. Nothing that the user sees changes.
func (d *Document) Settle(ctx context.Context) error {
	// These boards have their memory already, and to refuse them would free none.
	const unlimited = math.MaxInt64
	err := engine.Guarded(ctx, unlimited, nil, func(guard engine.Guard) error {
		d.pattern.Board = keepWith(keeper(d.history.store, guard), d.Pattern().Board)
		d.history.collectUnder(guard, &d.state)
		return nil
	})
	if err != nil {
		return err
	}
	return ctx.Err()
}
