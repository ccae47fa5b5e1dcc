package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// lookUp writes the step of a kernel.spreadPlane by a kernel.Lookup, with a byte for each cell of a row.
// The three cells above and the three level pick a byte of the table, and the three below a bit of that.
func lookUp() {
	const cells = 64
	bytesOf := func(name string, value func(i int) int) Mem {
		data := GLOBL(name, RODATA|NOPTR)
		for i := range cells {
			DATA(i, U8(value(i)))
		}
		return data
	}
	// The western half reads the row as its western neighbours see it, and the eastern half likewise.
	firstBitData := bytesOf("firstBit", func(i int) int { return i - 2*(i/(cells/2)) })
	ownBitData := bytesOf("ownBit", func(i int) int { return 1 << (i % 8) })
	lowThreeData := bytesOf("lowThree", func(int) int { return 7 })

	TEXT("lookUpVBMI", NOSPLIT, "func(columns, table, next *byte)")
	columns, next := Load(Param("columns"), GP64()), Load(Param("next"), GP64())
	table := copied(Mem{Base: Load(Param("table"), GP64())})
	firstBit, ownBit, lowThree := copied(firstBitData), copied(ownBitData), copied(lowThreeData)
	easternLanes, scratch := K(), GP32()
	MOVL(U32(0xf0), scratch)
	KMOVW(scratch, easternLanes)

	// threes gives each cell a byte whose lowest bits are its western neighbour, itself and its eastern one.
	threes := func(v, lane int) vector {
		const columnWords = (planeVectors + 2) * planeLanes
		at := planeLanes*(v+1) + lane
		row := ZMM()
		VPBROADCASTQ(word(columns, at), row)
		VPBROADCASTQ(word(columns, 2*columnWords+at), easternLanes, row)
		VPMULTISHIFTQB(row, firstBit, row)
		return row
	}
	for lane := range planeLanes {
		above, level := threes(-1, lane), threes(0, lane)
		for v := range planeVectors {
			below := threes(v+1, lane)
			VPSLLW(U8(3), above, above)
			index := ternary(b&c|a&^c, above, level, lowThree)
			VPERMB(table, index, index)
			bit, lives := ZMM(), K()
			VPERMB(ownBit, below, bit)
			VPTESTMB(bit, index, lives)
			KMOVQ(lives, word(next, planeLanes*v+lane))
			above, level = level, below
		}
	}
	VZEROUPPER()
	RET()
}
