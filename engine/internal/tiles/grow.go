package tiles

import (
	"image"
	"slices"

	"cellwire/engine/internal/kernel"
)

// tileAt returns the tile at a position, which it creates if need be.
func (f *Field) tileAt(at image.Point) (*block, int) {
	blockAt, tile := locateTile(at)
	b := f.blockAt(blockAt)
	if !b.present.Has(tile) {
		f.createTile(b, tile)
	}
	return b, tile
}

func (f *Field) createTile(b *block, tile int) {
	planes := make([]kernel.Plane, 2*f.layers)
	b.link(tile, &planes[0], &planes[f.layers])
	b.masks[tile] = f.rimMask(b.position(tile))
	b.present |= 1 << tile
	b.markStale(1 << tile)
	f.tiles++
}

var wholeTile = image.Rect(0, 0, kernel.Side, kernel.Side)

// partOnBoard is the size of the part of a tile that lies on the board.
func (f *Field) partOnBoard(at image.Point) image.Point {
	return wholeTile.Add(at.Mul(kernel.Side)).Intersect(f.area).Size()
}

// rimMask holds the cells of a tile that lie on the board. It is nil if all do.
func (f *Field) rimMask(at image.Point) *kernel.Plane {
	size := f.partOnBoard(at)
	if size == wholeTile.Size() {
		return nil
	}
	mask := f.rimMasks[size]
	if mask == nil {
		mask = new(kernel.Plane)
		for y := range size.Y {
			mask[kernel.Slot(y)] = 1<<size.X - 1
		}
		f.rimMasks[size] = mask
	}
	return mask
}

// blockAt returns the block at a position, which it creates if need be.
func (f *Field) blockAt(at image.Point) *block {
	if b := f.blocks[at]; b != nil {
		return b
	}
	b := f.newBlock(at)
	f.blocks[at] = b
	f.extent = f.extent.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	f.introduce(b)
	return b
}

func (f *Field) newBlock(at image.Point) *block {
	b := &block{at: at}
	for i := range b.planes[0] {
		b.planes[0][i] = kernel.Nothing
		b.planes[1][i] = kernel.Nothing
	}
	// Under a fixed footprint, only the tiles that are loaded ever step.
	spreads := !f.Kernel.FixedFootprint()
	for tile := range b.masks {
		if spreads && f.partOnBoard(b.position(tile)) != (image.Point{}) {
			b.steppable |= 1 << tile
		}
		if f.board.IsGlued() && f.onSeam(b.position(tile)) {
			b.seam |= 1 << tile
		}
	}
	return b
}

// introduce makes a new block and those around it, itself among them, known to each other.
func (f *Field) introduce(b *block) {
	for i := range b.near {
		other := f.blocks[b.at.Add(nearOffset(i))]
		if other == nil {
			continue
		}
		b.near[i] = other
		other.near[opposite(i)] = b
		for tile := range (other.present & facing[opposite(i)]).All() {
			other.link(tile, other.plane(0, tile), other.plane(1, tile))
		}
	}
}

// leastGrowth keeps a small field from being swept all the time.
const leastGrowth = 256

// sweep frees the tiles and blocks that moving patterns have left empty.
func (f *Field) sweep() {
	for _, b := range f.blocks {
		quiet := b.present & b.steppable &^ b.changes.Anywhere
		for tile := range quiet.All() {
			if f.isEmpty(b.plane(0, tile)) && f.isEmpty(b.plane(1, tile)) {
				f.freeTile(b, tile)
			}
		}
		if b.present == 0 {
			f.freeBlock(b)
		}
	}
	f.sweepAt = f.tiles + f.tiles/2 + leastGrowth
}

func (f *Field) isEmpty(first *kernel.Plane) bool {
	return slices.Equal(first.Stack(f.layers), kernel.Nothing.Stack(f.layers))
}

func (f *Field) freeTile(b *block, tile int) {
	b.link(tile, kernel.Nothing, kernel.Nothing)
	b.present &^= 1 << tile
	f.tiles--
}

func (f *Field) freeBlock(b *block) {
	for i, other := range b.near {
		if other != nil {
			other.near[opposite(i)] = nil
		}
	}
	delete(f.blocks, b.at)
}
