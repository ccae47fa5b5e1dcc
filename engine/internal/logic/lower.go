package logic

import (
	"slices"

	"cellwire/engine/internal/formula"
)

// Lower adds the gates of a formula, and gives so many bits of its value, the lowest first.
func (n *Network) Lower(f *formula.Node, width int, named func(string) Bit) []Bit {
	return lowering{Network: n, named: named}.bits(f, width)
}

type lowering struct {
	*Network
	named func(string) Bit
}

func (l lowering) bits(f *formula.Node, width int) []Bit {
	bits := make([]Bit, width)
	if l.IsFull() {
		return bits
	}
	switch f.Op {
	case formula.Name:
		bits[0] = l.named(f.Name)
	case formula.Constant:
		for i := range bits {
			bits[i] = Bit(f.Value.Bit(i))
		}
	case formula.Not:
		for i, bit := range l.bits(f.Operands[0], min(width, f.Width())) {
			bits[i] = bit.Not()
		}
	case formula.Join:
		var joined []Bit
		for _, operand := range slices.Backward(f.Operands) {
			joined = append(joined, l.bits(operand, operand.Width())...)
		}
		copy(bits, joined)
	case formula.Add, formula.Subtract, formula.Multiply:
		columns := make([][]Bit, width)
		l.addTo(columns, f)
		return l.sum(columns)
	default:
		a, b := l.bits(f.Operands[0], width), l.bits(f.Operands[1], width)
		for i := range bits {
			bits[i] = bitwise[f.Op](l.Network, a[i], b[i])
		}
	}
	return bits
}

var bitwise = map[formula.Op]func(*Network, Bit, Bit) Bit{
	formula.And: (*Network).And,
	formula.Or:  (*Network).or,
	formula.Xor: (*Network).xor,
}

// addTo puts the bits of a term in the columns of a sum, so that A + B + C takes one adder and not two.
func (l lowering) addTo(columns [][]Bit, f *formula.Node) {
	put := func(column int, bit Bit) {
		if bit != False {
			columns[column] = append(columns[column], bit)
		}
	}
	width := len(columns)
	switch f.Op {
	case formula.Add:
		l.addTo(columns, f.Operands[0])
		l.addTo(columns, f.Operands[1])
	case formula.Subtract:
		l.addTo(columns, f.Operands[0])
		for i, bit := range l.bits(f.Operands[1], width) {
			put(i, bit.Not())
		}
		put(0, True)
	case formula.Multiply:
		a, b := l.bits(f.Operands[0], width), l.bits(f.Operands[1], width)
		for j := range b {
			for i := 0; i+j < width && b[j] != False; i++ {
				put(i+j, l.And(a[i], b[j]))
			}
		}
	default:
		for i, bit := range l.bits(f, width) {
			put(i, bit)
		}
	}
}

// sum adds up each column with a chain of full adders, whose carries go to the next.
func (l lowering) sum(columns [][]Bit) []Bit {
	bits := make([]Bit, len(columns))
	var carries []Bit
	for i, column := range columns {
		addends := interleaved(column, carries)
		carries = nil
		if len(addends)%2 == 0 {
			addends = slices.Insert(addends, 0, False)
		}
		bits[i] = addends[0]
		for pair := range slices.Chunk(addends[1:], 2) {
			half := l.xor(bits[i], pair[0])
			carries = append(carries, l.or(l.And(bits[i], pair[0]), l.And(half, pair[1])))
			bits[i] = l.xor(half, pair[1])
		}
	}
	return bits
}

// interleaved gives each adder of a column the carry of the one beside it, as an array multiplier does.
func interleaved(column, carries []Bit) []Bit {
	alone := max(0, len(column)-len(carries))
	addends := slices.Clone(column[:alone])
	for i, carry := range carries {
		if alone+i < len(column) {
			addends = append(addends, column[alone+i])
		}
		addends = append(addends, carry)
	}
	return addends
}
