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
	over := top.recoloured(top.rule.conversionTo(g.rule), g.rule)
	g.cells = how(g.cells, over)
	if g.Topology() != Infinite {
		return g.Crop(g.Area())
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
	moved := g.shape.Moved(by)
	if !moved.Area.In(tree.Everywhere) || !moved.IsFinite() && !g.Bounds().Add(by).In(tree.Everywhere) {
		return g, ErrRange
	}
	g.cells = g.cells.Translate(by)
	g.shape = moved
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
	if err := rule.checkShape(g.shape); err != nil {
		return g, err
	}
	g.cells = g.recoloured(states, rule)
	g.rule = rule
	return g, nil
}

// recoloured gives the cells as Convert makes them.
func (g Grid) recoloured(states [4]State, rule Rule) tree.Tree {
	return recoloured(g.cells, g.rule.States(), func(state State) uint8 {
		if int(state) < len(states) {
			return rule.admit(states[state])
		}
		return uint8(g.rule.Converted(state, rule))
	})
}

// recoloured takes cells with so many states, and gives each but Empty another.
func recoloured(cells tree.Tree, count int, convert func(State) uint8) tree.Tree {
	var to [256]uint8
	changes := false
	for state := 1; state < count; state++ {
		to[state] = convert(State(state))
		changes = changes || int(to[state]) != state
	}
	if !changes {
		return cells
	}
	return cells.Recolour(&to)
}
