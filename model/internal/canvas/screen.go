// Package canvas turns a board and a viewport into rows of text, and a picture to lie over those.
package canvas

import (
	"image"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/ui"
)

// char is one column of one row.
type char struct {
	glyph      rune
	fore, back ui.Ink
	// wide is set for a glyph that also covers the next column.
	wide bool
	// isTaken keeps names off a char in which the picture shows something.
	isTaken bool
}

func (c char) isBlank() bool { return c.glyph == 0 || c.glyph == ' ' }

// isDim holds for what may be drawn over: dead cells and frames, but no live cell and no name.
func (c char) isDim() bool { return c.fore == ui.Grid || c.fore == ui.Faint || c.fore == ui.Muted }

// isFree holds where nothing would be hidden.
func (c char) isFree() bool { return !c.isTaken && (c.isBlank() || c.isDim()) }

// Screen is a rectangle of coloured glyphs.
type Screen struct {
	theme *ui.Theme
	size  image.Point
	chars []char
	spare char
	// picture is nil unless one lies over the blank chars.
	picture  *Picture
	painters *Painters
}

// NewScreen returns a blank screen of so many columns and rows.
func NewScreen(theme *ui.Theme, size image.Point) *Screen {
	size = image.Pt(max(0, size.X), max(0, size.Y))
	return &Screen{theme: theme, size: size, chars: make([]char, size.X*size.Y)}
}

// Keep has the screen use painters that have seen the earlier frames of its board.
func (s *Screen) Keep(painters *Painters) { s.painters = painters }

func (s *Screen) ownPainters() *Painters {
	if s.painters == nil {
		s.painters = new(Painters)
	}
	return s.painters
}

func (s *Screen) bounds() image.Rectangle { return image.Rectangle{Max: s.size} }

// at is the char at a position. Off the screen it is one that nobody sees.
func (s *Screen) at(x, y int) *char {
	if uint(x) >= uint(s.size.X) || uint(y) >= uint(s.size.Y) {
		s.spare = char{}
		return &s.spare
	}
	return &s.chars[y*s.size.X+x]
}

// put draws one glyph of single width, and keeps the background.
func (s *Screen) put(x, y int, glyph rune, ink ui.Ink) {
	c := s.at(x, y)
	if !c.back.IsBackground() {
		c.back = ui.Plain
	}
	*c = char{glyph: glyph, fore: ink, back: c.back}
}

// Write draws printable text from a position to the right.
func (s *Screen) Write(x, y int, text string, ink ui.Ink) {
	for _, glyph := range text {
		width := 1
		if glyph >= utf8.RuneSelf {
			width = ansi.StringWidth(string(glyph))
		}
		if width > 0 {
			s.put(x, y, glyph, ink)
			s.at(x, y).wide = width > 1
			x += width
		}
	}
}

// tint gives an area a background, wherever it has none.
func (s *Screen) tint(area image.Rectangle, ink ui.Ink) {
	area = area.Intersect(s.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := s.at(x, y); c.back == ui.Plain || c.back == ui.Shade {
				c.back = ink
			}
		}
	}
}

// Rows gives each row at its full width.
func (s *Screen) Rows() []string {
	rows := make([]string, s.size.Y)
	var buffer []byte
	for y := range rows {
		start := y * s.size.X
		buffer = s.appendRow(buffer[:0], s.chars[start:start+s.size.X])
		rows[y] = string(buffer)
	}
	return rows
}

// appendRow sets and resets the row's own colours, and writes a colour only where it changes.
func (s *Screen) appendRow(row []byte, chars []char) []byte {
	fore, back := ui.Plain, ui.Plain
	for x := 0; x < len(chars); x++ {
		c := chars[x]
		if c.back != back {
			back = c.back
			row = append(row, s.theme.Back(back)...)
		}
		if c.isBlank() || c.wide && x == len(chars)-1 {
			row = append(row, ' ')
			continue
		}
		if c.fore != fore {
			fore = c.fore
			row = append(row, s.theme.Fore(fore)...)
		}
		row = utf8.AppendRune(row, c.glyph)
		if c.wide {
			x++
		}
	}
	if (fore != ui.Plain || back != ui.Plain) && !s.theme.Colourless() {
		row = append(row, ui.Reset...)
	}
	return row
}
