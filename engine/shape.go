package engine

import (
	"fmt"
	"image"

	"cellwire/engine/internal/shape"
	"cellwire/engine/internal/tree"
)

// Shape is a board without its cells: where it ends, and how its edges are glued.
// Shapes compare with ==, and the zero value is the infinite plane.
type Shape struct{ inner shape.Shape }

// ParseShape reads what follows a rule in Golly, with or without its colon: P40,30 is bounded, T40,30 a torus,
// T40+2,30 a shifted one, K40*,30 a Klein bottle, C40,30 a cross-surface and S40 a sphere. A side of 0 is endless.
// The board lies about the origin.
func ParseShape(text string) (Shape, error) {
	inner, err := shape.Parse(text)
	if err != nil {
		return Shape{}, fmt.Errorf("the board %.40q is not supported: %w", text, err)
	}
	return Shape{inner: inner}, nil
}

// String gives the shape as Golly spells it after a rule, with the colon. It is empty for the infinite plane.
func (s Shape) String() string { return s.inner.String() }

// Topology is the kind of board.
func (s Shape) Topology() Topology { return Topology(s.inner.Kind) }

// Area is where cells may be. A side that is endless spans all within Limit.
func (s Shape) Area() image.Rectangle {
	if s.inner.Kind == shape.Infinite {
		return tree.Everywhere
	}
	return s.inner.Area
}

// Endless tells along which axes the board has no end.
func (s Shape) Endless() (x, y bool) { return s.inner.EndlessX(), s.inner.EndlessY() }

// IsFinite reports whether the board ends along both axes.
func (s Shape) IsFinite() bool { return s.inner.IsFinite() }

// IsGlued reports whether what leaves by an edge comes back by another.
func (s Shape) IsGlued() bool { return s.inner.IsGlued() }

// Wrap gives the cell of the board that a point stands for. It is false beyond an edge that is not glued.
func (s Shape) Wrap(p image.Point) (image.Point, bool) { return s.inner.Wrap(p) }

// At returns the shape with its top left at a point, as far as it has a top and a left.
func (s Shape) At(corner image.Point) Shape {
	return Shape{inner: s.inner.Moved(corner.Sub(s.Area().Min))}
}

// Shape is the board without its cells.
func (g Grid) Shape() Shape { return Shape{inner: g.shape} }

// WithShape returns the cells on another board, without those that lie outside it.
func (g Grid) WithShape(s Shape) (Grid, error) {
	if !s.Area().In(tree.Everywhere) {
		return g, ErrRange
	}
	if err := g.rule.checkShape(s.inner); err != nil {
		return g, err
	}
	g.shape = s.inner
	if s.Topology() == Infinite {
		return g, nil
	}
	return g.Crop(s.Area()), nil
}
