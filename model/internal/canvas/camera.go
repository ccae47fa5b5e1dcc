package canvas

import (
	"fmt"
	"image"

	"cellwire/engine"
)

// Zoom counts from the closest view. Each past Braille doubles the cells in a dot's side.
type Zoom int

// The zooms at which a dot is one cell, and the furthest, at which the whole plane is a few dots.
const (
	Bracketed Zoom = iota
	Normal
	HalfBlocks
	Braille
	Furthest = Braille + 60
)

func (z Zoom) shift() int { return int(max(0, z-Braille)) }

// Stride is the side of a dot, in cells.
func (z Zoom) Stride() int { return 1 << z.shift() }

// columns is the width of a dot, where that is whole columns.
func (z Zoom) columns() int {
	switch z {
	case Bracketed:
		return 3
	case Normal:
		return 2
	default:
		return 1
	}
}

// packing is the dots in one char.
func (z Zoom) packing() image.Point {
	switch {
	case z >= Braille:
		return dotsPerChar
	case z == HalfBlocks:
		return image.Pt(1, 2)
	}
	return image.Pt(1, 1)
}

// String gives the scale where a dot is more than a cell.
func (z Zoom) String() string {
	const longestInDigits = 13
	switch {
	case z <= Braille:
		return ""
	case z.shift() <= longestInDigits:
		return fmt.Sprintf("1:%d", z.Stride())
	}
	return fmt.Sprintf("1:2^%d", z.shift())
}

// Camera looks at a grid through a viewport of Size columns and rows.
type Camera struct {
	Centre image.Point
	Zoom   Zoom
	Size   image.Point
	// Sheared draws each row half a dot to the left of the one above, so that the cells lie as on a honeycomb.
	Sheared bool
}

// view is the visible dots, counted from the one that holds Centre. The
// outermost columns are left to the cursor's brackets.
func (c Camera) view() image.Rectangle {
	packing := c.Zoom.packing()
	chars := image.Pt(max(1, (c.Size.X-2*c.margin())/c.Zoom.columns()), max(1, c.Size.Y))
	centre := image.Pt(chars.X/2*packing.X, chars.Y/2*packing.Y)
	return image.Rect(0, 0, chars.X*packing.X, chars.Y*packing.Y).Sub(centre)
}

func (c Camera) margin() int {
	if c.Zoom == Normal {
		return 1
	}
	return 0
}

// indent is the first column of a row of the view. It makes up the half dot of a shear, where a dot is wide enough.
func (c Camera) indent(row int) int {
	if c.Sheared && c.Zoom <= Normal {
		return c.margin() - row&1
	}
	return c.margin()
}

// lean is the whole dots by which a row of the view lies to the left.
func (c Camera) lean(row int) image.Point {
	if c.Sheared {
		return image.Pt(row>>1, 0)
	}
	return image.Point{}
}

// far is a distance that is off any screen, and still safe to reckon with.
const far = 1 << 30

// dot is where a cell lies in the view. Far away it is only somewhere far away.
func (c Camera) dot(grid engine.Grid, cell image.Point) image.Point {
	shift := c.Zoom.shift()
	offset := grid.Snap(cell, shift).Sub(grid.Snap(c.Centre, shift))
	dot := image.Pt(offset.X>>shift, offset.Y>>shift)
	return Clamp(dot.Sub(c.lean(dot.Y)), image.Rect(-far, -far, far, far))
}

// Clamp is the point of an area that is nearest to p.
func Clamp(p image.Point, area image.Rectangle) image.Point {
	return image.Pt(max(area.Min.X, min(p.X, area.Max.X-1)), max(area.Min.Y, min(p.Y, area.Max.Y-1)))
}

var everywhere = engine.Grid{}.Area()

// Moved is the cell so many dots from another, as far as the plane goes.
func (z Zoom) Moved(cell, dots image.Point) image.Point {
	most := 2*engine.Limit>>z.shift() + 1
	return Clamp(cell.Add(Clamp(dots, image.Rect(-most, -most, most, most)).Mul(z.Stride())), everywhere)
}

func floorDiv(a, b int) int { return (a - (a%b+b)%b) / b }

// Chars is the part of the screen that shows an area of cells.
func (c Camera) Chars(grid engine.Grid, area image.Rectangle) image.Rectangle {
	lastCell := LastCell(area)
	first, last := c.char(grid, area.Min), c.char(grid, lastCell)
	if c.Sheared {
		first.X = c.char(grid, image.Pt(area.Min.X, lastCell.Y)).X
		last.X = c.char(grid, image.Pt(lastCell.X, area.Min.Y)).X
	}
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(c.Zoom.columns(), 1))}
}

