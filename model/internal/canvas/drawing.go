package canvas

import (
	"context"

	"cellwire/engine/graph"
	"cellwire/patterns/paint"
)

// Drawing is a graph's structure with a position for each node.
type Drawing struct {
	Structure *graph.Structure
	paint.Layout
}

// NewDrawing lays a graph out, which may take long.
func NewDrawing(ctx context.Context, budget graph.Budget, g graph.Graph) (*Drawing, error) {
	positions, err := budget.Layout(ctx, g)
	if err != nil {
		return nil, err
	}
	return &Drawing{Structure: g.Structure(), Layout: paint.NewLayout(g.Structure(), positions)}, nil
}
