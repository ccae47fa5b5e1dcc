package canvas

import (
	"context"
	"math"
	"slices"

	"cellwire/engine/graph"
)

// Drawing is a graph's structure with a position for each node.
type Drawing struct {
	Structure *graph.Structure
	Positions []graph.Point
	// Spacing is the usual distance from a node to the nearest other.
	Spacing float64

	least, most graph.Point
	tiling      bool
}

// NewDrawing lays a graph out, which may take long.
func NewDrawing(ctx context.Context, budget graph.Budget, g graph.Graph) (*Drawing, error) {
	positions, err := budget.Layout(ctx, g)
	if err != nil {
		return nil, err
	}
	d := &Drawing{Structure: g.Structure(), Positions: positions, Spacing: spacing(positions)}
	d.least, d.most = graph.Extent(positions)
	for _, node := range d.Structure.Nodes {
		if node.Place != nil && node.Place.Outline != nil {
			least, most := graph.Extent(node.Place.Outline)
			d.least, d.most = graph.Extent([]graph.Point{d.least, d.most, least, most})
			d.tiling = true
		}
	}
	return d, nil
}

func spacing(positions []graph.Point) float64 {
	const sampled = 21
	var gaps []float64
	for i := 0; i < len(positions); i += 1 + len(positions)/sampled {
		gap := math.Inf(1)
		for _, other := range positions {
			if distance := other.Sub(positions[i]).Length(); distance > 0 && distance < gap {
				gap = distance
			}
		}
		if !math.IsInf(gap, 1) {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return graph.Unit
	}
	slices.Sort(gaps)
	return gaps[len(gaps)/2]
}
