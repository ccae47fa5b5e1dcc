package canvas

import (
	"image"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// drawMarks writes each label and bookmark beside its cell, where it hides nothing.
func (s *Screen) drawMarks(c Camera, grid engine.Grid, marks []patterns.Mark) {
	const longest, furthest = 60, 3
	for _, mark := range marks {
		chars := c.inBrackets(c.Chars(grid, Cell(mark.At)))
		if !chars.Min.In(s.bounds()) {
			continue
		}
		text, ink := ansi.Truncate(mark.Text, longest, "…"), markInk(mark)
		if mark.Kind == patterns.Bookmark {
			text = "'" + text
		}
		width := ansi.StringWidth(text)
		var places []image.Point
		for away := range furthest {
			for _, x := range []int{chars.Min.X, chars.Max.X, chars.Max.X - width, s.size.X - width} {
				// The last keeps it on the screen, and counts only where it still lies over its cell.
				if x <= chars.Max.X {
					places = append(places, image.Pt(x, chars.Min.Y-1-away), image.Pt(x, chars.Max.Y+away))
				}
			}
		}
		s.writeWhereRoom(places, text, ink)
		if pin := chars.Min.Add(image.Pt(c.glyphColumn(grid.Rule()), 0)); s.hasRoom(pin, 1) && !c.InPixels() {
			s.put(pin.X, pin.Y, '+', ink)
		}
	}
}

func markInk(mark patterns.Mark) ui.Ink {
	if mark.Kind == patterns.Bookmark {
		return ui.Warning
	}
	return ui.Accent
}

// writeWhereRoom takes the first of some places that has room for a text, if any has.
func (s *Screen) writeWhereRoom(places []image.Point, text string, ink ui.Ink) {
	width := ansi.StringWidth(text)
	for _, at := range places {
		if s.hasRoom(at, width) {
			s.Write(at.X, at.Y, text, ink)
			return
		}
	}
}
