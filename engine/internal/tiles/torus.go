package tiles

import (
	"image"

	"cellwire/engine/internal/kernel"
)

// stitchTorus is stitchCells by whole words. Rows follow columns and take the ghost columns along,
// which serves the corners.
func (f *Field) stitchTorus(parity int) {
	f.eachChangedSeam(parity, func(at image.Point, source []kernel.Plane) {
		if at.Y >= 0 && at.Y*kernel.Side < f.area.Dy() {
			f.copyColumn(at, source, 0, f.area.Dx(), parity)
			f.copyColumn(at, source, f.area.Dx()-1, -1, parity)
		}
	})
	f.eachChangedSeam(parity, func(at image.Point, source []kernel.Plane) {
		f.copyRow(at, source, 0, f.area.Dy(), parity)
		f.copyRow(at, source, f.area.Dy()-1, -1, parity)
	})
}

// copyColumn copies column from to column to, if the source tile holds it.
func (f *Field) copyColumn(at image.Point, source []kernel.Plane, from, to, parity int) {
	if from>>tileShift != at.X {
		return
	}
	b, tile := f.tileAt(image.Pt(to>>tileShift, at.Y))
	ghosts := b.plane(parity, tile).Stack(f.layers)
	var differences uint64
	for layer := range source {
		ghost := &ghosts[layer]
		for slot, row := range &source[layer] {
			difference := (row>>inTile(from) ^ ghost[slot]>>inTile(to)) & 1
			ghost[slot] ^= difference << inTile(to)
			differences |= difference
		}
	}
	f.ghostChanged(b, tile, differences)
}

// copyRow copies row from to row to, if the source tile holds it.
func (f *Field) copyRow(at image.Point, source []kernel.Plane, from, to, parity int) {
	if from>>tileShift != at.Y {
		return
	}
	b, tile := f.tileAt(image.Pt(at.X, to>>tileShift))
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
