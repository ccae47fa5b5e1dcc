package engine

import (
	"context"
	"errors"

	"cellwire/engine/internal/tree"
)

// A Guard lets long work on grids be stopped. The zero value stops nothing.
type Guard struct{ guard *tree.Guard }

// Watch returns the same grid, under the guard. So is every grid that is made of it, until Guarded returns.
// Until then, only the goroutine that called Guarded may use them.
func (g Guard) Watch(grid Grid) Grid {
	grid.cells = grid.cells.Under(g.guard)
	return grid
}

// Poll lets Guarded cut a caller's own long loop short. It is cheap enough for every turn.
func (g Guard) Poll() { g.guard.Poll() }

// Guarded calls work, and cuts it short inside any long method of a grid that it watches: with the context's error
// once that ends, or with ErrMemory once the grids that it edits and makes hold more than so many bytes (zero means
// DefaultMemory). Work that adds less than 1 MiB is never refused.
// Deferred calls run, and every grid stays valid. Progress, unless nil, hears from the methods that know their size.
func Guarded(ctx context.Context, memory int64, progress func(part float64), work func(Guard) error) error {
	err := tree.Guarded(ctx, memoryLimit(memory), progress, func(g *tree.Guard) error { return work(Guard{g}) })
	if errors.Is(err, tree.ErrFull) {
		return ErrMemory
	}
	return err
}
