package logic

import (
	"context"
	"slices"
)

// Simplify gives a network of no more gates for some bits, with the same inputs in the same order.
// Moved gives where a bit of the old one is now, if it is anywhere.
func (n *Network) Simplify(ctx context.Context, bits []Bit) (_ *Network, moved func(Bit) (Bit, bool)) {
	const mostPasses = 8
	places := make([]Bit, len(n.Gates))
	for node := range places {
		places[node] = bitOf(node)
	}
	moved = func(old Bit) (Bit, bool) { return places[old.Node()] ^ old&1, places[old.Node()] != nowhere }
	bits = slices.Clone(bits)
	for pass, gained := 0, true; gained && pass < mostPasses && ctx.Err() == nil; pass++ {
		w := newWorkshop(n, bits)
		gained = w.improve(ctx)
		var copies []Bit
		n, copies = w.rebuilt()
		for i, bit := range bits {
			bits[i] = copies[bit.Node()] ^ bit&1
		}
		for node, place := range places {
			if place != nowhere {
				places[node] = copies[place.Node()]
			}
		}
	}
	return n, moved
}

const nowhere Bit = -1

// workshop holds gates that are changed in place, and so in no order. A gate with 0 for B only passes A on.
type workshop struct {
	gates []Gate
	// uses counts a node's readers that are in use themselves. Readers may also list some that were.
	uses    []int
	readers [][]int
}

func newWorkshop(n *Network, bits []Bit) *workshop {
	count := len(n.Gates)
	w := &workshop{gates: slices.Clone(n.Gates), uses: make([]int, count), readers: make([][]int, count)}
	for _, bit := range bits {
		w.hold(bit.Node())
	}
	for node, g := range w.gates {
		if g.Op != Input && w.uses[node] > 0 {
			w.noteReader(node)
		}
	}
	return w
}

func (w *workshop) noteReader(node int) {
	g := w.gates[node]
	w.readers[g.A] = append(w.readers[g.A], node)
	w.readers[g.B] = append(w.readers[g.B], node)
}

func (w *workshop) hold(node int) {
	w.uses[node]++
	if g := w.gates[node]; w.uses[node] == 1 && g.Op != Input {
		w.hold(g.A)
		w.hold(g.B)
	}
}

// release gives up a use of a node, and counts the gates that fall out of use.
func (w *workshop) release(node int) (freed int) {
	w.uses[node]--
	g := w.gates[node]
	if w.uses[node] > 0 || g.Op == Input {
		return 0
	}
	return g.cost() + w.release(g.A) + w.release(g.B)
}

func (g Gate) cost() int { return min(g.B, 1) }

// improve makes each gate of others nearby, where that frees more gates than it adds.
func (w *workshop) improve(ctx context.Context) (gained bool) {
	for node := range len(w.gates) {
		if w.uses[node] > 0 && w.gates[node].cost() > 0 && ctx.Err() == nil {
			gained = w.replace(node) || gained
		}
	}
	return gained
}

func (w *workshop) replace(node int) bool {
	old := w.gates[node]
	leaves := w.leavesOf(node)
	for _, leaf := range leaves {
		w.hold(leaf) // What lies beyond them stays in use.
	}
	freed := 1 + w.release(old.A) + w.release(old.B)
	g, found := w.windowOn(node, leaves).recipe(freed - 1)
	if found {
		w.gates[node] = g
		w.noteReader(node)
	}
	w.hold(w.gates[node].A)
	w.hold(w.gates[node].B)
	for _, leaf := range leaves {
		w.release(leaf)
	}
	return found
}

// add makes a gate that nothing uses yet.
func (w *workshop) add(g Gate) int {
	w.gates = append(w.gates, g)
	w.uses = append(w.uses, 0)
	w.readers = append(w.readers, nil)
	w.noteReader(len(w.gates) - 1)
	return len(w.gates) - 1
}

// rebuilt copies what is in use, and gives the copy of each node.
func (w *workshop) rebuilt() (*Network, []Bit) {
	n := NewNetwork()
	copies := slices.Repeat([]Bit{nowhere}, len(w.gates))
	copies[0] = False
	for node, g := range w.gates {
		if g.Op == Input && node > 0 {
			copies[node] = n.Input()
		}
	}
	var copyOf func(node int) int
	copyOf = func(node int) int {
		if g := w.gates[node]; copies[node] == nowhere {
			copies[node] = n.gate(g.Op, copyOf(g.A), copyOf(g.B))
		}
		return copies[node].Node()
	}
	// The order of the source is often a good one to lay gates out in.
	for node, uses := range w.uses {
		if uses > 0 {
			copyOf(node)
		}
	}
	return n, copies
}
