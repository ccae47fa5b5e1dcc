package kernel

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

// Cell holds the states of a cell and those around it, in reading order.
type Cell [9]uint8

const lowBitOfEachByte = 0x0101010101010101

// BitOfEachByte gathers one bit from each of eight bytes. The product moves them all into its top byte.
func BitOfEachByte(bytes uint64, bit int) uint8 {
	return uint8(bytes >> bit & lowBitOfEachByte * 0x0102040810204080 >> 56)
}

// byteOfEachBit is the reverse of BitOfEachByte, for the lowest bit.
func byteOfEachBit(eight uint8) uint64 {
	ownBits := uint64(eight) * lowBitOfEachByte & 0x8040201008040201
	return (ownBits + 0x7f7f7f7f7f7f7f7f) >> 7 & lowBitOfEachByte
}

// rememberedBits sizes a walker's memory of cells: large enough for most patterns, and within the second cache.
const rememberedBits = 14

// A walker steps tiles cell by cell. One goroutine at a time may use it.
type walker struct {
	next func(*Cell) uint8
	cell Cell
	// states holds a tile within a border of one cell. Its rows have room to read a word from any cell.
	states [Side + 2][Side + 8]uint8
	// near has for each row of states a bit for each cell of the tile that is, or lies beside, one that is not empty.
	near   [Side + 2]uint64
	result []Plane
	// remembered spares the rule, which may be slow, the cells that it has seen lately.
	remembered [1 << rememberedBits]rememberedCell
}

type rememberedCell struct {
	// upper holds the first six states of a Cell, and lower the other three.
	upper uint64
	lower uint32
	next  uint8
}

func cellwiseStepper(next func(*Cell) uint8, depth int) stepper {
	walkers := sync.Pool{New: func() any { return &walker{next: next, result: make([]Plane, depth)} }}
	return func(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, _ *outcomes) {
		w := walkers.Get().(*walker)
		for tile := range awake.All() {
			w.unpack((*around)(present[Place(tile)-Stride-1:]))
			w.walk()
			mask := masks[tile]
			if mask == nil {
				mask = &everyCell
			}
			layers := past[Place(tile)].Stack(depth)
			for layer := range layers {
				plainCommit(&w.result[layer], &layers[layer], mask, 1<<tile, changes)
			}
		}
		walkers.Put(w)
	}
}

func (w *walker) unpack(window *around) {
	w.unpackRow(0, window[:], Slot(Side-1))
	for y := range Side {
		w.unpackRow(y+1, window[Stride:], Slot(y))
	}
	w.unpackRow(Side+1, window[2*Stride:], Slot(0))
}

// unpackRow takes a row from the first three of some tiles.
func (w *walker) unpackRow(row int, tiles []*Plane, slot int) {
	depth := len(w.result)
	west, centre, east := tiles[0].Stack(depth), tiles[1].Stack(depth), tiles[2].Stack(depth)
	var eights [Side / 8]uint64
	var first, last uint8
	var near uint64
	for plane := range depth {
		before, cells, after := west[plane][slot]>>63, centre[plane][slot], east[plane][slot]&1
		first |= uint8(before) << plane
		last |= uint8(after) << plane
		near |= before | cells<<1 | cells | cells>>1 | after<<63
		for i := 0; cells != 0; i++ {
			eights[i] |= byteOfEachBit(uint8(cells)) << plane
			cells >>= 8
		}
	}
	states := &w.states[row]
	states[0], states[Side+1] = first, last
	for i, eight := range eights {
		binary.LittleEndian.PutUint64(states[1+8*i:], eight)
	}
	w.near[row] = near
}

func (w *walker) walk() {
	const three = 1<<24 - 1
	for y := range Side {
		var next [Side]uint8
		above, level, below := &w.states[y], &w.states[y+1], &w.states[y+2]
		for rest := w.near[y] | w.near[y+1] | w.near[y+2]; rest != 0; rest &= rest - 1 {
			x := bits.TrailingZeros64(rest) & (Side - 1)
			upper := uint64(binary.LittleEndian.Uint32(above[x:]) & three)
			upper |= uint64(binary.LittleEndian.Uint32(level[x:])&three) << 24
			lower := binary.LittleEndian.Uint32(below[x:]) & three
			known := &w.remembered[(upper^uint64(lower)<<40+uint64(lower))*0x9e3779b97f4a7c15>>(64-rememberedBits)]
			if known.upper != upper || known.lower != lower {
				*known = rememberedCell{upper: upper, lower: lower, next: w.ask(x, y)}
			}
			next[x] = known.next
		}
		for plane := range w.result {
			w.result[plane][Slot(y)] = PackRow(&next, plane)
		}
	}
}

func (w *walker) ask(x, y int) uint8 {
	for row := range 3 {
		copy(w.cell[3*row:3*row+3], w.states[y+row][x:])
	}
	return w.next(&w.cell)
}

// PackRow gathers one bit of each of a row's states.
func PackRow(states *[Side]uint8, plane int) (row uint64) {
	for x := 0; x < Side; x += 8 {
		row |= uint64(BitOfEachByte(binary.LittleEndian.Uint64(states[x:]), plane)) << x
	}
	return row
}

// UnpackRow sets one bit of each of a row's states.
func UnpackRow(states *[Side]uint8, row uint64, plane int) {
	for x := 0; row != 0; x += 8 {
		eight := binary.LittleEndian.Uint64(states[x:])
		binary.LittleEndian.PutUint64(states[x:], eight|byteOfEachBit(uint8(row))<<plane)
		row >>= 8
	}
}
