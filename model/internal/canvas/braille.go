package canvas

import (
	"image"
	"math"
	"math/bits"

	"cellwire/engine/graph"
)

// dotsPerChar makes a braille dot about square.
var dotsPerChar = image.Pt(2, 4)

// Sketch is a drawing in braille dots.
type Sketch struct {
	size     image.Point // in chars
	patterns []uint8
}

// NewSketch returns a blank sketch of so many columns and rows.
func NewSketch(size image.Point) Sketch {
	return Sketch{size, make([]uint8, max(0, size.X)*max(0, size.Y))}
}

// Dot sets one dot, if it is on the sketch.
func (k Sketch) Dot(x, y int) {
	if uint(x) < uint(2*k.size.X) && uint(y) < uint(4*k.size.Y) {
		k.patterns[y/4*k.size.X+x/2] |= brailleBits[y%4][x%2]
	}
}

// clip is the part of a line that lies on the sketch.
func (k Sketch) clip(from, to graph.Point) (graph.Point, graph.Point, bool) {
	span, enter, leave := to.Sub(from), 0.0, 1.0
	for _, axis := range [2][3]float64{{from.X, span.X, float64(2 * k.size.X)}, {from.Y, span.Y, float64(4 * k.size.Y)}} {
		start, length, end := axis[0], axis[1], axis[2]
		if length == 0 && (start < 0 || start > end) {
			return from, to, false
		} else if length != 0 {
			a, b := -start/length, (end-start)/length
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		}
	}
	return from.Add(span.Mul(enter)), from.Add(span.Mul(leave)), enter <= leave
}

// Line draws a straight line, and tells how many dots of it lie on the sketch.
func (k Sketch) Line(from, to graph.Point) int {
	from, to, visible := k.clip(from, to)
	span := to.Sub(from)
	// Rounding in a line of astronomic length must not keep this loop going.
	steps := math.Ceil(min(max(math.Abs(span.X), math.Abs(span.Y), 1), float64(4*(k.size.X+k.size.Y))))
	if !visible {
		return 0
	}
	for step := 0.0; step <= steps; step++ {
		at := from.Add(span.Mul(step / steps))
		k.Dot(int(math.Floor(at.X+1e-6)), int(math.Floor(at.Y+1e-6)))
	}
	return int(steps)
}

// DrawSketch draws a sketch with its top left at a column and row.
func (s *Screen) DrawSketch(k Sketch, at image.Point, ink Ink) {
	for i, pattern := range k.patterns {
		if s.theme.ASCII && bits.OnesCount8(pattern) > 1 {
			pattern = 0b11 // Heavier glyphs would pass for cells.
		}
		if pattern != 0 {
			s.Put(at.X+i%k.size.X, at.Y+i/k.size.X, s.theme.braille(pattern), ink)
		}
	}
}
