package engine

import (
	"fmt"
	"image"

	"cellwire/engine/internal/tree"
)

// Set returns the grid with one cell changed.
func (g Grid) Set(p image.Point, state State) Grid {
	return g.Fill(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))}, state)
}

// Fill gives one state to every cell of an area that lies on the board.
// Under a Life-like rule, any state but Empty is Alive.
func (g Grid) Fill(area image.Rectangle, state State) Grid {
	if area = area.Intersect(g.Area()); !area.Empty() {
		g.cells = g.cells.Fill(area, uint8(g.rule.clamp(state)))
	}
	return g
}

func (r Rule) clamp(state State) State { return min(state, r.Ink()) }

// Crop empties every cell outside an area.
func (g Grid) Crop(area image.Rectangle) Grid {
	g.cells = g.cells.Crop(area)
	return g
}

// Overlay lays the cells of top that are not empty over the grid, as far as they fall on the board.
func (g Grid) Overlay(top Grid) Grid { return g.overlay(top, false) }

// Xor is like Overlay, but a cell that is empty in neither grid becomes empty.
func (g Grid) Xor(top Grid) Grid { return g.overlay(top, true) }

func (g Grid) overlay(top Grid, cancel bool) Grid {
	if top.rule.wireWorld != g.rule.wireWorld {
		ink := uint8(g.rule.Ink())
		top.cells = top.cells.Recolour([4]uint8{0, ink, ink, ink})
	}
	g.cells = g.cells.Overlay(top.cells, cancel)
	if g.topology != Infinite {
		return g.Crop(g.area)
	}
	return g
}

// Translate moves the cells, and a finite board with them.
func (g Grid) Translate(by image.Point) (Grid, error) {
	extent := g.area
	if g.topology == Infinite {
		extent = g.Bounds()
	}
	if max(by.X, by.Y) > 2*Limit || min(by.X, by.Y) < -2*Limit || !extent.Add(by).In(tree.Everywhere) {
		return g, ErrRange
	}
	g.cells = g.cells.Translate(by)
	if g.topology != Infinite {
		g.area = g.area.Add(by)
	}
	return g, nil
}

// WithTopology returns the cells on another kind of board. A finite one covers
// area, and drops the cells outside it; the infinite plane ignores area.
func (g Grid) WithTopology(topology Topology, area image.Rectangle) (Grid, error) {
	switch {
	case topology == Infinite:
		g.topology, g.area = Infinite, image.Rectangle{}
		return g, nil
	case area.Empty():
		return g, fmt.Errorf("a finite board needs a size of at least 1×1, not %d×%d", area.Dx(), area.Dy())
	case !area.In(tree.Everywhere):
		return g, ErrRange
	case area.Dx() > MaxSide || area.Dy() > MaxSide:
		return g, fmt.Errorf("a board of %d×%d is past the limit of 65,536 cells a side; use an infinite board", area.Dx(), area.Dy())
	}
	g.topology, g.area = topology, area
	return g.Crop(area), nil
}

// WithGeneration returns the same cells at another age.
func (g Grid) WithGeneration(generation int64) (Grid, error) {
	if generation < -Limit || generation > Limit {
		return g, ErrRange
	}
	g.generation = generation
	return g, nil
}

// Convert implements Board. The result is a Grid.
func (g Grid) Convert(rule Rule, states [4]State) (Board, error) {
	if err := rule.checkForGrid(); err != nil {
		return g, err
	}
	var to [4]uint8
	same := true
	for state := Alive; state <= g.rule.Ink(); state++ {
		to[state] = uint8(rule.clamp(states[state]))
		same = same && to[state] == uint8(state)
	}
	if g.rule = rule; !same {
		g.cells = g.cells.Recolour(to)
	}
	return g, nil
}
