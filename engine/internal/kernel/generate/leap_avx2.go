package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A strip is a plane as sixteen vectors in memory. Lane l of vector v holds row 16l + v.
const (
	stripVectors     = 16
	stripLanes       = 4
	stripVectorBytes = stripLanes * wordBytes
)

func inStrip(strip Register, v int) Mem { return word(strip, stripLanes*v) }

// loadStrip reads four leaves into a strip.
func loadStrip(leaves Register, first int, strip Register) {
	var leaf [4]Register
	for i := range leaf {
		leaf[i] = GP64()
		MOVQ(word(leaves, first+i), leaf[i])
	}
	// fourRows has those of a northern leaf in its low half, and of the one below in its high half.
	fourRows := func(column, y int) vector {
		v := YMM()
		VBROADCASTI128(Mem{Base: leaf[column], Disp: halfBytes * y}, v)
		VINSERTI128(U8(1), Mem{Base: leaf[column+2], Disp: halfBytes * y}, v, v)
		return v
	}
	for v := 0; v < stripVectors; v += 4 {
		west, east := fourRows(0, v), fourRows(1, v)
		lowerWest, lowerEast := fourRows(0, v+stripVectors), fourRows(1, v+stripVectors)
		for i, join := range []func(...Op){VPUNPCKLDQ, VPUNPCKHDQ} {
			upper, lower := binary(join, west, east), binary(join, lowerWest, lowerEast)
			VMOVDQU(binary(VPUNPCKLQDQ, upper, lower), inStrip(strip, v+2*i))
			VMOVDQU(binary(VPUNPCKHQDQ, upper, lower), inStrip(strip, v+2*i+1))
		}
	}
}

// storeStripCentre writes the middle 32×32 cells of a strip, inverted within the wire if that is not nil.
func storeStripCentre(strip, wire, to Register, first int) {
	const marginBytes = centreMargin / 8
	for y := range leafSide {
		lane, v := (y+centreMargin)/stripVectors, (y+centreMargin)%stripVectors
		at := stripVectorBytes*v + wordBytes*lane + marginBytes
		row := GP32()
		MOVL(Mem{Base: strip, Disp: at}, row)
		if wire != nil {
			XORL(Mem{Base: wire, Disp: at}, row)
		}
		MOVL(row, word(to, first).Offset(halfBytes*y))
	}
}

// leapAVX2 is leapAVX512 for sixteen registers, which cannot hold the cells: two strips take turns.
func leapAVX2(rule logic) {
	TEXT("leap"+string(rule)+"AVX2", 0, leapSignature)
	leaves := Load(Param("leaves"), GP64())
	l := stripLeaper{rule: rule, present: GP64(), past: GP64(), wire: GP64()}
	l.unpack(leaves)
	count := Load(Param("generations"), GP64())

	Label("generation")
	l.generation()
	XCHGQ(l.present, l.past)
	DECQ(count)
	JNZ(LabelRef("generation"))

	l.pack(Load(Param("centre"), GP64()))
	VZEROUPPER()
	RET()
}

type stripLeaper struct {
	avx2
	rule     logic
	outcomes outcomes
	// These point to strips. Under WireWorld, present holds the heads and past the tails.
	present, past, wire Register
}

func (l *stripLeaper) unpack(leaves Register) {
	alignedLocal(l.present, 3*planeBytes, stripVectorBytes)
	LEAQ(inStrip(l.present, stripVectors), l.past)
	loadStrip(leaves, lowLeaves, l.present)
	switch l.rule {
	case anyRule:
		l.outcomes = newOutcomes(l.avx2)
	case wireWorld:
		LEAQ(inStrip(l.past, stripVectors), l.wire)
		loadStrip(leaves, highLeaves, l.past)
		for v := range stripVectors {
			low, high := l.load(inStrip(l.present, v)), l.load(inStrip(l.past, v))
			l.store(or(low, high), inStrip(l.wire, v))
			l.store(without(low, high), inStrip(l.present, v))
			l.store(without(high, low), inStrip(l.past, v))
		}
	}
}

func (l *stripLeaper) pack(centre Register) {
	if l.rule != wireWorld {
		storeStripCentre(l.present, nil, centre, 0)
		return
	}
	storeStripCentre(l.past, l.wire, centre, 0)
	storeStripCentre(l.present, l.wire, centre, leafWords)
}

// These name, from the last lane to the first, the lane that VPERMQ fills it from.
const (
	fromLaneBefore = 0b10_01_00_11
	fromLaneAfter  = 0b00_11_10_01
)

// row counts a vector across. The one before the first is the last, a lane aside, and the other way round.
func (l *stripLeaper) row(v int) sum {
	cells := l.load(inStrip(l.present, (v+stripVectors)%stripVectors))
	switch v {
	case -1:
		VPERMQ(U8(fromLaneBefore), cells, cells)
	case stripVectors:
		VPERMQ(U8(fromLaneAfter), cells, cells)
	}
	return l.add(binary(VPADDQ, cells, cells), cells, binary(VPSRLQ, cells, U8(1)))
}

func (l *stripLeaper) generation() {
	upper, middle := l.row(-1), l.row(0)
	for v := range stripVectors {
		lower := l.row(v + 1)
		t, u := down(l.avx2, upper, middle, lower)
		l.store(l.next(v, t, u), inStrip(l.past, v))
		upper, middle = middle, lower
	}
}

func (l *stripLeaper) next(v int, t, u sum) vector {
	centre := l.load(inStrip(l.present, v))
	switch l.rule {
	case life:
		return l.life(t, u, centre)
	case anyRule:
		return l.anyRule(t, u, l.outcomes.given(centre))
	}
	return and(l.fires(t, u, centre, inStrip(l.past, v)), inStrip(l.wire, v))
}
