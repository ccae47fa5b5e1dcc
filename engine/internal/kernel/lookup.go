package kernel

import (
	"cmp"
	"sync"
)

// A Lookup is a rule of two states, as a bit for each 3×3 cells. Each row of three is a number whose lowest bit is
// the western cell. The byte is 8 times the row above plus the middle one, and the bit is the row below.
type Lookup [64]uint8

// NewLookup takes whether a cell is alive next.
func NewLookup(lives func(*Cell) bool) *Lookup {
	l := new(Lookup)
	for index := range len(l) * 8 {
		var cell Cell
		for place := range cell {
			row, column := place/3, place%3
			cell[place] = uint8(index >> (3*(2-row) + column) & 1)
		}
		if lives(&cell) {
			l[index/8] |= 1 << (index % 8)
		}
	}
	return l
}

type lookupMemory struct {
	columns spreadPlane
	next    Plane
	// The rest makes the size one that the allocator puts on a cache line.
	_ [16]uint64
}

var lookupMemories = sync.Pool{New: func() any { return new(lookupMemory) }}

// lookupStepper needs the routine lookUp. Its cost is about that of a circuit of 15 gates, whatever the rule.
func (g gateRoutines) lookupStepper(table *Lookup) stepper {
	return func(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, _ *outcomes) {
		m := lookupMemories.Get().(*lookupMemory)
		for tile := range awake.All() {
			g.spread((*around)(present[Place(tile)-Stride-1:]), 0, &m.columns)
			g.lookUp(&m.columns, table, &m.next)
			g.commit(&m.next, past[Place(tile)], cmp.Or(masks[tile], &everyCell), 1<<tile, changes)
		}
		lookupMemories.Put(m)
	}
}
