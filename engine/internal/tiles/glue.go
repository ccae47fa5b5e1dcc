package tiles

import (
	"image"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/shape"
)

// A glued board is a bounded one inside a ring of ghost cells, each a copy of
// the cell that it stands for. Masks keep the kernel from changing them.

func (f *Field) onSeam(at image.Point) bool {
	return !wholeTile.Add(at.Mul(kernel.Side)).Inset(-1).In(f.area)
}

// stitch brings the ghosts of one parity up to date.
func (f *Field) stitch(parity int) {
	if f.board.Kind == shape.Torus {
		f.stitchTorus(parity)
	} else if f.board.IsGlued() {
		f.stitchCells(parity)
	}
}

func (f *Field) eachChangedSeam(parity int, visit func(at image.Point, first *kernel.Plane)) {
	for _, b := range f.changed {
		for tile := range (b.changes.Anywhere & b.seam).All() {
			visit(b.position(tile), b.plane(parity, tile))
		}
	}
}

var outwards = [4]image.Point{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}

// rim is the row or column of the board from which a step leads off it.
func (f *Field) rim(outward image.Point) image.Rectangle {
	beyond := f.area.Add(image.Pt(outward.X*(f.area.Dx()-1), outward.Y*(f.area.Dy()-1)))
	return f.area.Intersect(beyond)
}

func (f *Field) stitchCells(parity int) {
	pen := ghostPen{field: f, parity: parity}
	f.eachChangedSeam(parity, func(at image.Point, first *kernel.Plane) {
		source := first.Stack(f.layers)
		for _, outward := range outwards {
			if outward.X != 0 && f.board.EndlessX() || outward.Y != 0 && f.board.EndlessY() {
				continue
			}
			cells := wholeTile.Add(at.Mul(kernel.Side)).Intersect(f.rim(outward))
			for y := cells.Min.Y; y < cells.Max.Y; y++ {
				for x := cells.Min.X; x < cells.Max.X; x++ {
					pen.copyCell(source, image.Pt(x, y), f.board.Ghost(image.Pt(x, y), outward))
				}
			}
		}
	})
	if !f.board.IsFinite() {
		return
	}
	for _, corner := range [4]image.Point{{-1, -1}, {f.area.Max.X, -1}, {-1, f.area.Max.Y}, f.area.Max} {
		from, _ := f.board.Wrap(corner)
		b, tile := f.tileAt(tileOf(from))
		pen.copyCell(b.plane(parity, tile).Stack(f.layers), from, corner)
	}
}

func tileOf(cell image.Point) image.Point { return image.Pt(cell.X>>tileShift, cell.Y>>tileShift) }

// A ghostPen writes single ghosts. It remembers their tile, which seldom changes.
type ghostPen struct {
	field  *Field
	parity int
	at     image.Point
	block  *block
	tile   int
}

func (p *ghostPen) copyCell(source []kernel.Plane, from, to image.Point) {
	if p.block == nil || p.at != tileOf(to) {
		p.at = tileOf(to)
		p.block, p.tile = p.field.tileAt(p.at)
	}
	ghosts := p.block.plane(p.parity, p.tile).Stack(len(source))
	var differences uint64
	for layer := range source {
		row := &ghosts[layer][kernel.Slot(inTile(to.Y))]
		difference := (source[layer][kernel.Slot(inTile(from.Y))]>>inTile(from.X) ^ *row>>inTile(to.X)) & 1
		*row ^= difference << inTile(to.X)
		differences |= difference
	}
	p.field.ghostChanged(p.block, p.tile, differences)
}

func (f *Field) ghostChanged(b *block, tile int, differences uint64) {
	if differences != 0 {
		f.markChanged(b, tile, kernel.Anywhere|kernel.North|kernel.South|kernel.West|kernel.East)
	}
}
