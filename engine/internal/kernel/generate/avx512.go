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

// ternary replaces first by a function of three vectors.
func ternary(table uint8, first, second vector, third Op) vector {
	VPTERNLOGQ(U8(table), third, second, first)
	return first
}

func copied(from Op) vector {
	v := ZMM()
	VMOVDQU64(from, v)
	return v
}

func (x avx512) name() string {
	if x.funnel {
		return "VBMI2"
	}
	return "AVX512"
}

func (avx512) lanes() int             { return 8 }
func (avx512) load(from Mem) vector   { return copied(from) }
func (avx512) or(into, other vector)  { VPORQ(other, into, into) }
func (avx512) store(v vector, to Mem) { VMOVDQU64(v, to) }
func (avx512) not(v vector) vector    { return ternary(^a, copied(v), v, v) }

func (avx512) addDifference(into, next vector, past Mem) { ternary(a|(b^c), into, next, past) }

func (avx512) masked(next vector, past, mask Mem) vector {
	return ternary(a&c|b&^c, next, copied(past), mask)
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
	return aligned(lastLane, word(north, lastVectorWord), copied(word(plane, lastVectorWord)))
}

func (avx512) below(plane, south Register, _ int) vector {
	return aligned(1, word(plane, 0), copied(word(south, 0)))
}

func (x avx512) across(west, row, east vector) sum {
	left, right := x.beside(west, row, east)
	return addInPlace(left, right, row)
}

// beside takes the one bit that it needs of each neighbour, and rotates it into place.
func (x avx512) beside(west, row, east vector) (left, right vector) {
	if x.funnel {
		VPSHLDQ(U8(1), west, row, west)
		VPSHRDQ(U8(1), east, row, east)
		return west, east
	}
	ternary(a&c|b&^c, west, row, x.east)
	ternary(a&c|b&^c, east, row, x.west)
	VPROLQ(U8(1), west, west)
	VPRORQ(U8(1), east, east)
	return west, east
}

func (avx512) pick(which vector, set, unset Mem) vector {
	return ternary(b&c|^b&a, copied(unset), which, set)
}

// addInPlace uses up first and second. The carry can be told from the sum and two of its three parts.
func addInPlace(first, second, third vector) sum {
	ones := ternary(a^b^c, first, second, third)
	return sum{ones: ones, twos: ternary(a&b|(a^b)&^c, second, third, ones)}
}

func (avx512) add(first, second, third vector) sum { return addInPlace(first, copied(second), third) }

// exactlyOne is true where one of the three is set.
const exactlyOne = a&^(b|c) | ^a&(b^c)

// doomed is clear for the totals 3 and 4, and for 0, where the centre is dead anyway. It uses up t.twos and u.ones.
func doomed(t, u sum) vector {
	single := ternary(exactlyOne, t.twos, t.ones, u.twos)
	return ternary(exactlyOne|a&b, u.ones, u.twos, single)
}

// lives takes whether the total is odd and the centre, in either order, and then doomed.
const lives = (a | b) &^ c

func (avx512) life(t, u sum, centre vector) vector {
	return ternary(lives, t.ones, centre, doomed(t, u))
}

// oneOrTwo is set for those totals, and for some with u.twos. It uses up t.ones.
func oneOrTwo(t, u sum) vector { return ternary(exactlyOne, t.ones, t.twos, u.ones) }

func (avx512) fires(t, u sum, heads vector, tails Op) vector {
	excited := oneOrTwo(t, u)
	barred := ternary(a|b|c, u.twos, heads, tails)
	return ternary(a&^b, excited, barred, barred)
}

func (avx512) anyRule(t, u sum, outcome func(int) Mem) vector {
	const choose = b&c | ^b&a // The second picks the third or else the first.
	pair := func(even int) vector { return ternary(choose, copied(outcome(even)), t.ones, outcome(even+1)) }
	// By how many of t.twos and u.ones are set, the total starts at 0, 2 or 4, and u.twos adds 4.
	middle := pair(4)
	low := ternary(choose, pair(0), u.twos, middle)
	high := ternary(choose, middle, u.twos, pair(8))
	odd := ternary(choose, pair(2), u.twos, pair(6))
	return ternary(choose, ternary(choose, low, t.twos, odd), u.ones, ternary(choose, odd, t.twos, high))
}

func (avx512) test(v vector, bits Mem) {
	k := K()
	VPTESTMQ(bits, v, k)
	KORTESTW(k, k)
}
