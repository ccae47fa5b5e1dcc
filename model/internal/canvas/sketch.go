package canvas

import (
	"image"
	"math"
	"math/bits"

	"cellwire/engine/graph"
	"cellwire/model/internal/ui"
)

// dotsPerChar makes a braille dot about square.
var dotsPerChar = image.Pt(2, 4)

// brailleBits gives each dot of a char, row by row, its bit in the code point.
var brailleBits = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

const blankBraille = 0x2800

// asciiBraille stands in for a braille glyph, by the number of its dots.
var asciiBraille = [9]rune{' ', '.', ':', ':', '*', '*', '#', '#', '#'}

func (s *Screen) braille(pattern uint8) rune {
	if s.theme.ASCII {
		return asciiBraille[bits.OnesCount8(pattern)]
	}
	return blankBraille + rune(pattern)
}

// sketch is a drawing in braille dots.
type sketch struct {
	size     image.Point // in chars
	patterns []uint8
}

func newSketch(size image.Point) sketch {
	return sketch{size: size, patterns: make([]uint8, max(0, size.X)*max(0, size.Y))}
}

// at is the pattern of a char, which must be on the sketch.
func (k sketch) at(char image.Point) *uint8 { return &k.patterns[char.Y*k.size.X+char.X] }

// dot sets one, if it is on the sketch.
func (k sketch) dot(x, y int) {
	if uint(x) < uint(2*k.size.X) && uint(y) < uint(4*k.size.Y) {
		*k.at(image.Pt(x/2, y/4)) |= brailleBits[y%4][x%2]
	}
}

// within is the stretch of a line, in parts of its length, over which one coordinate lies between 0 and end.
func within(start, length, end float64) (enter, leave float64) {
	if length != 0 {
		atZero, atEnd := -start/length, (end-start)/length
		return min(atZero, atEnd), max(atZero, atEnd)
	}
	if start < 0 || start > end {
		return 1, 0
	}
	return 0, 1
}

// clip is the part of a line that lies on the sketch.
func (k sketch) clip(from, to graph.Point) (first, last graph.Point, visible bool) {
	span := to.Sub(from)
	enterX, leaveX := within(from.X, span.X, float64(2*k.size.X))
	enterY, leaveY := within(from.Y, span.Y, float64(4*k.size.Y))
	enter, leave := max(0, enterX, enterY), min(1, leaveX, leaveY)
	return from.Add(span.Mul(enter)), from.Add(span.Mul(leave)), enter <= leave
}

// line draws a straight one, and tells how many dots of it lie on the sketch.
func (k sketch) line(from, to graph.Point) int {
	const roundingSlack = 1e-6
	from, to, visible := k.clip(from, to)
	if !visible {
		return 0
	}
	span := to.Sub(from)
	// Rounding in a line of astronomic length must not keep this loop going.
	longest := float64(4 * (k.size.X + k.size.Y))
	steps := math.Ceil(min(max(math.Abs(span.X), math.Abs(span.Y), 1), longest))
	for step := 0.0; step <= steps; step++ {
		at := from.Add(span.Mul(step / steps))
		k.dot(int(math.Floor(at.X+roundingSlack)), int(math.Floor(at.Y+roundingSlack)))
	}
	return int(steps)
}

// drawSketch draws a sketch with its top left at a column and row.
func (s *Screen) drawSketch(k sketch, at image.Point, ink ui.Ink) {
	const twoDots = 0b11
	for i, pattern := range k.patterns {
		if s.theme.ASCII && bits.OnesCount8(pattern) > 1 {
			pattern = twoDots // Heavier glyphs would pass for cells.
		}
		if pattern != 0 {
			s.put(at.X+i%k.size.X, at.Y+i/k.size.X, s.braille(pattern), ink)
		}
	}
}
