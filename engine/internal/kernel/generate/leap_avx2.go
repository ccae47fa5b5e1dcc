package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A strip is a plane as sixteen vectors in memory. Lane l of vector v holds row 16l + v.
const stripVectors = 16

func inStrip(strip Register, v int) Mem { return word(strip, 4*v) }

// loadStrip reads four leaves into a strip.
func loadStrip(leaves Register, first int, strip Register) {
	var leaf [4]Register
	for i := range leaf {
		leaf[i] = GP64()
		MOVQ(word(leaves, first+i), leaf[i])
	}
	// fourRows has those of a northern leaf in its low half, and of the one below in its high half.
	fourRows := func(east, y int) vector {
		v := YMM()
		VBROADCASTI128(Mem{Base: leaf[east], Disp: 4 * y}, v)
		VINSERTI128(U8(1), Mem{Base: leaf[east+2], Disp: 4 * y}, v, v)
		return v
	}
	for v := 0; v < stripVectors; v += 4 {
		west, east, lowerWest, lowerEast := fourRows(0, v), fourRows(1, v), fourRows(0, v+16), fourRows(1, v+16)
		for i, join := range []func(...Op){VPUNPCKLDQ, VPUNPCKHDQ} {
			upper, lower := binary(join, west, east), binary(join, lowerWest, lowerEast)
			VMOVDQU(binary(VPUNPCKLQDQ, upper, lower), inStrip(strip, v+2*i))
			VMOVDQU(binary(VPUNPCKHQDQ, upper, lower), inStrip(strip, v+2*i+1))
		}
	}
}

// storeStripCentre writes the middle 32×32 cells of a strip, inverted within the wire if that is not nil.
func storeStripCentre(strip, wire, to Register, first int) {
	for y := range 32 {
		row, at := GP32(), 32*(y%16)+8*(1+y/16)+2
		if MOVL(Mem{Base: strip, Disp: at}, row); wire != nil {
			XORL(Mem{Base: wire, Disp: at}, row)
		}
		MOVL(row, Mem{Base: to, Disp: 8*first + 4*y})
	}
}

// leapAVX2 is leap for sixteen registers, which cannot hold the cells: two strips take turns.
func leapAVX2(rule string) {
	TEXT("leap"+rule+"AVX2", 0, "func(leaves, centre *byte, generations int, rule *byte)")
	x, leaves := avx2{}, Load(Param("leaves"), GP64())
	present, past, wire := GP64(), GP64(), GP64()
	LEAQ(AllocLocal(3*512+32).Offset(31), present)
	ANDQ(I8(-32), present)
	LEAQ(inStrip(present, stripVectors), past)
	var lookUp outcomes
	switch loadStrip(leaves, 0, present); rule {
	case "AnyRule":
		lookUp = newOutcomes(x)
	case "WireWorld":
		LEAQ(inStrip(past, stripVectors), wire)
		loadStrip(leaves, 4, past)
		for v := range stripVectors {
			low, high := x.load(inStrip(present, v)), x.load(inStrip(past, v))
			x.store(or(low, high), inStrip(wire, v))
			x.store(without(low, high), inStrip(present, v))
			x.store(without(high, low), inStrip(past, v))
		}
	}
	row := func(v int) sum {
		cells := x.load(inStrip(present, (v+stripVectors)%stripVectors))
		if v < 0 {
			VPERMQ(U8(0x93), cells, cells)
		} else if v == stripVectors {
			VPERMQ(U8(0x39), cells, cells)
		}
		return x.add(binary(VPADDQ, cells, cells), cells, binary(VPSRLQ, cells, U8(1)))
	}
	count := Load(Param("generations"), GP64())

	Label("generation")
	upper, middle := row(-1), row(0)
	for v := range stripVectors {
		lower := row(v + 1)
		t, u, centre := x.add(upper.ones, middle.ones, lower.ones), x.add(upper.twos, middle.twos, lower.twos), x.load(inStrip(present, v))
		switch rule {
		case "Life":
			x.store(x.life(t, u, centre), inStrip(past, v))
		case "AnyRule":
			x.store(x.anyRule(t, u, lookUp.given(centre)), inStrip(past, v))
		default:
			x.store(and(x.fires(t, u, centre, inStrip(past, v)), inStrip(wire, v)), inStrip(past, v))
		}
		upper, middle = middle, lower
	}
	XCHGQ(present, past)
	DECQ(count)
	JNZ(LabelRef("generation"))

	centre := Load(Param("centre"), GP64())
	if rule == "WireWorld" {
		storeStripCentre(past, wire, centre, 0)
		storeStripCentre(present, wire, centre, 16)
	} else {
		storeStripCentre(present, nil, centre, 0)
	}
	VZEROUPPER()
	RET()
}
