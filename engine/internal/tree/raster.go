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
// at anchor. A dot shows the lowest state but 0 that is in it.
func Raster[S ~uint8](t Tree, dots []S, view image.Rectangle, anchor image.Point, shift int) {
	clear(dots)
	offset := anchor.Sub(t.centre)
	r := raster[S]{t.view, dots, view.Add(image.Pt(offset.X>>shift, offset.Y>>shift)), shift}
	if t.root == 0 {
		return
	}
	for i, quarter := range t.view.quad(t.root) {
		if quarter != 0 {
			at := quarterCorner(t.corner().Sub(t.centre), t.level, i)
			r.draw(quarter, t.level-1, at.X>>shift, at.Y>>shift)
		}
	}
}

func lowestState[S ~uint8](id ID) S { return S(bits.TrailingZeros32(uint32(id&stateFlags))) & 3 }

// draw paints a square that is not empty, whose first dot is (x, y).
func (r *raster[S]) draw(id ID, level, x, y int) {
	side := 1 << max(0, level-r.shift)
	if x >= r.area.Max.X || y >= r.area.Max.Y || x+side <= r.area.Min.X || y+side <= r.area.Min.Y {
		return
	}
	at := (y-r.area.Min.Y)*r.area.Dx() + x - r.area.Min.X
	switch {
	case side == 1:
		r.dots[at] = lowestState[S](id)
	case level == LeafLevel:
		r.drawLeaf(id, x, y, side)
	case side == 2 && image.Rect(x, y, x+2, y+2).In(r.area):
		quad, below := &r.view.node(id).quad, at+r.area.Dx()
		r.dots[at], r.dots[at+1] = lowestState[S](quad[0]), lowestState[S](quad[1])
		r.dots[below], r.dots[below+1] = lowestState[S](quad[2]), lowestState[S](quad[3])
	default:
		for i, quarter := range &r.view.node(id).quad {
			if quarter != 0 {
				r.draw(quarter, level-1, x+i&1*side/2, y+i>>1*side/2)
			}
		}
	}
}

func (r *raster[S]) drawLeaf(id ID, x, y, side int) {
	visible := image.Rect(x, y, x+side, y+side).Intersect(r.area)
	low, high := r.view.low(id), r.view.high(id)
	cells := 1 << r.shift
	// Adding the mask to the cells of a dot carries exactly if one is set, without a branch.
	mask := uint64(1)<<cells - 1
	for row := visible.Min.Y; row < visible.Max.Y; row++ {
		line := r.dots[(row-r.area.Min.Y)*r.area.Dx()+visible.Min.X-r.area.Min.X:][:visible.Dx()]
		first, skip := (row-y)*cells, (visible.Min.X-x)*cells
		var byState [4]uint32
		if id&twoPlanes == 0 {
			for _, word := range low[first : first+cells] {
				byState[1] |= word
			}
		} else {
			for i := first; i < first+cells; i++ {
				byState[1] |= low[i] &^ high[i]
				byState[2] |= high[i] &^ low[i]
				byState[3] |= low[i] & high[i]
			}
		}
		if id&twoPlanes == 0 {
			word := uint64(byState[1] >> skip)
			for i := range line {
				line[i] = S((word&mask + mask) >> (cells & 63))
				word >>= cells & 63
			}
			continue
		}
		for state := S(3); state > 0; state-- {
			word := uint64(byState[state] >> skip)
			for i := 0; i < len(line) && word != 0; i++ {
				line[i] ^= (line[i] ^ state) * S((word&mask+mask)>>(cells&63))
				word >>= cells & 63
			}
		}
	}
}
