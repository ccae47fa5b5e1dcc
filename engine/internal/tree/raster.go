package tree

import (
	"image"
	"math/bits"
)

// Snap is the top left cell of the dot, of 2^shift cells a side, that holds p.
// Dots follow the tree's own squares, so that each node falls in one dot.
func (t Tree) Snap(p image.Point, shift int) image.Point {
	offset := p.Sub(t.centre)
	return t.centre.Add(image.Pt(offset.X>>shift<<shift, offset.Y>>shift<<shift))
}

type raster[S ~uint8] struct {
	view  *chunks
	dots  []S
	area  image.Rectangle // in dots from the tree's centre
	shift int
}

// Raster fills dots, row by row, with a view in which dot (0,0) holds the cell
// at anchor. A dot shows the lowest state but 0 that is in it. A dot as large as a leaf, with no state below 3,
// shows any of its states.
func Raster[S ~uint8](t Tree, dots []S, view image.Rectangle, anchor image.Point, shift int) {
	t.Guard().visitMany(len(dots) / (LeafSide * LeafSide))
	clear(dots)
	if t.root == 0 {
		return
	}
	offset := anchor.Sub(t.centre)
	area := view.Add(image.Pt(offset.X>>shift, offset.Y>>shift))
	r := raster[S]{view: t.view, dots: dots, area: area, shift: shift}
	for i, quarter := range t.view.quad(t.root) {
		if quarter != 0 {
			at := quarterCorner(t.corner().Sub(t.centre), t.level, i)
			r.draw(quarter, t.level-1, at.X>>shift, at.Y>>shift)
		}
	}
}

// lowestState relies on the flag of state s being bit s. With none, the count is 32, which the mask makes 0.
func lowestState[S ~uint8](id ID) S { return S(bits.TrailingZeros32(uint32(id&stateFlags))) & 3 }

// sample is lowestState for any depth.
func (c *chunks) sample(id ID) uint8 {
	if id&stateFlags != hasState3 || !c.isDeep() {
		return lowestState[uint8](id)
	}
	for id&isLeaf == 0 {
		quad := c.quad(id)
		id = max(quad[0], quad[1], quad[2], quad[3])
	}
	return c.leaf(id).lowestIn(0, 0, LeafSide)
}

// lowestIn is the lowest state but 0 in a square of a leaf.
func (l Leaf) lowestIn(left, top, side int) uint8 {
	columns := uint32(1<<side-1) << left
	var lowest uint8
	for y := top; y < top+side; y++ {
		cells := l.occupied(y) & columns
		if cells == 0 {
			continue
		}
		// From the highest bit down, keep the cells that lack it, if any do.
		var state uint8
		for plane := len(l) - 1; plane >= 0; plane-- {
			if lower := cells &^ l[plane][y]; lower != 0 {
				cells = lower
			} else {
				state |= 1 << plane
			}
		}
		if lowest == 0 || state < lowest {
			lowest = state
		}
	}
	return lowest
}

func (r *raster[S]) drawDeepLeaf(id ID, x, y, side int) {
	visible := image.Rect(x, y, x+side, y+side).Intersect(r.area)
	leaf := r.view.leaf(id)
	for row := visible.Min.Y; row < visible.Max.Y; row++ {
		for column := visible.Min.X; column < visible.Max.X; column++ {
			r.dots[r.index(column, row)] = S(leaf.lowestIn((column-x)<<r.shift, (row-y)<<r.shift, 1<<r.shift))
		}
	}
}

// draw paints a square that is not empty, whose first dot is (x, y).
func (r *raster[S]) draw(id ID, level, x, y int) {
	side := 1 << max(0, level-r.shift)
	if x >= r.area.Max.X || y >= r.area.Max.Y || x+side <= r.area.Min.X || y+side <= r.area.Min.Y {
		return
	}
	at := r.index(x, y)
	switch {
	case side == 1:
		r.dots[at] = S(r.view.sample(id))
	case level == LeafLevel && r.view.depth(id) > 2:
		r.drawDeepLeaf(id, x, y, side)
	case level == LeafLevel:
		r.drawLeaf(id, x, y, side)
	case side == 2 && !r.view.isDeep() && image.Rect(x, y, x+2, y+2).In(r.area):
		quad := &r.view.node(id).quad
		below := at + r.area.Dx()
		r.dots[at], r.dots[at+1] = lowestState[S](quad[northWest]), lowestState[S](quad[northEast])
		r.dots[below], r.dots[below+1] = lowestState[S](quad[southWest]), lowestState[S](quad[southEast])
	default:
		for i, quarter := range &r.view.node(id).quad {
			if quarter != 0 {
				r.draw(quarter, level-1, x+columnOf(i)*side/2, y+rowOf(i)*side/2)
			}
		}
	}
}

func (r *raster[S]) index(x, y int) int { return (y-r.area.Min.Y)*r.area.Dx() + x - r.area.Min.X }

// firstDot is 1 if any of the first few cells of a word is set, and else 0. Adding their mask to them carries
// exactly then, without a branch. The 63 tells the compiler that the shift is a small one.
func firstDot(word, mask uint64, cells int) uint64 { return (word&mask + mask) >> (cells & 63) }

func (r *raster[S]) drawLeaf(id ID, x, y, side int) {
	visible := image.Rect(x, y, x+side, y+side).Intersect(r.area)
	low, high := r.view.low(id), r.view.high(id)
	// A dot is so many cells a side.
	cells := 1 << r.shift
	mask := uint64(1)<<cells - 1
	hidden := (visible.Min.X - x) * cells
	for row := visible.Min.Y; row < visible.Max.Y; row++ {
		line := r.dots[r.index(visible.Min.X, row):][:visible.Dx()]
		first := (row - y) * cells
		if id&twoPlanes == 0 {
			var alive uint32
			for _, word := range low[first : first+cells] {
				alive |= word
			}
			word := uint64(alive >> hidden)
			for i := range line {
				line[i] = S(firstDot(word, mask, cells))
				word >>= cells & 63
			}
			continue
		}
		var byState [4]uint32
		for i := first; i < first+cells; i++ {
			byState[1] |= low[i] &^ high[i]
			byState[2] |= high[i] &^ low[i]
			byState[3] |= low[i] & high[i]
		}
		// Lower states are painted over higher ones.
		for state := S(3); state > 0; state-- {
			word := uint64(byState[state] >> hidden)
			for i := 0; i < len(line) && word != 0; i++ {
				change := line[i] ^ state
				line[i] ^= change * S(firstDot(word, mask, cells))
				word >>= cells & 63
			}
		}
	}
}
