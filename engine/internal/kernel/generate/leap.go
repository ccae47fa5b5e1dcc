package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// half names the 32 cells of one row in one of the leaves. A vector holds sixteen.
type half struct{ east, row int }

// tracked is a vector and what it holds.
type tracked struct {
	vector
	holds []half
}

var permutations = map[string]Mem{}

// gather picks halves out of two vectors.
func gather(x, y tracked, want []half) tracked {
	indexes := make([]int, 16)
	for i, h := range want {
		indexes[i] = slices.Index(slices.Concat(x.holds, y.holds), h)
	}
	key := fmt.Sprint(indexes)
	if _, known := permutations[key]; !known {
		permutations[key] = GLOBL(fmt.Sprint("permutation", len(permutations)), RODATA|NOPTR)
		for i, index := range indexes {
			DATA(4*i, U32(index))
		}
	}
	v := copied(permutations[key])
	VPERMI2D(y.vector, x.vector, v)
	return tracked{v, want}
}

// deal rearranges vectors, a power of two of them, into the wanted ones, in rounds that each halve both lists.
func deal(have []tracked, want [][]half) []tracked {
	if len(have) == 2 && len(want) == 1 {
		return []tracked{gather(have[0], have[1], want[0])}
	}
	var dealt []tracked
	for side := range slices.Chunk(want, max(1, len(want)/2)) {
		wanted := slices.Concat(side...)
		var picked []tracked
		for pair := range slices.Chunk(have, 2) {
			halves := slices.DeleteFunc(slices.Clone(wanted), func(h half) bool {
				return !slices.Contains(pair[0].holds, h) && !slices.Contains(pair[1].holds, h)
			})
			picked = append(picked, gather(pair[0], pair[1], append(halves, slices.Repeat(halves[:1], 16-len(halves))...)))
		}
		if len(picked) > 1 {
			picked = deal(picked, side)
		}
		dealt = append(dealt, picked...)
	}
	return dealt
}

func sixteen(name func(i int) half) (halves []half) {
	for i := range 16 {
		halves = append(halves, name(i))
	}
	return halves
}

func planeVector(v int) []half { return sixteen(func(i int) half { return half{i % 2, i/2*8 + v} }) }

// loadPlane reads four leaves into the layout of a kernel.Plane.
func loadPlane(leaves Register, first int) (plane [8]vector) {
	var have []tracked
	var want [][]half
	for i := range 8 {
		leaf := GP64()
		MOVQ(word(leaves, first+i/2), leaf)
		have = append(have, tracked{copied(word(leaf, i%2*8)), sixteen(func(y int) half { return half{i / 2 % 2, i/4*32 + i%2*16 + y} })})
		want = append(want, planeVector(i))
	}
	for i, t := range deal(have, want) {
		plane[i] = t.vector
	}
	return plane
}

// storeCentre writes the middle 32×32 cells of a plane.
func storeCentre(plane [8]vector, to Register, first int) {
	var have []tracked
	for v, rows := range plane {
		VPSRLQ(U8(16), rows, rows)
		have = append(have, tracked{rows, planeVector(v)})
	}
	for part := range 2 {
		rows := sixteen(func(y int) half { return half{0, 16 + 16*part + y} })
		VMOVDQU64(deal(have, [][]half{rows})[0].vector, word(to, first+8*part))
	}
}

// leap writes the base case of HashLife: 64×64 cells stay in registers for up
// to 16 generations. What wraps around the edges never reaches the centre.
func leap(rule string) {
	TEXT("leap"+rule+"AVX512", NOSPLIT, "func(leaves, centre *byte, generations int, rule *byte)")
	x, leaves, count := avx512{}, Load(Param("leaves"), GP64()), Load(Param("generations"), GP64())
	var lookUp outcomes
	if rule == "AnyRule" {
		lookUp = newOutcomes(x)
	}
	var tails [8]vector
	var wire Mem
	if rule == "WireWorld" {
		wire = AllocLocal(512)
		tails = loadPlane(leaves, 4)
	}
	cells := loadPlane(leaves, 0)
	for v := 0; v < 8 && rule == "WireWorld"; v++ {
		conductor := ZMM()
		VPORQ(cells[v], tails[v], conductor)
		VMOVDQU64(conductor, wire.Offset(64*v))
		VPXORQ(conductor, tails[v], tails[v]) // Heads are not high, and tails not low.
		VPXORQ(conductor, cells[v], cells[v])
		cells[v], tails[v] = tails[v], cells[v]
	}
	row := func(v int) sum {
		left, right := ZMM(), ZMM()
		VPADDQ(cells[v], cells[v], left)
		VPSRLQ(U8(1), cells[v], right)
		return addInPlace(left, right, cells[v])
	}
	turned := func(s sum, skip uint8) sum { return sum{aligned(skip, s.ones, s.ones), aligned(skip, s.twos, s.twos)} }

	Label("generation")
	last, middle := row(7), row(0)
	upper, beyond := turned(last, 7), turned(middle, 1)
	for v := range 8 {
		lower := beyond
		if v < 6 {
			lower = row(v + 1)
		} else if v == 6 {
			lower = last
		}
		t, u := x.add(upper.ones, middle.ones, lower.ones), x.add(upper.twos, middle.twos, lower.twos)
		switch rule {
		case "Life":
			h := logic(0xd6, u.ones, u.twos, logic(0x16, t.twos, t.ones, u.twos))
			logic(0x54&0xc3|0x54&0x0c<<2|0x54&0x30>>2, cells[v], t.ones, h) // As in life, with the first two swapped.
		case "AnyRule":
			VMOVDQA64(x.anyRule(t, u, lookUp.given(cells[v])), cells[v])
		default:
			oneOrTwo := logic(a&^(b|c)|^a&(b^c), t.ones, t.twos, u.ones)
			fired := logic(a&^b&c, oneOrTwo, logic(a|b|c, u.twos, cells[v], tails[v]), wire.Offset(64*v))
			VMOVDQA64(cells[v], tails[v])
			VMOVDQA64(fired, cells[v])
		}
		upper, middle = middle, lower
	}
	DECQ(count)
	JNZ(LabelRef("generation"))

	centre := Load(Param("centre"), GP64())
	if rule == "WireWorld" {
		for v := range 8 {
			VPXORQ(wire.Offset(64*v), cells[v], cells[v])
			VPXORQ(wire.Offset(64*v), tails[v], tails[v])
		}
		storeCentre(cells, centre, 16)
		cells = tails
	}
	storeCentre(cells, centre, 0)
	VZEROUPPER()
	RET()
}
