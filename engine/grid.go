package engine

import (
	"fmt"
	"image"
	"iter"
	"math/big"
	"math/bits"
	"strings"

	"cellwire/engine/internal/tree"
)

// Topology is what happens at the edge of a grid.
type Topology int

// Beyond a Bounded board all is dead; a Torus joins its opposite edges.
const (
	Infinite Topology = iota
	Bounded
	Torus
)

var topologyNames = [...]string{Infinite: "infinite", Bounded: "bounded", Torus: "torus"}

func (t Topology) String() string { return topologyNames[t] }

// ParseTopology reads "infinite", "bounded" or "torus", in any letter case.
func ParseTopology(text string) (Topology, error) {
	for topology, name := range topologyNames {
		if strings.EqualFold(strings.TrimSpace(text), name) {
			return Topology(topology), nil
		}
	}
	return 0, fmt.Errorf("the board %.40q is not one of infinite, bounded and torus", text)
}

// Grid is a board of square cells with eight neighbours each. x grows to the
// right and y downward. The zero value is an empty plane under the rule B/S.
type Grid struct {
	cells      tree.Tree
	rule       Rule
	topology   Topology
	area       image.Rectangle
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
func (g Grid) Topology() Topology { return g.topology }

// Area is where cells may be: a finite board's rectangle, or all within Limit.
func (g Grid) Area() image.Rectangle {
	if g.topology == Infinite {
		return tree.Everywhere
	}
	return g.area
}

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
	census := Census{Population: new(big.Int), Heads: counts[0], Tails: counts[1]}
	for _, count := range counts {
		census.Population.Add(census.Population, count)
	}
	if !g.rule.wireWorld {
		census.Heads = new(big.Int)
	}
	return census
}

// IsRepetitive reports whether the grid is much smaller as Squares than as Strips.
func (g Grid) IsRepetitive() bool { return g.cells.Repetition() > 4 }

// SameCells reports whether two grids have the same state in every place.
func (g Grid) SameCells(other Grid) bool { return g.cells.Equal(other.cells) }

// Strip is 64 cells of a row. Bit i of Low and High makes the state of cell At.X+i.
type Strip struct {
	At        image.Point
	Low, High uint64
}

// State is the state of the strip's cell i.
func (s Strip) State(i int) State { return State(s.Low>>i&1 | s.High>>i&1<<1) }

// Strips yields the strips that are not empty, in reading order.
func (g Grid) Strips() iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		for at, word := range g.cells.Words() {
			if !yield(Strip{at, word[0], word[1]}) {
				return
			}
		}
	}
}

// Cells yields the cells that are not empty, in reading order.
func (g Grid) Cells() iter.Seq2[image.Point, State] {
	return func(yield func(image.Point, State) bool) {
		for strip := range g.Strips() {
			for rest := strip.Low | strip.High; rest != 0; rest &= rest - 1 {
				i := bits.TrailingZeros64(rest)
				if !yield(strip.At.Add(image.Pt(i, 0)), strip.State(i)) {
					return
				}
			}
		}
	}
}

// Raster fills dots, row by row, with a view in which a dot stands for
// 2^shift × 2^shift cells, and dot (0,0) holds the cell at anchor. A dot is
// empty only if all its cells are; a head wins over a tail, and a tail over
// wire. The cost does not depend on what lies outside.
func (g Grid) Raster(dots []State, view image.Rectangle, anchor image.Point, shift int) {
	tree.Raster(g.cells, dots[:view.Dx()*view.Dy()], view, anchor, shift)
}

// Snap is the top left cell of the dot that holds p, in a Raster of that shift.
func (g Grid) Snap(p image.Point, shift int) image.Point { return g.cells.Snap(p, shift) }
