package search

import (
	"image"
	"slices"

	"cellwire/engine/internal/course"
	"cellwire/engine/internal/kernel"
)

const (
	// longestFlight is the longest period of a spaceship that is lifted off the field.
	longestFlight = 64
	// maxRemembered bounds each table of shapes. A full one begins again.
	maxRemembered = 1 << 13
)

// A flight is the period of a spaceship, from an even generation to another, with its first phase at the origin.
type flight struct {
	phases []phase
	shift  image.Point
	// reach holds every cell of the period.
	reach image.Rectangle
}

type phase struct {
	stamp
	corner image.Point
}

// An airfield tries whether small patterns fly.
type airfield struct {
	field *field
	// known holds nil for a pattern that does not.
	known map[stamp]*flight
	// phases is working memory.
	phases []phase
}

func newAirfield(k *kernel.Kernel) *airfield {
	return &airfield{field: newField(k, 1), known: map[stamp]*flight{}}
}

func (a *airfield) flightOf(s *stamp) *flight {
	result, known := a.known[*s]
	if !known {
		if len(a.known) == maxRemembered {
			clear(a.known)
		}
		result = a.try(s)
		a.known[*s] = result
	}
	return result
}

func (a *airfield) try(s *stamp) *flight {
	f := a.field
	f.clear()
	origin := f.centre().Sub(s.size.Div(2))
	f.toggle(s, origin)
	a.phases = append(a.phases[:0], phase{stamp: *s})
	bounds := image.Rectangle{Max: s.size}.Add(origin)
	reach := bounds
	for f.generation < longestFlight && len(f.awake) > 0 {
		f.step()
		bounds = f.present().boundsIn(bounds.Inset(-1))
		if bounds.Empty() || !fitsStamp(bounds) {
			return nil
		}
		reach = reach.Union(bounds)
		now := phase{stamp: f.present().stampOf(bounds), corner: bounds.Min.Sub(origin)}
		if f.generation%2 == 0 && now.stamp == *s {
			if now.corner == (image.Point{}) {
				return nil
			}
			return &flight{phases: slices.Clone(a.phases), shift: now.corner, reach: reach.Sub(origin)}
		}
		a.phases = append(a.phases, now)
	}
	return nil
}

// A flyer is a spaceship that has been lifted off the field. Where it is follows from where it was.
type flyer struct {
	*flight
	corner   image.Point
	liftedAt int
}

// periodCorner is where the period that holds a generation begins.
func (f flyer) periodCorner(generation int) image.Point {
	return f.corner.Add(f.shift.Mul((generation - f.liftedAt) / len(f.phases)))
}

func (f flyer) at(generation int) (*stamp, image.Point) {
	p := &f.phases[(generation-f.liftedAt)%len(f.phases)]
	return &p.stamp, f.periodCorner(generation).Add(p.corner)
}

// path holds the flyer from one generation to another.
func (f flyer) path(from, to int) image.Rectangle {
	return f.reach.Add(f.periodCorner(from)).Union(f.reach.Add(f.periodCorner(to)))
}

// course is the flyer from a generation on.
func (f flyer) course(generation int) course.Course {
	now := f.reach.Add(f.periodCorner(generation))
	area := now.Union(now.Add(f.shift)).Union(now.Sub(f.shift))
	return course.Course{Area: area, Shift: f.shift, Period: len(f.phases)}
}

// touchingGap is the furthest apart that two cells have a neighbour in common.
const touchingGap = 2
