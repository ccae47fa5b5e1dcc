package tiles

import (
	"image"
	"math/bits"

	"cellwire/engine/internal/kernel"
)

// stitchTorus is stitchCells by whole words. Rows follow columns and take the ghost columns along,
// which serves the corners.
func (f *Field) stitchTorus(parity int) {
	width, height := f.area.Dx(), f.area.Dy()
	last := tileOf(image.Pt(width-1, height-1))
	for _, b := range f.changed {
		for tile := range (b.changes.Anywhere & b.seam).All() {
			at := b.position(tile)
			if at.Y < 0 || at.Y > last.Y {
				continue
			}
			// The kernel tells whether the first column has changed, but not before its first step.
			if at.X == 0 && (b.changes.West.Has(tile) || !f.hasStepped) {
				f.copyColumn(b.plane(parity, tile), at.Y, 0, width, parity)
			}
			if at.X == last.X {
				f.copyColumn(b.plane(parity, tile), at.Y, width-1, -1, parity)
			}
		}
	}
	f.eachChangedSeam(parity, func(at image.Point, first *kernel.Plane) {
		if at.Y == 0 {
			f.copyRow(first, at.X, 0, height, parity)
		}
		if at.Y == last.Y {
			f.copyRow(first, at.X, height-1, -1, parity)
		}
	})
}

// copyColumn copies column from to column to, in a row of tiles. It takes the first layer of the tile that holds it.
func (f *Field) copyColumn(first *kernel.Plane, row, from, to, parity int) {
	b, tile := f.tileAt(image.Pt(to>>tileShift, row))
	source := first.Stack(f.layers)
	ghosts := b.plane(parity, tile).Stack(f.layers)
	var differences uint64
	for layer := range source {
		differences |= copyBit(&ghosts[layer], &source[layer], inTile(from), inTile(to))
	}
	f.ghostChanged(b, tile, differences)
}

// copyBit copies one bit of every word, and is not 0 if that changed any.
func copyBit(ghost, source *kernel.Plane, from, to int) (differences uint64) {
	bit := uint64(1) << to
	for slot, row := range source {
		difference := (bits.RotateLeft64(row, to-from) ^ ghost[slot]) & bit
		ghost[slot] ^= difference
		differences |= difference
	}
	return differences
}

// copyRow is the same for a row, in a column of tiles.
func (f *Field) copyRow(first *kernel.Plane, column, from, to, parity int) {
	b, tile := f.tileAt(image.Pt(column, to>>tileShift))
	source := first.Stack(f.layers)
	ghosts := b.plane(parity, tile).Stack(f.layers)
	var differences uint64
	for layer := range source {
		ghost := &ghosts[layer][kernel.Slot(inTile(to))]
		row := source[layer][kernel.Slot(inTile(from))]
		differences |= *ghost ^ row
		*ghost = row
	}
	f.ghostChanged(b, tile, differences)
}
