package picture

import (
	"bytes"
	"image"
	"slices"
)

// A lattice is how a picture's pixels make cells.
type lattice struct {
	// scale is the pixels from one cell to the next, and gap those of the line between two.
	scale, gap int
	// border is the pixels before the first cell: the gap, or none.
	border int
}

func (l lattice) cells(p *pixels) image.Point {
	return p.size.Add(image.Pt(l.gap-l.border, l.gap-l.border)).Div(l.scale)
}

// sample is the colour in the middle of a cell.
func (l lattice) sample(p *pixels, x, y int) uint8 {
	middle := l.border + (l.scale-l.gap)/2
	return p.row(y*l.scale + middle)[x*l.scale+middle]
}

// findLattice gives the coarsest that explains where the colours change.
func findLattice(p *pixels) lattice {
	const coarsest, widestGap, leastScalePerGap = 256, 4, 4
	columns, rows := p.changes()
	if len(columns)+len(rows) == 0 {
		return lattice{scale: 1}
	}
	for scale := min(coarsest, p.size.X, p.size.Y); scale > 1; scale-- {
		for gap := range min(widestGap, scale/leastScalePerGap) + 1 {
			for _, border := range slices.Compact([]int{0, gap}) {
				l := lattice{scale: scale, gap: gap, border: border}
				if l.explains(p.size.X, columns) && l.explains(p.size.Y, rows) && l.isLikely(p) {
					return l
				}
			}
		}
	}
	return lattice{scale: 1}
}

// changes lists the columns that differ from the one to their left, and the rows that differ from the one above.
func (p *pixels) changes() (columns, rows []int) {
	// So many show that a picture has a pixel a cell, or what its scale is.
	const enough = 1 << 16
	differs := make([]bool, min(p.size.X, enough))
	for y := range p.size.Y {
		row := p.row(y)
		if y > 0 && bytes.Equal(row, p.row(y-1)) {
			continue
		}
		if y > 0 && len(rows) < enough {
			rows = append(rows, y)
		}
		for x := 1; x < len(differs); x++ {
			differs[x] = differs[x] || row[x] != row[x-1]
		}
	}
	for x, changed := range differs {
		if changed {
			columns = append(columns, x)
		}
	}
	return columns, rows
}

// explains takes one side of a picture. That may end with a line or without.
func (l lattice) explains(length int, changes []int) bool {
	isSeam := func(at int) bool {
		within := (at - l.border + l.scale) % l.scale
		return within == 0 || within == l.scale-l.gap
	}
	return isSeam(length) && !slices.ContainsFunc(changes, func(at int) bool { return !isSeam(at) })
}

// isLikely refuses lines that are not of one colour, and a scale at which blocks would be lone cells.
func (l lattice) isLikely(p *pixels) bool {
	cells := l.cells(p)
	if l.gap > 0 {
		return cells.X*cells.Y > 1 && l.hasPlainLines(p)
	}
	if l.scale%2 != 0 {
		return true
	}
	var counts [256]int
	for y := range cells.Y {
		for x := range cells.X {
			counts[l.sample(p, x, y)]++
		}
	}
	background := uint8(slices.Index(counts[:], slices.Max(counts[:])))
	isLive := func(x, y int) bool { return x >= 0 && x < cells.X && y < cells.Y && l.sample(p, x, y) != background }
	for y := range cells.Y {
		for x := range cells.X {
			if isLive(x, y) && (isLive(x+1, y) || isLive(x-1, y+1) || isLive(x, y+1) || isLive(x+1, y+1)) {
				return true
			}
		}
	}
	return false
}

// hasPlainLines allows lines in one colour of the cells, and in any that those lack, as for every tenth line.
func (l lattice) hasPlainLines(p *pixels) bool {
	var ofLines, ofCells [256]bool
	cells := l.cells(p)
	for y := range cells.Y {
		for x := range cells.X {
			ofCells[l.sample(p, x, y)] = true
			middle := image.Pt(x, y).Mul(l.scale).Add(image.Pt(l.border, l.border))
			if x > 0 {
				ofLines[p.row(middle.Y)[middle.X-1]] = true
			}
			if y > 0 {
				ofLines[p.row(middle.Y - 1)[middle.X]] = true
			}
		}
	}
	colours, shared := 0, 0
	for number, used := range ofCells {
		if used {
			colours++
		}
		if used && ofLines[number] {
			shared++
		}
	}
	return shared <= 1 && (colours > 1 || l.scale >= leastScaleWithGaps)
}
