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
	store(vector, Mem)
	zero() vector
	// above gives the rows over those of vector 0 in a part of a plane, and below those under vector 7.
	above(plane, north Register, part int) vector
	below(plane, south Register, part int) vector
	across(west, row, east vector) sum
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

var rules = []string{"Life", "WireWorld", "AnyRule"}

func main() {
	ConstraintExpr("!purego")
	masks := newMasks()
	for _, rule := range rules {
		step(avx512{masks, true}, rule, masks)
		step(avx512{masks, false}, rule, masks)
		step(avx2{}, rule, masks)
		leap(rule)
		leapAVX2(rule)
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

// step writes one generation of the tiles of a block that are awake.
func step(x isa, rule string, m masks) {
	TEXT("step"+rule+x.name(), NOSPLIT, "func(present, past, masks *byte, awake uint64, changes, rule *byte)")
	t := tileWriter{isa: x, rule: rule, masks: m, bit: GP64(), around: GP64(), past: GP64(), mask: GP64()}
	awake := Load(Param("awake"), GP64())
	t.changes = Load(Param("changes"), GP64())
	if rule == "AnyRule" {
		t.outcomes = newOutcomes(x)
	}

	Label("tile")
	index, place := GP64(), GP64()
	BSFQ(awake, index)
	JZ(LabelRef("done"))
	XORQ(t.bit, t.bit)
	BTSQ(index, t.bit)
	XORQ(t.bit, awake)
	MOVQ(Mem{Base: Load(Param("masks"), GP64()), Index: index, Scale: 8}, t.mask)
	// The window starts at row × stride + column, which is index + 2 × row.
	MOVQ(index, place)
	SHRQ(U8(3), place)
	LEAQ(Mem{Base: index, Index: place, Scale: 2}, place)
	LEAQ(Mem{Base: Load(Param("present"), GP64()), Index: place, Scale: 8}, t.around)
	MOVQ(Mem{Base: Load(Param("past"), GP64()), Index: place, Scale: 8, Disp: 8 * (stride + 1)}, t.past)
	if rule != "WireWorld" {
		TESTQ(t.mask, t.mask)
		JNZ(LabelRef("masked"))
		t.write(false)
		JMP(LabelRef("tile"))
		Label("masked")
	}
	t.write(true)
	JMP(LabelRef("tile"))

	Label("done")
	VZEROUPPER()
	RET()
}

// tileWriter writes the step of one tile. It takes a plane in parts of as many lanes as a vector has.
type tileWriter struct {
	isa
	rule                             string
	masks                            masks
	outcomes                         outcomes
	bit, around, past, mask, changes Register
}

// The fields of kernel.ChangeSets.
const (
	anywhere = iota
	north
	south
	west
	east
)

// report adds the tile to a set if v has any of some bits.
func (w tileWriter) report(v vector, bits Mem, set int) {
	member := GP64()
	XORQ(member, member)
	w.test(v, bits)
	CMOVQNE(w.bit, member)
	ORQ(member, word(w.changes, set))
}

func (w tileWriter) pointer(row, column int) Register {
	r := GP64()
	MOVQ(word(w.around, row*stride+column), r)
	return r
}

func (w tileWriter) write(masked bool) {
	beside := [3]Register{w.pointer(1, 0), w.pointer(1, 1), w.pointer(1, 2)}
	halo := func(row, part int, rows func(plane, beyond Register, part int) vector) sum {
		return w.across(rows(beside[0], w.pointer(row, 0), part), rows(beside[1], w.pointer(row, 1), part), rows(beside[2], w.pointer(row, 2), part))
	}
	differences, heads, parts := w.zero(), vector(nil), 8/w.lanes()
	if w.rule == "WireWorld" {
		heads = w.zero()
	}
	for part := range parts {
		at := func(plane Register, v int) Mem { return word(plane, 8*v+part*w.lanes()) }
		row := func(v int) sum {
			return w.across(w.load(at(beside[0], v)), w.load(at(beside[1], v)), w.load(at(beside[2], v)))
		}
		upper, middle := halo(0, part, w.above), row(0)
		for v := range 8 {
			var lower sum
			if v < 7 {
				lower = row(v + 1)
			} else {
				lower = halo(2, part, w.below)
			}
			t, u, centre := w.add(upper.ones, middle.ones, lower.ones), w.add(upper.twos, middle.twos, lower.twos), w.load(at(beside[1], v))
			var next vector
			switch w.rule {
			case "Life":
				next = w.life(t, u, centre)
			case "AnyRule":
				next = w.anyRule(t, u, w.outcomes.given(centre))
			default:
				next = w.fires(t, u, centre, at(w.past, v))
				w.or(heads, centre)
			}
			if masked {
				next = w.masked(next, at(w.past, v), at(w.mask, v))
			}
			if top, bottom := v == 0 && part == 0, v == 7 && part == parts-1; top || bottom {
				edge := w.zero()
				w.addDifference(edge, next, at(w.past, v))
				if top {
					w.report(edge, w.masks.firstLane, north)
				} else {
					w.report(edge, w.masks.lastLane.Offset(8*part*w.lanes()), south)
				}
			}
			w.addDifference(differences, next, at(w.past, v))
			w.store(next, at(w.past, v))
			upper, middle = middle, lower
		}
	}
	w.report(differences, w.masks.west, west)
	w.report(differences, w.masks.east, east)
	if heads != nil {
		w.or(differences, heads)
	}
	w.report(differences, w.masks.all, anywhere)
}

// outcomes looks up what any rule makes of a total. That is always one of four
// vectors: none, the dead centres, the live ones, or all. They lie in scratch
// in that order, and the rule tells for each total which it is.
type outcomes struct {
	isa
	rule, scratch Register
}

func newOutcomes(x isa) outcomes {
	o := outcomes{x, Load(Param("rule"), GP64()), GP64()}
	LEAQ(AllocLocal(5*64).Offset(63), o.scratch)
	ANDQ(I8(-64), o.scratch)
	x.store(x.zero(), word(o.scratch, 0))
	x.store(x.not(x.zero()), word(o.scratch, 24))
	return o
}

func (o outcomes) given(centre vector) func(total int) Mem {
	o.store(o.not(centre), word(o.scratch, 8))
	o.store(centre, word(o.scratch, 16))
	return func(total int) Mem {
		offset := GP64()
		MOVBQZX(Mem{Base: o.rule, Disp: total}, offset)
		return Mem{Base: o.scratch, Index: offset, Scale: 1}
	}
}
