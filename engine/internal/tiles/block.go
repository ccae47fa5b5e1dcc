package tiles

import (
	"image"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/tree"
)

const (
	blockShift = 3
	blockSide  = 1 << blockShift
	blockLevel = tree.TileLevel + blockShift
)

const (
	westColumn kernel.TileSet = 0x0101010101010101
	eastColumn                = westColumn << (blockSide - 1)
)

// A block is 8×8 tiles, so that a few word operations decide which of them wake.
type block struct {
	at image.Point // in blocks
	// near holds the 3×3 blocks around this one, row by row; nil where there is none.
	near [9]*block
	// planes holds the even and the odd generation of each tile, inside a
	// border of the neighbours' tiles. An absent tile is the empty plane.
	planes [2]kernel.Table
	// masks holds the cells of each tile that may change.
	masks kernel.Masks

	present, steppable, awake kernel.TileSet
	// seam holds the tiles on the rim of a torus, and their ghosts.
	seam    kernel.TileSet
	changes kernel.ChangeSets

	// published remembers what the tree last got, for each parity.
	published [2]published
}

var emptyPlane kernel.Plane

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
func wakes(c *kernel.ChangeSets) (sets [9]kernel.TileSet) {
	const lastRow = blockSide * (blockSide - 1)
	column := func(dx int, changed kernel.TileSet) (here, beyond kernel.TileSet) {
		if dx < 0 {
			return changed &^ westColumn >> 1, changed & westColumn << (blockSide - 1)
		}
		return changed &^ eastColumn << 1, changed & eastColumn >> (blockSide - 1)
	}
	spread := func(x int, level, north, south kernel.TileSet) {
		sets[x] |= north << lastRow
		sets[3+x] |= level | north>>blockSide | south<<blockSide
		sets[6+x] |= south >> lastRow
	}
	spread(1, c.Anywhere, c.North, c.South)
	for x, edge := range [3]kernel.TileSet{0: c.West, 2: c.East} {
		if edge != 0 {
			level, levelBeyond := column(x-1, edge)
			north, northBeyond := column(x-1, edge&c.North)
			south, southBeyond := column(x-1, edge&c.South)
			spread(1, level, north, south)
			spread(x, levelBeyond, northBeyond, southBeyond)
		}
	}
	return sets
}

// step advances the tiles that are awake from the planes of parity now.
func (b *block) step(k *kernel.Kernel, now int) {
	k.Step(&b.planes[now&1], &b.planes[now&1^1], &b.masks, b.awake, &b.changes)
	b.awake = 0
	b.published[0].stale |= b.changes.Anywhere
	b.published[1].stale |= b.changes.Anywhere
}
