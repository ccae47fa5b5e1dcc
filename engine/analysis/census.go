package analysis

import (
	"cmp"
	"image"
	"slices"

	"cellwire/engine"
)

// places holds where each object lies, by its apgcode.
type places map[string][]image.Rectangle

func (p places) counts() map[string]int {
	counts := map[string]int{}
	for code, areas := range p {
		counts[code] = len(areas)
	}
	return counts
}

// tallies are sorted, the most frequent first.
func tallies(counts map[string]int, names Names) (census []Tally) {
	for code, count := range counts {
		census = append(census, Tally{Apgcode: code, Name: names.Of(code), Count: count})
	}
	slices.SortFunc(census, func(a, b Tally) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Apgcode, b.Apgcode)) })
	return census
}

// A counter parts orbits into objects, and remembers what it made of each shape.
type counter struct {
	*surveyor
	known map[string][]object
}

// An object lies relative to the corner of the shape that it is part of.
type object struct {
	code string
	area image.Rectangle
}

func (e *evolver) counterOf(rule engine.Rule) counter {
	return counter{surveyor: e.surveyorOf(rule), known: map[string][]object{}}
}

// count finds the objects of some orbits.
func (c counter) count(orbits []orbit) places {
	found := places{}
	for _, o := range orbits {
		if !c.affords(o.start, countedCellBytes) {
			return nil
		}
		if o.moves() {
			c.add(found, c.shapeOf(o.start), o.start, o.period)
			continue
		}
		for _, cluster := range c.envelopeOf(o.start, o.period).clusters(c.guard, touchingGap(o.start.Rule())) {
			c.add(found, cluster.inFirstPhase(), o.start, o.period)
		}
	}
	return found
}

// add adds the objects of some cells of a grid, unless they do not repeat on their own.
func (c counter) add(to places, cells shape, whole engine.Grid, longestPeriod int64) {
	c.guard.Poll()
	corner := cells.bounds().Min
	key := cells.key() + parities(cells, whole)
	objects, known := c.known[key]
	if !known {
		objects = c.objectsOf(cells, whole, longestPeriod)
		c.known[key] = objects
	}
	for _, o := range objects {
		to[o.code] = append(to[o.code], o.area.Add(corner))
	}
}

func (c counter) objectsOf(cells shape, whole engine.Grid, longestPeriod int64) (objects []object) {
	together, found := c.findOrbit(c.gridOf(cells, whole), longestPeriod)
	if !found || len(cells) == 0 {
		return nil
	}
	corner := cells.bounds().Min
	parts := c.survey(together).objects(c.guard)
	if len(parts) == 1 {
		return []object{{code: c.codeOf(together), area: cells.bounds().Sub(corner)}}
	}
	codeByShape := map[string]string{}
	for _, part := range parts {
		key := part.key() + parities(part, whole)
		if codeByShape[key] == "" {
			alone, _ := c.findOrbit(c.gridOf(part, whole), together.period) // That it repeats is what makes it a part.
			codeByShape[key] = c.codeOf(alone)
		}
		objects = append(objects, object{code: codeByShape[key], area: part.bounds().Sub(corner)})
	}
	return objects
}

// envelopeOf holds each cell of so many generations, in the state that it has in the first.
func (e *evolver) envelopeOf(grid engine.Grid, generations int64) shape {
	trace := e.guard.Watch(grid)
	eachGeneration(e, grid, generations-1, func(_ int64, later engine.Grid) bool {
		trace = trace.Overlay(later)
		return true
	})
	envelope := e.shapeOf(trace)
	for i := range envelope {
		envelope[i].state = grid.At(envelope[i].Point)
	}
	return envelope
}

func (s shape) inFirstPhase() shape {
	return slices.DeleteFunc(slices.Clone(s), func(at cell) bool { return at.state == engine.Empty })
}
