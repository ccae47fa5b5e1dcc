package tiles

import (
	"image"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/tree"
)

// arenaSlack is the bytes by which the arena may outgrow the tiles.
const arenaSlack = 4 << 20

// published is one parity of a block as nodes of the field's arena.
type published struct {
	tiles [blockSide * blockSide]tree.ID
	whole tree.ID
	stale kernel.TileSet
}

func (b *block) markStale(tiles kernel.TileSet) {
	b.published[0].stale |= tiles
	b.published[1].stale |= tiles
}

// Cells returns the present generation. It converts only the tiles that
// changed since it was last asked.
func (f *Field) Cells() tree.Tree {
	if !f.Loaded() {
		return f.source
	}
	// Old generations pile up in the arena; starting afresh collects them.
	if f.arena == nil || f.arena.Bytes() > f.Bytes()+arenaSlack {
		f.arena = new(tree.Arena)
		for _, b := range f.blocks {
			b.published = [2]published{{stale: b.present}, {stale: b.present}}
		}
	}
	return f.arena.Build(f.centre, blockLevel, func(w tree.Writer) map[image.Point]tree.ID {
		squares := make(map[image.Point]tree.ID, len(f.blocks))
		for at, b := range f.blocks {
			if id := f.publishBlock(w, b); id != 0 {
				squares[at] = id
			}
		}
		return squares
	})
}

func (f *Field) publishBlock(w tree.Writer, b *block) tree.ID {
	p := &b.published[f.now]
	if p.stale == 0 {
		return p.whole
	}
	for tile := range (p.stale & b.steppable).All() {
		f.Kernel.Decode(b.tile(f.now, tile), f.cells)
		p.tiles[tile] = w.Tile(f.cells)
	}
	p.whole = joinBlock(w, p.tiles)
	p.stale = 0
	return p.whole
}

// joinBlock joins squares by fours, in place, until one is left.
func joinBlock(w tree.Writer, squares [blockSide * blockSide]tree.ID) tree.ID {
	for side := blockSide / 2; side > 0; side /= 2 {
		oldSide := 2 * side
		for y := range side {
			for x := range side {
				upper := 2*y*oldSide + 2*x
				lower := upper + oldSide
				quad := tree.Quad{squares[upper], squares[upper+1], squares[lower], squares[lower+1]}
				squares[y*side+x] = w.Join(quad)
			}
		}
	}
	return squares[0]
}

// At is the present state of one cell on the board.
func (f *Field) At(p image.Point) uint8 {
	p = p.Sub(f.centre)
	blockAt, tile := locateTile(tileOf(p))
	b := f.blocks[blockAt]
	if b == nil || !(b.present & b.steppable).Has(tile) {
		return 0
	}
	return f.Kernel.At(b.tile(f.now, tile), inTile(p.X), inTile(p.Y))
}
