package canvas

import (
	"image"
	"math"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// isMonochrome reports whether a char's colour cannot be trusted to tell its states.
func (s *Screen) isMonochrome() bool { return s.theme.Colourless() || s.theme.ASCII }

// isDrawing holds for the dots that keep their shape on a monochrome screen.
func (st *style) isDrawing(d dot) bool {
	return d.isOnBoard() && st.keepsShape[d.state] && !st.countsTones
}

// standIn takes the place of the dots that do not.
func (st *style) standIn(d dot) rune {
	if st.countsTones && d.layer == onBoard {
		return st.of(d).glyph
	}
	return packedGlyphs.of(d, st.drawn)
}

func (s *Screen) drawBraille(r raster, st *style) {
	monochrome := s.isMonochrome()
	band := make([]brailleChar, s.size.X)
	for y := range s.size.Y {
		r.gatherBand(y, band)
		for x, c := range band {
			if c.pattern == 0 {
				continue
			}
			foremost := dot{state: c.belowLowest + 1, layer: onBoard}
			if r.layers != nil || len(r.tones) > 0 || st.isWireWorld {
				c.pattern, foremost = r.sumUp(x, y, st)
			}
			glyph := s.braille(c.pattern)
			if monochrome && !st.isDrawing(foremost) {
				glyph = st.standIn(foremost)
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

// sumUp gives the dots of a char that is not empty, and the one whose look it takes.
func (r *raster) sumUp(x, y int, st *style) (pattern uint8, foremost dot) {
	// Beside a far denser dot, a sparse one is left out: any cell at all would fill a pattern in.
	const drownedBelow = 2 // tones
	var dots [8]dot
	densest := paint.FullTone
	for i := range dots {
		dots[i] = r.at((y*dotsPerChar.Y+i/2)*r.width + x*dotsPerChar.X + i%2)
		if dots[i].outranks(foremost) {
			foremost = dots[i]
		}
		if !dots[i].isEmpty() {
			densest = min(densest, dots[i].fading)
		}
	}
	byDensity := st.mixer.Colouring == paint.ByState && foremost.isOnBoard()
	var shown, wires, fading int
	var wire dot
	for i, d := range dots {
		isDrowned := byDensity && d.fading >= densest+drownedBelow || d.layer == glow && foremost.layer != glow
		if d.isEmpty() || isDrowned {
			continue
		}
		pattern |= brailleBits[i/2][i%2]
		shown, fading = shown+1, fading+int(d.fading)
		if st.isWireWorld && d.state == engine.Wire {
			wires, wire = wires+1, d
		}
	}
	if !byDensity {
		if foremost.layer == onBoard {
			foremost.fading = densest
		}
		return pattern, foremost
	}
	// Braille's dots are thin, so the faintest tone would be lost.
	const mostFading = 3
	foremost.fading = paint.Tone(min((fading+shown/2)/shown, mostFading))
	// A char has one colour, which a few electrons among much wire must not take. From afar, that wire recedes.
	if 3*wires >= 2*shown {
		wire.fading = min(foremost.fading+paint.Tone(min(len(r.tones), 1)), mostFading)
		return pattern, wire
	}
	return pattern, foremost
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
				s.put(x, y, st.standIn(foremost), st.of(foremost).ink)
			case !monochrome && upper != lower && !upper.isEmpty() && !lower.isEmpty():
				*s.at(x, y) = char{glyph: '▀', fore: st.of(upper).ink, back: st.of(lower).ink}
			default:
				s.put(x, y, halves.of(upper, lower), st.of(foremost).ink)
			}
		}
	}
}

// halves gives the inks of a char's upper and lower half. It is false for a glyph that is no half block.
func (c char) halves() (inks [2]ui.Ink, ok bool) {
	switch {
	case c.isBlank():
		return [2]ui.Ink{c.back, c.back}, true
	case c.glyph == '▀':
		return [2]ui.Ink{c.fore, c.back}, true
	case c.glyph == '▄':
		return [2]ui.Ink{c.back, c.fore}, true
	}
	return [2]ui.Ink{c.fore, c.fore}, c.glyph == '█'
}

// recolourHalf changes the ink of one dot of the half blocks. It is false if something else is there.
func (s *Screen) recolourHalf(at image.Point, change func(ui.Ink) ui.Ink) bool {
	c := s.at(at.X, at.Y/2)
	inks, ok := c.halves()
	if !ok || s.isMonochrome() {
		return false
	}
	inks[at.Y%2] = change(inks[at.Y%2])
	switch {
	case inks[0] == inks[1] && (inks[0] == ui.Plain || inks[0] == ui.Shade):
		*c = char{back: inks[0]}
	case inks[0] == ui.Plain:
		*c = char{glyph: '▄', fore: inks[1]}
	default:
		*c = char{glyph: '▀', fore: inks[0], back: inks[1]}
	}
	return true
}
