package layout

import (
	"slices"

	"cellwire/engine/internal/logic"
)

// step puts a part on the wires from a place down. Without a part, it forks the wire there.
type step struct {
	place int
	part  *part
	// node is the one that a gate makes.
	node int
}

// plan is a way through all the gates.
type plan struct {
	steps []step
	// inputs holds those that are read.
	inputs                     []int
	columns, widest, crossings int
	work                       int
}

// cost stands for the area, and for how hard the drawing is to follow.
func (p plan) cost() int { return (p.columns+1)*(p.widest+2) + 3*p.crossings }

// bundle is the wires that run side by side, from the top down, after some steps.
type bundle struct {
	plan
	wires []strand
	// Only a plan that is to be drawn needs its steps.
	records bool
}

type strand struct {
	node int
	// column is the first that may hold a part that reads it.
	column int
}

func (b *bundle) record(s step) {
	if b.records {
		b.steps = append(b.steps, s)
	}
}

func (b *bundle) fork(place int) {
	b.record(step{place: place})
	b.wires = slices.Insert(b.wires, place, b.wires[place])
	b.widest = max(b.widest, len(b.wires))
}

// pair puts a part on a wire and the one below it, and gives the column after it.
func (b *bundle) pair(s step) int {
	b.record(s)
	after := max(b.wires[s.place].column, b.wires[s.place+1].column) + 1
	b.columns = max(b.columns, after)
	return after
}

func (b *bundle) cross(place int) {
	after := b.pair(step{place: place, part: crossing})
	upper, lower := b.wires[place].node, b.wires[place+1].node
	b.wires[place], b.wires[place+1] = strand{node: lower, column: after}, strand{node: upper, column: after}
	b.crossings++
	b.work++
}

func (b *bundle) join(place, node int, gate *part) {
	after := b.pair(step{place: place, part: gate, node: node})
	b.wires = slices.Replace(b.wires, place, place+2, strand{node: node, column: after})
}

// move takes a wire down across so many others, or up, and gives its new place.
func (b *bundle) move(place, by int) int {
	for i := range by {
		b.cross(place + i)
	}
	for i := range -by {
		b.cross(place - i - 1)
	}
	return place + by
}

// sortFor gives each output that is no constant a wire, in their order.
func (b *bundle) sortFor(outputs []logic.Bit) {
	var targets []int
	for place := 0; place < len(b.wires); place = len(targets) {
		for i, bit := range outputs {
			if bit.Node() == b.wires[place].node {
				targets = append(targets, i)
			}
		}
		b.spread(place, len(targets)-place)
	}
	b.work += len(outputs) * len(outputs)
	// Odd and even pairs take turns, so that many cross in one column.
	for round := 0; !slices.IsSorted(targets); round++ {
		for i := round % 2; i+1 < len(targets); i += 2 {
			if targets[i] > targets[i+1] {
				targets[i], targets[i+1] = targets[i+1], targets[i]
				b.cross(i)
			}
		}
	}
}

// spread makes so many wires of one.
func (b *bundle) spread(place, copies int) {
	if copies > 1 {
		b.fork(place)
		b.spread(place+1, copies/2)
		b.spread(place, copies-copies/2)
	}
}
