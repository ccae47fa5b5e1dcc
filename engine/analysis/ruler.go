package analysis

import (
	"cmp"
	"context"
	"errors"
	"image"
	"maps"
	"slices"

	"cellwire/engine"
)

var errNoPath = errors.New("no electron gets from there to here")

// maxStale is the generations for which Route waits while no new cell is reached.
// An electron that only circles may still unblock a gate.
const maxStale = 1000

// spark is a head, and the one that set it off.
type spark struct {
	at    image.Point
	cause *spark
}

func (s *spark) path() (path []image.Point) {
	for ; s != nil; s = s.cause {
		path = append(path, s.at)
	}
	slices.Reverse(path)
	return path
}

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
	c := current{
		grid:          grid,
		neighbourhood: engine.WireWorld.Neighbourhood(),
		heads:         map[image.Point]*spark{from: {at: from}},
	}
	reached := map[image.Point]bool{}
	for stale := 0; c.heads[to] == nil; stale++ {
		if len(c.heads) == 0 || stale > maxStale {
			return nil, errNoPath
		}
		for at := range c.heads {
			if !reached[at] {
				reached[at] = true
				stale = 0
			}
		}
		if int64(len(reached)) > mostReached {
			return nil, engine.ErrMemory
		}
		if err := c.step(ctx); err != nil {
			return nil, err
		}
	}
	return c.heads[to].path(), nil
}

// current is electrons that remember their way, on a grid whose every cell that is not empty counts as wire.
type current struct {
	grid          engine.Grid
	neighbourhood []image.Point
	heads, tails  map[image.Point]*spark
}

func (c *current) step(ctx context.Context) error {
	counts := map[image.Point]int{}
	next := map[image.Point]*spark{}
	board := c.grid.Shape()
	for at, head := range c.heads {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, offset := range c.neighbourhood {
			cell, _ := board.Wrap(at.Add(offset)) // Off the board there is no wire.
			if !c.isWire(cell) {
				continue
			}
			counts[cell]++
			// Of two causes the upper left is taken, so that the path is always the same.
			if rival := next[cell]; rival == nil || inReadingOrder(at, rival.cause.at) < 0 {
				next[cell] = &spark{at: cell, cause: head}
			}
		}
	}
	maps.DeleteFunc(next, func(at image.Point, _ *spark) bool {
		return engine.WireWorld.Next(engine.Wire, counts[at]) != engine.Head
	})
	c.heads, c.tails = next, c.heads
	return nil
}

func (c *current) isWire(at image.Point) bool {
	return c.heads[at] == nil && c.tails[at] == nil && c.grid.At(at) != engine.Empty
}
