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
	top, bottom, left, right                   rune
	topLeft, topRight, bottomLeft, bottomRight rune
}

// The borders differ in shape, so that they can be told apart without colour.
var (
	solid   = border{'─', '─', '│', '│', '╭', '╮', '╰', '╯'}
	dashed  = border{'╌', '╌', '╎', '╎', '╭', '╮', '╰', '╯'}
	double  = border{'═', '═', '║', '║', '╔', '╗', '╚', '╝'}
	hugging = border{top: '▁', bottom: '▔', left: '▕', right: '▏'}
)

// edge draws a part of a border, if that has one and it hides no cell.
func (s *Screen) edge(x, y int, glyph rune, ink ui.Ink) {
	if glyph != 0 && s.at(x, y).isFree() {
		s.put(x, y, glyph, ink)
	}
}

// frame draws a border just outside an outline.
func (s *Screen) frame(o outline, b border, ink ui.Ink) {
	if o.camera.Sheared && b.left != 0 {
		b.left, b.right = '╱', '╱'
	}
	for y := max(0, o.chars.Min.Y); y < min(o.chars.Max.Y, s.size.Y); y++ {
		row := o.row(y)
		s.edge(row.Min.X-1, y, b.left, ink)
		s.edge(row.Max.X, y, b.right, ink)
	}
	across := func(y int, first, line, last rune) {
		if y < 0 || y >= s.size.Y {
			return
		}
		row := o.row(y)
		for x := max(0, row.Min.X); x < min(row.Max.X, s.size.X); x++ {
			s.edge(x, y, line, ink)
		}
		s.edge(row.Min.X-1, y, first, ink)
		s.edge(row.Max.X, y, last, ink)
	}
	across(o.chars.Min.Y-1, b.topLeft, b.top, b.topRight)
	across(o.chars.Max.Y, b.bottomLeft, b.bottom, b.bottomRight)
}
