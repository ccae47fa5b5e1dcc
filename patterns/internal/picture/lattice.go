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
	// middle is that of the first cell.
	middle image.Point
}

func (l lattice) cells(p *pixels) image.Point {
	return p.size.Sub(l.middle).Add(image.Pt(l.scale-1, l.scale-1)).Div(l.scale)
}

// sample is the colour in the middle of a cell.
func (l lattice) sample(p *pixels, x, y int) uint8 {
	return p.row(l.middle.Y + y*l.scale)[l.middle.X+x*l.scale]
}

// findLattice gives the coarsest that explains where the colours change. One that fills the picture comes first,
// and then one with a margin, or cut off.
func findLattice(p *pixels) lattice {
	const coarsest, widestGap, leastScalePerGap = 256, 4, 4
	// A loose lattice is found by chance more easily.
	const leastLooseScale, leastLooseChanges = 3, 6
	columns, rows := p.changes()
	for _, isLoose := range []bool{false, true} {
		for scale := min(coarsest, p.size.X, p.size.Y); scale > 1 && len(columns)+len(rows) > 0; scale-- {
			if isLoose && (scale < leastLooseScale || len(columns)+len(rows) < leastLooseChanges) {
				break
			}
			for gap := range min(widestGap, scale/leastScalePerGap) + 1 {
				l := lattice{scale: scale, gap: gap}
				l.middle = image.Pt(l.fit(p.size.X, columns, isLoose), l.fit(p.size.Y, rows, isLoose))
				if min(l.middle.X, l.middle.Y) >= 0 && l.isLikely(p, isLoose) {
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

// fit takes one side of a picture, and gives the middle of its first cell, or -1.
// Unless it is loose, the side starts and ends with a cell or with a line.
func (l lattice) fit(length int, changes []int, isLoose bool) int {
	starts := []int{0, l.gap}
	if isLoose && len(changes) > 0 {
		starts = []int{changes[0] % l.scale, (changes[0] + l.gap) % l.scale}
	}
	for _, start := range starts {
		isAstray := func(at int) bool {
			within := (at - start + l.scale) % l.scale
			return within != 0 && within != l.scale-l.gap
		}
		if (isLoose || !isAstray(length)) && !slices.ContainsFunc(changes, isAstray) {
			return (start + (l.scale-l.gap)/2) % l.scale
		}
	}
	return -1
}

// isLikely refuses lines that are not of one colour, and a scale at which blocks would be lone cells.
func (l lattice) isLikely(p *pixels, isLoose bool) bool {
	cells := l.cells(p)
	if l.gap > 0 {
		return cells.X*cells.Y > 1 && l.hasPlainLines(p)
	}
	if l.scale%2 != 0 && !isLoose {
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
			middle := image.Pt(x, y).Mul(l.scale).Add(l.middle)
			toLine := (l.scale-l.gap)/2 + 1
			if x > 0 {
				ofLines[p.row(middle.Y)[middle.X-toLine]] = true
			}
			if y > 0 {
				ofLines[p.row(middle.Y - toLine)[middle.X]] = true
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
	return shared <= 1 && (colours > 1 || shared == 0 && l.scale >= leastScaleWithLines)
}

// leastScaleWithLines is where cells are large enough to have lines between them.
const leastScaleWithLines = 6
