// Package canvas turns a board and a viewport into rows of text.
package canvas

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// char is one column of one row.
type char struct {
	glyph      rune
	fore, back Ink
	// wide is set for a glyph that also covers the next column.
	wide bool
}

// Screen is a rectangle of coloured glyphs.
type Screen struct {
	theme *Theme
	size  image.Point
	chars []char
	spare char
}

// NewScreen returns a blank screen of so many columns and rows.
func NewScreen(theme *Theme, size image.Point) *Screen {
	size = image.Pt(max(0, size.X), max(0, size.Y))
	return &Screen{theme: theme, size: size, chars: make([]char, size.X*size.Y)}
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

// Put draws one glyph of single width, and keeps the background.
func (s *Screen) Put(x, y int, glyph rune, ink Ink) {
	c := s.at(x, y)
	if c.back < Shade {
		c.back = Plain
	}
	c.glyph, c.fore, c.wide = glyph, ink, false
}

// Write draws printable text from a position to the right.
func (s *Screen) Write(x, y int, text string, ink Ink) {
	for _, glyph := range text {
		width := 1
		if glyph >= utf8.RuneSelf {
			width = ansi.StringWidth(string(glyph))
		}
		if width > 0 {
			s.Put(x, y, glyph, ink)
			s.at(x, y).wide = width > 1
			x += width
		}
	}
}

// Tint gives an area a background, wherever it has none.
func (s *Screen) Tint(area image.Rectangle, ink Ink) {
	area = area.Intersect(s.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := s.at(x, y); c.back == Plain || c.back == Shade {
				c.back = ink
			}
		}
	}
}

// Border is the glyphs of a frame: across, down, and the corners in reading order.
type Border [6]rune

// The borders differ in shape, so that they can be told apart without colour.
var (
	Solid  = Border{'─', '│', '╭', '╮', '╰', '╯'}
	Dashed = Border{'╌', '╎', '╭', '╮', '╰', '╯'}
	Heavy  = Border{'━', '┃', '┏', '┓', '┗', '┛'}
	Double = Border{'═', '║', '╔', '╗', '╚', '╝'}
)

// Frame draws a border just outside an area. Only its corners may hide a cell.
func (s *Screen) Frame(area image.Rectangle, border Border, ink Ink) {
	left, top, right, bottom := area.Min.X-1, area.Min.Y-1, area.Max.X, area.Max.Y
	edge := func(x, y int, glyph rune) {
		if c := s.at(x, y); c.glyph == 0 || c.fore == Faint || c.fore == Muted {
			s.Put(x, y, glyph, ink)
		}
	}
	for x := max(0, left); x < min(right, s.size.X); x++ {
		edge(x, top, border[0])
		edge(x, bottom, border[0])
	}
	for y := max(0, top); y < min(bottom, s.size.Y); y++ {
		edge(left, y, border[1])
		edge(right, y, border[1])
	}
	s.Put(left, top, border[2], ink)
	s.Put(right, top, border[3], ink)
	s.Put(left, bottom, border[4], ink)
	s.Put(right, bottom, border[5], ink)
}

// Rows gives each row at its full width. A row sets and resets its own
// colours, and writes a colour only where it changes.
func (s *Screen) Rows() []string {
	const reset = "\x1b[0m"
	rows := make([]string, s.size.Y)
	var row []byte
	for y := range rows {
		row = row[:0]
		fore, back := Plain, Plain
		chars := s.chars[y*s.size.X:][:s.size.X]
		for x := 0; x < len(chars); x++ {
			c := chars[x]
			if c.back != back {
				back, row = c.back, append(row, s.theme.back[c.back]...)
			}
			if c.glyph == 0 || c.glyph == ' ' || c.wide && x == len(chars)-1 {
				row = append(row, ' ')
				continue
			}
			if c.fore != fore {
				fore, row = c.fore, append(row, s.theme.fore[c.fore]...)
			}
			if row = utf8.AppendRune(row, c.glyph); c.wide {
				x++
			}
		}
		if (fore != Plain || back != Plain) && !s.theme.Colourless() {
			row = append(row, reset...)
		}
		rows[y] = string(row)
	}
	return rows
}

// asciiStandIns holds each stand-in, followed by the glyphs that it stands for.
var asciiStandIns = []string{
	"-─╌·–┄", "|│╎┊▌╵", "+╭╮╰╯┌┐└┘┤├┴┬", "=━═", "#┃┏┓┗┛█▆", "|║", "+╔╗╚╝", ">▶→›▸", "<←‹", "^↑", "v↓", "*•●", "x×✗",
	".∙░…", "_▁", ":▓▒", "~±", "o○◆◇", "\"‖“”",
}

// ToASCII replaces each other glyph by ASCII of the same width.
func ToASCII(text string) string {
	standIns := map[rune]string{}
	var out strings.Builder
	for _, glyph := range text {
		if glyph < utf8.RuneSelf {
			out.WriteByte(byte(glyph))
			continue
		}
		standIn, known := standIns[glyph]
		if !known {
			standIn = strings.Repeat("?", ansi.StringWidth(string(glyph)))
			for _, group := range asciiStandIns {
				if strings.ContainsRune(group, glyph) {
					standIn = group[:1]
				}
			}
			standIns[glyph] = standIn
		}
		out.WriteString(standIn)
	}
	return out.String()
}
