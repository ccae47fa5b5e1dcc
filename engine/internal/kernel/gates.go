package kernel

import (
	"cmp"
	"sync"
	"unsafe"
)

// A gate takes each bit of a plane from set or unset, as which has it.
// The fields count words from the start of a circuit's memory.
type gate struct{ to, which, set, unset uint32 }

// vectorWords is the words of one of a Plane's eight vectors.
const vectorWords = 8

// spreadPlane holds a layer as it is, and as the western and the eastern neighbours see it. Each has one more
// vector before and after it, so that the rows above and below are a Plane that begins a vector sooner or later.
type spreadPlane [3][Side + 2*vectorWords]uint64

// gateRoutines run a circuit with one instruction set.
type gateRoutines struct {
	// spread takes the layer that lies so many bytes after the first.
	spread func(window *around, offset int, columns *spreadPlane)
	// run needs at least one gate.
	run func(gates *gate, count int, memory *uint64)
	// lookUp is nil where looking up is no quicker than gates.
	lookUp func(columns *spreadPlane, table *Lookup, next *Plane)
	// commit overwrites the past wherever the mask is set, and adds the tile to changes where they differ.
	commit func(next, past, mask *Plane, tile TileSet, changes *ChangeSets)
}

func (g gateRoutines) stepperFrom(parity int, rule *Rule) stepper {
	if g.lookUp != nil && rule.Lookups[parity] != nil {
		return g.lookupStepper(rule.Lookups[parity])
	}
	return g.stepper(rule.Circuits[parity], rule.Layers())
}

func (g gateRoutines) stepper(c *Circuit, layers int) stepper {
	memories := sync.Pool{New: func() any { return new(c.newMemory()) }}
	return func(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, _ *outcomes) {
		memory := memories.Get().(*[]uint64)
		for tile := range awake.All() {
			g.evaluate(c, (*around)(present[Place(tile)-Stride-1:]), layers, *memory)
			mask := cmp.Or(masks[tile], &everyCell)
			next := past[Place(tile)].Stack(layers)
			for layer, at := range c.outputs {
				g.commit((*Plane)((*memory)[at:]), &next[layer], mask, 1<<tile, changes)
			}
		}
		memories.Put(memory)
	}
}

func (g gateRoutines) evaluate(c *Circuit, window *around, layers int, memory []uint64) {
	const planeBytes = int(unsafe.Sizeof(Plane{}))
	for _, input := range c.spread {
		g.spread(window, input.layer*planeBytes, (*spreadPlane)(unsafe.Pointer(&memory[input.at])))
	}
	own := window[Stride+1].Stack(layers)
	for _, input := range c.copied {
		copy(memory[input.at:], own[input.layer][:])
	}
	if len(c.gates) > 0 {
		g.run(&c.gates[0], len(c.gates), &memory[0])
	}
}

var plainGates = gateRoutines{spread: plainSpread, run: plainRun, commit: plainCommit}

func plainSpread(window *around, offset int, columns *spreadPlane) {
	layer := func(place int) *Plane { return (*Plane)(unsafe.Add(unsafe.Pointer(window[place]), offset)) }
	put := func(at int, west, row, east uint64) {
		columns[0][at] = row<<1 | west>>63
		columns[1][at] = row
		columns[2][at] = row>>1 | east<<63
	}
	const last = Side - 1
	west, centre, east := layer(Stride), layer(Stride+1), layer(Stride+2)
	for slot := range Side {
		put(vectorWords+slot, west[slot], centre[slot], east[slot])
	}
	put(0, layer(0)[last], layer(1)[last], layer(2)[last])
	put(len(columns[0])-1, layer(2 * Stride)[0], layer(2*Stride + 1)[0], layer(2*Stride + 2)[0])
	for i := range columns {
		column := &columns[i]
		copy(column[1:vectorWords], column[Side:])
		copy(column[Side+vectorWords:len(column)-1], column[vectorWords+1:])
	}
}

func plainRun(gates *gate, count int, memory *uint64) {
	plane := func(at uint32) *Plane { return (*Plane)(unsafe.Add(unsafe.Pointer(memory), 8*at)) }
	for _, g := range unsafe.Slice(gates, count) {
		to, which, set, unset := plane(g.to), plane(g.which), plane(g.set), plane(g.unset)
		for i := range to {
			to[i] = choose(which[i], set[i], unset[i])
		}
	}
}

func plainCommit(next, past, mask *Plane, tile TileSet, changes *ChangeSets) {
	var differences Plane
	for slot := range next {
		differences[slot] = (next[slot] ^ past[slot]) & mask[slot]
		past[slot] ^= differences[slot]
	}
	for number := range tile.All() {
		changes.Add(number, differences.Differences())
	}
}
