package layout

import (
	"slices"

	"cellwire/engine/internal/logic"
)

// planner decides which gate comes next, and where its operands meet. Its lists are by node.
type planner struct {
	Circuit
	temper
	order []int
	rank  []int
	whims []whim
	// readers is in the order of rank.
	readers [][]int
	// twins has, for a ^ b, the gate a & b. That is a & !(a ^ b), which needs no crossing.
	twins []int
	// goals says how far down the outputs are that a node leads to.
	goals []float64

	// The rest is that of one run.
	bundle
	gates  []logic.Gate
	unread []int
	made   []bool
	places []int
	ready  []int
}

func newPlanner(c Circuit, order []int, t temper) *planner {
	count := len(c.Gates)
	p := &planner{
		Circuit: c, temper: t, order: order,
		rank: make([]int, count), whims: make([]whim, count), readers: make([][]int, count),
		twins: make([]int, count), goals: make([]float64, count),
		unread: make([]int, count), made: make([]bool, count), places: make([]int, count),
	}
	nodes := map[logic.Gate]int{}
	for rank, node := range order {
		p.rank[node] = rank
		nodes[c.Gates[node]] = node
	}
	for _, node := range order {
		g := c.Gates[node]
		p.readers[g.A] = append(p.readers[g.A], node)
		p.readers[g.B] = append(p.readers[g.B], node)
		if twin := nodes[logic.Gate{Op: logic.Xor, A: g.A, B: g.B}]; g.Op == logic.And && twin != 0 {
			p.twins[twin] = node
			p.readers[twin] = append(p.readers[twin], node)
		}
	}
	p.findGoals()
	return p
}

func (p *planner) findGoals() {
	counts := make([]float64, len(p.Gates))
	for i, bit := range p.Outputs {
		p.goals[bit.Node()] += float64(i)
		counts[bit.Node()]++
	}
	for node, g := range slices.Backward(p.Gates) {
		if counts[node] == 0 {
			continue
		}
		p.goals[node] /= counts[node]
		for _, operand := range []int{g.A, g.B} {
			p.goals[operand] += p.goals[node]
			counts[operand]++
		}
	}
}

func (p *planner) run() plan {
	p.begin()
	for len(p.ready) > 0 {
		next := p.cheapest()
		node := p.ready[next]
		p.ready = slices.Delete(p.ready, next, next+1)
		p.build(node)
	}
	p.sortFor(p.Outputs)
	return p.plan
}

func (p *planner) begin() {
	p.plan, p.wires = plan{}, p.wires[:0]
	p.gates = append(p.gates[:0], p.Gates...)
	clear(p.unread)
	clear(p.made)
	for node, twin := range p.twins {
		if twin != 0 {
			p.gates[twin] = logic.Gate{Op: logic.AndNot, A: p.gates[node].A, B: node}
		}
	}
	for _, node := range p.order {
		p.unread[p.gates[node].A]++
		p.unread[p.gates[node].B]++
	}
	for _, bit := range p.Outputs {
		p.unread[bit.Node()]++
	}
	for _, node := range p.Inputs {
		if p.unread[node] > 0 {
			p.wires = append(p.wires, strand{node: node})
			p.inputs = append(p.inputs, node)
		}
	}
	p.widest = len(p.wires)
	for _, node := range p.Inputs {
		p.finish(node)
	}
}

// finish notes that a node has its wire, and which gates that makes ready.
func (p *planner) finish(node int) {
	p.made[node] = true
	for place, w := range p.wires {
		p.places[w.node] = place
	}
	for _, reader := range p.readers[node] {
		g := p.gates[reader]
		if p.made[g.A] && p.made[g.B] && (g.A == node || g.B == node) {
			at, _ := slices.BinarySearchFunc(p.ready, reader, func(a, b int) int { return p.rank[a] - p.rank[b] })
			p.ready = slices.Insert(p.ready, at, reader)
		}
	}
	p.work += len(p.wires) + len(p.ready) + workOfAGate
}

const workOfAGate = 30

func (p *planner) cheapest() (best int) {
	const furthestRank = 12
	least := 0
	for i, node := range p.ready {
		g := p.gates[node]
		distance := p.places[g.A] - p.places[g.B]
		kept := min(p.unread[g.A]-1, 1) + min(p.unread[g.B]-1, 1)
		cost := max(distance, -distance) + kept*p.perWire + min(i, furthestRank)*p.perRank - p.whims[node].haste
		if i == 0 || cost < least {
			best, least = i, cost
		}
	}
	return best
}

// build brings a gate's operands together. One that is read again leaves a copy on the way.
func (p *planner) build(node int) {
	g, whim := p.gates[node], p.whims[node]
	top, bottom := min(p.places[g.A], p.places[g.B]), max(p.places[g.A], p.places[g.B])
	upper, lower := p.wires[top].node, p.wires[bottom].node
	p.made[node] = true
	p.unread[upper]--
	p.unread[lower]--
	// Each of these counts the wires between the two that end up above it.
	between := bottom - top - 1
	meet := p.choose(whim.meet, node, top, 0, between)
	upperStays := p.choose(whim.upper, upper, top, 0, meet)
	lowerStays := p.choose(whim.lower, lower, top, meet, between)
	if twin := p.twins[node]; twin != 0 {
		p.settleTwin(twin, node, upper, lower)
	}

	bottom = p.move(bottom, lowerStays-between)
	if p.unread[lower] > 0 {
		p.fork(bottom)
	}
	p.move(bottom, meet-lowerStays)
	top = p.move(top, upperStays)
	if p.unread[upper] > 0 {
		p.fork(top)
		top++
	}
	top = p.move(top, meet-upperStays)
	p.join(top, node, gatePart(g.Op, g.A == upper))
	p.finish(node)
}

// settleTwin has a & b read the operand on the side that it is wanted on.
func (p *planner) settleTwin(twin, node, upper, lower int) {
	operand := upper
	switch choice := p.whims[node].twin; {
	case choice == down:
		operand = lower
	case choice == up, p.unread[upper] > 1:
	case p.unread[lower] > 1, p.goals[twin] > p.goals[node]:
		operand = lower
	}
	p.unread[p.gates[twin].A]--
	p.gates[twin].A = operand
	p.unread[operand]++
}

// choose gives, within limits, how many of the wires after top a node should lie below.
func (p *planner) choose(choice side, node, top, least, most int) int {
	switch {
	case choice == up || least == most:
		return least
	case choice == down:
		return most
	}
	return min(max(p.wanted(node)-top-1, least), most)
}

// wanted is the place of the wire that a node is to meet next, or else of its output.
func (p *planner) wanted(node int) int {
	const lookBack = 4
	for _, reader := range p.readers[node] {
		if g := p.gates[reader]; !p.made[reader] && (g.A == node || g.B == node) {
			other := g.A + g.B - node
			return p.likelyPlace(other, lookBack, p.likelyPlace(node, 1, 0))
		}
	}
	above := 0
	for _, w := range p.wires {
		if p.goals[w.node] < p.goals[node] {
			above++
		}
	}
	return above
}

// likelyPlace is a node's own, or else lies between those of its operands.
func (p *planner) likelyPlace(node, lookBack, fallback int) int {
	g := p.gates[node]
	switch place := p.places[node]; {
	case place < len(p.wires) && p.wires[place].node == node:
		return place
	case lookBack == 0 || g.Op == logic.Input:
		return fallback
	}
	return (p.likelyPlace(g.A, lookBack-1, fallback) + p.likelyPlace(g.B, lookBack-1, fallback) + 1) / 2
}
