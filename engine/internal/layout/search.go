package layout

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"cellwire/engine/internal/logic"
)

// effort bounds the search by the work of its trials, and not by time, so that its result is always the same.
const (
	effort        = 12_000_000
	trialsPerGate = 150
)

// plannersOf gives one for each arrangement, order and temper.
func plannersOf(c Circuit) iter.Seq[*planner] {
	return func(yield func(*planner) bool) {
		for _, arranged := range arrangements(c) {
			for _, order := range ordersOf(arranged) {
				for _, temper := range tempers {
					if !yield(newPlanner(arranged, order, temper)) {
						return
					}
				}
			}
		}
	}
}

// search tries each planner, and then keeps the whims that make the best plan no worse.
// It also gives the arrangement that the plan is for.
func search(ctx context.Context, c Circuit, progress func(float64)) (Circuit, plan, error) {
	var best plan
	var planner *planner
	for p := range plannersOf(c) {
		if trial := p.run(); planner == nil || trial.cost() < best.cost() {
			best, planner = trial, p
		}
		if ctx.Err() != nil {
			return c, best, ctx.Err()
		}
	}
	spent := 0
	random, gates := rand.NewPCG(1, 1), planner.order
	for trials := 0; trials < trialsPerGate*len(gates) && spent < effort && ctx.Err() == nil; trials++ {
		progress(float64(spent) / effort)
		gate := gates[random.Uint64()%uint64(len(gates))]
		old := planner.whims[gate]
		planner.whims[gate] = whimOf(random.Uint64())
		trial := planner.run()
		spent += trial.work
		if trial.cost() <= best.cost() {
			best = trial
		} else {
			planner.whims[gate] = old
		}
	}
	planner.records = true
	return planner.Circuit, planner.run(), ctx.Err()
}

// temper weighs, in crossings, what makes one gate the next to draw.
type temper struct{ perWire, perRank int }

var tempers = []temper{{2, 1}, {6, 1}, {1, 4}, {4, 4}, {0, 1000}, {1000, 1}}

// whim overrules the planner's own choices at a gate. The zero one overrules none.
type whim struct {
	haste                    int
	meet, upper, lower, twin side
}

// side is a choice between up and down.
type side uint8

const (
	either side = iota
	up
	down
)

func whimOf(random uint64) whim {
	roll := func(sides uint64) uint64 {
		rolled := random % sides
		random /= sides
		return rolled
	}
	rollSide := func() side { return []side{either, either, up, down}[roll(4)] }
	haste := []int{0, 0, 0, -2, 2, -6, 6, -20, 20}[roll(9)]
	return whim{haste: haste, meet: rollSide(), upper: rollSide(), lower: rollSide(), twin: rollSide()}
}

// ordersOf gives some orders of the needed gates: that of the source, and those of walks back from the outputs.
func ordersOf(c Circuit) [][]int {
	backwards := slices.Clone(c.Outputs)
	slices.Reverse(backwards)
	depths := make([]int, len(c.Gates))
	for node, g := range c.Gates {
		depths[node] = 1 + max(depths[g.A], depths[g.B])
	}
	shallowFirst := slices.SortedStableFunc(slices.Values(c.Outputs), func(a, b logic.Bit) int {
		return cmp.Compare(depths[a.Node()], depths[b.Node()])
	})
	first := walk(c.Gates, c.Outputs, depths)
	return [][]int{
		first,
		walk(c.Gates, backwards, depths),
		walk(c.Gates, shallowFirst, depths),
		slices.Sorted(slices.Values(first)),
	}
}

// walk takes the deeper operand first, so that the other waits for less.
func walk(gates []logic.Gate, outputs []logic.Bit, depths []int) (order []int) {
	seen := make([]bool, len(gates))
	var visit func(node int)
	visit = func(node int) {
		g := gates[node]
		if seen[node] || g.Op == logic.Input {
			return
		}
		seen[node] = true
		if depths[g.B] > depths[g.A] {
			visit(g.B)
		}
		visit(g.A)
		visit(g.B)
		order = append(order, node)
	}
	for _, bit := range outputs {
		visit(bit.Node())
	}
	return order
}
