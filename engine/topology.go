package engine

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"cellwire/engine/internal/shape"
	"cellwire/engine/internal/tree"
)

// Topology is what happens at the edge of a grid. A Shape has the details.
type Topology int

// Beyond a Bounded board all is dead; a Torus joins its opposite edges.
const (
	Infinite = Topology(shape.Infinite)
	Bounded  = Topology(shape.Bounded)
	Torus    = Topology(shape.Torus)
	// A ShiftedTorus joins one pair of edges some cells out of line.
	ShiftedTorus = Topology(shape.ShiftedTorus)
	// A Klein bottle joins one pair with a twist, and a CrossSurface both.
	Klein        = Topology(shape.Klein)
	CrossSurface = Topology(shape.CrossSurface)
	// A Sphere joins its top to its left edge, and its bottom to its right one.
	Sphere = Topology(shape.Sphere)
	// A Tube is a Torus, and a Ribbon a Bounded board, that is endless along one axis.
	Tube   = Topology(shape.Tube)
	Ribbon = Topology(shape.Ribbon)
)

var topologyNames = []string{
	Infinite: "infinite", Bounded: "bounded", Torus: "torus", ShiftedTorus: "shifted-torus", Klein: "klein",
	CrossSurface: "cross-surface", Sphere: "sphere", Tube: "tube", Ribbon: "strip",
}

func (t Topology) isKnown() bool { return t >= 0 && int(t) < len(topologyNames) }

func (t Topology) String() string {
	if !t.isKnown() {
		return fmt.Sprintf("Topology(%d)", int(t))
	}
	return topologyNames[t]
}

// ParseTopology reads "infinite", "bounded", "torus" or what String gives for another kind, in any letter case.
func ParseTopology(text string) (Topology, error) {
	if i := slices.Index(topologyNames, strings.ToLower(strings.TrimSpace(text))); i >= 0 {
		return Topology(i), nil
	}
	return 0, unknownTopology(text)
}

func unknownTopology(name string) error {
	last := len(topologyNames) - 1
	known := strings.Join(topologyNames[:last], ", ") + " and " + topologyNames[last]
	return fmt.Errorf("the board %.40q is not one of %s", name, known)
}

// WithTopology returns the cells on another kind of board. A finite one covers
// area, and drops the cells outside it; the infinite plane ignores area.
//
// A board that stays of its kind stays glued as it was. Otherwise a tube and a ribbon are endless along x,
// a Klein bottle twists its sides, and a shifted torus moves what leaves by the bottom one cell to the right.
func (g Grid) WithTopology(topology Topology, area image.Rectangle) (Grid, error) {
	if !topology.isKnown() {
		return g, unknownTopology(topology.String())
	}
	if topology == Infinite {
		return g.WithShape(Shape{})
	}
	like := g.shape
	if topology != g.Topology() {
		like = usualShape(topology)
	}
	resized, err := resize(like, area)
	if err != nil {
		return g, err
	}
	return g.WithShape(resized)
}

// usualShape has the gluing of its kind, and any size.
func usualShape(topology Topology) shape.Shape {
	s := shape.Shape{Kind: shape.Kind(topology), TwistsSides: topology == Klein}
	if topology == ShiftedTorus {
		s.Shift.X = 1
	}
	if topology == Tube || topology == Ribbon {
		s.Area.Min.X, s.Area.Max.X = tree.Everywhere.Min.X, tree.Everywhere.Max.X
	}
	return s
}

func resize(s shape.Shape, area image.Rectangle) (Shape, error) {
	ends := area
	if s.EndlessX() {
		area.Min.X, area.Max.X = s.Area.Min.X, s.Area.Max.X
		ends.Min.X, ends.Max.X = 0, 1
	}
	if s.EndlessY() {
		area.Min.Y, area.Max.Y = s.Area.Min.Y, s.Area.Max.Y
		ends.Min.Y, ends.Max.Y = 0, 1
	}
	if err := checkFiniteArea(ends); err != nil {
		return Shape{}, err
	}
	if s.Kind == shape.Sphere && area.Dx() != area.Dy() {
		return Shape{}, fmt.Errorf("a sphere must be square, not %d×%d", area.Dx(), area.Dy())
	}
	s.Area = area
	// The notation knows which shifts a size allows.
	resized, err := ParseShape(s.String())
	return resized.At(area.Min), err
}

func checkFiniteArea(area image.Rectangle) error {
	width, height := area.Dx(), area.Dy()
	switch {
	case area.Empty():
		return fmt.Errorf("a finite board needs a size of at least 1×1, not %d×%d", width, height)
	case !area.In(tree.Everywhere):
		return ErrRange
	case width > MaxSide || height > MaxSide:
		const format = "a board of %d×%d is past the limit of 65,536 cells a side; use an infinite board"
		return fmt.Errorf(format, width, height)
	}
	return nil
}
