// Package lanes runs 64 copies of a WireWorld circuit at once, one in each bit of a word.
// A generation costs only as much as it has heads, however large the circuit is.
package lanes

import (
	"cmp"
	"image"
	"slices"

	"cellwire/engine"
)

// Count is how many copies run.
const Count = 64

// BytesPerCell is the most memory that a cell takes.
const BytesPerCell = 120

// Cell is an index among a Board's.
type Cell int32

// Board is a circuit on the plane.
type Board struct {
	places []image.Point
	cells  []cell
	// neighbours has those of each cell in turn.
	neighbours []Cell
	// The first lists are those of generation 0.
	firstHeads, firstTails []Cell
	heads, tails, reached  []Cell
}

type cell struct {
	head, tail uint64
	// one, two and three have the lanes with at least so many heads around, during a step.
	one, two, three uint64
	from, to        int32
}

func byColumn(a, b image.Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// New has a grid's cells in each lane. Glued edges are not followed.
func New(grid engine.Grid) *Board {
	b := &Board{}
	var heads, tails []image.Point
	for at, state := range grid.Cells() {
		b.places = append(b.places, at)
		switch state {
		case engine.Head:
			heads = append(heads, at)
		case engine.Tail:
			tails = append(tails, at)
		}
	}
	slices.SortFunc(b.places, byColumn)
	b.connect()
	b.firstHeads, b.firstTails = b.findAll(heads), b.findAll(tails)
	b.Reset()
	return b
}

func (b *Board) connect() {
	b.cells = make([]cell, len(b.places))
	b.neighbours = make([]Cell, 0, 2*len(b.places))
	// cursors walk along the column before a cell's, its own, and the one after.
	var cursors [3]int
	for i, at := range b.places {
		b.cells[i].from = int32(len(b.neighbours))
		for c := range cursors {
			first, last := at.Add(image.Pt(c-1, -1)), at.Add(image.Pt(c-1, 1))
			for cursors[c] < len(b.places) && byColumn(b.places[cursors[c]], first) < 0 {
				cursors[c]++
			}
			for j := cursors[c]; j < len(b.places) && byColumn(b.places[j], last) <= 0; j++ {
				if j != i {
					b.neighbours = append(b.neighbours, Cell(j))
				}
			}
		}
		b.cells[i].to = int32(len(b.neighbours))
	}
}

// Find gives the cell at a place, unless that is empty.
func (b *Board) Find(at image.Point) (Cell, bool) {
	i, found := slices.BinarySearchFunc(b.places, at, byColumn)
	return Cell(i), found
}

func (b *Board) findAll(places []image.Point) []Cell {
	cells := make([]Cell, len(places))
	for i, at := range places {
		cells[i], _ = b.Find(at)
	}
	return cells
}

// Reset goes back to generation 0.
func (b *Board) Reset() {
	const all = ^uint64(0)
	for _, c := range slices.Concat(b.heads, b.tails) {
		b.cells[c].head, b.cells[c].tail = 0, 0
	}
	b.heads, b.tails = slices.Clone(b.firstHeads), slices.Clone(b.firstTails)
	for _, c := range b.heads {
		b.cells[c].head = all
	}
	for _, c := range b.tails {
		b.cells[c].tail = all
	}
}

// Heads gives the lanes in which a cell is a head.
func (b *Board) Heads(c Cell) uint64 { return b.cells[c].head }

// Send puts a head on a cell in some lanes.
func (b *Board) Send(c Cell, lanes uint64) {
	if b.cells[c].head == 0 && lanes != 0 {
		b.heads = append(b.heads, c)
	}
	b.cells[c].head |= lanes
	b.cells[c].tail &^= lanes
}

// IsQuiet reports whether no head is left.
func (b *Board) IsQuiet() bool { return len(b.heads) == 0 }

// Step advances by a generation.
func (b *Board) Step() {
	cells, reached := b.cells, b.reached[:0]
	for _, h := range b.heads {
		head := cells[h].head
		for _, n := range b.neighbours[cells[h].from:cells[h].to] {
			c := &cells[n]
			lanes := head &^ (c.head | c.tail)
			if c.one == 0 && lanes != 0 {
				reached = append(reached, n)
			}
			c.three |= c.two & lanes
			c.two |= c.one & lanes
			c.one |= lanes
		}
	}
	for _, t := range b.tails {
		cells[t].tail = 0
	}
	for _, h := range b.heads {
		cells[h].tail, cells[h].head = cells[h].head, 0
	}
	fired := reached[:0]
	for _, n := range reached {
		c := &cells[n]
		c.head = c.one &^ c.three
		c.one, c.two, c.three = 0, 0, 0
		if c.head != 0 {
			fired = append(fired, n)
		}
	}
	b.heads, b.tails, b.reached = fired, b.heads, b.tails
}
