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
	if shift < blocksFrom {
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
	// blocks remembers some by their nodes, since a large pattern repeats itself. It is nil for small squares.
	blocks []block
}

// A block is the squares of a node, of which there are at most blockSide each way.
type block struct {
	id      ID
	squares [blockSide][blockSide]Density
}

const (
	blockSide = 4
	// From blocksFrom on, a square is at least a quarter of a leaf.
	blocksFrom       = LeafLevel - 1
	rememberedBlocks = 1024
)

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
	if shift >= blocksFrom {
		d.blocks = make([]block, rememberedBlocks)
	}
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
	case side <= blockSide && d.blocks != nil:
		d.addBlock(id, level, x, y)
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

// within gives the part of some squares that the dots hold, counted from the first, and the dot of each.
func (a *axis) within(first, count int) (skipped int, dotOf []int32) {
	start := max(first, a.first)
	return start - first, a.dotOf[start-a.first : min(first+count-a.first, len(a.dotOf))]
}

func (d *densities) addBlock(id ID, level, x, y int) {
	b := &d.blocks[id>>flagBits%rememberedBlocks]
	// A node has one level, and a leaf an ID apart from all nodes.
	if b.id != id {
		*b = block{id: id}
		d.measure(b, id, level, 0, 0)
	}
	side := 1 << max(0, level-d.shift)
	left, columns := d.columns.within(x, side)
	top, rows := d.rows.within(y, side)
	for i, row := range rows {
		line, squares := d.dots[int(row)*d.width:], b.squares[top+i][left:]
		for j, column := range columns {
			if squares[j].Cells != 0 {
				line[column].add(int(squares[j].Cells), int(squares[j].First), squares[j].Other)
			}
		}
	}
}

func (d *Density) add(cells, first int, other uint8) {
	d.Cells = uint16(min(int(d.Cells)+cells, math.MaxUint16))
	d.First = uint16(min(int(d.First)+first, math.MaxUint16))
	d.Other = max(d.Other, other)
}

// measure fills in the squares of a node, whose first is (x, y) in its block.
func (d *densities) measure(b *block, id ID, level, x, y int) {
	const half = LeafSide / 2
	switch {
	case id == 0:
	case level == LeafLevel && d.shift < LeafLevel:
		leaf, halves := d.view.leaf(id), []slice{{mask: 1<<half - 1}, {mask: (1<<half - 1) << half}}
		addRows(b.squares[y][x:x+2], halves, leaf, 0, half)
		addRows(b.squares[y+1][x:x+2], halves, leaf, half, LeafSide)
	case level == LeafLevel || level < d.shift:
		d.addSample(&b.squares[y][x], id, level)
	default:
		step := 1 << max(0, level-d.shift) / 2
		for i, quarter := range &d.view.node(id).quad {
			d.measure(b, quarter, level-1, x+columnOf(i)*step, y+rowOf(i)*step)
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
	dot.add(weight*(first+rest), weight*first, 0)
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
		addRows(d.dots[int(rows.dot)*d.width+left:][:len(columns)], columns, leaf, int(rows.start), int(rows.end))
	}
}

// addRows counts some rows of a leaf, with a dot for each slice of its columns.
func addRows(line []Density, columns []slice, leaf Leaf, start, end int) {
	if len(leaf) == 1 {
		addFirsts(line, columns, leaf[0][start:end])
		return
	}
	for y := start; y < end; y++ {
		addRow(line, columns, leaf, y)
	}
}

// addFirsts counts four rows at a time, of cells that are all in state 1.
func addFirsts(line []Density, columns []slice, rows []uint32) {
	const inBothRows = 1<<LeafSide + 1
	columns = columns[:len(line)]
	for ; len(rows) > 0; rows = rows[min(4, len(rows)):] {
		var four [4]uint64
		for y, cells := range rows[:min(4, len(rows))] {
			four[y] = uint64(cells)
		}
		upper, lower := four[0]|four[1]<<LeafSide, four[2]|four[3]<<LeafSide
		if upper|lower == 0 {
			continue
		}
		for x := range line {
			mask := uint64(columns[x].mask) * inBothRows
			count := uint16(bits.OnesCount64(upper&mask) + bits.OnesCount64(lower&mask))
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
