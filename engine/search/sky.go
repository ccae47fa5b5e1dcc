package search

import (
	"image"
	"math/bits"
	"slices"

	"cellwire/engine/internal/course"
	"cellwire/engine/internal/kernel"
)

// clumpGap is the furthest apart that cells are taken for one spaceship, or one flotilla.
const clumpGap = 7

// A sky holds the spaceships that are off a field, so that the field can fall asleep while they fly.
// Each lands again before anything can touch it, so no cell comes out differently.
type sky struct {
	field    *field
	airfield *airfield
	flyers   []flyer
	// rivals are the pairs of flyers that may yet meet.
	rivals [][2]flyer
	// tiles is working memory.
	tiles []image.Point
}

func (s *sky) clear() { s.flyers, s.rivals = s.flyers[:0], s.rivals[:0] }

// lift takes off the field the lone spaceships of the tiles that are awake and have at most so many cells.
// The generation must be even.
func (s *sky) lift(mostCells int) {
	f := s.field
	s.tiles = slices.AppendSeq(s.tiles[:0], f.awakeTiles())
	for _, tile := range s.tiles {
		if population(f.present().plane(tile)) <= mostCells {
			s.liftFrom(tile)
		}
	}
}

func population(plane *kernel.Plane) (cells int) {
	for _, row := range plane {
		cells += bits.OnesCount64(row)
	}
	return cells
}

func (s *sky) liftFrom(tile image.Point) {
	f := s.field
	corner := tile.Mul(side)
	now, before := f.present().plane(tile), f.past().plane(tile)
	var seen kernel.Plane
	for slot := range now {
		// A spaceship always has a row that has just changed.
		for now[slot] != before[slot] && now[slot]&^seen[slot] != 0 {
			column := bits.TrailingZeros64(now[slot] &^ seen[slot])
			clump, isAlone := s.clumpAround(corner.Add(image.Pt(column, kernel.Slot(slot))))
			if isAlone {
				s.liftIfShip(clump)
			}
			inTile := clump.Sub(corner).Intersect(image.Rect(0, 0, side, side))
			for y := inTile.Min.Y; y < inTile.Max.Y; y++ {
				seen[kernel.Slot(y)] |= (1<<inTile.Dx() - 1) << inTile.Min.X
			}
		}
	}
}

// clumpAround is false if the cells around one are too many for a stamp.
func (s *sky) clumpAround(at image.Point) (image.Rectangle, bool) {
	clump := image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}
	for fitsStamp(clump) && s.field.holds(clump) {
		wider := s.field.present().boundsIn(clump.Inset(-clumpGap))
		if wider == clump {
			return clump, true
		}
		clump = wider
	}
	return clump, false
}

func (s *sky) liftIfShip(clump image.Rectangle) {
	f := s.field
	cells := f.present().stampOf(clump)
	flight := s.airfield.flightOf(&cells)
	if flight == nil {
		return
	}
	f.toggle(&cells, clump.Min)
	lifted := flyer{flight: flight, corner: clump.Min, liftedAt: f.generation}
	for _, other := range s.flyers {
		s.rivals = append(s.rivals, [2]flyer{lifted, other})
	}
	s.flyers = append(s.flyers, lifted)
}

// clearFor lands each flyer that something could touch within so many generations.
func (s *sky) clearFor(generations int) {
	from, to := s.field.generation, s.field.generation+generations
	s.rivals = slices.DeleteFunc(s.rivals, func(pair [2]flyer) bool {
		return pair[0].course(from).IsPartedFrom(pair[1].course(from), touchingGap)
	})
	meet := func(pair [2]flyer) bool {
		return pair[0].path(from, to).Inset(-touchingGap).Overlaps(pair[1].path(from, to))
	}
	for len(s.flyers) > 0 && !s.field.hasOverflowed {
		if i := slices.IndexFunc(s.rivals, meet); i >= 0 {
			s.land(s.rivals[i][0])
			continue
		}
		used := s.field.usedArea()
		// Nothing on the field spreads faster than a cell a generation.
		isThreatened := func(f flyer) bool {
			return !s.field.present().isEmptyIn(f.path(from, to).Inset(-generations - touchingGap).Intersect(used))
		}
		i := slices.IndexFunc(s.flyers, isThreatened)
		if i < 0 {
			return
		}
		s.land(s.flyers[i])
	}
}

func (s *sky) land(f flyer) {
	s.flyers = slices.DeleteFunc(s.flyers, func(other flyer) bool { return other == f })
	s.rivals = slices.DeleteFunc(s.rivals, func(pair [2]flyer) bool { return pair[0] == f || pair[1] == f })
	cells, corner := f.at(s.field.generation)
	if !s.field.holds(image.Rectangle{Max: cells.size}.Add(corner)) {
		s.field.hasOverflowed = true
		return
	}
	s.field.toggle(cells, corner)
}

// hasEscaped reports whether no flyer can meet another, or any cell that stays where cells have been.
func (s *sky) hasEscaped() bool {
	ground := course.Course{Area: s.field.usedArea(), Period: 1}
	mayReturn := func(f flyer) bool { return !f.course(s.field.generation).IsPartedFrom(ground, touchingGap) }
	return len(s.rivals) == 0 && !slices.ContainsFunc(s.flyers, mayReturn)
}
