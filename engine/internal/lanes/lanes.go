// Package lanes runs 64 copies of a WireWorld circuit at once, one in each bit of a word.
// A generation costs only as much as it has heads, however large the circuit is,
// and a head on a bare level wire costs nothing until it reaches the other end.
package lanes

import (
	"cmp"
	"context"
	"image"
	"slices"

	"cellwire/engine"
)

// Count is how many copies run.
const Count = 64

const bytesPerCell = 160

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
	// due holds, by generation, the heads that are on their way along lines.
	due      [longestLine + 1][]arrival
	now      int
	underway int
	isUnsure bool
}

type arrival struct {
	at    Cell
	lanes uint64
}

type cell struct {
	head, tail uint64
	// one, two and three have the lanes with at least so many heads around, during a step.
	one, two, three uint64
	from, to        int32
	// far is the other end of the line that it ends, if it has a length.
	far     Cell
	length  int16
	hasSent bool
}

func byColumn(a, b image.Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// New has a grid's cells in each lane, within so many bytes or the default. Glued edges are not followed.
// Only the watched cells are sure to be found.
func New(ctx context.Context, grid engine.Grid, watched []image.Point, memory int64) (*Board, error) {
	o, err := outlineOf(ctx, grid, watched, int(cmp.Or(memory, engine.DefaultMemory())/bytesPerCell))
	if err != nil {
		return nil, err
	}
	b := &Board{places: o.places}
	slices.SortFunc(b.places, byColumn)
	b.connect()
	for _, line := range o.lines {
		ends := b.Find(line[:])
		left, right, length := ends[0], ends[1], int16(line[1].X-line[0].X)
		b.cells[left].far, b.cells[left].length = right, length
		b.cells[right].far, b.cells[right].length = left, length
	}
	b.firstHeads, b.firstTails = b.Find(o.heads), b.Find(o.tails)
	b.Reset()
	return b, nil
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

// Find gives some watched cells, of which none may be empty.
func (b *Board) Find(places []image.Point) []Cell {
	cells := make([]Cell, len(places))
	for i, at := range places {
		index, _ := slices.BinarySearchFunc(b.places, at, byColumn)
		cells[i] = Cell(index)
	}
	return cells
}

// Reset goes back to generation 0.
func (b *Board) Reset() {
	const all = ^uint64(0)
	for _, c := range slices.Concat(b.heads, b.tails) {
		b.cells[c].head, b.cells[c].tail = 0, 0
	}
	clear(b.due[:])
	b.underway = 0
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
func (b *Board) IsQuiet() bool { return len(b.heads)+b.underway == 0 }

// IsUnsure reports whether heads have entered a line from both ends. They may have met in it, and nothing saw that.
func (b *Board) IsUnsure() bool { return b.isUnsure }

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
	b.now++
	fired := reached[:0]
	for _, n := range reached {
		c := &cells[n]
		c.head = c.one &^ c.three
		c.one, c.two, c.three = 0, 0, 0
		if c.head != 0 {
			fired = append(fired, n)
		}
		if c.head != 0 && c.length > 0 {
			b.depart(c)
		}
	}
	b.heads, b.tails, b.reached = fired, b.heads, b.tails
	b.arrive()
}

func (b *Board) depart(end *cell) {
	due := &b.due[(b.now+int(end.length))%len(b.due)]
	*due = append(*due, arrival{at: end.far, lanes: end.head})
	b.underway++
	end.hasSent = true
	b.isUnsure = b.isUnsure || b.cells[end.far].hasSent
}

func (b *Board) arrive() {
	due := &b.due[b.now%len(b.due)]
	for _, a := range *due {
		b.Send(a.at, a.lanes)
	}
	b.underway -= len(*due)
	*due = (*due)[:0]
}
