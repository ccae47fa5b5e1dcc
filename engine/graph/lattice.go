package graph

import (
	"errors"
	"image"
	"slices"
	"strconv"

	"cellwire/engine"
)

// Unit is the usual distance between neighbours: an inch, in Graphviz's points.
const Unit = 72

// CheckGrid says why a grid has no graph, if it has none.
func CheckGrid(grid engine.Grid) error {
	switch area := grid.Area(); {
	case grid.Topology() == engine.Infinite:
		return errors.New("only a bounded board or a torus has a graph, and this board is infinite")
	case grid.Topology() == engine.Torus && min(area.Dx(), area.Dy()) < 3:
		return errors.New("a torus narrower than 3 counts a neighbour twice, which no graph does")
	case area.Dx()*area.Dy() > MaxNodes:
		return ErrTooLarge
	}
	return nil
}

// FromGrid returns a finite board's graph, cells and all. Its nodes are named "x,y".
func FromGrid(grid engine.Grid) (Graph, error) {
	if err := CheckGrid(grid); err != nil {
		return Graph{}, err
	}
	area := grid.Area()
	structure, err := lattice(area.Size(), grid.Topology() == engine.Torus)
	if err != nil {
		return Graph{}, err
	}
	states := make([]engine.State, len(structure.Nodes))
	grid.Raster(states, image.Rectangle{Max: area.Size()}, area.Min, 0)
	g, err := New(structure, states, grid.Rule())
	g.generation = grid.Generation()
	return g, err
}

func cellName(at image.Point) string { return strconv.Itoa(at.X) + "," + strconv.Itoa(at.Y) }

func lattice(size image.Point, wraps bool) (*Structure, error) {
	count, area := size.X*size.Y, image.Rectangle{Max: size}
	if count > MaxNodes {
		return nil, ErrTooLarge
	}
	s := &Structure{Nodes: make([]Node, count), Edges: make([]Edge, 0, 4*count)}
	places := make([]Place, count)
	for i := range s.Nodes {
		at := image.Pt(i%size.X, i/size.X)
		places[i].At = Point{float64(at.X * Unit), float64((size.Y - 1 - at.Y) * Unit)}
		s.Nodes[i] = Node{Name: cellName(at), Place: &places[i]}
		var later []int
		for step := range 9 {
			other := at.Add(image.Pt(step%3-1, step/3-1))
			if wraps {
				other = other.Mod(area)
			}
			if index := other.Y*size.X + other.X; other.In(area) && index > i && !slices.Contains(later, index) {
				later = append(later, index)
				s.Edges = append(s.Edges, Edge{From: int32(i), To: int32(index)})
			}
		}
	}
	return s, nil
}
