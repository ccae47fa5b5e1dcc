// Command generate writes the kernels for amd64. plain.go explains what they compute.
package main

import (
	"slices"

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
	store(vector, Mem)
	zero() vector
	// above gives the rows over those of vector 0 in a part of a plane, and below those under vector 7.
	above(plane, north Register, part int) vector
	below(plane, south Register, part int) vector
	across(west, row, east vector) sum
	// beside gives the western and the eastern neighbour of each cell of a row. It may use up west and east.
	beside(west, row, east vector) (left, right vector)
	// pick takes each bit from set or unset, as which has it.
	pick(which vector, set, unset Mem) vector
	// add may use up a.
	add(a, b, c vector) sum
	// life, fires and anyRule use up t and u.
	life(t, u sum, centre vector) vector
	// fires gives the cells that see one or two heads, and are neither head nor tail.
	fires(t, u sum, heads vector, tails Op) vector
	anyRule(t, u sum, outcome func(total int) Mem) vector
	// masked gives next where mask is set, and else past. It uses up next.
	masked(next vector, past, mask Mem) vector
	not(vector) vector
	// or and addDifference change into.
	or(into, other vector)
	addDifference(into, next vector, past Mem)
	// test sets the zero flag if v and the bits have none in common.
	test(v vector, bits Mem)
}

// logic is a kind of rule that has code of its own, as the names of its routines spell it.
type logic string

const (
	life      logic = "Life"
	wireWorld logic = "WireWorld"
	anyRule   logic = "AnyRule"
)

func main() {
	ConstraintExpr("!purego")
	masks := newMasks()
	for _, rule := range []logic{life, wireWorld, anyRule} {
		step(avx512{masks: masks, funnel: true}, rule, masks)
		step(avx512{masks: masks}, rule, masks)
		step(avx2{}, rule, masks)
		leapAVX512(rule)
		leapAVX2(rule)
	}
	for _, x := range []isa{avx512{masks: masks}, avx2{}} {
		spread(x)
		runGates(x)
		commit(x, masks)
	}
	lookUp()
	Generate()
}

// A kernel.Plane is eight vectors of eight lanes, a word each.
const (
	wordBytes    = 8
	planeLanes   = 8
	planeVectors = 8
	lastLane     = planeLanes - 1
	lastVector   = planeVectors - 1
	// lastVectorWord is the index of that vector's first word.
	lastVectorWord = lastVector * planeLanes
	vectorBytes    = planeLanes * wordBytes
	planeBytes     = planeVectors * vectorBytes
)

func word(plane Register, index int) Mem { return Mem{Base: plane, Disp: wordBytes * index} }

// down adds three rows that were counted across. The 3×3 total is t.ones + 2·t.twos + 2·u.ones + 4·u.twos.
func down(x isa, upper, middle, lower sum) (t, u sum) {
	t = x.add(upper.ones, middle.ones, lower.ones)
	u = x.add(upper.twos, middle.twos, lower.twos)
	return t, u
}

// alignedLocal points a register at so many bytes of the stack, which begin at a multiple of alignment.
func alignedLocal(pointer Register, bytes, alignment int) {
	LEAQ(AllocLocal(bytes+alignment).Offset(alignment-1), pointer)
	ANDQ(I8(-alignment), pointer)
}

// masks holds constants of eight words.
type masks struct{ all, west, east, firstLane, lastLane Mem }

func newMasks() masks {
	const allBits = 1<<64 - 1
	constant := func(name string, words [planeLanes]uint64) Mem {
		data := GLOBL(name, RODATA|NOPTR)
		for lane, word := range words {
			DATA(wordBytes*lane, U64(word))
		}
		return data
	}
	inEveryLane := func(word uint64) [planeLanes]uint64 {
		return [planeLanes]uint64(slices.Repeat([]uint64{word}, planeLanes))
	}
	return masks{
		all:       constant("all", inEveryLane(allBits)),
		west:      constant("westmost", inEveryLane(1)),
		east:      constant("eastmost", inEveryLane(1<<63)),
		firstLane: constant("firstLane", [planeLanes]uint64{0: allBits}),
		lastLane:  constant("lastLane", [planeLanes]uint64{lastLane: allBits}),
	}
}

// outcomes looks up what any rule makes of a total. That is always one of four
// vectors, which lie in scratch. The rule holds for each total the offset of its one.
type outcomes struct {
	isa
	rule, scratch Register
}

// The order of the four vectors.
const (
	noCentres = iota
	deadCentres
	liveCentres
	allCentres
	outcomeCount
)

func newOutcomes(x isa) outcomes {
	o := outcomes{isa: x, rule: Load(Param("rule"), GP64()), scratch: GP64()}
	alignedLocal(o.scratch, outcomeCount*vectorBytes, vectorBytes)
	x.store(x.zero(), o.place(noCentres))
	x.store(x.not(x.zero()), o.place(allCentres))
	return o
}

func (o outcomes) place(outcome int) Mem { return word(o.scratch, planeLanes*outcome) }

func (o outcomes) given(centre vector) func(total int) Mem {
	o.store(o.not(centre), o.place(deadCentres))
	o.store(centre, o.place(liveCentres))
	return func(total int) Mem {
		offset := GP64()
		MOVBQZX(Mem{Base: o.rule, Disp: total}, offset)
		return Mem{Base: o.scratch, Index: offset, Scale: 1}
	}
}
