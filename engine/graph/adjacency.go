package graph

import "slices"

// adjacency lists, node after node, the distinct others that each one sees, in order.
type adjacency struct {
	// starts holds where each node's part of others begins, and then where the last one ends.
	starts, others []int32
	// pairs counts the distinct pairs of neighbours, and most is the most that one node sees.
	pairs, most int
}

func (a *adjacency) of(node int) []int32 { return a.others[a.starts[node]:a.starts[node+1]] }

func (a *adjacency) nodes() int { return len(a.starts) - 1 }

func newAdjacency(s *Structure, directed bool) *adjacency {
	seen, ends := sortByViewer(s, directed)
	// The distinct others move down within the same memory.
	a := &adjacency{starts: make([]int32, len(s.Nodes)+1), others: seen[:0]}
	start := int32(0)
	for node, end := range ends {
		others := seen[start:end]
		slices.Sort(others)
		others = slices.Compact(others)
		a.others = append(a.others, others...)
		a.most = max(a.most, len(others))
		a.starts[node+1] = int32(len(a.others))
		start = end
	}
	a.pairs = len(a.others) / 2
	if directed {
		a.pairs = newAdjacency(s, false).pairs
	}
	return a
}

// sortByViewer lists what each node sees, repeats and all, and where each node's part ends. It is a counting sort.
func sortByViewer(s *Structure, directed bool) (seen, ends []int32) {
	eachView := func(visit func(node, other int32)) {
		for i := range s.Edges {
			e := &s.Edges[i]
			if e.From == e.To {
				continue
			}
			visit(e.To, e.From)
			if !directed {
				visit(e.From, e.To)
			}
		}
	}
	// next is where a node's next entry goes: at first its start, and at last its end.
	count := len(s.Nodes)
	next := make([]int32, count+1)
	eachView(func(node, _ int32) { next[node+1]++ })
	for node := range count {
		next[node+1] += next[node]
	}
	seen = make([]int32, next[count])
	eachView(func(node, other int32) {
		seen[next[node]] = other
		next[node]++
	})
	return seen, next[:count]
}
