package canvas

import (
	"image"
	"math"

	"cellwire/engine/graph"
)

// GraphCamera looks at a drawing through a viewport of Size columns and rows.
type GraphCamera struct {
	Centre graph.Point
	// Scale is in braille dots.
	Scale float64
	Size  image.Point
	// Char is the pixels of a column and row, or zero where the terminal shows no pictures.
	Char image.Point
}

// InPixels holds where the view is a picture.
func (c GraphCamera) InPixels() bool { return c.Char != image.Point{} }

// aspect is the width of a dot over its height, so that a picture is not stretched.
func (c GraphCamera) aspect() float64 {
	if c.InPixels() {
		return 2 * float64(c.Char.X) / float64(c.Char.Y)
	}
	return 1
}

// Fit shows all of the drawing, but spreads a small one only so far.
func (d *Drawing) Fit(size, char image.Point) GraphCamera {
	const marginX, marginY, widestApart = 10, 5, 24 // dots
	c := GraphCamera{Size: size, Char: char}
	extent := d.Most.Sub(d.Least)
	roomX := float64(max(2, dotsPerChar.X*size.X-marginX))
	roomY := float64(max(2, dotsPerChar.Y*size.Y-marginY)) / c.aspect()
	scale := min(roomX/extent.X, roomY/extent.Y, widestApart/d.Spacing)

	// At whole rows apart, a lattice looks regular.
	row := float64(dotsPerChar.Y)
	isLattice := !d.IsTiling && math.Abs(math.Remainder(extent.Y, d.Spacing)) < d.Spacing/1000
	if apart := scale * d.Spacing; isLattice && apart > row && !c.InPixels() {
		scale = math.Floor(apart/row) * row / d.Spacing
	}
	c.Centre, c.Scale = d.Least.Add(extent.Mul(0.5)), scale
	return c
}

// Zoomed doubles or halves the scale so many levels out, and keeps a point where it is on the screen.
func (d *Drawing) Zoomed(c GraphCamera, about graph.Point, levels int) GraphCamera {
	const mostLevels, smallerThanFit, widestApart = 64, 16, 4096
	smallest := min(c.Scale, d.Fit(c.Size, c.Char).Scale/smallerThanFit)
	largest := max(c.Scale, widestApart/d.Spacing)
	scale := math.Ldexp(c.Scale, -max(-mostLevels, min(levels, mostLevels)))
	scale = max(smallest, min(scale, largest))
	c.Centre = about.Add(c.Centre.Sub(about).Mul(c.Scale / scale))
	c.Scale = scale
	return c
}

func (c GraphCamera) middle() graph.Point {
	// The small offset keeps the nodes of a lattice off the borders between chars.
	const offset = 0.01
	return graph.Point{X: float64(c.Size.X) + offset, Y: float64(2*c.Size.Y) + offset}
}

// dot is where a point of the drawing lies, in braille dots.
func (c GraphCamera) dot(p graph.Point) graph.Point {
	p = p.Sub(c.Centre).Mul(c.Scale)
	return c.middle().Add(graph.Point{X: p.X, Y: -p.Y * c.aspect()})
}

func (c GraphCamera) shows(char image.Point) bool { return char.In(image.Rectangle{Max: c.Size}) }

// CharOf is the column and row that show a point. Far away it is only somewhere far away.
func (c GraphCamera) CharOf(p graph.Point) image.Point {
	whole := func(chars float64) int { return int(math.Floor(max(-far, min(chars, far)))) }
	at := c.dot(p)
	return image.Pt(whole(at.X/2), whole(at.Y/4))
}

func middleOf(char image.Point) graph.Point {
	return graph.Point{X: float64(char.X*dotsPerChar.X) + 1, Y: float64(char.Y*dotsPerChar.Y) + 2}
}

// dotUnder is the middle of the pointer's place.
func (c GraphCamera) dotUnder(pointer image.Point) graph.Point {
	unit := pointerUnit(c.Char)
	return graph.Point{
		X: (float64(pointer.X) + 0.5) * float64(dotsPerChar.X) / float64(unit.X),
		Y: (float64(pointer.Y) + 0.5) * float64(dotsPerChar.Y) / float64(unit.Y),
	}
}

// PointUnder is the point of the drawing that the pointer is on.
func (c GraphCamera) PointUnder(pointer image.Point) graph.Point {
	p := c.dotUnder(pointer).Sub(c.middle()).Mul(1 / c.Scale)
	return c.Centre.Add(graph.Point{X: p.X, Y: -p.Y / c.aspect()})
}

// Pan moves the view so that what lay at one place of the pointer lies at another.
func (c *GraphCamera) Pan(from, to image.Point) {
	c.Centre = c.Centre.Add(c.PointUnder(from).Sub(c.PointUnder(to)))
}

// Follow moves the view as little as it takes to show a point, with room for brackets.
func (c *GraphCamera) Follow(p graph.Point) {
	at := c.CharOf(p)
	room := image.Rect(min(1, c.Size.X-1), 0, max(1, c.Size.X-2), c.Size.Y)
	c.Pan(PointerOn(at, c.Char), PointerOn(Clamp(at, room), c.Char))
}
