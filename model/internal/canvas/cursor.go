package canvas

import (
	"cmp"
	"image"

	"cellwire/engine"
	"cellwire/model/internal/ui"
)

// drawCursor uses brackets, which need neither colour nor reverse video. It hides no other cell unless it has to.
func (s *Screen) drawCursor(c Camera, grid engine.Grid, cursor Cursor) {
	chars := c.Chars(grid, Cell(cursor.At))
	y, state := chars.Min.Y, grid.At(cursor.At)
	isColoured := !s.theme.Colourless()
	switch {
	case !chars.Min.In(s.bounds()):
	case c.Zoom == Bracketed:
		s.put(chars.Min.X, y, '>', cursor.Ink)
		s.put(chars.Max.X-1, y, '<', cursor.Ink)
	case c.Zoom == Normal && !hasBlocks(grid.Rule()):
		s.put(chars.Min.X, y, '[', cursor.Ink)
		s.put(chars.Max.X, y, ']', cursor.Ink)
	case c.Zoom == Normal:
		s.drawBlockCursor(chars, cursor.Ink)
	case c.Zoom == HalfBlocks && !s.isMonochrome():
		ink := ui.Spot
		if state != engine.Empty {
			ink = cursor.Ink
		}
		if !s.recolourHalf(c.dots(grid, cursor.At).Min.Sub(c.view().Min), func(ui.Ink) ui.Ink { return ink }) {
			s.tint(chars, ui.Spot)
		}
		s.bracketIfFree(chars, cursor.Ink)
	case isColoured:
		s.tint(chars, ui.Spot)
	default:
		s.put(chars.Min.X-1, y, '[', cursor.Ink)
		s.put(chars.Max.X, y, ']', cursor.Ink)
	}
}

func (s *Screen) bracketIfFree(chars image.Rectangle, ink ui.Ink) bool {
	y := chars.Min.Y
	isFree := s.at(chars.Min.X-1, y).isFree() && s.at(chars.Max.X, y).isFree()
	if isFree {
		s.put(chars.Min.X-1, y, '[', ink)
		s.put(chars.Max.X, y, ']', ink)
	}
	return isFree
}

// drawBlockCursor stays within its own two columns where a neighbour has something to show.
func (s *Screen) drawBlockCursor(chars image.Rectangle, ink ui.Ink) {
	if s.bracketIfFree(chars, ink) {
		return
	}
	x, y := chars.Min.X, chars.Min.Y
	switch under := *s.at(x+1, y); {
	case under.isFree():
		s.put(x, y, '[', ink)
		s.put(x+1, y, ']', ink)
	case s.theme.Colourless():
		s.put(x, y, '[', ink)
	default:
		*s.at(x, y) = char{glyph: '[', fore: ui.Paper, back: under.fore}
		*s.at(x+1, y) = char{glyph: ']', fore: ui.Paper, back: under.fore}
	}
}

// drawSelection shades an area. Its border runs along the very edge of the chars outside, which leaves no doubt
// that the cells there are outside too.
func (s *Screen) drawSelection(c Camera, grid engine.Grid, area image.Rectangle) {
	o := c.roomyOutline(grid, area)
	if c.Zoom == HalfBlocks && s.theme.KnowsBackground() {
		shade := func(ink ui.Ink) ui.Ink { return cmp.Or(ink, ui.Shade) }
		c.eachDotOf(grid, area, func(at image.Point) { s.recolourHalf(at, shade) })
	} else {
		s.tintOutline(o, ui.Shade)
	}
	if o.room == 0 {
		s.frame(o, hugging, ui.Accent)
		return
	}
	// Round cells have a free column on either side.
	for y := max(0, o.chars.Min.Y); y < min(o.chars.Max.Y, s.size.Y); y++ {
		s.edge(o.row(y).Min.X, y, hugging.right, ui.Accent)
		s.edge(o.row(y).Max.X-1, y, hugging.left, ui.Accent)
	}
	s.frame(o, border{top: hugging.top, bottom: hugging.bottom}, ui.Accent)
}
