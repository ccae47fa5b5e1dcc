package tree

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Arena owns nodes. The zero value is ready to use.
type Arena struct {
	writer sync.Mutex
	chunks
	view                  *chunks
	nodeCount, planeCount ID
	nodeIndex, leafIndex  index
	bytes                 atomic.Int64
	// scratch is for the writer to fill and intern.
	scratch leafBuffer
	// countedBy is the last guard that has counted the arena toward its limit.
	countedBy *Guard
}

// Bytes is the memory that the arena holds.
func (a *Arena) Bytes() int64 { return a.bytes.Load() }

// Huge pages pay for allocations from largeAllocation up, in an arena that has passed largeArena.
const (
	largeArena      = 8 << 20
	largeAllocation = 32 << 10
)

// allocate returns fresh memory, and adds it to an arena's total.
func allocate[T any](count int, total *atomic.Int64) []T {
	items := make([]T, count)
	size := uintptr(count) * unsafe.Sizeof(items[0])
	held := total.Add(int64(size))
	if held > largeArena && size >= largeAllocation {
		preferHugePages(unsafe.Pointer(&items[0]), size)
	}
	return items
}

func (a *Arena) addNodeChunk() {
	a.nodes = append(a.nodes, (*[nodesPerChunk]node)(allocate[node](nodesPerChunk, &a.bytes)))
	a.view = new(a.chunks)
}

func (a *Arena) addPlaneChunk() {
	a.planes = append(a.planes, (*[planesPerChunk]Plane)(allocate[Plane](planesPerChunk, &a.bytes)))
	if a.isDeep() {
		a.addDepthChunks()
	}
	a.view = new(a.chunks)
}

func (a *Arena) addDepthChunks() {
	for len(a.depths) < len(a.planes) {
		a.depths = append(a.depths, (*[planesPerChunk]uint8)(allocate[uint8](planesPerChunk, &a.bytes)))
	}
	a.view = new(a.chunks)
}

// These are odd numbers whose bits look random.
const (
	firstSalt  = 0x9e3779b97f4a7c15
	secondSalt = 0xd6e8feb86659fd93
	scatter    = 0xff51afd7ed558ccd
)

// mix folds the 128-bit product of two words.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^firstSalt, b^secondSalt)
	return high ^ low
}

// join returns the one node that has these quarters. They come one by one so as to stay in registers.
func (a *Arena) join(nw, ne, sw, se ID) ID {
	all := nw | ne | sw | se
	if all == 0 {
		return 0
	}
	hash := mix(uint64(nw)|uint64(ne)<<32, uint64(sw)|uint64(se)<<32) * scatter
	shard, tag := a.nodeIndex.shardFor(hash, &a.bytes)
	for at := tag; ; at++ {
		slot := shard.slot(at)
		if slot.id == 0 {
			if int(a.nodeCount/nodesPerChunk) == len(a.nodes) {
				a.addNodeChunk()
			}
			id := a.nodeCount<<flagBits | all&stateFlags
			a.nodeCount++
			q := &a.node(id).quad
			q[northWest], q[northEast] = nw, ne
			q[southWest], q[southEast] = sw, se
			shard.fill(slot, tag, id)
			return id
		}
		if slot.tag == tag {
			q := &a.node(slot.id).quad
			if q[northWest] == nw && q[northEast] == ne && q[southWest] == sw && q[southEast] == se {
				return slot.id
			}
		}
	}
}

func (a *Arena) joinQuad(q Quad) ID { return a.join(q[0], q[1], q[2], q[3]) }

func hashPlane(p *Plane) uint64 {
	var hash uint64
	for y := 0; y < LeafSide; y += 4 {
		// The rotation makes the order of the rows count.
		hash = bits.RotateLeft64(hash, 23) + mix(pairOfRows(p, y), pairOfRows(p, y+2))
	}
	return hash
}

// intern returns the one leaf that has these cells.
func (a *Arena) intern(leaf Leaf) ID {
	leaf = leaf.trimmed()
	return a.internAs(leaf, leaf.states())
}

// internPlane is intern for a leaf of one plane.
func (a *Arena) internPlane(leaf Leaf) ID {
	if leaf[0] == emptyPlane {
		return 0
	}
	return a.internAs(leaf, hasState1)
}

// deepTag is in the index's tag of just the leaves of more than two planes, so that no other needs its depth looked up.
const deepTag = 1 << 31

// internAs is intern for a trimmed leaf whose state flags are known.
func (a *Arena) internAs(leaf Leaf, states ID) ID {
	if states == 0 {
		return 0
	}
	var hash uint64
	for plane := range leaf {
		hash = 3*hash + hashPlane(&leaf[plane]) // The factor makes the order of the planes count.
	}
	shard, tag := a.leafIndex.shardFor(mix(hash, hash>>29), &a.bytes)
	tag &^= deepTag
	if len(leaf) > 2 {
		tag |= deepTag
	}
	for at := tag; ; at++ {
		slot := shard.slot(at)
		if slot.id == 0 {
			id := a.store(leaf)<<flagBits | states | isLeaf
			shard.fill(slot, tag, id)
			return id
		}
		if slot.tag == tag && slot.id&stateFlags == states && a.holds(slot.id, leaf) {
			return slot.id
		}
	}
}

// holds takes a leaf with the same tag and flags, which settle the depth of a shallow one.
func (a *Arena) holds(id ID, leaf Leaf) bool {
	if len(leaf) > 2 && a.depth(id) != len(leaf) {
		return false
	}
	for plane := range leaf {
		if *a.low(id + ID(plane)<<flagBits) != leaf[plane] {
			return false
		}
	}
	return true
}

// store puts a leaf's planes side by side in one chunk, and gives the index of the first.
func (a *Arena) store(leaf Leaf) ID {
	if int(a.planeCount)+len(leaf) > len(a.planes)*planesPerChunk {
		a.planeCount = ID(len(a.planes) * planesPerChunk)
		a.addPlaneChunk()
	}
	index := a.planeCount
	copy(a.planes[index/planesPerChunk][index%planesPerChunk:], leaf)
	a.planeCount += ID(len(leaf))
	if len(leaf) > 2 {
		if !a.isDeep() {
			a.addDepthChunks()
		}
		a.depths[index/planesPerChunk][index%planesPerChunk] = uint8(len(leaf))
	}
	return index
}
