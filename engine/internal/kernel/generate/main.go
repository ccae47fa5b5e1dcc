// Command generate writes the kernels for amd64. plain.go explains what they compute.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

type vector = VecVirtual

// sum is a number from 0 to 3 for each cell of a vector.
type sum struct{ ones, twos vector }

// isa is the operations of one instruction set. None changes its operands, unless it says so.
type isa interface {
	name() string
	lanes() int
	load(Mem) vector
	zero() vector
	// above gives the rows over those of vector 0 in a part of a plane, and below those under vector 7.
	above(plane, north Register, part int) vector
	below(plane, south Register, part int) vector
	across(west, row, east vector) sum
	// add may use up a.
	add(a, b, c vector) sum
	// life, oneOrTwo and anyRule use up t and u.
	life(t, u sum, centre vector) vector
	oneOrTwo(t, u sum) vector
	anyRule(t, u sum, centre vector, outcomes Register) vector
	// merge writes next over past where mask is set, and returns the difference. It uses up next.
	merge(next vector, past, mask Mem) vector
	// or and clear change into.
	or(into, other vector)
	clear(into vector, other Op)
	// test sets the zero flag if v and the bits have none in common.
	test(v vector, bits Mem)
}

var rules = []string{"Life", "WireWorld", "AnyRule"}

func main() {
	ConstraintExpr("!purego")
	masks := newMasks()
	for _, rule := range rules {
		step(avx512{masks}, rule, masks)
		step(avx2{}, rule, masks)
		leap(rule)
	}
	Generate()
}

// masks holds constants of eight words.
type masks struct{ all, west, east, firstLane, lastLane Mem }

func newMasks() masks {
	words := func(name string, word func(lane int) uint64) Mem {
		data := GLOBL(name, RODATA|NOPTR)
		for lane := range 8 {
			DATA(8*lane, U64(word(lane)))
		}
		return data
	}
	only := func(lane int) func(int) uint64 {
		return func(i int) uint64 { return map[bool]uint64{true: 1<<64 - 1}[i == lane] }
	}
	return masks{
		words("all", func(int) uint64 { return 1<<64 - 1 }),
		words("westmost", func(int) uint64 { return 1 }), words("eastmost", func(int) uint64 { return 1 << 63 }),
		words("firstLane", only(0)), words("lastLane", only(7)),
	}
}

// stride is kernel.Stride.
const stride = 10

func word(plane Register, index int) Mem { return Mem{Base: plane, Disp: 8 * index} }

// step writes one generation of one tile. It takes the plane in parts of as many lanes as a vector has.
func step(x isa, rule string, m masks) {
	TEXT("step"+rule+x.name(), NOSPLIT, "func(around, past, mask, rule *byte) uint8")
	around, past, mask := Load(Param("around"), GP64()), Load(Param("past"), GP64()), Load(Param("mask"), GP64())
	var outcomes Register
	if rule == "AnyRule" {
		outcomes = Load(Param("rule"), GP64())
	}
	pointer := func(row, column int) Register {
		r := GP64()
		MOVQ(word(around, row*stride+column), r)
		return r
	}
	beside := [3]Register{pointer(1, 0), pointer(1, 1), pointer(1, 2)}
	halo := func(row, part int, rows func(plane, beyond Register, part int) vector) sum {
		return x.across(rows(beside[0], pointer(row, 0), part), rows(beside[1], pointer(row, 1), part), rows(beside[2], pointer(row, 2), part))
	}
	changes := GP32()
	XORL(changes, changes)
	report := func(v vector, bits Mem, change uint32) {
		with := GP32()
		LEAL(Mem{Base: changes.As64(), Disp: int(change)}, with)
		x.test(v, bits)
		CMOVLNE(with, changes)
	}

	differences, heads, parts := x.zero(), vector(nil), 8/x.lanes()
	if rule == "WireWorld" {
		heads = x.zero()
	}
	for part := range parts {
		at := func(plane Register, v int) Mem { return word(plane, 8*v+part*x.lanes()) }
		row := func(v int) sum {
			return x.across(x.load(at(beside[0], v)), x.load(at(beside[1], v)), x.load(at(beside[2], v)))
		}
		upper, middle := halo(0, part, x.above), row(0)
		for v := range 8 {
			var lower sum
			if v < 7 {
				lower = row(v + 1)
			} else {
				lower = halo(2, part, x.below)
			}
			t, u, centre := x.add(upper.ones, middle.ones, lower.ones), x.add(upper.twos, middle.twos, lower.twos), x.load(at(beside[1], v))
			var next vector
			switch rule {
			case "Life":
				next = x.life(t, u, centre)
			case "AnyRule":
				next = x.anyRule(t, u, centre, outcomes)
			default:
				next = x.oneOrTwo(t, u)
				x.clear(next, centre)
				x.clear(next, x.load(at(past, v)))
				x.or(heads, centre)
			}
			difference := x.merge(next, at(past, v), at(mask, v))
			x.or(differences, difference)
			if v == 0 && part == 0 {
				report(difference, m.firstLane, 2)
			} else if v == 7 && part == parts-1 {
				report(difference, m.lastLane.Offset(8*part*x.lanes()), 4)
			}
			upper, middle = middle, lower
		}
	}
	report(differences, m.west, 8)
	report(differences, m.east, 16)
	if heads != nil {
		x.or(differences, heads)
	}
	report(differences, m.all, 1)
	Store(changes.As8(), ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// outcome is the vector that tells what becomes of a dead or a live centre with a total.
func outcome(outcomes Register, total, alive int) Mem { return word(outcomes, 8*(2*total+alive)) }
