package canvas

import (
	"image"
	"math"

	"cellwire/engine"
)

// Follow moves the view as little as it takes to show a cell.
func (c *Camera) Follow(grid engine.Grid, cell image.Point) {
	from, view := c.dots(grid, cell).Min, c.clearView()
	// A dot within a cell stands for the cell's first, which lies further up and to the left.
	slack := int(math.Ceil(c.scale())) - 1
	if from.In(view) {
		return
	}
	view.Min = view.Min.Add(image.Pt(slack, slack))
	to := Clamp(from, view)
	pinned := Clamp(cell.Sub(c.lens().Offset(to)), everywhere)
	if to.X != from.X || c.Sheared && to.Y != from.Y {
		c.Centre.X = pinned.X
	}
	if to.Y != from.Y {
		c.Centre.Y = pinned.Y
	}
}

// ZoomAbout changes the zoom by so many whole steps out, and keeps a cell where it is on the screen.
func (c *Camera) ZoomAbout(grid engine.Grid, cell image.Point, levels int) {
	at := c.pointerOn(grid, cell)
	from := math.Ceil(float64(c.Zoom))
	if levels > 0 {
		from = math.Floor(float64(c.Zoom))
	}
	c.Zoom = max(Bracketed, min(Furthest, Zoom(from)+Zoom(levels)))
	c.Centre = cell
	c.Centre = Clamp(cell.Add(cell.Sub(c.CellUnder(at))), everywhere)
}

// SetChar changes between glyphs and pixels, at about the same zoom.
func (c *Camera) SetChar(char image.Point) {
	c.Char = char
	c.SetZoom(c.Zoom)
}

// SetZoom takes the next step out for a zoom that glyphs cannot draw.
func (c *Camera) SetZoom(zoom Zoom) {
	c.Zoom = zoom
	if !c.InPixels() && zoom < Braille {
		c.Zoom = Zoom(math.Ceil(float64(zoom)))
	}
}

// Fit centres an area at the closest zoom that shows it and a margin of chars, but no closer than Normal.
// It gives up the margin to keep half blocks, in which each cell can be edited.
func (c *Camera) Fit(grid engine.Grid, area image.Rectangle, margin int) {
	c.Zoom = Normal
	if area.Empty() {
		return
	}
	c.Centre = Middle(area)
	room := image.Rectangle{Max: c.Size}.Inset(margin)
	fits := func(c Camera) bool {
		return c.Shows(grid, area) && (c.Chars(grid, area).In(room) || c.Zoom == HalfBlocks && !c.InPixels())
	}
	if room.Empty() {
		return
	}
	for c.Zoom < Furthest && !fits(*c) {
		c.Zoom++
	}
	if c.InPixels() || c.Zoom > Braille {
		c.closeIn(fits)
	}
}

// closeIn goes as much of a step closer as fits. It keeps to whole pixels a cell, unless that would waste much room.
func (c *Camera) closeIn(fits func(Camera) bool) {
	const parts, alwaysWholeFrom, worthUnevenCells = 16, 3, 1.3
	for part := parts - 1; part > 0; part-- {
		scale := c.scale() * (1 + float64(part)/parts)
		if whole := math.Floor(scale); whole >= alwaysWholeFrom || scale < worthUnevenCells*whole {
			scale = whole
		}
		closer := *c
		closer.Zoom -= Zoom(math.Log2(scale / c.scale()))
		if fits(closer) {
			*c = closer
			return
		}
	}
}
