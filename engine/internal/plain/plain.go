// Package plain is the twin of WireWorld for the tests of circuits. It looks at every cell in every generation.
package plain

import (
	"image"

	"cellwire/engine"
)

// Circuit is a WireWorld board on the plane.
type Circuit struct {
	index      map[image.Point]int
	states     []engine.State
	next       []engine.State
	neighbours [][]int
}

// New copies a grid's cells.
func New(grid engine.Grid) *Circuit {
	c := &Circuit{index: map[image.Point]int{}}
	for at, state := range grid.Cells() {
		c.index[at] = len(c.states)
		c.states = append(c.states, state)
	}
	c.next, c.neighbours = make([]engine.State, len(c.states)), make([][]int, len(c.states))
	for at, cell := range c.index {
		for _, offset := range []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			if other, isThere := c.index[at.Add(offset)]; isThere {
				c.neighbours[cell] = append(c.neighbours[cell], other)
			}
		}
	}
	return c
}

// Send puts a head on a cell that is not empty.
func (c *Circuit) Send(at image.Point) { c.states[c.index[at]] = engine.Head }

// IsHead reports on a cell that is not empty.
func (c *Circuit) IsHead(at image.Point) bool { return c.states[c.index[at]] == engine.Head }

// Step advances by a generation.
func (c *Circuit) Step() {
	for cell, state := range c.states {
		heads := 0
		for _, other := range c.neighbours[cell] {
			if c.states[other] == engine.Head {
				heads++
			}
		}
		switch {
		case state == engine.Head:
			c.next[cell] = engine.Tail
		case state == engine.Wire && (heads == 1 || heads == 2):
			c.next[cell] = engine.Head
		default:
			c.next[cell] = engine.Wire
		}
	}
	c.states, c.next = c.next, c.states
}
