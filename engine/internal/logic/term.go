package logic

import "strings"

// Term is a formula of single bits, for people to read.
type Term struct {
	// op is Input for a name, and never AndNot.
	op      Op
	name    string
	negated bool
	a, b    *Term
	// Size counts its names.
	Size int
}

var (
	zero = &Term{name: "0"}
	one  = &Term{name: "1"}
)

// Named is a name as a term.
func Named(name string) *Term { return &Term{name: name, Size: 1} }

func (t *Term) not() *Term {
	switch t {
	case zero:
		return one
	case one:
		return zero
	}
	negation := *t
	negation.negated = !t.negated
	return &negation
}

func combine(op Op, a, b *Term) *Term {
	const beyondReading = 1 << 30
	if a.Size == 0 {
		a, b = b, a
	}
	switch {
	case b.Size > 0:
		return &Term{op: op, a: a, b: b, Size: min(a.Size+b.Size, beyondReading)}
	case op == Xor && b == one:
		return a.not()
	case op == And && b == zero, op == Or && b == one:
		return b
	}
	return a
}

// Terms gives a way to write any bit of the network, in the terms of its inputs.
func (n *Network) Terms(inputs map[Bit]*Term) func(Bit) *Term {
	terms := make([]*Term, len(n.Gates))
	terms[0] = zero
	for node, g := range n.Gates {
		switch {
		case node == 0:
		case g.Op == Input:
			terms[node] = inputs[bitOf(node)]
		case g.Op == AndNot:
			terms[node] = combine(And, terms[g.A], terms[g.B].not())
		default:
			terms[node] = combine(g.Op, terms[g.B], terms[g.A])
		}
	}
	return func(bit Bit) *Term {
		if bit.IsNegated() {
			return terms[bit.Node()].not()
		}
		return terms[bit.Node()]
	}
}

// String has negations only on names and on sums by ^.
func (t *Term) String() string {
	var text strings.Builder
	t.write(&text, false, Input)
	return text.String()
}

var (
	symbols = map[Op]string{And: " & ", Or: " | ", Xor: " ^ "}
	duals   = map[Op]Op{And: Or, Or: And}
)

// write leaves out only the brackets that no reader misses: those around & within |.
func (t *Term) write(text *strings.Builder, negated bool, within Op) {
	op, negated := t.op, negated != t.negated
	bracketed := false
	switch dual, hasDual := duals[op]; {
	case negated && hasDual:
		op = dual
	case negated:
		text.WriteString("!")
		negated, bracketed = false, true
	}
	if op == Input {
		text.WriteString(t.name)
		return
	}
	isPlain := within == Input || within == op || within == Or && op == And
	if bracketed || !isPlain {
		text.WriteString("(")
		defer text.WriteString(")")
	}
	t.a.write(text, negated, op)
	text.WriteString(symbols[op])
	t.b.write(text, negated, op)
}
