package rule

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"cellwire/engine/internal/kernel"
)

// table is any rule of two states: a bit for each set of live places, set if the centre is alive next.
type table [8]uint64

func tabulate(lives func(places) bool) (t table) {
	for live := range everyPlace + 1 {
		if lives(live) {
			t[live/64] |= 1 << (live % 64)
		}
	}
	return t
}

func (t table) lives(live places) bool { return t[live/64]>>(live%64)&1 != 0 }

func (t table) hasB0() bool { return t.lives(0) }

// alternates holds under B0 where space that is all alive dies again.
func (t table) alternates() bool { return t.hasB0() && !t.lives(everyPlace) }

// stored gives the steps from even and from odd generations of cells that are kept with a dead background.
func (t table) stored() [2]table {
	switch {
	case t.alternates():
		return [2]table{
			tabulate(func(live places) bool { return !t.lives(live) }),
			tabulate(func(live places) bool { return t.lives(live ^ everyPlace) }),
		}
	case t.hasB0():
		t = tabulate(func(live places) bool { return !t.lives(live ^ everyPlace) })
	}
	return [2]table{t, t}
}

// keeps takes the neighbours that the table looks at.
func (t table) keeps(s Symmetry, neighbours places) bool {
	if s.move(neighbours) != neighbours {
		return false
	}
	return t == tabulate(func(live places) bool { return t.lives(s.move(live & (neighbours | centre))) })
}

func (t table) next(cell *kernel.Cell) uint8 {
	if t.lives(where(cell, func(state uint8) bool { return state == alive })) {
		return alive
	}
	return dead
}

// asCounts is false unless only the number of the eight neighbours matters.
func (t table) asCounts() (rule kernel.Rule, ok bool) {
	var counted [2]uint16
	side := func(live places) *uint16 { return &counted[live&centre/centre] }
	count := func(live places) uint16 { return 1 << bits.OnesCount16(uint16(live&moore)) }
	for live := range everyPlace + 1 {
		if t.lives(live) {
			*side(live) |= count(live)
		}
	}
	ok = t == tabulate(func(live places) bool { return *side(live)&count(live) != 0 })
	return kernel.Rule{Birth: counted[dead], Survival: counted[alive]}, ok
}

func (t table) compile() Program {
	steps := t.stored()
	if counted, ok := steps[0].asCounts(); ok && !t.alternates() {
		return Program{Kernel: kernel.New(counted)}
	}
	rule := kernel.Rule{States: 2}
	rule.Circuits[0], rule.Lookups[0] = steps[0].circuit(), steps[0].lookup()
	if t.alternates() {
		rule.Circuits[1], rule.Lookups[1] = steps[1].circuit(), steps[1].lookup()
	}
	return Program{Kernel: kernel.New(rule)}
}

func (t table) lookup() *kernel.Lookup {
	return kernel.NewLookup(func(cell *kernel.Cell) bool { return t.next(cell) == alive })
}

func (t table) circuit() *kernel.Circuit {
	w := kernel.NewWiring()
	return w.Finish([]kernel.Signal{t.wire(w, 0)})
}

// wire computes the table from the live cells of a layer, in the order of places that it finds to take fewest gates.
func (t table) wire(w *kernel.Wiring, layer int) kernel.Signal {
	const trials = 100
	cost := func(order []int) int {
		trial := kernel.NewWiring()
		t.wireInOrder(trial, 0, order)
		return trial.Gates()
	}
	best := []int{4, 0, 1, 2, 5, 8, 7, 6, 3}
	least := cost(best)
	random := rand.New(rand.NewPCG(1, 1))
	for range trials {
		from := random.IntN(len(best))
		order := slices.Delete(slices.Clone(best), from, from+1)
		order = slices.Insert(order, random.IntN(len(best)), best[from])
		if gates := cost(order); gates <= least {
			best, least = order, gates
		}
	}
	return t.wireInOrder(w, layer, best)
}

func (t table) wireInOrder(w *kernel.Wiring, layer int, order []int) kernel.Signal {
	inputs := make([]kernel.Signal, len(order))
	for i, place := range order {
		inputs[i] = w.Input(layer, place)
	}
	return w.Function(inputs, func(argument int) bool {
		var live places
		for i, place := range order {
			live |= places(argument>>(8-i)&1) << (8 - place)
		}
		return t.lives(live)
	})
}

// wireStates gives the bits of a next state, the lowest first, that depends on a cell's own state and some conditions.
// The first condition is the highest bit of their argument.
func wireStates(
	w *kernel.Wiring, count int, conditions []kernel.Signal, next func(state uint8, conditions int) uint8,
) []kernel.Signal {
	depth := bits.Len(uint(count - 1))
	inputs := slices.Clone(conditions)
	for bit := depth - 1; bit >= 0; bit-- {
		inputs = append(inputs, w.Input(bit, kernel.Middle))
	}
	outputs := make([]kernel.Signal, depth)
	for bit := range outputs {
		outputs[bit] = w.Function(inputs, func(argument int) bool {
			state := argument & (1<<depth - 1)
			// States that do not occur may do anything, and copying a lower one saves gates.
			if state >= count {
				state -= 1 << (depth - 1)
			}
			return next(uint8(state), argument>>depth)>>bit&1 != 0
		})
	}
	return outputs
}
