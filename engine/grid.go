package engine

import (
	"image"
	"math/big"

	"cellwire/engine/internal/shape"
	"cellwire/engine/internal/tree"
)

// Grid is a board of square cells, whose rule tells their neighbours. x grows to the
// right and y downward. The zero value is an empty plane under the rule B/S.
type Grid struct {
	cells      tree.Tree
	rule       Rule
	shape      shape.Shape
	generation int64
}

// NewGrid returns an empty infinite plane. It refuses a rule with counts above 8.
func NewGrid(rule Rule) (Grid, error) {
	if err := rule.checkForGrid(); err != nil {
		return Grid{}, err
	}
	return Grid{rule: rule}, nil
}

// Rule is the rule that the grid runs under.
func (g Grid) Rule() Rule { return g.rule }

// Generation is the grid's age.
func (g Grid) Generation() int64 { return g.generation }

// Topology is the kind of board.
func (g Grid) Topology() Topology { return g.Shape().Topology() }

// Area is where cells may be: a finite board's rectangle, or all within Limit.
func (g Grid) Area() image.Rectangle { return g.Shape().Area() }

// At is the state of one cell.
func (g Grid) At(p image.Point) State { return State(g.cells.At(p)) }

// IsEmpty reports whether every cell is empty.
func (g Grid) IsEmpty() bool { return g.cells.IsEmpty() }

// Bounds is the smallest rectangle that holds every cell that is not empty.
func (g Grid) Bounds() image.Rectangle { return g.cells.Bounds() }

// Census counts the cells.
func (g Grid) Census() Census { return g.CensusIn(tree.Everywhere) }

// CensusIn counts the cells of an area.
func (g Grid) CensusIn(area image.Rectangle) Census {
	counts := g.cells.Count(area)
	census := Census{Population: new(big.Int)}
	for _, count := range counts {
		census.Population.Add(census.Population, count)
	}
	if g.rule.SharesStates(WireWorld) {
		census.Heads, census.Tails = counts[0], counts[1]
	} else {
		census.Heads, census.Tails = new(big.Int), new(big.Int)
	}
	return census
}

// leastRepetition is how often a grid's squares must occur for it to count as repetitive.
const leastRepetition = 4

// IsRepetitive reports whether the grid is much smaller as Squares than as Strips.
func (g Grid) IsRepetitive() bool { return g.cells.Repetition() > leastRepetition }

// SameCells reports whether two grids have the same state in every place.
func (g Grid) SameCells(other Grid) bool { return g.cells.Equal(other.cells) }

// Raster fills dots, row by row, with a view in which a dot stands for
// 2^shift × 2^shift cells, and dot (0,0) holds the cell at anchor. A dot is
// empty only if all its cells are; lower states win, so a head wins over a tail, and a tail over
// wire. The cost does not depend on what lies outside.
func (g Grid) Raster(dots []State, view image.Rectangle, anchor image.Point, shift int) {
	tree.Raster(g.cells, dots[:view.Dx()*view.Dy()], view, anchor, shift)
}

// Density sums up the cells of a dot. Its field Cells counts those that are not empty and First those in state 1,
// both up to 65,535. Other is the state of any one of the rest, or 0.
type Density = tree.Density

// Densities is Raster at any ratio, with counts. Dot (x,y) joins those of a Raster from columns[x] up to columns[x+1],
// and from rows[y] up to rows[y+1]: at least one, and at most 8, each way. Past a shift of 6 the counts are estimates,
// which are 0 only for an empty dot.
func (g Grid) Densities(dots []Density, columns, rows []int, anchor image.Point, shift int) {
	tree.Densities(g.cells, dots[:(len(columns)-1)*(len(rows)-1)], columns, rows, anchor, shift)
}

// Snap is the top left cell of the dot that holds p, in a Raster of that shift.
func (g Grid) Snap(p image.Point, shift int) image.Point { return g.cells.Snap(p, shift) }
