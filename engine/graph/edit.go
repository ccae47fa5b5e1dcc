package graph

import (
	"slices"

	"cellwire/engine"
)

// rebuilt returns the graph with what change makes of a shallow copy of its structure.
func (g Graph) rebuilt(states []engine.State, change func(*Structure)) (Graph, error) {
	structure := *g.structure
	change(&structure)
	next, err := New(&structure, states, g.rule)
	if err != nil {
		return g, err
	}
	next.generation = g.generation
	return next, nil
}

// Connect adds an edge.
func (g Graph) Connect(from, to int) (Graph, error) {
	return g.rebuilt(g.states, func(s *Structure) {
		s.Edges = append(slices.Clip(s.Edges), Edge{From: int32(from), To: int32(to)})
	})
}

// Disconnect removes every edge by which to sees from.
func (g Graph) Disconnect(from, to int) (Graph, error) {
	return g.rebuilt(g.states, func(s *Structure) {
		s.Edges = slices.DeleteFunc(slices.Clone(s.Edges), func(e Edge) bool {
			return int(e.From) == from && int(e.To) == to || !s.Directed && int(e.From) == to && int(e.To) == from
		})
	})
}

// Add appends an empty node.
func (g Graph) Add(node Node) (Graph, error) {
	return g.rebuilt(append(slices.Clip(g.states), engine.Empty), func(s *Structure) { s.Nodes = append(slices.Clip(s.Nodes), node) })
}

// Delete removes a node and its edges. The nodes after it move up by one.
func (g Graph) Delete(node int) (Graph, error) {
	gone := int32(node)
	renumbered := func(other int32) int32 {
		if other > gone {
			return other - 1
		}
		return other
	}
	var without func(Group) *Group
	without = func(old Group) *Group {
		group := old
		group.Nodes, group.Groups = nil, nil
		for _, member := range old.Nodes {
			if member != gone {
				group.Nodes = append(group.Nodes, renumbered(member))
			}
		}
		for _, inner := range old.Groups {
			group.Groups = append(group.Groups, without(*inner))
		}
		return &group
	}
	return g.rebuilt(slices.Delete(slices.Clone(g.states), node, node+1), func(s *Structure) {
		s.Nodes, s.Root = slices.Delete(slices.Clone(s.Nodes), node, node+1), *without(s.Root)
		s.Edges = slices.DeleteFunc(slices.Clone(s.Edges), func(e Edge) bool { return e.From == gone || e.To == gone })
		for i, e := range s.Edges {
			s.Edges[i].From, s.Edges[i].To = renumbered(e.From), renumbered(e.To)
		}
	})
}

// Placed returns the graph with each node that has no place yet at its position.
func (g Graph) Placed(positions []Point) Graph {
	if g.structure.isPlaced() {
		return g
	}
	structure := *g.structure
	structure.Nodes = slices.Clone(structure.Nodes)
	for i := range structure.Nodes {
		if structure.Nodes[i].Place == nil {
			structure.Nodes[i].Place = &Place{At: positions[i]}
		}
	}
	g.structure = &structure
	return g
}

// isPlaced reports whether every node has a place.
func (s *Structure) isPlaced() bool {
	return !slices.ContainsFunc(s.Nodes, func(n Node) bool { return n.Place == nil })
}

// Find is the index of the node that has a name, or -1.
func (s *Structure) Find(name string) int {
	return slices.IndexFunc(s.Nodes, func(n Node) bool { return n.Name == name })
}