// char is the first column, and the row, that show a cell.
func (c Camera) char(grid engine.Grid, cell image.Point) image.Point {
	dot := c.dot(grid, cell)
	indent := c.indent(dot.Y)
	dot = dot.Sub(c.view().Min)
	packing := c.Zoom.packing()
	return image.Pt(indent+floorDiv(dot.X, packing.X)*c.Zoom.columns(), floorDiv(dot.Y, packing.Y))
}

// CellAt is the first cell that a column and row of the screen show.
func (c Camera) CellAt(at image.Point) image.Point {
	packing, first := c.Zoom.packing(), c.view().Min
	row := first.Y + at.Y*packing.Y
	column := first.X + floorDiv(at.X-c.indent(row), c.Zoom.columns())*packing.X
	return c.Zoom.Moved(c.Centre, image.Pt(column, row).Add(c.lean(row)))
}

// Shows reports whether all of an area is in view.
func (c Camera) Shows(grid engine.Grid, area image.Rectangle) bool {
	// Under a shear, these two corners lie furthest out.
	last := LastCell(area)
	topRight, bottomLeft := image.Pt(last.X, area.Min.Y), image.Pt(area.Min.X, last.Y)
	return c.dot(grid, topRight).In(c.view()) && c.dot(grid, bottomLeft).In(c.view())
}

// Follow moves the view as little as it takes to show a cell.
func (c *Camera) Follow(grid engine.Grid, cell image.Point) {
	from := c.dot(grid, cell)
	to := Clamp(from, c.view())
	pinned := c.Zoom.Moved(cell, image.Point{}.Sub(to).Sub(c.lean(to.Y)))
	if to.X != from.X || c.Sheared && to.Y != from.Y {
		c.Centre.X = pinned.X
	}
	if to.Y != from.Y {
		c.Centre.Y = pinned.Y
	}
}

// ZoomAbout changes the zoom by so many levels out, and keeps a cell where it is on the screen.
func (c *Camera) ZoomAbout(grid engine.Grid, cell image.Point, levels int) {
	at := Clamp(c.char(grid, cell), image.Rectangle{Max: c.Size})
	c.Zoom = max(Bracketed, min(Furthest, c.Zoom+Zoom(levels)))
	c.Centre = cell
	c.Centre = Clamp(cell.Add(cell.Sub(c.CellAt(at))), everywhere)
}

// Fit centres an area at the closest zoom that shows it and a margin of chars, but no closer than Normal.
func (c *Camera) Fit(grid engine.Grid, area image.Rectangle, margin int) {
	c.Zoom = Normal
	if area.Empty() {
		return
	}
	c.Centre = Middle(area)
	room := image.Rectangle{Max: c.Size}.Inset(margin)
	for !room.Empty() && c.Zoom < Furthest && (!c.Chars(grid, area).In(room) || !c.Shows(grid, area)) {
		c.Zoom++
	}
}

// Cell is the area of one cell.
func Cell(p image.Point) image.Rectangle { return image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))} }

// LastCell is the one at the bottom right of an area.
func LastCell(area image.Rectangle) image.Point { return area.Max.Sub(image.Pt(1, 1)) }

// Middle is the cell in the middle of an area.
func Middle(area image.Rectangle) image.Point { return area.Min.Add(area.Size().Div(2)) }

// CellsAt is all the cells that a column and row of the screen show.
func (c Camera) CellsAt(grid engine.Grid, at image.Point) image.Rectangle {
	first := grid.Snap(c.CellAt(at), c.Zoom.shift())
	return image.Rectangle{Min: first, Max: first.Add(c.Zoom.packing().Mul(c.Zoom.Stride()))}
}

// Pan moves the view so that what lay at one column and row lies at another.
func (c *Camera) Pan(from, to image.Point) {
	c.Centre = Clamp(c.Centre.Add(c.CellAt(from).Sub(c.CellAt(to))), everywhere)
}

// Cells is those in view. Under a shear, it is those of the middle row's columns.
func (c Camera) Cells(grid engine.Grid) image.Rectangle {
	view, first := c.view(), grid.Snap(c.Centre, c.Zoom.shift())
	return image.Rectangle{Min: c.Zoom.Moved(first, view.Min), Max: c.Zoom.Moved(first, view.Max)}
}

// Dots is the size of the view.
func (c Camera) Dots() image.Point { return c.view().Size() }

// DotAt is the cells that share a dot with one.
func (c Camera) DotAt(grid engine.Grid, cell image.Point) image.Rectangle {
	first, side := grid.Snap(cell, c.Zoom.shift()), c.Zoom.Stride()
	return image.Rectangle{Min: first, Max: first.Add(image.Pt(side, side))}
}
