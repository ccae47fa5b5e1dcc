// Package shape tells where a board ends, and how its edges are glued.
package shape

import (
	"image"

	"cellwire/engine/internal/tree"
)

// Kind is a way to glue edges.
type Kind int

// The kinds. A Tube is a Torus, and a Ribbon a Bounded board, that is endless one way.
const (
	Infinite Kind = iota
	Bounded
	Torus
	ShiftedTorus
	Klein
	CrossSurface
	Sphere
	Tube
	Ribbon
)

// Shape is a board without its cells. The zero value is the infinite plane.
type Shape struct {
	Kind Kind
	// Area is empty on the infinite plane. An endless side spans all that is within reach.
	Area image.Rectangle
	// Shift moves a cell that leaves by the bottom along x, and one that leaves by the right along y.
	// On a Klein bottle it is 0 or 1, along the edges that are twisted.
	Shift image.Point
	// TwistsSides is set for a Klein bottle whose left and right edges are twisted, rather than its top and bottom.
	TwistsSides bool
}

// EndlessX reports whether the board has no left and right edges.
func (s Shape) EndlessX() bool { return s.Kind == Infinite || s.Area.Dx() == tree.Everywhere.Dx() }

// EndlessY reports whether the board has no top and bottom edges.
func (s Shape) EndlessY() bool { return s.Kind == Infinite || s.Area.Dy() == tree.Everywhere.Dy() }

// IsFinite reports whether the board ends both ways.
func (s Shape) IsFinite() bool { return !s.EndlessX() && !s.EndlessY() }

// IsGlued reports whether what leaves by an edge comes back.
func (s Shape) IsGlued() bool { return s.Kind != Infinite && s.Kind != Bounded && s.Kind != Ribbon }

// MirrorsX reports whether a cell that leaves by the top or the bottom comes back mirrored from left to right.
func (s Shape) MirrorsX() bool { return s.Kind == CrossSurface || s.Kind == Klein && !s.TwistsSides }

// MirrorsY reports whether a cell that leaves by a side comes back upside down.
func (s Shape) MirrorsY() bool { return s.Kind == CrossSurface || s.Kind == Klein && s.TwistsSides }

// Wrap gives the cell of the board that a point stands for. It is false beyond an edge that is not glued.
func (s Shape) Wrap(p image.Point) (image.Point, bool) {
	if s.Kind == Infinite {
		return p, p.In(tree.Everywhere)
	}
	if p.In(s.Area) || !s.IsGlued() {
		return p, p.In(s.Area)
	}
	size := s.Area.Size()
	offset := p.Sub(s.Area.Min)
	inside := p.Mod(s.Area).Sub(s.Area.Min)
	laps := image.Pt((offset.X-inside.X)/size.X, (offset.Y-inside.Y)/size.Y)
	if s.EndlessX() && laps.X != 0 || s.EndlessY() && laps.Y != 0 {
		return p, false
	}
	if s.Kind == Sphere {
		return roundSphere(inside, laps, size.X).Add(s.Area.Min), true
	}
	inside.X = along(inside.X, size.X, laps.Y, s.Shift.X, s.MirrorsX())
	inside.Y = along(inside.Y, size.Y, laps.X, s.Shift.Y, s.MirrorsY())
	return inside.Add(s.Area.Min).Mod(s.Area), true
}

// along moves a coordinate as crossing the edges that run along it so many times does.
func along(coordinate, side, laps, shift int, mirrors bool) int {
	if !mirrors {
		return coordinate + laps%side*shift
	}
	if laps&1 == 0 {
		return coordinate
	}
	return side - 1 - shift - coordinate
}

// roundSphere joins the top to the left edge, and the bottom to the right one.
func roundSphere(inside, laps image.Point, side int) image.Point {
	last := side - 1
	switch {
	case laps.X != 0 && laps.Y != 0:
		return image.Pt(max(0, min(laps.X, 1))*last, max(0, min(laps.Y, 1))*last)
	case laps.Y != 0:
		return image.Pt(last-inside.Y, inside.X)
	}
	return image.Pt(inside.Y, last-inside.X)
}

// Ghost is the point just outside a glued board that stands for a cell of its rim, by way of the edge that a step
// outward from the cell crosses.
func (s Shape) Ghost(rim, outward image.Point) image.Point {
	partner, _ := s.Wrap(rim.Add(outward))
	if s.Kind == Sphere {
		return partner.Add(image.Pt(outward.Y, outward.X))
	}
	return partner.Sub(outward)
}

// Transposed is the shape with x and y swapped.
func (s Shape) Transposed() Shape {
	s.Area = image.Rect(s.Area.Min.Y, s.Area.Min.X, s.Area.Max.Y, s.Area.Max.X)
	s.Shift = image.Pt(s.Shift.Y, s.Shift.X)
	s.TwistsSides = s.Kind == Klein && !s.TwistsSides
	return s
}

// FlippedX is the shape with column x moved to column -x. A sphere and a Klein bottle stay glued as they were.
func (s Shape) FlippedX() Shape {
	if !s.EndlessX() {
		s.Area.Min.X, s.Area.Max.X = 1-s.Area.Max.X, 1-s.Area.Min.X
	}
	if s.Kind == ShiftedTorus {
		s.Shift = s.Shift.Mul(-1)
	}
	return s
}

// Moved is the shape moved along the sides that have an end.
func (s Shape) Moved(by image.Point) Shape {
	if s.EndlessX() {
		by.X = 0
	}
	if s.EndlessY() {
		by.Y = 0
	}
	s.Area = s.Area.Add(by)
	return s
}
