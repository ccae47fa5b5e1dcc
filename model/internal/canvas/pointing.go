package canvas

import (
	"cmp"
	"image"

	"cellwire/engine"
)

// The pointer's place is in pixels where a camera has a Char, and else in columns and rows.

func pointerUnit(char image.Point) image.Point { return cmp.Or(char, image.Pt(1, 1)) }

func charUnder(pointer, char image.Point) image.Point {
	unit := pointerUnit(char)
	return image.Pt(floorDiv(pointer.X, unit.X), floorDiv(pointer.Y, unit.Y))
}

// PointerOn is the place of a pointer in the middle of a column and row.
func PointerOn(at, char image.Point) image.Point {
	unit := pointerUnit(char)
	return image.Pt(at.X*unit.X, at.Y*unit.Y).Add(unit.Div(2))
}

// PointerArea is the places of a pointer on so many columns and rows.
func PointerArea(size, char image.Point) image.Rectangle {
	unit := pointerUnit(char)
	return image.Rect(0, 0, size.X*unit.X, size.Y*unit.Y)
}

// CharUnder is the column and row of the pointer.
func (c Camera) CharUnder(pointer image.Point) image.Point { return charUnder(pointer, c.Char) }

// CellUnder is the first cell that the pointer is on.
func (c Camera) CellUnder(pointer image.Point) image.Point {
	if c.InPixels() {
		return c.cellOf(pointer.Add(c.view().Min))
	}
	return c.CellAt(c.CharUnder(pointer))
}

// CellsUnder is all that the pointer is on.
func (c Camera) CellsUnder(grid engine.Grid, pointer image.Point) image.Rectangle {
	if c.InPixels() {
		return c.Around(grid, c.CellUnder(pointer))
	}
	return c.CellsAt(grid, c.CharUnder(pointer))
}

// pointerOn is the place on the screen that is nearest to a cell.
func (c Camera) pointerOn(grid engine.Grid, cell image.Point) image.Point {
	pointer := PointerOn(c.char(grid, cell), c.Char)
	if c.InPixels() {
		pointer = Middle(c.dots(grid, cell)).Sub(c.view().Min)
	}
	return Clamp(pointer, PointerArea(c.Size, c.Char))
}

// Pan moves the view so that what lay at one place of the pointer lies at another.
func (c *Camera) Pan(from, to image.Point) {
	c.Centre = Clamp(c.Centre.Add(c.CellUnder(from).Sub(c.CellUnder(to))), everywhere)
}
