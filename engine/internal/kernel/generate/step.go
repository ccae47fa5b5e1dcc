package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// stride is kernel.Stride.
const stride = 10

// step writes one generation of the tiles of a block that are awake.
func step(x isa, rule logic, m masks) {
	TEXT("step"+string(rule)+x.name(), NOSPLIT, "func(present, past, masks *byte, awake uint64, changes, rule *byte)")
	t := tileWriter{isa: x, rule: rule, masks: m, bit: GP64(), around: GP64(), past: GP64(), mask: GP64()}
	awake := Load(Param("awake"), GP64())
	t.changes = Load(Param("changes"), GP64())
	if rule == anyRule {
		t.outcomes = newOutcomes(x)
	}

	Label("tile")
	t.takeNext(awake)
	// A tile of WireWorld always has a mask.
	if rule != wireWorld {
		TESTQ(t.mask, t.mask)
		JNZ(LabelRef("masked"))
		t.write()
		JMP(LabelRef("tile"))
		Label("masked")
	}
	t.hasMask = true
	t.write()
	JMP(LabelRef("tile"))

	Label("done")
	VZEROUPPER()
	RET()
}

// tileWriter writes the step of one tile. It takes a plane in parts of as many lanes as a vector has.
type tileWriter struct {
	isa
	rule     logic
	hasMask  bool
	masks    masks
	outcomes outcomes
	// bit is the tile as a kernel.TileSet. The others point to what the step works on.
	bit, around, past, mask, changes Register
}

// takeNext takes the first tile out of a set and points the registers at it. With none, it jumps to done.
func (w tileWriter) takeNext(awake Register) {
	index, place := GP64(), GP64()
	BSFQ(awake, index)
	JZ(LabelRef("done"))
	XORQ(w.bit, w.bit)
	BTSQ(index, w.bit)
	XORQ(w.bit, awake)
	MOVQ(Mem{Base: Load(Param("masks"), GP64()), Index: index, Scale: wordBytes}, w.mask)
	// The window starts at row × stride + column, which is index + 2 × row.
	MOVQ(index, place)
	SHRQ(U8(3), place)
	LEAQ(Mem{Base: index, Index: place, Scale: 2}, place)
	LEAQ(Mem{Base: Load(Param("present"), GP64()), Index: place, Scale: wordBytes}, w.around)
	const toCentre = wordBytes * (stride + 1)
	MOVQ(Mem{Base: Load(Param("past"), GP64()), Index: place, Scale: wordBytes, Disp: toCentre}, w.past)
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

// The rows of the 3×3 tiles around.
const (
	rowAbove = iota
	ownRow
	rowBelow
)

// pointer loads the address of one of the 3×3 tiles around.
func (w tileWriter) pointer(row, column int) Register {
	r := GP64()
	MOVQ(word(w.around, row*stride+column), r)
	return r
}

func (w tileWriter) write() {
	p := partWriter{tileWriter: w}
	for column := range p.beside {
		p.beside[column] = w.pointer(ownRow, column)
	}
	p.differences = w.zero()
	if w.rule == wireWorld {
		p.heads = w.zero()
	}
	for part := range p.parts() {
		p.part = part
		p.writePart()
	}
	w.report(p.differences, w.masks.west, west)
	w.report(p.differences, w.masks.east, east)
	if w.rule == wireWorld {
		// A head is a change to come: the next step must clear its tail.
		w.or(p.differences, p.heads)
	}
	w.report(p.differences, w.masks.all, anywhere)
}

// partWriter writes the step of some lanes of all of a plane's vectors.
type partWriter struct {
	tileWriter
	part int
	// beside points to the western tile, this one and the eastern one.
	beside [3]Register
	// differences and heads gather those of the whole tile.
	differences, heads vector
}

func (p partWriter) parts() int { return planeLanes / p.lanes() }

func (p partWriter) at(plane Register, v int) Mem { return word(plane, planeLanes*v+p.part*p.lanes()) }

func (p partWriter) row(v int) sum {
	var rows [3]vector
	for column, plane := range p.beside {
		rows[column] = p.load(p.at(plane, v))
	}
	return p.across(rows[0], rows[1], rows[2])
}

// halo is row for the rows above the first vector or below the last, which reach into another row of tiles.
func (p partWriter) halo(tileRow int, fetch func(plane, beyond Register, part int) vector) sum {
	var rows [3]vector
	for column, plane := range p.beside {
		rows[column] = fetch(plane, p.pointer(tileRow, column), p.part)
	}
	return p.across(rows[0], rows[1], rows[2])
}

func (p partWriter) writePart() {
	upper := p.halo(rowAbove, p.above)
	middle := p.row(0)
	for v := range planeVectors {
		var lower sum
		if v < lastVector {
			lower = p.row(v + 1)
		} else {
			lower = p.halo(rowBelow, p.below)
		}
		t, u := down(p.isa, upper, middle, lower)
		p.finish(v, p.next(v, t, u))
		upper, middle = middle, lower
	}
}

func (p partWriter) next(v int, t, u sum) vector {
	centre := p.load(p.at(p.beside[1], v))
	switch p.rule {
	case life:
		return p.life(t, u, centre)
	case anyRule:
		return p.anyRule(t, u, p.outcomes.given(centre))
	}
	fired := p.fires(t, u, centre, p.at(p.past, v))
	p.or(p.heads, centre)
	return fired
}

// finish overwrites a vector of the past, and notes the difference.
func (p partWriter) finish(v int, next vector) {
	past := p.at(p.past, v)
	if p.hasMask {
		next = p.masked(next, past, p.at(p.mask, v))
	}
	switch {
	case v == 0 && p.part == 0:
		p.reportEdge(next, past, p.masks.firstLane, north)
	case v == lastVector && p.part == p.parts()-1:
		p.reportEdge(next, past, p.masks.lastLane.Offset(wordBytes*p.part*p.lanes()), south)
	}
	p.addDifference(p.differences, next, past)
	p.store(next, past)
}

func (p partWriter) reportEdge(next vector, past, lane Mem, set int) {
	difference := p.zero()
	p.addDifference(difference, next, past)
	p.report(difference, lane, set)
}
