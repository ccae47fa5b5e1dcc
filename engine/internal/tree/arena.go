// Package tree stores the plane as a hash-consed quadtree of 32×32 leaves.
//
// An arena has one writer at a time, grows by chunks that never move, and
// never changes a node's children. Any goroutine may therefore read a Tree
// without a lock.
package tree

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"
)

// ID names a leaf or a node of one arena. Zero is empty at every level. The
// low bits tell which states occur below, so that drawing need not descend.
type ID uint32

const (
	isLeaf ID = 1 << iota
	hasState1
	hasState2
	hasState3

	flagBits   = 4
	stateFlags = hasState1 | hasState2 | hasState3
	twoPlanes  = hasState2 | hasState3
)

// A square of level L has a side of 2^L cells.
const (
	LeafLevel = 5
	LeafSide  = 1 << LeafLevel
)

// Plane holds one bit of each cell's state: bit x of word y.
type Plane = [LeafSide]uint32

// Leaf holds the low and the high bit of each cell's state.
type Leaf [2]Plane

// Quad holds the quarters of a square: north-west, north-east, south-west, south-east.
type Quad = [4]ID

type node struct {
	quad Quad
	// Only the arena's writer may touch HashLife's result. The tag tells its step, and is 0 while there is none.
	future    ID
	futureTag uint8
}

const (
	nodesPerChunk  = 4096
	planesPerChunk = 512
)

// chunks is a view of an arena's storage. Growth replaces the view, so a
// reader's copy never changes.
type chunks struct {
	nodes  []*[nodesPerChunk]node
	planes []*[planesPerChunk]Plane
}

var emptyPlane Plane

func (c *chunks) node(id ID) *node {
	index := id >> flagBits
	return &c.nodes[index/nodesPerChunk][index%nodesPerChunk]
}

func (c *chunks) quad(id ID) Quad {
	if id == 0 {
		return Quad{}
	}
	return c.node(id).quad
}

func (c *chunks) low(id ID) *Plane {
	if id == 0 {
		return &emptyPlane
	}
	index := id >> flagBits
	return &c.planes[index/planesPerChunk][index%planesPerChunk]
}

// high is stored only where it is not empty, which halves a two-state leaf.
func (c *chunks) high(id ID) *Plane {
	if id&twoPlanes == 0 {
		return &emptyPlane
	}
	return c.low(id + 1<<flagBits)
}

func (c *chunks) leaf(id ID) Leaf { return Leaf{*c.low(id), *c.high(id)} }

// Arena owns nodes. The zero value is ready to use.
type Arena struct {
	writer sync.Mutex
	chunks
	view                  *chunks
	nodeCount, planeCount ID
	nodeIndex, leafIndex  index
	bytes                 atomic.Int64
}

// Bytes is the memory that the arena holds.
func (a *Arena) Bytes() int64 { return a.bytes.Load() }

// allocate returns fresh memory, and adds it to an arena's total.
func allocate[T any](count int, total *atomic.Int64) []T {
	items := make([]T, count)
	size := uintptr(count) * unsafe.Sizeof(items[0])
	if total.Add(int64(size)) > 8<<20 && size >= 32<<10 {
		preferHugePages(unsafe.Pointer(&items[0]), size)
	}
	return items
}

// mix folds the 128-bit product of two words.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd6e8feb86659fd93)
	return high ^ low
}

// join returns the one node that has these quarters.
func (a *Arena) join(nw, ne, sw, se ID) ID {
	all := nw | ne | sw | se
	if all == 0 {
		return 0
	}
	hash := mix(uint64(nw)|uint64(ne)<<32, uint64(sw)|uint64(se)<<32) * 0xff51afd7ed558ccd
	shard, tag := a.nodeIndex.shardFor(hash, &a.bytes)
	for at := tag; ; at++ {
		slot := shard.slot(at)
		if slot.id == 0 {
			if int(a.nodeCount/nodesPerChunk) == len(a.nodes) {
				a.nodes = append(a.nodes, (*[nodesPerChunk]node)(allocate[node](nodesPerChunk, &a.bytes)))
				a.view = &chunks{a.nodes, a.planes}
			}
			id := a.nodeCount<<flagBits | all&stateFlags
			a.nodeCount++
			quad := &a.node(id).quad
			quad[0], quad[1], quad[2], quad[3] = nw, ne, sw, se
			shard.fill(slot, tag, id)
			return id
		}
		if slot.tag == tag {
			if q := &a.node(slot.id).quad; q[0] == nw && q[1] == ne && q[2] == sw && q[3] == se {
				return slot.id
			}
		}
	}
}

func (a *Arena) joinQuad(q Quad) ID { return a.join(q[0], q[1], q[2], q[3]) }

func pairOfRows(p *Plane, y int) uint64 { return uint64(p[y]) | uint64(p[y+1])<<32 }

func hashPlane(p *Plane) uint64 {
	var hash uint64
	for y := 0; y < LeafSide; y += 4 {
		hash = bits.RotateLeft64(hash, 23) + mix(pairOfRows(p, y), pairOfRows(p, y+2))
	}
	return hash
}

func statesIn(leaf *Leaf) (flags ID) {
	var seen [3]uint64
	for y := 0; y < LeafSide; y += 2 {
		low, high := pairOfRows(&leaf[0], y), pairOfRows(&leaf[1], y)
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

// intern returns the one leaf that has these cells.
func (a *Arena) intern(leaf *Leaf) ID { return a.internAs(leaf, statesIn(leaf)) }

// internTwoState is intern for a leaf whose high bits are known to be unused.
func (a *Arena) internTwoState(leaf *Leaf) ID {
	if leaf[0] == emptyPlane {
		return 0
	}
	return a.internAs(leaf, hasState1)
}

func (a *Arena) internAs(leaf *Leaf, states ID) ID {
	if states == 0 {
		return 0
	}
	wide := states&twoPlanes != 0
	hash := hashPlane(&leaf[0])
	if wide {
		hash += 3 * hashPlane(&leaf[1])
	}
	shard, tag := a.leafIndex.shardFor(mix(hash, hash>>29), &a.bytes)
	for at := tag; ; at++ {
		slot := shard.slot(at)
		if slot.id == 0 {
			id := a.planeCount<<flagBits | states | isLeaf
			a.appendPlane(&leaf[0])
			if wide {
				a.appendPlane(&leaf[1])
			}
			shard.fill(slot, tag, id)
			return id
		}
		if slot.tag == tag && slot.id&stateFlags == states &&
			*a.low(slot.id) == leaf[0] && (!wide || *a.high(slot.id) == leaf[1]) {
			return slot.id
		}
	}
}

func (a *Arena) appendPlane(p *Plane) {
	if int(a.planeCount/planesPerChunk) == len(a.planes) {
		a.planes = append(a.planes, (*[planesPerChunk]Plane)(allocate[Plane](planesPerChunk, &a.bytes)))
		a.view = &chunks{a.nodes, a.planes}
	}
	a.planes[a.planeCount/planesPerChunk][a.planeCount%planesPerChunk] = *p
	a.planeCount++
}
