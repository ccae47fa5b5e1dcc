package tiles

import (
	"image"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/tree"
)

// published is one parity of a block as nodes of the field's arena.
type published struct {
	tiles [blockSide * blockSide]tree.ID
	whole tree.ID
	stale kernel.TileSet
}

// Cells returns the present generation. It converts only the tiles that
// changed since it was last asked.
func (f *Field) Cells() tree.Tree {
	if !f.Loaded() {
		return f.source
	}
	// Old generations pile up in the arena; starting afresh collects them.
	if f.arena == nil || f.arena.Bytes() > f.Bytes()+4<<20 {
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
	var cells tree.Tile
	for tile := range (p.stale & b.steppable).All() {
		f.readTile(b, tile, &cells)
		p.tiles[tile] = w.Tile(&cells)
	}
	squares := p.tiles
	for side := blockSide / 2; side > 0; side /= 2 {
		for i := range side * side {
			first := i/side*4*side + i%side*2
			squares[i] = w.Join(tree.Quad{squares[first], squares[first+1], squares[first+2*side], squares[first+2*side+1]})
		}
	}
	p.whole, p.stale = squares[0], 0
	return p.whole
}

func (f *Field) readTile(b *block, tile int, cells *tree.Tile) {
	present, past, mask := b.planes[f.now][kernel.Place(tile)], b.planes[f.now^1][kernel.Place(tile)], b.masks[tile]
	for y := range kernel.Side {
		slot := kernel.Slot(y)
		if f.Kernel.WireWorld {
			cells[0][y], cells[1][y] = mask[slot]&^past[slot], mask[slot]&^present[slot]
		} else if cells[0][y] = present[slot]; mask != nil {
			cells[0][y] &= mask[slot]
		}
	}
}

// At is the present state of one cell on the board.
func (f *Field) At(p image.Point) uint8 {
	p = p.Sub(f.centre)
	b := f.blocks[image.Pt(p.X>>blockLevel, p.Y>>blockLevel)]
	tile := p.Y>>tileShift&(blockSide-1)<<blockShift | p.X>>tileShift&(blockSide-1)
	if b == nil || b.present>>tile&1 == 0 {
		return 0
	}
	bit := func(plane *kernel.Plane) uint8 { return uint8(plane[kernel.Slot(p.Y&63)] >> (p.X & 63) & 1) }
	present, past := bit(b.planes[f.now][kernel.Place(tile)]), bit(b.planes[f.now^1][kernel.Place(tile)])
	if !f.Kernel.WireWorld {
		return present
	}
	return bit(b.masks[tile]) * (3 - 2*present - past)
}
