package tree

import (
	"image"
	"math/big"
	"math/bits"
	"slices"
)

// Bounds is the smallest rectangle that holds every cell that is not empty.
func (t Tree) Bounds() image.Rectangle {
	if t.root == 0 {
		return image.Rectangle{}
	}
	left, top := t.margin(1, false), t.margin(2, false)
	right, bottom := t.margin(1, true), t.margin(2, true)
	extent := t.Extent()
	return image.Rectangle{Min: extent.Min.Add(image.Pt(left, top)), Max: extent.Max.Sub(image.Pt(right, bottom))}
}

// margin counts the empty columns (axis 1) or rows (axis 2) at the root's near
// or far side. It follows only the distinct nodes that are closest to that side.
func (t Tree) margin(axis int, far bool) int {
	margin, front := 0, []ID{t.root}
	for level := t.level; level > LeafLevel; level-- {
		var outer, inner []ID
		for _, id := range front {
			for i, quarter := range t.view.quad(id) {
				switch {
				case quarter == 0:
				case (i&axis != 0) == far:
					outer = append(outer, quarter)
				default:
					inner = append(inner, quarter)
				}
			}
		}
		if outer == nil {
			margin, outer = margin+1<<(level-1), inner
		}
		slices.Sort(outer)
		front = slices.Compact(outer)
	}
	var occupied uint32
	for _, id := range front {
		low, high := t.view.low(id), t.view.high(id)
		for y := range LeafSide {
			if row := low[y] | high[y]; axis == 1 {
				occupied |= row
			} else if row != 0 {
				occupied |= 1 << y
			}
		}
	}
	if far {
		return margin + bits.LeadingZeros32(occupied)
	}
	return margin + bits.TrailingZeros32(occupied)
}

// wide is a count of 128 bits, which is enough for every cell within reach.
type wide struct{ high, low uint64 }

func (w *wide) add(other wide) {
	var carry uint64
	w.low, carry = bits.Add64(w.low, other.low, 0)
	w.high += other.high + carry
}

func (w wide) big() *big.Int {
	n := new(big.Int).SetUint64(w.high)
	return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(w.low))
}

// tally counts the cells in states 1, 2 and 3.
type tally [3]wide

func (t *tally) add(other tally) {
	for i := range t {
		t[i].add(other[i])
	}
}

type counter struct {
	view   *chunks
	wholes map[ID]tally
	parts  map[part]tally
}

// Count gives the number of cells of an area in states 1, 2 and 3.
func (t Tree) Count(area image.Rectangle) [3]*big.Int {
	c := counter{t.view, map[ID]tally{}, map[part]tally{}}
	total := c.part(t.root, t.level, t.within(area))
	return [3]*big.Int{total[0].big(), total[1].big(), total[2].big()}
}

func (c counter) part(id ID, level int, area image.Rectangle) tally {
	switch {
	case id == 0 || area.Empty():
		return tally{}
	case area == square(image.Point{}, level):
		return c.whole(id, level)
	case level == LeafLevel:
		leaf := c.view.leaf(id)
		for y := range LeafSide {
			leaf[0][y] &= rowMask(area, y)
			leaf[1][y] &= rowMask(area, y)
		}
		return countLeaf(&leaf[0], &leaf[1])
	}
	total, known := c.parts[part{id, level, area}]
	if !known {
		for i, quarter := range c.view.quad(id) {
			total.add(c.part(quarter, level-1, clipToQuarter(area, level, i)))
		}
		c.parts[part{id, level, area}] = total
	}
	return total
}

func (c counter) whole(id ID, level int) (total tally) {
	if id == 0 {
		return total
	}
	if level == LeafLevel {
		return countLeaf(c.view.low(id), c.view.high(id))
	}
	// Counting a tile again is quicker than remembering it.
	remember := level > TileLevel
	if remember {
		if known, ok := c.wholes[id]; ok {
			return known
		}
	}
	for _, quarter := range c.view.quad(id) {
		total.add(c.whole(quarter, level-1))
	}
	if remember {
		c.wholes[id] = total
	}
	return total
}

func countLeaf(lowPlane, highPlane *Plane) tally {
	var lows, highs, both int
	for y := 0; y < LeafSide; y += 2 {
		low, high := pairOfRows(lowPlane, y), pairOfRows(highPlane, y)
		lows += bits.OnesCount64(low)
		highs += bits.OnesCount64(high)
		both += bits.OnesCount64(low & high)
	}
	return tally{{low: uint64(lows - both)}, {low: uint64(highs - both)}, {low: uint64(both)}}
}

// Squares counts the squares of a level that are not empty. It is a float,
// since it serves estimates and may pass any integer.
func (t Tree) Squares(level int) float64 {
	total, _ := t.squares(level)
	return total
}

// Repetition is about how often each distinct square of 128×128 cells occurs.
func (t Tree) Repetition() float64 {
	total, distinct := t.squares(TileLevel)
	return total / 4 / float64(distinct+1)
}

// squares also counts the distinct squares above the level.
func (t Tree) squares(level int) (float64, int) {
	done := map[ID]float64{}
	var count func(id ID, at int) float64
	count = func(id ID, at int) float64 {
		if id == 0 {
			return 0
		}
		if at <= level {
			return 1
		}
		total, known := done[id]
		if !known {
			for _, quarter := range t.view.quad(id) {
				total += count(quarter, at-1)
			}
			done[id] = total
		}
		return total
	}
	total := count(t.root, t.level)
	return total, len(done)
}
