package tree

import "math/bits"

// MaxDepth is the planes that 256 states take.
const MaxDepth = 8

// Plane holds one bit of each cell's state: bit x of word y.
type Plane = [LeafSide]uint32

// Leaf holds the bits of each cell's state, the lowest first. Those that it lacks are 0.
type Leaf []Plane

// leafBuffer is room for any leaf.
type leafBuffer [MaxDepth]Plane

// DepthOf is the planes that a state takes, and at least one.
func DepthOf(state uint8) int { return max(1, bits.Len8(state)) }

// stateBit is the bit, 0 or 1, that a state has in a plane of a Leaf.
func stateBit(state uint8, plane int) uint32 { return uint32(state >> plane & 1) }

// occupied has a bit for each cell of row y that is not empty.
func (l Leaf) occupied(y int) (cells uint32) {
	for plane := range l {
		cells |= l[plane][y]
	}
	return cells
}

// inState has a bit for each cell of row y that is in a state.
func (l Leaf) inState(y int, state uint8) uint32 {
	cells := ^uint32(0)
	for plane := range l {
		cells &= l[plane][y] ^ (stateBit(state, plane) - 1)
	}
	return cells
}

func (l Leaf) at(x, y int) (state uint8) {
	for plane := range l {
		state |= uint8(l[plane][y]>>x&1) << plane
	}
	return state
}

// trimmed leaves out the highest planes while they are empty.
func (l Leaf) trimmed() Leaf {
	for len(l) > 0 && l[len(l)-1] == emptyPlane {
		l = l[:len(l)-1]
	}
	return l
}

// states gives the flags of a trimmed leaf.
func (l Leaf) states() ID {
	if len(l) < 2 {
		return ID(len(l)) * hasState1
	}
	if len(l) > 2 {
		capped := l.capped()
		return statesIn(&capped[0], &capped[1])
	}
	return statesIn(&l[0], &l[1])
}

// capped is a leaf of more than two planes, with each state above 3 as 3.
func (l Leaf) capped() [2]Plane {
	capped := [2]Plane{l[0], l[1]}
	for y := range LeafSide {
		upper := l[2:].occupied(y)
		capped[0][y] |= upper
		capped[1][y] |= upper
	}
	return capped
}

func statesIn(lows, highs *Plane) (flags ID) {
	var seen [3]uint64
	for y := 0; y < LeafSide; y += 2 {
		low, high := pairOfRows(lows, y), pairOfRows(highs, y)
		seen[0] |= low &^ high
		seen[1] |= high &^ low
		seen[2] |= low & high
	}
	for i, cells := range seen {
		if cells != 0 {
			flags |= hasState1 << i
		}
	}
	return flags
}

// pairOfRows is rows y and y+1 as one word.
func pairOfRows(p *Plane, y int) uint64 { return uint64(p[y]) | uint64(p[y+1])<<LeafSide }

// sideBySide is row y of a western and an eastern leaf as one word.
func sideBySide(west, east *Plane, y int) uint64 { return uint64(west[y]) | uint64(east[y])<<LeafSide }
