package canvas

import (
	"math/bits"

	"cellwire/engine"
)

// brailleBits gives each dot of a char, row by row, its bit in the code point.
var brailleBits = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// dotPairs gives, for each row of a char and each two states side by side,
// their braille bits, and above those a bit for each of the two states.
var dotPairs = func() (pairs [4][dotKinds * dotKinds]uint32) {
	for row := range pairs {
		for both := range pairs[row] {
			left, right := uint8(both/dotKinds), uint8(both%dotKinds)
			pairs[row][both] = uint32(brailleBits[row][0]*min(left, 1)|brailleBits[row][1]*min(right, 1)) | 0x100<<left | 0x100<<right
		}
	}
	return pairs
}()

// foremost picks the dot that colours a char, from a bit for each kind in it.
// Among states the lowest wins, which keeps electrons visible over wire.
func foremost(kinds uint16) engine.State {
	if kinds>>clash&1 != 0 {
		return clash
	}
	if hovering := kinds & (0xf << floating); hovering != 0 {
		kinds = hovering
	}
	return engine.State(bits.TrailingZeros16(kinds &^ 1))
}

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
			var pattern uint8
			var kinds uint16
			if c.Zoom == HalfBlocks {
				pattern, kinds = uint8(band[x]|band[width+x]), 1<<(band[x]%dotKinds)|1<<(band[width+x]%dotKinds)
			} else {
				var both uint32
				for row, at := 0, 2*x; row < 4; row, at = row+1, at+width {
					both |= dotPairs[row][band[at]*dotKinds|band[at+1]]
				}
				pattern, kinds = uint8(both), uint16(both>>8)
			}
			if pattern == 0 {
				continue
			}
			state := foremost(kinds)
			switch upper, lower := band[x], band[width+x]; {
			case (s.theme.Colourless() || s.theme.ASCII) && state != look.drawn:
				s.Put(x, y, rune(" @~  +++X.."[state]), look.inks[state])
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
