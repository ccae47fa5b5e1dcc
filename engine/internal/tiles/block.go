package tiles

import (
	"image"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/tree"
)

const (
	tileShift  = tree.TileLevel
	blockShift = 3
	blockSide  = 1 << blockShift
	blockLevel = tileShift + blockShift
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

	// A tile that is present but not steppable holds only the ghosts of a glued board.
	present, steppable, awake kernel.TileSet
	// seam holds the tiles on the rim of a glued board, and their ghosts.
	seam    kernel.TileSet
	changes kernel.ChangeSets

	// published remembers what the tree last got, for each parity.
	published [2]published
}

// nearOffset is the way to the block near[i].
func nearOffset(i int) image.Point { return image.Pt(i%3-1, i/3-1) }

// opposite is the index under which the block near[i] has this one.
func opposite(i int) int { return 8 - i }

// facing holds the tiles that touch each of the 3×3 blocks around.
var facing = [9]kernel.TileSet{
	kernel.NorthRow & kernel.WestColumn, kernel.NorthRow, kernel.NorthRow & kernel.EastColumn,
	kernel.WestColumn, 0, kernel.EastColumn,
	kernel.SouthRow & kernel.WestColumn, kernel.SouthRow, kernel.SouthRow & kernel.EastColumn,
}

// locateTile splits a position in tiles into that of its block, and its number in the block.
func locateTile(at image.Point) (block image.Point, tile int) {
	column, row := at.X&(blockSide-1), at.Y&(blockSide-1)
	return image.Pt(at.X>>blockShift, at.Y>>blockShift), row<<blockShift | column
}

// inTile is the place of a column or row of cells within its tile.
func inTile(coordinate int) int { return coordinate & (kernel.Side - 1) }

// position is where a tile stands on the plane, in tiles.
func (b *block) position(tile int) image.Point {
	return b.at.Mul(blockSide).Add(image.Pt(tile%blockSide, tile/blockSide))
}

func (b *block) plane(parity, tile int) *kernel.Plane { return b.planes[parity][kernel.Place(tile)] }

// tile gives a tile whose present generation has the parity now.
func (b *block) tile(now, tile int) kernel.Tile {
	return kernel.Tile{Present: b.plane(now, tile), Past: b.plane(now^1, tile), Mask: b.masks[tile]}
}

// link shows a tile's planes to every block that borders on it.
func (b *block) link(tile int, even, odd *kernel.Plane) {
	table := image.Rect(0, 0, kernel.Stride, kernel.Stride)
	inOwnTable := image.Pt(tile%blockSide+1, tile/blockSide+1)
	for i, other := range b.near {
		at := inOwnTable.Sub(nearOffset(i).Mul(blockSide))
		if other != nil && at.In(table) {
			other.planes[0][at.Y*kernel.Stride+at.X] = even
			other.planes[1][at.Y*kernel.Stride+at.X] = odd
		}
	}
}

// step advances the tiles that are awake from the planes of parity now.
func (b *block) step(k *kernel.Kernel, now int) {
	now &= 1 // This spares the bounds checks.
	k.Step(now, &b.planes[now], &b.planes[now^1], &b.masks, b.awake, &b.changes)
	b.awake = 0
	b.markStale(b.changes.Anywhere)
}
