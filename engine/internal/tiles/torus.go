package tiles

import (
	"image"

	"cellwire/engine/internal/kernel"
)

// A torus is a bounded board inside a ring of ghost cells, each a copy of
// the cell at the opposite rim. Masks keep the kernel from changing them.

func (f *Field) onSeam(at image.Point) bool {
	last := f.Area.Size().Sub(image.Pt(1, 1)).Div(kernel.Side)
	return at.X <= 0 || at.Y <= 0 || at.X >= last.X || at.Y >= last.Y
}

// stitch brings the ghosts of one parity up to date. Rows follow columns and
// take the ghost columns along, which serves the corners.
func (f *Field) stitch(parity int) {
	f.eachChangedSeam(parity, func(at image.Point, source *kernel.Plane) {
		if at.Y >= 0 && at.Y*kernel.Side < f.Area.Dy() {
			f.copyColumn(at, source, 0, f.Area.Dx(), parity)
			f.copyColumn(at, source, f.Area.Dx()-1, -1, parity)
		}
	})
	f.eachChangedSeam(parity, func(at image.Point, source *kernel.Plane) {
		f.copyRow(at, source, 0, f.Area.Dy(), parity)
		f.copyRow(at, source, f.Area.Dy()-1, -1, parity)
	})
}

func (f *Field) eachChangedSeam(parity int, visit func(image.Point, *kernel.Plane)) {
	for _, b := range f.changed {
		for tile := range (b.changes.Anywhere & b.seam).All() {
			visit(b.position(tile), b.plane(parity, tile))
		}
	}
}

// copyColumn copies column from to column to, if the source tile holds it.
func (f *Field) copyColumn(at image.Point, source *kernel.Plane, from, to, parity int) {
	if from>>tileShift != at.X {
		return
	}
	b, tile := f.tileAt(image.Pt(to>>tileShift, at.Y))
	ghost := b.plane(parity, tile)
	var differences uint64
	for slot, row := range source {
		difference := (row>>inTile(from) ^ ghost[slot]>>inTile(to)) & 1
		ghost[slot] ^= difference << inTile(to)
		differences |= difference
	}
	f.ghostChanged(b, tile, differences)
}

// copyRow copies row from to row to, if the source tile holds it.
func (f *Field) copyRow(at image.Point, source *kernel.Plane, from, to, parity int) {
	if from>>tileShift != at.Y {
		return
	}
	b, tile := f.tileAt(image.Pt(at.X, to>>tileShift))
	ghost := &b.plane(parity, tile)[kernel.Slot(inTile(to))]
	row := source[kernel.Slot(inTile(from))]
	differences := *ghost ^ row
	*ghost = row
	f.ghostChanged(b, tile, differences)
}

func (f *Field) ghostChanged(b *block, tile int, differences uint64) {
	if differences != 0 {
		f.markChanged(b, tile, kernel.Anywhere|kernel.North|kernel.South|kernel.West|kernel.East)
	}
}
