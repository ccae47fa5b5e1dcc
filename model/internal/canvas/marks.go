package canvas

import (
	"image"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// drawMarks writes each label beside its cell, where it hides nothing.
func (s *Screen) drawMarks(c Camera, grid engine.Grid, marks []patterns.Mark) {
	for _, mark := range marks {
		chars := c.Chars(grid, Cell(mark.At))
		if !chars.Min.In(s.bounds()) {
			continue
		}
		width := ansi.StringWidth(mark.Text)
		places := []image.Point{
			{X: chars.Min.X, Y: chars.Min.Y - 1},
			{X: chars.Min.X, Y: chars.Max.Y},
			{X: chars.Max.X, Y: chars.Min.Y - 1},
			{X: chars.Max.X, Y: chars.Max.Y},
			{X: chars.Max.X - width, Y: chars.Min.Y - 1},
			{X: chars.Max.X - width, Y: chars.Max.Y},
		}
		s.writeWhereRoom(places, mark.Text, ui.Accent)
	}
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
