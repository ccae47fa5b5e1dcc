// Package formula holds the logic and arithmetic of a circuit's signals as syntax trees.
package formula

import (
	"math/big"
	"slices"
)

// Op is what a Node does.
type Op int

// Name and Constant are leaves. Join makes a number of its operands, the high bits first.
const (
	Name Op = iota
	Constant
	Join
	Not
	Multiply
	Add
	Subtract
	And
	Xor
	Or
)

// Node is a formula.
type Node struct {
	Op       Op
	Name     string
	Value    *big.Int
	Operands []*Node

	// bracketed tells (A,B) from A,B.
	bracketed bool
}

// Names gives the names that it reads, in order and with repeats.
func (n *Node) Names() (names []string) {
	if n.Op == Name {
		return []string{n.Name}
	}
	for _, operand := range n.Operands {
		names = append(names, operand.Names()...)
	}
	return names
}

// Width is the bits that its value takes, and that a Not around it flips.
func (n *Node) Width() int {
	sum, most := 0, 0
	for _, operand := range n.Operands {
		width := operand.Width()
		sum += width
		most = max(most, width)
	}
	switch n.Op {
	case Name:
		return 1
	case Constant:
		return max(1, n.Value.BitLen())
	case Join, Multiply:
		return sum
	case Add, Subtract:
		return most + 1
	}
	return most
}

func (n *Node) hasArithmetic() bool {
	isArithmetic := n.Op == Multiply || n.Op == Add || n.Op == Subtract || n.Op == Constant && n.Width() > 1
	return isArithmetic || slices.ContainsFunc(n.Operands, (*Node).hasArithmetic)
}

// Evaluate gives its value. One below zero has the bits of its two's complement.
func (n *Node) Evaluate(isSet func(name string) bool) *big.Int {
	value := new(big.Int)
	switch n.Op {
	case Name:
		if isSet(n.Name) {
			value.SetInt64(1)
		}
		return value
	case Constant:
		return value.Set(n.Value)
	case Not:
		ones := new(big.Int).Lsh(big.NewInt(1), uint(n.Width()))
		ones.Sub(ones, big.NewInt(1))
		return value.AndNot(ones, n.Operands[0].Evaluate(isSet))
	case Join:
		for _, operand := range n.Operands {
			value.Lsh(value, uint(operand.Width()))
			value.Or(value, operand.Evaluate(isSet))
		}
		return value
	}
	return binaryOps[n.Op](value, n.Operands[0].Evaluate(isSet), n.Operands[1].Evaluate(isSet))
}

var binaryOps = map[Op]func(result, a, b *big.Int) *big.Int{
	Multiply: (*big.Int).Mul,
	Add:      (*big.Int).Add,
	Subtract: (*big.Int).Sub,
	And:      (*big.Int).And,
	Xor:      (*big.Int).Xor,
	Or:       (*big.Int).Or,
}
