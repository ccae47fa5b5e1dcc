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

// wiringBytes is what a graph needs beside its structure: its adjacency, and its states, of which play has four more.
func wiringBytes(nodes, edges int) int { return nodes*(2*indexBytes+5) + edges*2*indexBytes }

// adjacency takes a share of the remaining work.
func (t *task) adjacency(s *Structure, directed bool, share float64) *adjacency {
	seen, ends := t.sortByViewer(s, directed, share/2)
	// The distinct others move down within the same memory.
	a := &adjacency{starts: make([]int32, len(s.Nodes)+1), others: seen[:0]}
	start := int32(0)
	for node := range t.each(len(ends), share/(2-share)) {
		others := seen[start:ends[node]]
		if !t.proceed(len(others)) {
			break
		}
		slices.Sort(others)
		others = slices.Compact(others)
		a.others = append(a.others, others...)
		a.most = max(a.most, len(others))
		a.starts[node+1] = int32(len(a.others))
		start = ends[node]
	}
	a.pairs = len(a.others) / 2
	if directed {
		a.pairs = t.directedPairs(a)
	}
	return a
}

// directedPairs counts two nodes that see each other once.
func (t *task) directedPairs(a *adjacency) (pairs int) {
	for node := 0; node < a.nodes() && t.err == nil; node++ {
		for _, other := range a.of(node) {
			if int(other) < node || !a.sees(int(other), node) {
				pairs++
			}
			t.proceed(1)
		}
	}
	return pairs
}

func (a *adjacency) sees(node, other int) bool {
	_, found := slices.BinarySearch(a.of(node), int32(other))
	return found
}

// sortByViewer lists what each node sees, repeats and all, and where each node's part ends. It is a counting sort.
func (t *task) sortByViewer(s *Structure, directed bool, share float64) (seen, ends []int32) {
	// next is where a node's next entry goes: at first its start, and at last its end.
	count := len(s.Nodes)
	next := make([]int32, count+1)
	for start, end := range t.spans(len(s.Edges), share/2) {
		eachView(s.Edges[start:end], directed, func(node, _ int32) { next[node+1]++ })
	}
	for node := range count {
		next[node+1] += next[node]
	}
	seen = make([]int32, next[count])
	for start, end := range t.spans(len(s.Edges), share/(2-share)) {
		eachView(s.Edges[start:end], directed, func(node, other int32) {
			seen[next[node]] = other
			next[node]++
		})
	}
	return seen, next[:count]
}

func eachView(edges []Edge, directed bool, visit func(node, other int32)) {
	for i := range edges {
		e := &edges[i]
		if e.From == e.To {
			continue
		}
		visit(e.To, e.From)
		if !directed {
			visit(e.From, e.To)
		}
	}
}
