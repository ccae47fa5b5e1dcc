// Package current follows single electrons through a WireWorld circuit that is otherwise quiet.
package current

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"cellwire/engine"
)

// MaxStale is the generations for which it is worth waiting while no new cell is reached.
// An electron that only circles may still unblock a gate.
const MaxStale = 1000

// Spark is a head, and the one that set it off.
type Spark struct {
	at    image.Point
	cause *Spark
}

// Path gives the cells that led to it, and its own.
func (s *Spark) Path() (path []image.Point) {
	for ; s != nil; s = s.cause {
		path = append(path, s.at)
	}
	slices.Reverse(path)
	return path
}

// Current is electrons that remember their way, on a grid whose every cell that is not empty counts as wire.
type Current struct {
	Heads map[image.Point]*Spark

	grid          engine.Grid
	neighbourhood []image.Point
	tails         map[image.Point]*Spark
}

// Start puts heads and tails on some cells.
func Start(grid engine.Grid, heads, tails []image.Point) *Current {
	return &Current{
		Heads: sparksAt(heads), tails: sparksAt(tails), grid: grid, neighbourhood: engine.WireWorld.Neighbourhood(),
	}
}

func sparksAt(cells []image.Point) map[image.Point]*Spark {
	sparks := map[image.Point]*Spark{}
	for _, at := range cells {
		sparks[at] = &Spark{at: at}
	}
	return sparks
}

// Step goes one generation on.
func (c *Current) Step() {
	counts := map[image.Point]int{}
	next := map[image.Point]*Spark{}
	board := c.grid.Shape()
	for at, head := range c.Heads {
		for _, offset := range c.neighbourhood {
			cell, _ := board.Wrap(at.Add(offset)) // Off the board there is no wire.
			if !c.isWire(cell) {
				continue
			}
			counts[cell]++
			// Of two causes the upper left is taken, so that the path is always the same.
			if rival := next[cell]; rival == nil || isBefore(at, rival.cause.at) {
				next[cell] = &Spark{at: cell, cause: head}
			}
		}
	}
	maps.DeleteFunc(next, func(at image.Point, _ *Spark) bool {
		return engine.WireWorld.Next(engine.Wire, counts[at]) != engine.Head
	})
	c.Heads, c.tails = next, c.Heads
}

func isBefore(a, b image.Point) bool { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) < 0 }

func (c *Current) isWire(at image.Point) bool {
	return c.Heads[at] == nil && c.tails[at] == nil && c.grid.At(at) != engine.Empty
}
