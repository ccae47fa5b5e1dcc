package graph

import (
	"context"
	"fmt"
	"slices"

	"cellwire/engine"
)

// rebuilt returns a graph with another structure. With an error, it returns the graph as it is.
func (t *task) rebuilt(g Graph, structure Structure, states []engine.State) (Graph, error) {
	if t.err != nil {
		return g, t.err
	}
	next, err := t.wire(&structure, states, g.rule)
	if err != nil {
		return g, err
	}
	next.generation = g.generation
	return next, nil
}

// affordEdit is afford for a new version of a graph, with copies of so many bytes.
func (t *task) affordEdit(g Graph, copied int) error {
	return t.afford(copied + wiringBytes(g.Len(), len(g.structure.Edges)))
}

// copied returns a copy of a list with room for one more. It takes a share of the remaining work.
func copied[Item Node | Edge](t *task, items []Item, share float64) []Item {
	all := make([]Item, 0, len(items)+1)
	for start, end := range t.spans(len(items), share) {
		all = append(all, items[start:end]...)
	}
	return all
}

// Connect adds an edge.
func (g Graph) Connect(from, to int) (Graph, error) {
	return unlimited.Connect(context.Background(), g, from, to)
}

// Connect is Graph.Connect, within the budget.
func (b Budget) Connect(ctx context.Context, g Graph, from, to int) (Graph, error) {
	if !g.has(from) || !g.has(to) {
		return g, errLooseEdge
	}
	t, s := b.start(ctx), *g.structure
	if err := t.affordEdit(g, len(s.Edges)*edgeBytes); err != nil {
		return g, err
	}
	s.Edges = append(copied(t, s.Edges, 0.5), Edge{From: int32(from), To: int32(to)})
	return t.rebuilt(g, s, g.states)
}

// Disconnect removes every edge by which to sees from.
func (g Graph) Disconnect(from, to int) (Graph, error) {
	return unlimited.Disconnect(context.Background(), g, from, to)
}

// Disconnect is Graph.Disconnect, within the budget.
func (b Budget) Disconnect(ctx context.Context, g Graph, from, to int) (Graph, error) {
	t, s := b.start(ctx), *g.structure
	if err := t.affordEdit(g, len(s.Edges)*edgeBytes); err != nil {
		return g, err
	}
	kept := make([]Edge, 0, len(s.Edges))
	for i := range t.each(len(s.Edges), 0.5) {
		e := s.Edges[i]
		if cut := e.leads(from, to) || !s.Directed && e.leads(to, from); !cut {
			kept = append(kept, e)
		}
	}
	s.Edges = kept
	return t.rebuilt(g, s, g.states)
}

func (e Edge) leads(from, to int) bool { return int(e.From) == from && int(e.To) == to }

// Add appends an empty node.
func (g Graph) Add(node Node) (Graph, error) { return unlimited.Add(context.Background(), g, node) }

// Add is Graph.Add, within the budget.
func (b Budget) Add(ctx context.Context, g Graph, node Node) (Graph, error) {
	t, s := b.start(ctx), *g.structure
	if err := t.affordEdit(g, len(s.Nodes)*nodeBytes); err != nil {
		return g, err
	}
	s.Nodes = append(copied(t, s.Nodes, 0.25), node)
	return t.rebuilt(g, s, append(slices.Clip(g.states), engine.Empty))
}

// Delete removes a node and its edges. The nodes after it move up by one.
func (g Graph) Delete(node int) (Graph, error) {
	return unlimited.Delete(context.Background(), g, node)
}

// Delete is Graph.Delete, within the budget.
func (b Budget) Delete(ctx context.Context, g Graph, node int) (Graph, error) {
	if !g.has(node) {
		return g, fmt.Errorf("there is no node %d", node)
	}
	t, s := b.start(ctx), *g.structure
	if err := t.affordEdit(g, len(s.Nodes)*nodeBytes+len(s.Edges)*edgeBytes); err != nil {
		return g, err
	}
	gone := deletion(node)
	s.Nodes = gone.fromNodes(t, s.Nodes)
	s.Edges = gone.fromEdges(t, s.Edges)
	s.Root = gone.fromGroup(s.Root)
	return t.rebuilt(g, s, slices.Concat(g.states[:node], g.states[node+1:]))
}

// deletion is the index of a node that goes.
type deletion int32

func (d deletion) renumber(node int32) int32 {
	if node > int32(d) {
		return node - 1
	}
	return node
}

func (d deletion) fromNodes(t *task, nodes []Node) []Node {
	kept := make([]Node, 0, len(nodes))
	for i := range t.each(len(nodes), 0.2) {
		if i != int(d) {
			kept = append(kept, nodes[i])
		}
	}
	return kept
}

func (d deletion) fromEdges(t *task, edges []Edge) []Edge {
	kept := make([]Edge, 0, len(edges))
	for i := range t.each(len(edges), 0.5) {
		e := edges[i]
		if e.From != int32(d) && e.To != int32(d) {
			kept = append(kept, Edge{From: d.renumber(e.From), To: d.renumber(e.To), Attrs: e.Attrs})
		}
	}
	return kept
}

func (d deletion) fromGroup(old Group) Group {
	group := old
	group.Nodes, group.Groups = nil, nil
	for _, member := range old.Nodes {
		if member != int32(d) {
			group.Nodes = append(group.Nodes, d.renumber(member))
		}
	}
	for _, inner := range old.Groups {
		group.Groups = append(group.Groups, new(d.fromGroup(*inner)))
	}
	return group
}

// Placed returns the graph with each node that has no place yet at its position, if positions has one for it.
func (g Graph) Placed(positions []Point) Graph {
	placed, _ := unlimited.Placed(context.Background(), g, positions) // Nothing limits or cancels it.
	return placed
}

// Placed is Graph.Placed, within the budget.
func (b Budget) Placed(ctx context.Context, g Graph, positions []Point) (Graph, error) {
	if g.structure.isPlaced() {
		return g, nil
	}
	t, s := b.start(ctx), *g.structure
	if err := t.afford(len(s.Nodes) * (nodeBytes + placeBytes)); err != nil {
		return g, err
	}
	s.Nodes = copied(t, s.Nodes, 0.5)
	for i := range t.each(min(len(s.Nodes), len(positions)), 1) {
		if s.Nodes[i].Place == nil {
			s.Nodes[i].Place = &Place{At: positions[i]}
		}
	}
	if t.err != nil {
		return g, t.err
	}
	g.structure = &s
	return g, nil
}
