package canvas

import (
	"fmt"
	"image"
	"math"
	"math/bits"

	"cellwire/engine"
	"cellwire/patterns/paint"
)

// Zoom counts from the closest view. From HalfBlocks on, each whole step halves the side of a cell.
// It lies between two steps only past Braille or, in pixels, past Normal.
type Zoom float64

// The zooms at which a dot is one cell, and the furthest, at which the whole plane is a few dots.
const (
	Bracketed Zoom = iota
	Normal
	HalfBlocks
	Braille
	Furthest = Braille + 60
)

// Camera looks at a grid through a viewport of Size columns and rows.
type Camera struct {
	Centre image.Point
	Zoom   Zoom
	Size   image.Point
	// Sheared draws each row half a dot to the left of the one above, so that the cells lie as on a honeycomb.
	Sheared bool
	// Char is the pixels of a column and row, or zero where the terminal shows no pictures.
	Char image.Point
}

// InPixels holds where the view is a picture, whose dots are pixels.
func (c Camera) InPixels() bool { return c.Char != image.Point{} && c.Zoom > Normal }

// scale is the dots from one cell to the next.
func (c Camera) scale() float64 {
	const precision = 1 << 20
	scale := min(1, math.Exp2(float64(Braille-c.Zoom)))
	if c.InPixels() {
		scale = math.Exp2(float64(Zoom(bits.Len(uint(c.Char.X))-1) + HalfBlocks - c.Zoom))
	}
	// A whole scale must come back whole from its logarithm.
	fraction, exponent := math.Frexp(scale)
	return math.Ldexp(math.Round(fraction*precision)/precision, exponent)
}

// lens maps cells to the dots of the view.
func (c Camera) lens() paint.View {
	return paint.View{Anchor: c.Centre, Scale: c.scale(), Sheared: c.Sheared}
}

// sceneView is the lens for a picture of all the dots.
func (c Camera) sceneView() paint.View {
	v, view := c.lens(), c.view()
	v.Size, v.At = view.Size(), view.Min.Mul(-1)
	return v
}

// IsFar holds where cells share a dot.
func (c Camera) IsFar() bool { return c.scale() < 1 }

// Ratio gives the scale where cells share a dot.
func (c Camera) Ratio() string {
	const longestInDigits, longestWithFraction = 10_000, 9.95
	switch cells := 1 / c.scale(); {
	case cells <= 1:
		return ""
	case cells < longestWithFraction:
		return fmt.Sprintf("1:%.2g", cells)
	case cells < longestInDigits:
		return fmt.Sprintf("1:%.0f", cells)
	default:
		return fmt.Sprintf("1:2^%.0f", math.Log2(cells))
	}
}

// stride is the cells that the cursor moves at a time: one while they can be told apart, and else a braille dot's.
func (c Camera) stride() int {
	if !c.IsFar() {
		return 1
	}
	return 1 << int(math.Round(float64(max(0, c.Zoom-Braille))))
}

// columns is the width of a dot, where that is whole columns.
func (c Camera) columns() int {
	switch c.Zoom {
	case Bracketed:
		return 3
	case Normal:
		return 2
	default:
		return 1
	}
}

// packing is the dots in one char.
func (c Camera) packing() image.Point {
	switch {
	case c.InPixels():
		return c.Char
	case c.Zoom >= Braille:
		return dotsPerChar
	case c.Zoom == HalfBlocks:
		return image.Pt(1, 2)
	}
	return image.Pt(1, 1)
}

// view is the visible dots, counted from the first that holds Centre. The
// outermost columns are left to the cursor's brackets.
func (c Camera) view() image.Rectangle {
	packing := c.packing()
	chars := image.Pt(max(1, (c.Size.X-2*c.margin())/c.columns()), max(1, c.Size.Y))
	centre := image.Pt(chars.X/2*packing.X, chars.Y/2*packing.Y)
	if c.InPixels() {
		centre = image.Pt(chars.X*packing.X, chars.Y*packing.Y).Div(2)
	}
	return image.Rect(0, 0, chars.X*packing.X, chars.Y*packing.Y).Sub(centre)
}

