package search

import (
	"image"
	"math/bits"

	"cellwire/engine/internal/kernel"
)

const tileShift = 6

// A sheet is one bit for each cell of a field.
type sheet struct {
	planes []kernel.Plane
	width  int // in tiles
}

func newSheet(width int) sheet { return sheet{planes: make([]kernel.Plane, width*width), width: width} }

func tileOf(at image.Point) image.Point { return image.Pt(at.X>>tileShift, at.Y>>tileShift) }

func (s sheet) area() image.Rectangle { return image.Rect(0, 0, s.width*side, s.width*side) }

func (s sheet) plane(tile image.Point) *kernel.Plane { return &s.planes[tile.Y*s.width+tile.X] }

func (s sheet) planeOrNothing(tile image.Point) *kernel.Plane {
	if !tile.Mul(side).In(s.area()) {
		return kernel.Nothing
	}
	return s.plane(tile)
}

func (s sheet) word(at image.Point) *uint64 { return &s.plane(tileOf(at))[kernel.Slot(at.Y)] }

// row gives so many cells, up to 64, from one to the right. The first is the lowest bit.
func (s sheet) row(at image.Point, cells int) uint64 {
	column := at.X & (side - 1)
	row := *s.word(at) >> column
	if column+cells > side {
		row |= *s.word(at.Add(image.Pt(side, 0))) << (side - column)
	}
	return row & (1<<cells - 1)
}

// toggle flips the cells of a row.
func (s sheet) toggle(at image.Point, row uint64) {
	column := at.X & (side - 1)
	*s.word(at) ^= row << column
	if rest := row >> (side - column); rest != 0 {
		*s.word(at.Add(image.Pt(side, 0))) ^= rest
	}
}

// boundsIn is the smallest rectangle around the cells of an area that is at most 64 wide.
func (s sheet) boundsIn(area image.Rectangle) (bounds image.Rectangle) {
	var columns uint64
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := s.row(image.Pt(area.Min.X, y), area.Dx())
		if row == 0 {
			continue
		}
		if columns == 0 {
			bounds.Min.Y = y
		}
		bounds.Max.Y = y + 1
		columns |= row
	}
	if columns != 0 {
		bounds.Min.X = area.Min.X + bits.TrailingZeros64(columns)
		bounds.Max.X = area.Min.X + bits.Len64(columns)
	}
	return bounds
}

func (s sheet) isEmptyIn(area image.Rectangle) bool {
	for x := area.Min.X; x < area.Max.X; x += side {
		cells := min(side, area.Max.X-x)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			if s.row(image.Pt(x, y), cells) != 0 {
				return false
			}
		}
	}
	return true
}

// stampSide is the most that a soup or a spaceship is wide and high.
const stampSide = 32

// A stamp is a small pattern, with no empty row or column around it.
type stamp struct {
	rows [stampSide]uint32
	size image.Point
}

func fitsStamp(area image.Rectangle) bool { return area.Dx() <= stampSide && area.Dy() <= stampSide }

func (s sheet) stampOf(bounds image.Rectangle) stamp {
	result := stamp{size: bounds.Size()}
	for y := range result.size.Y {
		result.rows[y] = uint32(s.row(bounds.Min.Add(image.Pt(0, y)), result.size.X))
	}
	return result
}

func boundsOf(cells []image.Point) image.Rectangle {
	if len(cells) == 0 {
		return image.Rectangle{}
	}
	first, last := cells[0], cells[0]
	for _, at := range cells {
		first = image.Pt(min(first.X, at.X), min(first.Y, at.Y))
		last = image.Pt(max(last.X, at.X), max(last.Y, at.Y))
	}
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}
}

func stampOfCells(cells []image.Point) stamp {
	bounds := boundsOf(cells)
	s := stamp{size: bounds.Size()}
	for _, at := range cells {
		at = at.Sub(bounds.Min)
		s.rows[at.Y] |= 1 << at.X
	}
	return s
}

func (s *stamp) appendCells(cells []image.Point) []image.Point {
	for y, row := range s.rows[:s.size.Y] {
		for ; row != 0; row &= row - 1 {
			cells = append(cells, image.Pt(bits.TrailingZeros32(row), y))
		}
	}
	return cells
}
