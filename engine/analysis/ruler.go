package analysis

import (
	"cmp"
	"context"
	"errors"
	"image"

	"cellwire/engine"
	"cellwire/engine/internal/current"
)

var errNoPath = errors.New("no electron gets from there to here")

// Route sends one electron through an otherwise quiet circuit, so that diodes
// and gates count. It gives the cells passed, both ends included: one more than the generations.
func Route(ctx context.Context, grid engine.Grid, from, to image.Point) ([]image.Point, error) {
	return RouteWithin(ctx, grid, from, to, 0)
}

// bytesPerReached is about what a cell takes once an electron has been there.
const bytesPerReached = 128

// RouteWithin is Route with a limit on its memory, in bytes. Zero means engine.DefaultMemory.
func RouteWithin(ctx context.Context, grid engine.Grid, from, to image.Point, memory int64) ([]image.Point, error) {
	mostReached := cmp.Or(memory, engine.DefaultMemory()) / bytesPerReached
	if grid.At(from) == engine.Empty || grid.At(to) == engine.Empty {
		return nil, errors.New("both ends must be on wire")
	}
	c := current.Start(grid, []image.Point{from}, nil)
	reached := map[image.Point]bool{}
	for stale := 0; c.Heads[to] == nil; stale++ {
		if len(c.Heads) == 0 || stale > current.MaxStale {
			return nil, errNoPath
		}
		for at := range c.Heads {
			if !reached[at] {
				reached[at] = true
				stale = 0
			}
		}
		if int64(len(reached)) > mostReached {
			return nil, engine.ErrMemory
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.Step()
	}
	return c.Heads[to].Path(), nil
}
