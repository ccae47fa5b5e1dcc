package canvas

import (
	"math"

	"cellwire/engine"
)

// isMonochrome reports whether a char's colour cannot be trusted to tell its states.
func (s *Screen) isMonochrome() bool { return s.theme.Colourless() || s.theme.ASCII }

// isDrawing holds for the dots that keep their shape on a monochrome screen.
func (st *style) isDrawing(d dot) bool { return d.layer == onBoard && st.keepsShape[d.state] }

func (s *Screen) drawBraille(r raster, st *style) {
	monochrome := s.isMonochrome()
	band := make([]brailleChar, s.size.X)
	for y := range s.size.Y {
		r.gatherBand(y, band)
		for x, c := range band {
			if c.pattern == 0 {
				continue
			}
			foremost := dot{c.belowLowest + 1, onBoard}
			if r.layers != nil {
				foremost = r.foremostIn(x, y)
			}
			glyph := s.braille(c.pattern)
			if monochrome && !st.isDrawing(foremost) {
				glyph = packedGlyphs.of(foremost, st.drawn)
			}
			s.put(x, y, glyph, st.of(foremost).ink)
		}
	}
}

// brailleChar sums up the eight dots of a char.
type brailleChar struct {
	pattern uint8
	// belowLowest is the lowest state less 1. Empty wraps round to the top, so a minimum passes over it unasked.
	belowLowest engine.State
}

// gatherBand fills a row of chars. It has no branch, since on a soup none could be foreseen.
func (r *raster) gatherBand(y int, band []brailleChar) {
	for x := range band {
		band[x] = brailleChar{belowLowest: math.MaxUint8}
	}
	for row, bit := range brailleBits {
		states := r.states[(y*len(brailleBits)+row)*r.width:]
		for x := range band {
			left, right := uint32(states[2*x]), uint32(states[2*x+1])
			c := &band[x]
			c.pattern |= bit[0]*uint8(min(left, 1)) | bit[1]*uint8(min(right, 1))
			c.belowLowest = engine.State(min(uint32(c.belowLowest), left-1, right-1))
		}
	}
}

func (r *raster) foremostIn(x, y int) (foremost dot) {
	for row := range dotsPerChar.Y {
		for column := range dotsPerChar.X {
			d := r.at((y*dotsPerChar.Y+row)*r.width + x*dotsPerChar.X + column)
			if d.outranks(foremost) {
				foremost = d
			}
		}
	}
	return foremost
}

// halfBlocks holds the glyphs for a char's upper half, its lower half, and both.
type halfBlocks struct{ upper, lower, both rune }

func (h halfBlocks) of(upper, lower dot) rune {
	switch {
	case lower.isEmpty():
		return h.upper
	case upper.isEmpty():
		return h.lower
	}
	return h.both
}

func (s *Screen) drawHalfBlocks(r raster, st *style) {
	monochrome := s.isMonochrome()
	halves := halfBlocks{upper: '▀', lower: '▄', both: '█'}
	if s.theme.ASCII {
		halves = halfBlocks{upper: '\'', lower: '.', both: ':'}
	}
	for y := range s.size.Y {
		for x := range s.size.X {
			upper := r.at(2*y*r.width + x)
			lower := r.at((2*y+1)*r.width + x)
			if upper.isEmpty() && lower.isEmpty() {
				continue
			}
			foremost := lower
			if upper.outranks(lower) {
				foremost = upper
			}
			switch {
			case monochrome && !st.isDrawing(foremost):
				s.put(x, y, packedGlyphs.of(foremost, st.drawn), st.of(foremost).ink)
			case !monochrome && upper != lower && !upper.isEmpty() && !lower.isEmpty():
				*s.at(x, y) = char{glyph: '▀', fore: st.of(upper).ink, back: st.of(lower).ink}
			default:
				s.put(x, y, halves.of(upper, lower), st.of(foremost).ink)
			}
		}
	}
}
