package canvas

import (
	"image"
	"math/bits"

	"cellwire/engine"
)

// Look is how the states of a rule are drawn.
type Look struct {
	wireWorld bool
	glyphs    [4]rune
	inks      [4]Ink
}

// Look is how a rule is drawn in this theme.
func (t *Theme) Look(rule engine.Rule) Look {
	look := Look{glyphs: [4]rune{'∙', '●'}, inks: [4]Ink{Faint, Alive}}
	if t.ASCII {
		look.glyphs = [4]rune{'.', 'o'}
	}
	if rule.IsWireWorld() {
		look = Look{true, [4]rune{' ', '█', '▓', '░'}, [4]Ink{Faint, Head, Tail, Wire}}
		if t.ASCII {
			look.glyphs = [4]rune{' ', '@', '~', '#'}
		}
	}
	return look
}

// Glyph is the glyph and the ink of a state.
func (l Look) Glyph(state engine.State) (rune, Ink) { return l.glyphs[state], l.inks[state] }

func (c Camera) raster(grid engine.Grid) []engine.State {
	view := c.view()
	dots := make([]engine.State, view.Dx()*view.Dy())
	grid.Raster(dots, view, c.Centre, c.Zoom.shift())
	return dots
}

// DrawGrid draws the cells in view, and the frame of a finite board.
func (s *Screen) DrawGrid(c Camera, grid engine.Grid) {
	look := s.theme.Look(grid.Rule())
	s.drawDots(c, c.raster(grid), look, c.Chars(grid, grid.Area()))
	switch grid.Topology() {
	case engine.Bounded:
		s.FrameCells(c, grid, grid.Area(), Solid, Muted)
	case engine.Torus:
		s.FrameCells(c, grid, grid.Area(), Dashed, Muted)
	case engine.Infinite:
	}
}

// CellChars is like Camera.Chars, but with room on both sides of a Life cell.
func CellChars(c Camera, grid engine.Grid, area image.Rectangle) image.Rectangle {
	chars := c.Chars(grid, area)
	if c.Zoom == Normal && !grid.Rule().IsWireWorld() {
		chars.Max.X++
	}
	return chars
}

// FrameCells draws a border around an area of cells.
func (s *Screen) FrameCells(c Camera, grid engine.Grid, area image.Rectangle, border Border, ink Ink) {
	s.Frame(CellChars(c, grid, area), border, ink)
}

// drawDots draws a raster. Empty cells are drawn only within the chars of board.
func (s *Screen) drawDots(c Camera, dots []engine.State, look Look, board image.Rectangle) {
	if c.Zoom >= HalfBlocks {
		s.drawPacked(c, dots, look)
		return
	}
	width, columns := c.view().Dx(), c.Zoom.columns()
	x, y := c.margin()-columns, 0
	for _, state := range dots {
		if x += columns; x == c.margin()+width*columns {
			x, y = c.margin(), y+1
		}
		if state == engine.Empty && !image.Pt(x, y).In(board) {
			continue
		}
		glyph, ink := look.Glyph(state)
		s.Put(x+1, y, glyph, ink)
		if c.Zoom == Bracketed {
			s.Put(x, y, '[', Faint)
			s.Put(x+2, y, ']', Faint)
		} else if look.wireWorld {
			s.Put(x, y, glyph, ink)
		}
	}
}

// brailleBits gives each dot of a char, row by row, its bit in the code point.
var brailleBits = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// dotPairs gives, for each row of a char and each two states side by side,
// their braille bits, and above those a bit for each of the two states.
var dotPairs = func() (pairs [4][16]uint16) {
	for row := range pairs {
		for both := range uint8(16) {
			left, right := both>>2, both&3
			pairs[row][both] = uint16(brailleBits[row][0]*min(left, 1)|brailleBits[row][1]*min(right, 1)) | 0x100<<left | 0x100<<right
		}
	}
	return pairs
}()

func (t *Theme) braille(pattern uint8) rune {
	if t.ASCII {
		return rune(" .::**###"[bits.OnesCount8(pattern)])
	}
	return 0x2800 + rune(pattern)
}

func (t *Theme) halfBlock(upper, lower bool) rune {
	glyphs := [4]rune{' ', '▀', '▄', '█'}
	if t.ASCII {
		glyphs = [4]rune{' ', '\'', '.', ':'}
	}
	switch {
	case upper && lower:
		return glyphs[3]
	case lower:
		return glyphs[2]
	case upper:
		return glyphs[1]
	}
	return glyphs[0]
}

func (s *Screen) drawPacked(c Camera, dots []engine.State, look Look) {
	width, packing := c.view().Dx(), c.Zoom.packing()
	for y := range s.size.Y {
		band := dots[y*packing.Y*width:][:packing.Y*width]
		for x := range s.size.X {
			var pattern, states uint8
			if c.Zoom == HalfBlocks {
				pattern, states = uint8(band[x]|band[width+x]), 1<<(band[x]&3)|1<<(band[width+x]&3)
			} else {
				var both uint16
				for row, at := 0, 2*x; row < 4; row, at = row+1, at+width {
					both |= dotPairs[row][(band[at]<<2|band[at+1])&15]
				}
				pattern, states = uint8(both), uint8(both>>8)
			}
			if pattern == 0 {
				continue
			}
			// The lowest state wins, which keeps electrons visible over wire.
			state := engine.State(bits.TrailingZeros8(states &^ 1))
			switch upper, lower := band[x], band[width+x]; {
			case look.wireWorld && state != engine.Wire && (s.theme.Colourless() || s.theme.ASCII):
				s.Put(x, y, rune(" @~"[state]), look.inks[state])
			case c.Zoom >= Braille:
				s.Put(x, y, s.theme.braille(pattern), look.inks[state])
			case upper != lower && min(upper, lower) != engine.Empty:
				*s.at(x, y) = char{glyph: '▀', fore: look.inks[upper], back: look.inks[lower]}
			default:
				s.Put(x, y, s.theme.halfBlock(upper != engine.Empty, lower != engine.Empty), look.inks[state])
			}
		}
	}
}

// DrawCursor marks a cell with brackets, which need neither colour nor reverse video.
func (s *Screen) DrawCursor(c Camera, grid engine.Grid, cell image.Point, ink Ink) {
	chars := c.Chars(grid, Cell(cell))
	left, right, y := chars.Min.X-1, chars.Max.X, chars.Min.Y
	switch {
	case c.Zoom == Bracketed:
		s.Put(left+1, y, '>', ink)
		s.Put(right-1, y, '<', ink)
		return
	case c.Zoom >= HalfBlocks && !s.theme.Colourless() && s.at(chars.Min.X, y).glyph != '█' && s.at(chars.Min.X, y).back == Plain:
		// Brackets would hide many cells here.
		s.Tint(chars, Spot)
		return
	case c.Zoom == Normal && !grid.Rule().IsWireWorld():
		left++
	}
	s.Put(left, y, '[', ink)
	s.Put(right, y, ']', ink)
}

// DrawFitted fills the screen with a board, fitted to an area of its cells.
func (s *Screen) DrawFitted(board engine.Board, area image.Rectangle) {
	if grid, ok := board.(engine.Grid); ok {
		camera := Camera{Size: s.size}
		camera.Fit(grid, area, 0)
		s.drawDots(camera, camera.raster(grid), s.theme.Look(grid.Rule()), camera.Chars(grid, grid.Area()))
	}
}
