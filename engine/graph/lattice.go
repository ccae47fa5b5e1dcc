package graph

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"

	"cellwire/engine"
)

// Unit is the usual distance between neighbours: an inch, in Graphviz's points.
const Unit = 72

// CheckGrid says why a grid has no graph, if it has none.
func CheckGrid(grid engine.Grid) error {
	area := grid.Area()
	narrowest := 2*grid.Rule().Reach() + 1
	switch {
	case grid.Topology() != engine.Bounded && grid.Topology() != engine.Torus:
		return fmt.Errorf("only a bounded board or a torus has a graph, and this board is %v", grid.Topology())
	case grid.Topology() == engine.Torus && min(area.Dx(), area.Dy()) < narrowest:
		return fmt.Errorf("a torus narrower than %d counts a neighbour twice, which no graph does", narrowest)
	case area.Dx()*area.Dy() > MaxNodes:
		return ErrTooLarge
	}
	return grid.Rule().CheckForGraph()
}

// FromGrid returns a finite board's graph, cells and all. Its nodes are named "x,y".
func FromGrid(grid engine.Grid) (Graph, error) { return unlimited.FromGrid(context.Background(), grid) }

// FromGrid is the function FromGrid, within the budget.
func (b Budget) FromGrid(ctx context.Context, grid engine.Grid) (Graph, error) {
	if err := CheckGrid(grid); err != nil {
		return Graph{}, err
	}
	t, area := b.start(ctx), grid.Area()
	structure, err := t.lattice(area.Size(), grid.Topology(), grid.Rule().Neighbourhood())
	if err != nil {
		return Graph{}, err
	}
	states := make([]engine.State, len(structure.Nodes))
	grid.Raster(states, image.Rectangle{Max: area.Size()}, area.Min, 0)
	g, err := t.wire(structure, states, grid.Rule())
	g.generation = grid.Generation()
	return g, err
}

func cellName(at image.Point) string { return strconv.Itoa(at.X) + "," + strconv.Itoa(at.Y) }

// generatedBytes is what a graph needs whose nodes have short names and places.
func generatedBytes(nodes, edges int) int {
	return nodes*(nodeBytes+shortNameBytes+placeBytes) + edges*edgeBytes + wiringBytes(nodes, edges)
}

// lattice has a node for each cell, in reading order. With each offset, the neighbourhood must hold its opposite.
func (t *task) lattice(size image.Point, topology engine.Topology, neighbourhood []image.Point) (*Structure, error) {
	count := size.X * size.Y
	edges := count * len(neighbourhood) / 2
	if count > MaxNodes || edges > MaxEdges {
		return nil, ErrTooLarge
	}
	if err := t.afford(generatedBytes(count, edges)); err != nil {
		return nil, err
	}
	area := image.Rectangle{Max: size}
	s := &Structure{Nodes: make([]Node, count), Edges: make([]Edge, 0, edges)}
	places := make([]Place, count)
	var joined []int
	for node := range t.each(count, 0.7) {
		at := image.Pt(node%size.X, node/size.X)
		places[node].At = Point{X: float64(at.X * Unit), Y: float64((size.Y - 1 - at.Y) * Unit)}
		s.Nodes[node] = Node{Name: cellName(at), Place: &places[node]}
		joined = joined[:0]
		for _, offset := range neighbourhood {
			cell := at.Add(offset)
			if topology == engine.Torus {
				cell = cell.Mod(area)
			}
			// An edge is made from its earlier end, and once even if a narrow torus offers it twice.
			other := cell.Y*size.X + cell.X
			if cell.In(area) && other > node && !slices.Contains(joined, other) {
				joined = append(joined, other)
				s.Edges = append(s.Edges, Edge{From: int32(node), To: int32(other)})
			}
		}
	}
	return s, t.err
}
