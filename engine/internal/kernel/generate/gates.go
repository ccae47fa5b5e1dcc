package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These are the three routines that run a circuit. The kernel's gates.go has their plain twins.

// spread writes a kernel.spreadPlane: three columns of ten vectors.
func spread(x isa) {
	TEXT("spread"+x.name(), NOSPLIT, "func(window *byte, offset int, columns *byte)")
	const columnWords = (planeVectors + 2) * planeLanes
	w := tileWriter{isa: x, around: Load(Param("window"), GP64())}
	offset := Load(Param("offset"), GP64())
	columns := Load(Param("columns"), GP64())
	layer := func(row, column int) Register {
		r := w.pointer(row, column)
		ADDQ(offset, r)
		return r
	}
	own := [3]Register{layer(ownRow, 0), layer(ownRow, 1), layer(ownRow, 2)}
	for part := range planeLanes / x.lanes() {
		for v := -1; v <= planeVectors; v++ {
			var rows [3]vector
			for column, plane := range own {
				switch v {
				case -1:
					rows[column] = x.above(plane, layer(rowAbove, column), part)
				case planeVectors:
					rows[column] = x.below(plane, layer(rowBelow, column), part)
				default:
					rows[column] = x.load(word(plane, planeLanes*v+part*x.lanes()))
				}
			}
			rows[0], rows[2] = x.beside(rows[0], rows[1], rows[2])
			for column, row := range rows {
				x.store(row, word(columns, column*columnWords+planeLanes*(v+1)+part*x.lanes()))
			}
		}
	}
	VZEROUPPER()
	RET()
}

// The fields of kernel.gate, as offsets in bytes.
const (
	gateTo = 4 * iota
	gateWhich
	gateSet
	gateUnset
	gateBytes
)

// runGates takes eight vectors of each plane at a time. It loads the selector only when that changes.
func runGates(x isa) {
	TEXT("runGates"+x.name(), NOSPLIT, "func(gates *byte, count int, memory *byte)")
	for part := range planeLanes / x.lanes() {
		label := func(name string) string { return name + string(rune('0'+part)) }
		gate, count := Load(Param("gates"), GP64()), Load(Param("count"), GP64())
		memory := Load(Param("memory"), GP64())
		operand := func(field int) Register {
			r := GP64()
			MOVL(Mem{Base: gate, Disp: field}, r.As32())
			LEAQ(Mem{Base: memory, Index: r, Scale: wordBytes}, r)
			return r
		}
		at := func(plane Register, v int) Mem { return word(plane, (part*planeVectors+v)*x.lanes()) }

		Label(label("select"))
		loaded := GP32()
		MOVL(Mem{Base: gate, Disp: gateWhich}, loaded)
		selector := operand(gateWhich)
		var which [planeVectors]vector
		for v := range which {
			which[v] = x.load(at(selector, v))
		}
		Label(label("gate"))
		to, set, unset := operand(gateTo), operand(gateSet), operand(gateUnset)
		for v := range which {
			x.store(x.pick(which[v], at(set, v), at(unset, v)), at(to, v))
		}
		ADDQ(U8(gateBytes), gate)
		DECQ(count)
		JZ(LabelRef(label("done")))
		CMPL(loaded, Mem{Base: gate, Disp: gateWhich})
		JEQ(LabelRef(label("gate")))
		JMP(LabelRef(label("select")))
		Label(label("done"))
	}
	VZEROUPPER()
	RET()
}

// commit overwrites a layer of the past, and reports the differences.
func commit(x isa, m masks) {
	TEXT("commit"+x.name(), NOSPLIT, "func(next, past, mask *byte, tile uint64, changes *byte)")
	w := tileWriter{isa: x, hasMask: true, masks: m}
	next := Load(Param("next"), GP64())
	w.past, w.mask = Load(Param("past"), GP64()), Load(Param("mask"), GP64())
	w.bit, w.changes = Load(Param("tile"), GP64()), Load(Param("changes"), GP64())
	p := partWriter{tileWriter: w, differences: x.zero()}
	for part := range p.parts() {
		p.part = part
		for v := range planeVectors {
			p.finish(v, x.load(p.at(next, v)))
		}
	}
	w.report(p.differences, m.west, west)
	w.report(p.differences, m.east, east)
	w.report(p.differences, m.all, anywhere)
	VZEROUPPER()
	RET()
}
