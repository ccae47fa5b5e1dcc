// Package tree stores the plane as a hash-consed quadtree of 32×32 leaves.
//
// An arena has one writer at a time, grows by chunks that never move, and
// never changes a node's children. Any goroutine may therefore read a Tree
// without a lock.
package tree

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

// stateBit is the bit, 0 or 1, that a state has in a plane of a Leaf.
func stateBit(state uint8, plane int) uint32 { return uint32(state >> plane & 1) }

// Quad holds the quarters of a square: north-west, north-east, south-west, south-east.
type Quad = [4]ID

// The indexes of a Quad.
const (
	northWest = iota
	northEast
	southWest
	southEast
)

// quarterAt is the index of the quarter in column 0 or 1 and row 0 or 1.
func quarterAt(column, row int) int { return row<<1 | column }

// columnOf is 0 for a western quarter, and 1 for an eastern one.
func columnOf(quarter int) int { return quarter & 1 }

// rowOf is 0 for a northern quarter, and 1 for a southern one.
func rowOf(quarter int) int { return quarter >> 1 }

// pairOfRows is rows y and y+1 as one word.
func pairOfRows(p *Plane, y int) uint64 { return uint64(p[y]) | uint64(p[y+1])<<LeafSide }

// sideBySide is row y of a western and an eastern leaf as one word.
func sideBySide(west, east *Plane, y int) uint64 { return uint64(west[y]) | uint64(east[y])<<LeafSide }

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

// high is stored right after low, but only where it is not empty, which halves a two-state leaf.
func (c *chunks) high(id ID) *Plane {
	if id&twoPlanes == 0 {
		return &emptyPlane
	}
	return c.low(id + 1<<flagBits)
}

func (c *chunks) leaf(id ID) Leaf { return Leaf{*c.low(id), *c.high(id)} }
