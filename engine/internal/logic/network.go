// Package logic turns formulas into few gates, and truth tables into short formulas.
package logic

// Op is what a Gate does. None gives a 1 for two 0s, since a circuit without electrons can give none.
type Op uint8

// An Input has no operands. AndNot is its first operand unless the second is 1.
const (
	Input Op = iota
	And
	Or
	Xor
	AndNot
)

// Gate is a node of a Network. A and B are the nodes that it reads.
type Gate struct {
	Op   Op
	A, B int
}

// Bit is a node, or its negation.
type Bit int

// Node 0 is never 1.
const (
	False Bit = 0
	True  Bit = 1
)

func bitOf(node int) Bit { return Bit(node << 1) }

// Node is its index among the Gates.
func (b Bit) Node() int { return int(b >> 1) }

// IsNegated reports whether it is 1 where its node is 0.
func (b Bit) IsNegated() bool { return b&1 == 1 }

// Not is its negation.
func (b Bit) Not() Bit { return b ^ 1 }

// Network holds gates, each once and after its operands. Negations move through them towards the outputs.
type Network struct {
	Gates []Gate
	known map[Gate]Bit
}

// maxNodes bounds the work on a formula that is far too large.
const maxNodes = 100_000

// NewNetwork has only False.
func NewNetwork() *Network { return &Network{Gates: []Gate{{}}, known: map[Gate]Bit{}} }

// IsFull means that gates were left out, so that its bits mean nothing.
func (n *Network) IsFull() bool { return len(n.Gates) >= maxNodes }

// Input adds one.
func (n *Network) Input() Bit {
	n.Gates = append(n.Gates, Gate{})
	return bitOf(len(n.Gates) - 1)
}

// And gives a & b.
func (n *Network) And(a, b Bit) Bit {
	switch {
	case a.IsNegated() && b.IsNegated():
		return n.gate(Or, a.Node(), b.Node()).Not()
	case a.IsNegated():
		return n.gate(AndNot, b.Node(), a.Node())
	case b.IsNegated():
		return n.gate(AndNot, a.Node(), b.Node())
	}
	return n.gate(And, a.Node(), b.Node())
}

func (n *Network) or(a, b Bit) Bit { return n.And(a.Not(), b.Not()).Not() }

func (n *Network) xor(a, b Bit) Bit { return n.gate(Xor, a.Node(), b.Node()) ^ (a^b)&1 }

func (n *Network) gate(op Op, a, b int) Bit {
	if op != AndNot && a < b {
		a, b = b, a
	}
	switch {
	case a == b && (op == Xor || op == AndNot), a == 0, b == 0 && op == And, n.IsFull():
		return False
	case a == b, b == 0:
		return bitOf(a)
	}
	g := Gate{Op: op, A: a, B: b}
	if _, isKnown := n.known[g]; !isKnown {
		n.known[g] = bitOf(len(n.Gates))
		n.Gates = append(n.Gates, g)
	}
	return n.known[g]
}

// Needed tells, by node, what some bits depend on.
func (n *Network) Needed(bits []Bit) []bool {
	needed := make([]bool, len(n.Gates))
	for _, bit := range bits {
		needed[bit.Node()] = true
	}
	for node := len(n.Gates) - 1; node > 0; node-- {
		if g := n.Gates[node]; needed[node] && g.Op != Input {
			needed[g.A], needed[g.B] = true, true
		}
	}
	return needed
}

// Count is the gates that some bits need.
func (n *Network) Count(bits []Bit) (gates int) {
	for node, isNeeded := range n.Needed(bits) {
		if isNeeded && n.Gates[node].Op != Input {
			gates++
		}
	}
	return gates
}
