package graph

import "slices"

// adjacency lists, node after node, the distinct others that each one sees, in order.
type adjacency struct {
	starts, others []int32
	pairs, most    int
}

func (a *adjacency) of(node int) []int32 { return a.others[a.starts[node]:a.starts[node+1]] }

func newAdjacency(s *Structure, directed bool) *adjacency {
	ends := make([]int32, len(s.Nodes)+1)
	each := func(visit func(node, other int32)) {
		for i := range s.Edges {
			if e := &s.Edges[i]; e.From != e.To {
				if visit(e.To, e.From); !directed {
					visit(e.From, e.To)
				}
			}
		}
	}
	each(func(node, _ int32) { ends[node+1]++ })
	for i := range s.Nodes {
		ends[i+1] += ends[i]
	}
	all := make([]int32, ends[len(s.Nodes)])
	each(func(node, other int32) {
		all[ends[node]] = other
		ends[node]++
	})

	a := &adjacency{starts: make([]int32, len(s.Nodes)+1), others: all[:0]}
	start := int32(0)
	for node, end := range ends[:len(s.Nodes)] {
		others := all[start:end]
		slices.Sort(others)
		others = slices.Compact(others)
		a.others, a.most = append(a.others, others...), max(a.most, len(others))
		a.starts[node+1], start = int32(len(a.others)), end
	}
	if a.pairs = len(a.others) / 2; directed {
		a.pairs = newAdjacency(s, false).pairs
	}
	return a
}
