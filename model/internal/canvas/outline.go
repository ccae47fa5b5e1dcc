package canvas

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/ui"
)

// An outline is the part of the screen that shows an area of cells. Under a hexagonal rule it leans.
type outline struct {
	camera Camera
	grid   engine.Grid
	area   image.Rectangle
	// chars holds all of it.
	chars image.Rectangle
	// room is the columns added on the right.
	room int
}

func (c Camera) outline(grid engine.Grid, area image.Rectangle) outline {
	return outline{camera: c, grid: grid, area: area, chars: c.Chars(grid, area)}
}

// roomyOutline has room on both sides of a round cell.
func (c Camera) roomyOutline(grid engine.Grid, area image.Rectangle) outline {
	o := c.outline(grid, area)
	if c.Zoom == Normal && !hasBlocks(grid.Rule()) {
		o.room = 1
	}
	return o
}

// row is its part of a row of the screen, or what that would be for a row above or below it.
func (o outline) row(y int) image.Rectangle {
	chars := o.chars
	if o.camera.Sheared {
		level := o.camera.CellAt(image.Pt(0, y)).Y
		chars = o.camera.Chars(o.grid, image.Rect(o.area.Min.X, level, o.area.Max.X, level+1))
	}
	return image.Rect(chars.Min.X, y, chars.Max.X+o.room, y+1)
}

func (s *Screen) tintOutline(o outline, ink ui.Ink) {
	for y := max(0, o.chars.Min.Y); y < min(o.chars.Max.Y, s.size.Y); y++ {
		s.tint(o.row(y), ink)
	}
}

// border is the glyphs of a frame.
type border struct {
	across, down                               rune
	topLeft, topRight, bottomLeft, bottomRight rune
}

// The borders differ in shape, so that they can be told apart without colour.
var (
	solid  = border{'─', '│', '╭', '╮', '╰', '╯'}
	dashed = border{'╌', '╎', '╭', '╮', '╰', '╯'}
	heavy  = border{'━', '┃', '┏', '┓', '┗', '┛'}
	double = border{'═', '║', '╔', '╗', '╚', '╝'}
)

// frame draws a border just outside an outline. Only its corners may hide a cell.
func (s *Screen) frame(o outline, b border, ink ui.Ink) {
	if o.camera.Sheared {
		b.down = '╱'
	}
	edge := func(x, y int, glyph rune) {
		if c := s.at(x, y); c.glyph == 0 || c.isDim() {
			s.put(x, y, glyph, ink)
		}
	}
	for y := max(0, o.chars.Min.Y); y < min(o.chars.Max.Y, s.size.Y); y++ {
		row := o.row(y)
		edge(row.Min.X-1, y, b.down)
		edge(row.Max.X, y, b.down)
	}
	across := func(y int, first, last rune) {
		if y < 0 || y >= s.size.Y {
			return
		}
		row := o.row(y)
		for x := max(0, row.Min.X); x < min(row.Max.X, s.size.X); x++ {
			edge(x, y, b.across)
		}
		s.put(row.Min.X-1, y, first, ink)
		s.put(row.Max.X, y, last, ink)
	}
	across(o.chars.Min.Y-1, b.topLeft, b.topRight)
	across(o.chars.Max.Y, b.bottomLeft, b.bottomRight)
}