// clearView is the dots at which a cell may begin to be seen whole. Sixel may leave out the last five rows of pixels.
func (c Camera) clearView() image.Rectangle {
	const rim = 5
	view := c.view()
	if c.InPixels() {
		side := int(math.Ceil(c.scale()))
		view = view.Inset(rim)
		view.Max = view.Max.Sub(image.Pt(side-1, side-1))
	}
	return view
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

// far is a distance that is off any screen, and still safe to reckon with.
const far = 1 << 30

// dots is where a cell lies in the view. Far away it is only somewhere far away.
func (c Camera) dots(grid engine.Grid, cell image.Point) image.Rectangle {
	box := c.lens().Box(grid, cell)
	return box.Add(Clamp(box.Min, image.Rect(-far, -far, far, far)).Sub(box.Min))
}

var everywhere = engine.Grid{}.Area()

// Moved is the cell so many steps of the cursor from another, as far as the plane goes.
func (c Camera) Moved(cell, steps image.Point) image.Point {
	most := 2*engine.Limit/c.stride() + 1
	return Clamp(cell.Add(Clamp(steps, image.Rect(-most, -most, most, most)).Mul(c.stride())), everywhere)
}

// Chars is the part of the screen that shows an area of cells.
func (c Camera) Chars(grid engine.Grid, area image.Rectangle) image.Rectangle {
	lastCell := LastCell(area)
	first, last := c.char(grid, area.Min), c.lastChar(grid, lastCell)
	if c.Sheared {
		first.X = c.char(grid, image.Pt(area.Min.X, lastCell.Y)).X
		last.X = c.lastChar(grid, image.Pt(lastCell.X, area.Min.Y)).X
	}
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(c.columns(), 1))}
}

// char is the first column, and the row, that show a cell.
func (c Camera) char(grid engine.Grid, cell image.Point) image.Point {
	return c.charOf(c.dots(grid, cell).Min)
}

func (c Camera) lastChar(grid engine.Grid, cell image.Point) image.Point {
	return c.charOf(LastCell(c.dots(grid, cell)))
}

func (c Camera) charOf(dot image.Point) image.Point {
	indent := c.indent(dot.Y)
	dot = dot.Sub(c.view().Min)
	packing := c.packing()
	return image.Pt(indent+floorDiv(dot.X, packing.X)*c.columns(), floorDiv(dot.Y, packing.Y))
}

// firstDot is that of a column and row.
func (c Camera) firstDot(at image.Point) image.Point {
	packing, first := c.packing(), c.view().Min
	row := first.Y + at.Y*packing.Y
	return image.Pt(first.X+floorDiv(at.X-c.indent(row), c.columns())*packing.X, row)
}

func (c Camera) cellOf(dot image.Point) image.Point {
	return Clamp(c.Centre.Add(c.lens().Offset(dot)), everywhere)
}

// CellAt is the first cell that a column and row of the screen show.
func (c Camera) CellAt(at image.Point) image.Point { return c.cellOf(c.firstDot(at)) }

// Shows reports whether all of an area is in view.
func (c Camera) Shows(grid engine.Grid, area image.Rectangle) bool {
	// Under a shear, these two corners lie furthest out.
	last, view := LastCell(area), c.clearView()
	topRight, bottomLeft := image.Pt(last.X, area.Min.Y), image.Pt(area.Min.X, last.Y)
	return c.dots(grid, topRight).Min.In(view) && c.dots(grid, bottomLeft).Min.In(view)
}

// CellsAt is all the cells that a column and row of the screen show.
func (c Camera) CellsAt(grid engine.Grid, at image.Point) image.Rectangle {
	first := c.firstDot(at)
	return c.cellsOf(grid, image.Rectangle{Min: first, Max: first.Add(c.packing())})
}

// cellsOf leaves out the shear, but for that of the first row.
func (c Camera) cellsOf(grid engine.Grid, dots image.Rectangle) image.Rectangle {
	lens := c.lens()
	first := lens.Offset(dots.Min)
	lens.Sheared = false
	size := lens.Offset(dots.Max).Sub(lens.Offset(dots.Min))
	if !c.IsFar() {
		size = lens.Offset(LastCell(dots)).Sub(lens.Offset(dots.Min)).Add(image.Pt(1, 1))
	}
	first = first.Add(lens.Snap(grid, c.Centre))
	return image.Rectangle{Min: Clamp(first, everywhere), Max: Clamp(first.Add(size), everywhere.Inset(-1))}
}

// Cells is those in view. Under a shear, it is those of the middle row's columns.
func (c Camera) Cells(grid engine.Grid) image.Rectangle {
	c.Sheared = false
	return c.cellsOf(grid, c.view())
}

// Steps is the size of the view, in steps of the cursor.
func (c Camera) Steps() image.Point {
	size, dots := c.view().Size(), c.scale()*float64(c.stride())
	return image.Pt(int(float64(size.X)/dots), int(float64(size.Y)/dots))
}

// Around is the cells that the cursor stands for at one.
func (c Camera) Around(grid engine.Grid, cell image.Point) image.Rectangle {
	side := c.stride()
	first := grid.Snap(cell, bits.Len(uint(side))-1)
	return image.Rectangle{Min: first, Max: first.Add(image.Pt(side, side))}
}
