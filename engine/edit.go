package engine

import (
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
	area = area.Intersect(g.Area())
	if !area.Empty() {
		g.cells = g.cells.Fill(area, g.rule.admit(state))
	}
	return g
}

// Crop empties every cell outside an area.
func (g Grid) Crop(area image.Rectangle) Grid {
	g.cells = g.cells.Crop(area)
	return g
}

// Overlay lays the cells of top that are not empty over the grid, as far as they fall on the board.
func (g Grid) Overlay(top Grid) Grid { return g.combine(top, tree.Tree.Overlay) }

// Xor is like Overlay, but a cell that is empty in neither grid becomes empty.
func (g Grid) Xor(top Grid) Grid { return g.combine(top, tree.Tree.Xor) }

func (g Grid) combine(top Grid, how func(under, over tree.Tree) tree.Tree) Grid {
	over := recoloured(top.cells, top.rule.States(), top.rule.conversionTo(g.rule), g.rule)
	g.cells = how(g.cells, over)
	if g.topology != Infinite {
		return g.Crop(g.area)
	}
	return g
}

// Translate moves the cells, and a finite board with them.
func (g Grid) Translate(by image.Point) (Grid, error) {
	// A longer way leads out of range from anywhere, and could overflow.
	const longest = 2 * Limit
	if max(by.X, by.Y) > longest || min(by.X, by.Y) < -longest {
		return g, ErrRange
	}
	extent := g.area
	if g.topology == Infinite {
		extent = g.Bounds()
	}
	if !extent.Add(by).In(tree.Everywhere) {
		return g, ErrRange
	}
	g.cells = g.cells.Translate(by)
	if g.topology != Infinite {
		g.area = g.area.Add(by)
	}
	return g, nil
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
	g.cells = recoloured(g.cells, g.rule.States(), states, rule)
	g.rule = rule
	return g, nil
}

// recoloured takes cells with so many states, and gives each state s but Empty what a rule makes of states[s].
func recoloured(cells tree.Tree, count int, states [4]State, rule Rule) tree.Tree {
	var to [4]uint8
	changes := false
	for state := 1; state < count; state++ {
		to[state] = rule.admit(states[state])
		changes = changes || int(to[state]) != state
	}
	if !changes {
		return cells
	}
	return cells.Recolour(to)
}
