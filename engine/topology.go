package engine

import (
	"fmt"
	"image"
	"strings"

	"cellwire/engine/internal/tree"
)

// Topology is what happens at the edge of a grid.
type Topology int

// Beyond a Bounded board all is dead; a Torus joins its opposite edges.
const (
	Infinite Topology = iota
	Bounded
	Torus
)

var topologyNames = [...]string{Infinite: "infinite", Bounded: "bounded", Torus: "torus"}

func (t Topology) isKnown() bool { return t >= 0 && int(t) < len(topologyNames) }

func (t Topology) String() string {
	if !t.isKnown() {
		return fmt.Sprintf("Topology(%d)", int(t))
	}
	return topologyNames[t]
}

// ParseTopology reads "infinite", "bounded" or "torus", in any letter case.
func ParseTopology(text string) (Topology, error) {
	for topology, name := range topologyNames {
		if strings.EqualFold(strings.TrimSpace(text), name) {
			return Topology(topology), nil
		}
	}
	return 0, unknownTopology(text)
}

func unknownTopology(name string) error {
	return fmt.Errorf("the board %.40q is not one of infinite, bounded and torus", name)
}

// WithTopology returns the cells on another kind of board. A finite one covers
// area, and drops the cells outside it; the infinite plane ignores area.
func (g Grid) WithTopology(topology Topology, area image.Rectangle) (Grid, error) {
	if !topology.isKnown() {
		return g, unknownTopology(topology.String())
	}
	if topology == Infinite {
		g.topology = Infinite
		g.area = image.Rectangle{}
		return g, nil
	}
	if err := checkFiniteArea(area); err != nil {
		return g, err
	}
	g.topology = topology
	g.area = area
	return g.Crop(area), nil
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
