package circuit

import (
	"context"
	"image"
	"slices"

	"cellwire/engine"
)

// sheet is the part of a board in which a route is planned.
type sheet struct {
	// Once ctx has ended, searches give up as if there were no way.
	ctx  context.Context
	area image.Rectangle
	// inside is where the way may lead, and room where its detours may.
	inside, room image.Rectangle
	wire         []bool
	// around counts each cell's neighbours that are wire.
	around []uint8
}

func newSheet(ctx context.Context, grid engine.Grid, area image.Rectangle) *sheet {
	cells := area.Dx() * area.Dy()
	// A cell at the rim has neighbours that the sheet does not know.
	room := area.Inset(2)
	s := &sheet{ctx: ctx, area: area, inside: room, room: room}
	s.wire, s.around = make([]bool, cells), make([]uint8, cells)
	for cell := range grid.Crop(area.Inset(1)).Cells() {
		s.set(cell, true)
	}
	return s
}

func (s *sheet) clone() *sheet {
	copied := *s
	copied.wire, copied.around = slices.Clone(s.wire), slices.Clone(s.around)
	return &copied
}

func (s *sheet) index(cell image.Point) int {
	return (cell.Y-s.area.Min.Y)*s.area.Dx() + cell.X - s.area.Min.X
}

func (s *sheet) isWire(cell image.Point) bool { return cell.In(s.area) && s.wire[s.index(cell)] }

func (s *sheet) set(cell image.Point, wire bool) {
	if s.isWire(cell) == wire {
		return
	}
	s.wire[s.index(cell)] = wire
	for _, step := range steps {
		if count := &s.around[s.index(cell.Add(step))]; wire {
			*count++
		} else {
			*count--
		}
	}
}

func (s *sheet) setAll(cells []image.Point, wire bool) {
	for _, cell := range cells {
		s.set(cell, wire)
	}
}

// touchesOnly holds for an empty cell that has no neighbours but those of two ends of wire that are next to it.
func (s *sheet) touchesOnly(cell, from, to image.Point) bool {
	i, allowed := s.index(cell), uint8(0)
	if apart(cell, from) == 1 {
		allowed++
	}
	if to != from && apart(cell, to) == 1 {
		allowed++
	}
	return !s.wire[i] && s.around[i] == allowed
}

func (s *sheet) neighbours(cell image.Point) (found []image.Point) {
	for _, step := range steps {
		if s.isWire(cell.Add(step)) {
			found = append(found, cell.Add(step))
		}
	}
	return found
}

// difference gives the cells that are wire here and not on an earlier sheet, and those that were and are not.
func (s *sheet) difference(earlier *sheet) (added, removed []image.Point) {
	for i, wire := range s.wire {
		cell := s.area.Min.Add(image.Pt(i%s.area.Dx(), i/s.area.Dx()))
		switch {
		case wire && !earlier.wire[i]:
			added = append(added, cell)
		case !wire && earlier.wire[i]:
			removed = append(removed, cell)
		}
	}
	return added, removed
}
