package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

type avx2 struct{}

// binary gives an instruction's result in a new vector.
func binary(instruction func(...Op), x vector, y Op) vector {
	v := YMM()
	instruction(y, x, v)
	return v
}

// variadic fits an instruction of three operands to binary.
func variadic(instruction func(a, b, c Op)) func(...Op) {
	return func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }
}

func and(x vector, y Op) vector { return binary(variadic(VPAND), x, y) }
func or(x vector, y Op) vector  { return binary(variadic(VPOR), x, y) }
func xor(x vector, y Op) vector { return binary(variadic(VPXOR), x, y) }

// without is x &^ y.
func without(x Op, y vector) vector { return binary(variadic(VPANDN), y, x) }

func choose(which, set, unset vector) vector { return xor(unset, and(which, xor(set, unset))) }

func (avx2) name() string            { return "AVX2" }
func (avx2) lanes() int              { return 4 }
func (avx2) store(v vector, to Mem)  { VMOVDQU(v, to) }
func (avx2) or(into, other vector)   { VPOR(other, into, into) }
func (avx2) test(v vector, bits Mem) { VPTEST(bits, v) }

func (avx2) load(from Mem) vector {
	v := YMM()
	VMOVDQU(from, v)
	return v
}

func (avx2) zero() vector {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

// These pick a word of a vector, as its two halves.
const (
	firstWord uint8 = 0b0000_0011
	lastWord  uint8 = 0b1100_0000
)

// patched replaces one word of a vector.
func patched(v vector, which uint8, from Mem) vector {
	patch := YMM()
	VPBROADCASTQ(from, patch)
	VPBLENDD(U8(which), patch, v, v)
	return v
}

// above is the last vector, a lane further on.
func (x avx2) above(plane, north Register, part int) vector {
	rows := x.load(word(plane, lastVectorWord+x.lanes()*part-1))
	if part == 0 {
		return patched(rows, firstWord, word(north, lastVectorWord+lastLane))
	}
	return rows
}

// below is the first vector, a lane further back.
func (x avx2) below(plane, south Register, part int) vector {
	rows := x.load(word(plane, x.lanes()*part+1))
	if part == 1 {
		return patched(rows, lastWord, word(south, 0))
	}
	return rows
}

func (x avx2) across(west, row, east vector) sum {
	left, right := x.beside(west, row, east)
	return x.add(left, row, right)
}

func (avx2) beside(west, row, east vector) (left, right vector) {
	left = or(binary(VPADDQ, row, row), binary(VPSRLQ, west, U8(63)))
	right = or(binary(VPSRLQ, row, U8(1)), binary(VPSLLQ, east, U8(63)))
	return left, right
}

func (avx2) pick(which vector, set, unset Mem) vector {
	return or(and(which, set), without(unset, which))
}

func (avx2) add(first, second, third vector) sum {
	odd := xor(first, second)
	return sum{ones: xor(odd, third), twos: or(and(first, second), and(odd, third))}
}

func (avx2) life(t, u sum, centre vector) vector {
	oneTwo := xor(t.twos, u.ones)
	three := without(oneTwo, u.twos)
	four := and(without(centre, oneTwo), xor(t.twos, u.twos))
	return choose(t.ones, three, four)
}

func (avx2) fires(t, u sum, heads vector, tails Op) vector {
	excited := xor(t.ones, or(t.twos, u.ones))
	crowded := or(and(t.twos, u.ones), u.twos)
	return without(excited, or(crowded, or(heads, tails)))
}

func (x avx2) anyRule(t, u sum, outcome func(int) Mem) vector {
	pair := func(even int) vector { return or(without(outcome(even), t.ones), and(t.ones, outcome(even+1))) }
	middle := pair(4)
	even := choose(u.twos, choose(t.twos, pair(8), middle), choose(t.twos, middle, pair(0)))
	return choose(xor(t.twos, u.ones), choose(u.twos, pair(6), pair(2)), even)
}

func (avx2) masked(next vector, past, mask Mem) vector { return xor(and(xor(next, past), mask), past) }

func (x avx2) addDifference(into, next vector, past Mem) { x.or(into, xor(next, past)) }

func (avx2) not(v vector) vector {
	allBits := binary(VPCMPEQD, v, v)
	return xor(v, allBits)
}
