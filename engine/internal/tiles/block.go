package tiles

import (
	"image"
	"iter"
	"math/bits"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/tree"
)

const (
	blockShift = 3
	blockSide  = 1 << blockShift
	blockLevel = tree.TileLevel + blockShift
)

// tileSet has a bit for each tile of a block, row by row.
type tileSet uint64

const (
	westColumn tileSet = 0x0101010101010101
	eastColumn         = westColumn << (blockSide - 1)
)

func (s tileSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; s != 0 && yield(bits.TrailingZeros64(uint64(s))); s &= s - 1 {
		}
	}
}

func (s tileSet) count() int { return bits.OnesCount64(uint64(s)) }

// changeSets holds, for each kind of kernel.Changes, the tiles that reported it.
type changeSets struct{ anywhere, north, south, west, east tileSet }

func (c *changeSets) add(tile int, changes kernel.Changes) {
	c.anywhere |= tileSet(changes/kernel.Anywhere&1) << (tile & 63)
	c.north |= tileSet(changes/kernel.North&1) << (tile & 63)
	c.south |= tileSet(changes/kernel.South&1) << (tile & 63)
	c.west |= tileSet(changes/kernel.West&1) << (tile & 63)
	c.east |= tileSet(changes/kernel.East&1) << (tile & 63)
}

// A block is 8×8 tiles, so that a few word operations decide which of them wake.
type block struct {
	at image.Point // in blocks
	// near holds the 3×3 blocks around this one, row by row; nil where there is none.
	near [9]*block
	// planes holds the even and the odd generation of each tile, inside a
	// border of the neighbours' tiles. An absent tile is the empty plane.
	planes [2][kernel.Stride * kernel.Stride]*kernel.Plane
	// masks holds the cells of each tile that may change.
	masks [blockSide * blockSide]*kernel.Plane

	present, steppable, awake tileSet
	// seam holds the tiles on the rim of a torus, and their ghosts.
	seam    tileSet
	changes changeSets

	// published remembers what the tree last got, for each parity.
	published [2]published
}

var emptyPlane kernel.Plane

// place is where a tile stands in block.planes.
func place(tile int) int {
	return (tile>>blockShift+1)*kernel.Stride + tile&(blockSide-1) + 1
}

// position is where a tile stands on the plane, in tiles.
func (b *block) position(tile int) image.Point {
	return b.at.Mul(blockSide).Add(image.Pt(tile%blockSide, tile/blockSide))
}

func nearOffset(i int) image.Point { return image.Pt(i%3-1, i/3-1) }

// link shows a tile's planes to every block that borders on it.
func (b *block) link(tile int, even, odd *kernel.Plane) {
	for i, other := range b.near {
		at := image.Pt(tile%blockSide+1, tile/blockSide+1).Sub(nearOffset(i).Mul(blockSide))
		if other != nil && at.In(image.Rect(0, 0, kernel.Stride, kernel.Stride)) {
			other.planes[0][at.Y*kernel.Stride+at.X] = even
			other.planes[1][at.Y*kernel.Stride+at.X] = odd
		}
	}
}

// wakes gives, for each of the 3×3 blocks around, the tiles whose
// surroundings changed. A corner counts as changed when both its edges do.
func (c *changeSets) wakes() (sets [9]tileSet) {
	const lastRow = blockSide * (blockSide - 1)
	column := func(dx int, changed tileSet) (here, beyond tileSet) {
		if dx < 0 {
			return changed &^ westColumn >> 1, changed & westColumn << (blockSide - 1)
		}
		return changed &^ eastColumn << 1, changed & eastColumn >> (blockSide - 1)
	}
	spread := func(x int, level, north, south tileSet) {
		sets[x] |= north << lastRow
		sets[3+x] |= level | north>>blockSide | south<<blockSide
		sets[6+x] |= south >> lastRow
	}
	spread(1, c.anywhere, c.north, c.south)
	for x, edge := range [3]tileSet{0: c.west, 2: c.east} {
		if edge != 0 {
			level, levelBeyond := column(x-1, edge)
			north, northBeyond := column(x-1, edge&c.north)
			south, southBeyond := column(x-1, edge&c.south)
			spread(1, level, north, south)
			spread(x, levelBeyond, northBeyond, southBeyond)
		}
	}
	return sets
}

// step advances the tiles that are awake from the planes of parity now.
func (b *block) step(k *kernel.Kernel, now int) {
	var changes changeSets
	present, past := &b.planes[now&1], &b.planes[now&1^1]
	for awake := b.awake; awake != 0; awake &= awake - 1 {
		tile := bits.TrailingZeros64(uint64(awake)) & 63
		at := place(tile)
		changes.add(tile, k.Step((*kernel.Around)(present[at-kernel.Stride-1:]), past[at], b.masks[tile]))
	}
	b.changes, b.awake = changes, 0
	b.published[0].stale |= changes.anywhere
	b.published[1].stale |= changes.anywhere
}
