package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// avx512 needs only the foundation instructions, unless it may use the funnel shifts of VBMI2.
type avx512 struct {
	masks
	funnel bool
}

// Combining these as one would three vectors gives the truth table for VPTERNLOG.
const a, b, c uint8 = 0xf0, 0xcc, 0xaa

// logic replaces first by a function of three vectors.
func logic(table uint8, first, second vector, third Op) vector {
	VPTERNLOGQ(U8(table), third, second, first)
	return first
}

func copied(from Op) vector {
	v := ZMM()
	VMOVDQU64(from, v)
	return v
}

func (x avx512) name() string { return map[bool]string{false: "AVX512", true: "VBMI2"}[x.funnel] }

func (avx512) lanes() int             { return 8 }
func (avx512) load(from Mem) vector   { return copied(from) }
func (avx512) or(into, other vector)  { VPORQ(other, into, into) }
func (avx512) store(v vector, to Mem) { VMOVDQU64(v, to) }
func (avx512) not(v vector) vector    { return logic(^a, copied(v), v, v) }

func (avx512) addDifference(into, next vector, past Mem) { logic(a|(b^c), into, next, past) }

func (avx512) masked(next vector, past, mask Mem) vector {
	return logic(a&c|b&^c, next, copied(past), mask)
}

func (avx512) zero() vector {
	v := ZMM()
	VPXORQ(v, v, v)
	return v
}

// aligned takes eight lanes from low and then high, skipping the first few.
func aligned(skip uint8, low Op, high vector) vector {
	v := ZMM()
	VALIGNQ(U8(skip), low, high, v)
	return v
}

func (avx512) above(plane, north Register, _ int) vector {
	return aligned(7, word(north, 56), copied(word(plane, 56)))
}

func (avx512) below(plane, south Register, _ int) vector {
	return aligned(1, word(plane, 0), copied(word(south, 0)))
}

// across takes the one bit that it needs of each neighbour, and rotates it into place.
func (x avx512) across(west, row, east vector) sum {
	if x.funnel {
		VPSHLDQ(U8(1), west, row, west)
		VPSHRDQ(U8(1), east, row, east)
		return addInPlace(west, east, row)
	}
	logic(a&c|b&^c, west, row, x.east)
	logic(a&c|b&^c, east, row, x.west)
	VPROLQ(U8(1), west, west)
	VPRORQ(U8(1), east, east)
	return addInPlace(west, east, row)
}

// addInPlace uses up first and second. The carry can be told from the sum and two of its three parts.
func addInPlace(first, second, third vector) sum {
	ones := logic(a^b^c, first, second, third)
	return sum{ones, logic(a&b|(a^b)&^c, second, third, ones)}
}

func (avx512) add(first, second, third vector) sum { return addInPlace(first, copied(second), third) }

func (avx512) life(t, u sum, centre vector) vector {
	g := logic(0x16, t.twos, t.ones, u.twos)
	h := logic(0xd6, u.ones, u.twos, g)
	return logic(0x54, t.ones, centre, h)
}

func (avx512) fires(t, u sum, heads vector, tails Op) vector {
	oneOrTwo := logic(a&^(b|c)|^a&(b^c), t.ones, t.twos, u.ones)
	return logic(a&^b, oneOrTwo, logic(a|b|c, u.twos, heads, tails), u.twos)
}

func (avx512) anyRule(t, u sum, outcome func(int) Mem) vector {
	const choose = b&c | ^b&a // The second picks the third or else the first.
	pair := func(even int) vector { return logic(choose, copied(outcome(even)), t.ones, outcome(even+1)) }
	// By how many of t.twos and u.ones are set, the total starts at 0, 2 or 4, and u.twos adds 4.
	middle := pair(4)
	low, high := logic(choose, pair(0), u.twos, middle), logic(choose, middle, u.twos, pair(8))
	odd := logic(choose, pair(2), u.twos, pair(6))
	return logic(choose, logic(choose, low, t.twos, odd), u.ones, logic(choose, odd, t.twos, high))
}

func (avx512) test(v vector, bits Mem) {
	k := K()
	VPTESTMQ(bits, v, k)
	KORTESTW(k, k)
}
