package search

import (
	"image"
	"math/bits"
	"slices"

	"cellwire/engine/internal/kernel"
)

// eachCluster visits the envelope of each part of the ash that no other touches. It is valid until the next visit.
func (k *kitchen) eachCluster(visit func(envelope []image.Point)) {
	for tile := range k.field.usedTiles() {
		plane := k.envelope.plane(tile)
		for slot := range plane {
			for plane[slot] != 0 {
				first := tile.Mul(side).Add(image.Pt(bits.TrailingZeros64(plane[slot]), kernel.Slot(slot)))
				k.cells = k.envelope.take(k.cells[:0], first, touchingGap)
				visit(k.cells)
			}
		}
	}
}

// take removes a cell and all that a chain of steps up to a gap leads to, and lists them in an empty slice.
func (s sheet) take(cells []image.Point, first image.Point, gap int) []image.Point {
	s.toggle(first, 1)
	cells = append(cells, first)
	for i := 0; i < len(cells); i++ {
		for dy := -gap; dy <= gap; dy++ {
			left := cells[i].Add(image.Pt(-gap, dy))
			row := s.row(left, 2*gap+1)
			if row != 0 {
				s.toggle(left, row)
			}
			for ; row != 0; row &= row - 1 {
				cells = append(cells, left.Add(image.Pt(bits.TrailingZeros64(row), 0)))
			}
		}
	}
	return cells
}

// appendAlive appends those of some cells that are set.
func (s sheet) appendAlive(alive, cells []image.Point) []image.Point {
	for _, at := range cells {
		if s.row(at, 1) != 0 {
			alive = append(alive, at)
		}
	}
	return alive
}

// looseIslands parts the envelope of a cluster into islands, if each is plainly an object: it runs the same alone.
// Most clusters are such, and there are far fewer kinds of them than of clusters. Else it is nil.
func (k *kitchen) looseIslands(envelope []image.Point) (islands [][]image.Point) {
	if len(k.field.awake) > 0 {
		return nil
	}
	for _, at := range envelope {
		k.envelope.toggle(at, 1)
	}
	for _, at := range envelope {
		if k.envelope.row(at, 1) != 0 {
			islands = append(islands, k.envelope.take(nil, at, 1))
		}
	}
	if slices.ContainsFunc(islands, k.needsOthers) {
		return nil
	}
	return islands
}

// needsOthers takes an island of a field that is asleep. It may err on the side of true.
func (k *kitchen) needsOthers(island []image.Point) bool {
	area := boundsOf(island)
	even := k.field.present().appendAlive(nil, island)
	if !fitsStamp(area.Inset(-2)) || len(even) == 0 {
		return true
	}
	alone := k.airfield.field
	alone.clear()
	away := alone.centre().Sub(area.Min)
	first := stampOfCells(even)
	alone.toggle(&first, boundsOf(even).Min.Add(away))
	for _, want := range [][]image.Point{k.field.past().appendAlive(nil, island), even} {
		alone.step()
		got := alone.present().boundsIn(area.Inset(-2).Add(away))
		if got != boundsOf(want).Add(away) || alone.present().stampOf(got) != stampOfCells(want) {
			return true
		}
	}
	return false
}
