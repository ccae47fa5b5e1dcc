package graph

import (
	"fmt"
	"slices"

	"cellwire/engine"
)

// rebuilt returns the graph with another structure. With an error, it returns the graph as it is.
func (g Graph) rebuilt(structure Structure, states []engine.State) (Graph, error) {
	next, err := New(&structure, states, g.rule)
	if err != nil {
		return g, err
	}
	next.generation = g.generation
	return next, nil
}

// Connect adds an edge.
func (g Graph) Connect(from, to int) (Graph, error) {
	if !g.has(from) || !g.has(to) {
		return g, errLooseEdge
	}
	s := *g.structure
	s.Edges = append(slices.Clip(s.Edges), Edge{From: int32(from), To: int32(to)})
	return g.rebuilt(s, g.states)
}

// Disconnect removes every edge by which to sees from.
func (g Graph) Disconnect(from, to int) (Graph, error) {
	s := *g.structure
	s.Edges = slices.DeleteFunc(slices.Clone(s.Edges), func(e Edge) bool {
		return e.leads(from, to) || !s.Directed && e.leads(to, from)
	})
	return g.rebuilt(s, g.states)
}

func (e Edge) leads(from, to int) bool { return int(e.From) == from && int(e.To) == to }

// Add appends an empty node.
func (g Graph) Add(node Node) (Graph, error) {
	s := *g.structure
	s.Nodes = append(slices.Clip(s.Nodes), node)
	return g.rebuilt(s, append(slices.Clip(g.states), engine.Empty))
}

// Delete removes a node and its edges. The nodes after it move up by one.
func (g Graph) Delete(node int) (Graph, error) {
	if !g.has(node) {
		return g, fmt.Errorf("there is no node %d", node)
	}
	gone := deletion(node)
	s := *g.structure
	s.Nodes = slices.Concat(s.Nodes[:node], s.Nodes[node+1:])
	s.Edges = gone.fromEdges(s.Edges)
	s.Root = gone.fromGroup(s.Root)
	return g.rebuilt(s, slices.Concat(g.states[:node], g.states[node+1:]))
}

// deletion is the index of a node that goes.
type deletion int32

func (d deletion) renumber(node int32) int32 {
	if node > int32(d) {
		return node - 1
	}
	return node
}

func (d deletion) fromEdges(edges []Edge) []Edge {
	kept := make([]Edge, 0, len(edges))
	for _, e := range edges {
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
	if g.structure.isPlaced() {
		return g
	}
	s := *g.structure
	s.Nodes = slices.Clone(s.Nodes)
	for i := range min(len(s.Nodes), len(positions)) {
		if s.Nodes[i].Place == nil {
			s.Nodes[i].Place = &Place{At: positions[i]}
		}
	}
	g.structure = &s
	return g
}
