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

// spark is a head, and the one that set it off.
type spark struct {
	at    image.Point
	cause *spark
}

// Route sends one electron through an otherwise quiet circuit, so that diodes
// and gates count. It gives the cells passed, both ends included: one more than the generations.
func Route(ctx context.Context, grid engine.Grid, from, to image.Point) ([]image.Point, error) {
	if grid.At(from) == engine.Empty || grid.At(to) == engine.Empty {
		return nil, errors.New("both ends must be on wire")
	}
	heads, tails := map[image.Point]*spark{from: {at: from}}, map[image.Point]*spark{}
	reached := map[image.Point]bool{}
	// An electron that only circles may still unblock a gate, but is not waited for without end.
	for stale := 0; heads[to] == nil; stale++ {
		if len(heads) == 0 || stale > 1000 || ctx.Err() != nil {
			return nil, cmp.Or(ctx.Err(), errNoPath)
		}
		counts, next := map[image.Point]int{}, map[image.Point]*spark{}
		for at, head := range heads {
			if !reached[at] {
				reached[at], stale = true, 0
			}
			for i := range 9 {
				cell := around(at, i)
				if grid.Topology() == engine.Torus {
					cell = cell.Mod(grid.Area())
				}
				if heads[cell] == nil && tails[cell] == nil && grid.At(cell) != engine.Empty {
					// Of two causes the upper left is taken, so that the path is always the same.
					if counts[cell]++; next[cell] == nil || cmp.Or(at.Y-next[cell].cause.at.Y, at.X-next[cell].cause.at.X) < 0 {
						next[cell] = &spark{cell, head}
					}
				}
			}
		}
		maps.DeleteFunc(next, func(at image.Point, _ *spark) bool { return counts[at] > 2 })
		heads, tails = next, heads
	}
	var path []image.Point
	for s := heads[to]; s != nil; s = s.cause {
		path = append(path, s.at)
	}
	slices.Reverse(path)
	return path, nil
}
