package tree

import (
	"image"
	"math"
	"math/bits"
)

// Density sums up the cells of one dot. Its counts stop at 65,535.
type Density struct {
	// Cells counts those that are not empty, and First those in state 1.
	Cells, First uint16
	// Other is the state of any one of the rest, or 0.
	Other uint8
}

// An axis says which squares each dot holds, in one direction.
type axis struct {
	// first is the first square, counted from the tree's centre, and dotOf gives the dot of each from there on.
	first int
	dotOf []int32
	// slices holds what each dot has of each leaf, and starts where those of each leaf begin.
	slices    []slice
	starts    []int32
	firstLeaf int
}

// A slice is some columns or rows of a leaf, which belong to one dot.
type slice struct {
	dot        int32
	mask       uint32
	start, end uint8
}

func newAxis(edges []int, anchor, shift int) axis {
	a := axis{first: anchor + edges[0], dotOf: make([]int32, 0, edges[len(edges)-1]-edges[0])}
	for dot, start := range edges[:len(edges)-1] {
		for range edges[dot+1] - start {
			a.dotOf = append(a.dotOf, int32(dot))
		}
	}
	if shift < LeafLevel {
		a.sliceLeaves(shift)
	}
	return a
}

func (a *axis) sliceLeaves(shift int) {
	a.firstLeaf = a.first >> (LeafLevel - shift)
	a.slices = make([]slice, 0, len(a.dotOf))
	for i, dot := range a.dotOf {
		start := uint8((a.first + i) << shift & (LeafSide - 1))
		beginsLeaf := i == 0 || start == 0
		if beginsLeaf {
			a.starts = append(a.starts, int32(len(a.slices)))
		}
		if beginsLeaf || dot != a.dotOf[i-1] {
			a.slices = append(a.slices, slice{dot: dot, start: start})
		}
		last := &a.slices[len(a.slices)-1]
		last.end = start + 1<<shift
		last.mask = uint32(uint64(1)<<last.end - uint64(1)<<last.start)
	}
	a.starts = append(a.starts, int32(len(a.slices)))
}

func (a *axis) slicesOf(leaf int) []slice {
	leaf -= a.firstLeaf
	return a.slices[a.starts[leaf]:a.starts[leaf+1]]
}

func (a *axis) meets(square, side int) bool {
	return square < a.first+len(a.dotOf) && square+side > a.first
}

type densities struct {
	view          *chunks
	guard         *Guard
	dots          []Density
	width, shift  int
	columns, rows axis
}

// Densities fills dots, row by row. The plane is cut into squares of 2^shift cells a side, of which (0,0) holds the
// cell at anchor. Dot (x,y) has those from columns[x] up to columns[x+1], and from rows[y] up to rows[y+1].
// Squares larger than a tile are estimated from samples.
func Densities(t Tree, dots []Density, columns, rows []int, anchor image.Point, shift int) {
	clear(dots)
	if t.root == 0 || len(dots) == 0 {
		return
	}
	offset := anchor.Sub(t.centre)
	d := densities{view: t.view, guard: t.Guard(), dots: dots, width: len(columns) - 1, shift: shift}
	d.columns = newAxis(columns, offset.X>>shift, shift)
	d.rows = newAxis(rows, offset.Y>>shift, shift)
	for i, quarter := range t.view.quad(t.root) {
		if quarter != 0 {
			at := quarterCorner(t.corner().Sub(t.centre), t.level, i)
			d.add(quarter, t.level-1, at.X>>shift, at.Y>>shift)
		}
	}
}

// add takes a node that is not empty, whose first square is (x, y).
func (d *densities) add(id ID, level, x, y int) {
	side := 1 << max(0, level-d.shift)
	switch {
	case !d.columns.meets(x, side) || !d.rows.meets(y, side):
	case side == 1:
		d.addSquare(id, level, x, y)
	case level == LeafLevel:
		d.addLeaf(id, x>>(LeafLevel-d.shift), y>>(LeafLevel-d.shift))
	default:
		d.guard.Poll()
		for i, quarter := range &d.view.node(id).quad {
			if quarter != 0 {
				d.add(quarter, level-1, x+columnOf(i)*side/2, y+rowOf(i)*side/2)
			}
		}
	}
}

func (d *densities) addSquare(id ID, level, x, y int) {
	dot := &d.dots[int(d.rows.dotOf[y-d.rows.first])*d.width+int(d.columns.dotOf[x-d.columns.first])]
	if level == LeafLevel {
		d.addSample(dot, id, level)
		return
	}
	for _, quarter := range &d.view.node(id).quad {
		if quarter != 0 {
			d.addSample(dot, quarter, level-1)
		}
	}
}

// addSample goes down to one leaf, and takes each quarter that it passes over to be as full as the one that it follows.
func (d *densities) addSample(dot *Density, id ID, level int) {
	weight := 1
	for ; level > LeafLevel; level-- {
		quad, filled := &d.view.node(id).quad, 0
		for i := range quad {
			// The turn by level keeps the way from hugging one corner.
			if quarter := quad[(i+level)%len(quad)]; quarter != 0 {
				id = quarter
				filled++
			}
		}
		weight = min(weight*filled, math.MaxUint16)
	}
	leaf := d.view.leaf(id)
	counts := countLeaf(leaf)
	first, rest := int(counts[0].low), int(counts[1].low+counts[2].low)
	dot.Cells = uint16(min(int(dot.Cells)+weight*(first+rest), math.MaxUint16))
	dot.First = uint16(min(int(dot.First)+weight*first, math.MaxUint16))
	for y := 0; rest > 0 && dot.Other == 0; y++ {
		if others := leaf[1:].occupied(y); others != 0 {
			dot.Other = leaf.at(bits.TrailingZeros32(others), y)
		}
	}
}

func (d *densities) addLeaf(id ID, x, y int) {
	columns, leaf := d.columns.slicesOf(x), d.view.leaf(id)
	left := int(columns[0].dot)
	for _, rows := range d.rows.slicesOf(y) {
		line := d.dots[int(rows.dot)*d.width+left:][:len(columns)]
		if len(leaf) == 1 {
			addFirsts(line, columns, leaf[0][rows.start:rows.end])
			continue
		}
		for y := int(rows.start); y < int(rows.end); y++ {
			addRow(line, columns, leaf, y)
		}
	}
}

// addFirsts counts two rows at a time, of cells that are all in state 1.
func addFirsts(line []Density, columns []slice, rows []uint32) {
	const inBothRows = 1<<LeafSide + 1
	for y := 0; y < len(rows); y += 2 {
		pair := uint64(rows[y])
		if y+1 < len(rows) {
			pair |= uint64(rows[y+1]) << LeafSide
		}
		if pair == 0 {
			continue
		}
		for x := range line {
			count := uint16(bits.OnesCount64(pair & (uint64(columns[x].mask) * inBothRows)))
			line[x].Cells += count
			line[x].First += count
		}
	}
}

func addRow(line []Density, columns []slice, leaf Leaf, y int) {
	others := leaf[1:].occupied(y)
	cells := others | leaf[0][y]
	if cells == 0 {
		return
	}
	for x := range line {
		dot, mask := &line[x], columns[x].mask
		dot.Cells += uint16(bits.OnesCount32(cells & mask))
		dot.First += uint16(bits.OnesCount32(cells &^ others & mask))
		if dot.Other == 0 && others&mask != 0 {
			dot.Other = leaf.at(bits.TrailingZeros32(others&mask), y)
		}
	}
}
