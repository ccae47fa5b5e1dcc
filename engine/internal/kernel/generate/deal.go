package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	// A half is the 32 cells of one row of a leaf.
	halfBytes       = 4
	halvesPerVector = vectorBytes / halfBytes
	leafSide        = 32
	leafWords       = leafSide * halfBytes / wordBytes
	// centreMargin is the cells around the middle 32×32 of a tile.
	centreMargin = leafSide / 2
	// A kernel.Leaves holds four pointers to low bits, and from highLeaves on four to high bits.
	lowLeaves, highLeaves = 0, 4
)

// half names one by its column of leaves, 0 or 1, and its row in the tile.
type half struct{ column, row int }

// tracked is a vector and what it holds.
type tracked struct {
	vector
	holds []half
}

var permutations = map[string]Mem{}

// permutation is a constant that holds some indexes. Equal ones are written once.
func permutation(indexes []int) Mem {
	key := fmt.Sprint(indexes)
	if _, known := permutations[key]; !known {
		permutations[key] = GLOBL(fmt.Sprint("permutation", len(permutations)), RODATA|NOPTR)
		for i, index := range indexes {
			DATA(halfBytes*i, U32(index))
		}
	}
	return permutations[key]
}

// gather picks halves out of two vectors.
func gather(x, y tracked, want []half) tracked {
	both := slices.Concat(x.holds, y.holds)
	indexes := make([]int, halvesPerVector)
	for i, h := range want {
		indexes[i] = slices.Index(both, h)
	}
	v := copied(permutation(indexes))
	VPERMI2D(y.vector, x.vector, v)
	return tracked{vector: v, holds: want}
}

// gatherPresent picks those of the wanted halves that two vectors hold, and fills up with the first of them.
func gatherPresent(x, y tracked, wanted []half) tracked {
	isAbsent := func(h half) bool { return !slices.Contains(x.holds, h) && !slices.Contains(y.holds, h) }
	present := slices.DeleteFunc(slices.Clone(wanted), isAbsent)
	filler := slices.Repeat(present[:1], halvesPerVector-len(present))
	return gather(x, y, append(present, filler...))
}

// deal rearranges vectors, a power of two of them, into the wanted ones, in rounds that each halve both lists.
func deal(have []tracked, want [][]half) []tracked {
	if len(have) == 2 && len(want) == 1 {
		return []tracked{gather(have[0], have[1], want[0])}
	}
	var dealt []tracked
	for side := range slices.Chunk(want, max(1, len(want)/2)) {
		var picked []tracked
		for pair := range slices.Chunk(have, 2) {
			picked = append(picked, gatherPresent(pair[0], pair[1], slices.Concat(side...)))
		}
		if len(picked) > 1 {
			picked = deal(picked, side)
		}
		dealt = append(dealt, picked...)
	}
	return dealt
}

// rowsFrom is what a vector holds of a leaf.
func rowsFrom(column, firstRow int) (halves []half) {
	for i := range halvesPerVector {
		halves = append(halves, half{column: column, row: firstRow + i})
	}
	return halves
}

// planeVector is what vector v of a kernel.Plane holds.
func planeVector(v int) (halves []half) {
	for lane := range planeLanes {
		row := lane*planeVectors + v
		halves = append(halves, half{column: 0, row: row}, half{column: 1, row: row})
	}
	return halves
}

// loadPlane reads four leaves into the layout of a kernel.Plane.
func loadPlane(leaves Register, first int) (plane [planeVectors]vector) {
	var have []tracked
	var want [][]half
	for v := range planeVectors {
		// A leaf fills two vectors.
		quarter, part := v/2, v%2
		column, row := quarter%2, quarter/2
		leaf := GP64()
		MOVQ(word(leaves, first+quarter), leaf)
		holds := rowsFrom(column, row*leafSide+part*halvesPerVector)
		have = append(have, tracked{vector: copied(word(leaf, part*planeLanes)), holds: holds})
		want = append(want, planeVector(v))
	}
	for v, t := range deal(have, want) {
		plane[v] = t.vector
	}
	return plane
}

// storeCentre writes the middle 32×32 cells of a plane, from a word on.
func storeCentre(plane [planeVectors]vector, to Register, first int) {
	var have []tracked
	for v, rows := range plane {
		VPSRLQ(U8(centreMargin), rows, rows)
		have = append(have, tracked{vector: rows, holds: planeVector(v)})
	}
	for part := range 2 {
		rows := rowsFrom(0, centreMargin+halvesPerVector*part)
		dealt := deal(have, [][]half{rows})
		VMOVDQU64(dealt[0].vector, word(to, first+planeLanes*part))
	}
}
