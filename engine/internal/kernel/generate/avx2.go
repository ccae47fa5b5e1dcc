package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

type avx2 struct{}

func binary(instruction func(...Op), x vector, y Op) vector {
	v := YMM()
	instruction(y, x, v)
	return v
}

func three(instruction func(a, b, c Op)) func(...Op) {
	return func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }
}

func and(x vector, y Op) vector { return binary(three(VPAND), x, y) }
func or(x vector, y Op) vector  { return binary(three(VPOR), x, y) }
func xor(x vector, y Op) vector { return binary(three(VPXOR), x, y) }

// without is x &^ y.
func without(x Op, y vector) vector { return binary(three(VPANDN), y, x) }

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

// patched replaces the lanes of a mask by one word.
func patched(v vector, lanes uint8, from Mem) vector {
	patch := YMM()
	VPBROADCASTQ(from, patch)
	VPBLENDD(U8(lanes), patch, v, v)
	return v
}

func (x avx2) above(plane, north Register, part int) vector {
	rows := x.load(word(plane, 55+4*part))
	if part == 0 {
		return patched(rows, 0x03, word(north, 63))
	}
	return rows
}

func (x avx2) below(plane, south Register, part int) vector {
	rows := x.load(word(plane, 1+4*part))
	if part == 1 {
		return patched(rows, 0xc0, word(south, 0))
	}
	return rows
}

func (x avx2) across(west, row, east vector) sum {
	left := or(binary(VPADDQ, row, row), binary(VPSRLQ, west, U8(63)))
	return x.add(left, row, or(binary(VPSRLQ, row, U8(1)), binary(VPSLLQ, east, U8(63))))
}

func (avx2) add(first, second, third vector) sum {
	odd := xor(first, second)
	return sum{xor(odd, third), or(and(first, second), and(odd, third))}
}

func (avx2) life(t, u sum, centre vector) vector {
	oneTwo := xor(t.twos, u.ones)
	return choose(t.ones, without(oneTwo, u.twos), and(without(centre, oneTwo), xor(t.twos, u.twos)))
}

func (avx2) fires(t, u sum, heads vector, tails Op) vector {
	return without(xor(t.ones, or(t.twos, u.ones)), or(or(and(t.twos, u.ones), u.twos), or(heads, tails)))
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
	return xor(v, binary(three(func(a, b, c Op) { VPCMPEQD(a, b, c) }), v, v))
}
