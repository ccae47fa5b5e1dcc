package kernel

import (
	"iter"
	"math/bits"
	"unsafe"
)

const (
	// Side is the side of a tile, in cells.
	Side = 64
	// BlockSide is the side of a block, in tiles.
	BlockSide = 1 << blockShift
	// Stride is the distance between two rows of a Table.
	Stride = BlockSide + 2

	blockShift = 3
	allBits    = 1<<Side - 1
)

// Plane holds one bit a cell: bit x of word Slot(y).
type Plane [Side]uint64

// MaxLayers is the most that any rule has.
const MaxLayers = MaxDepth + 1

// Nothing is the first layer of a tile that is empty under any rule. It must not be changed.
var Nothing = &new([MaxLayers]Plane)[0]

// Stack gives the layers of a tile, of which p is the first. Tables hold only that one, which keeps them small.
func (p *Plane) Stack(layers int) []Plane { return unsafe.Slice(p, layers) }

// Slot is the word that holds row y, and also the row that word y holds. Rows are dealt over
// eight vectors of eight words, so that the row below is the same lane of the next vector.
func Slot(y int) int {
	vector, lane := y&7, y>>3&7
	return vector<<3 | lane
}

// Table holds one generation of a block's tiles, inside a border of its neighbours' tiles.
type Table [Stride * Stride]*Plane

// Place is where a tile of a block stands in a Table.
func Place(tile int) int {
	const firstTile, bordersPerRow = Stride + 1, Stride - BlockSide
	return firstTile + tile + bordersPerRow*(tile>>blockShift)
}

// Masks holds the cells of each tile that may change. Nil means all, unless the rule has a FixedFootprint.
type Masks [BlockSide * BlockSide]*Plane

// TileSet has a bit for each tile of a block, row by row.
type TileSet uint64

// The tiles along the edges of a block.
const (
	NorthRow   TileSet = 0xff
	WestColumn TileSet = 0x0101010101010101
	SouthRow           = NorthRow << toLastRow
	EastColumn         = WestColumn << toLastColumn
)

// Shifts by these carry a tile from one side of a block to the other.
const toLastRow, toLastColumn = BlockSide * (BlockSide - 1), BlockSide - 1

// All yields the tiles of the set.
func (s TileSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(s); rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

// Has reports whether a tile is in the set.
func (s TileSet) Has(tile int) bool { return s>>tile&1 != 0 }

// Count is the number of tiles in the set.
func (s TileSet) Count() int { return bits.OnesCount64(uint64(s)) }
