package analysis

import (
	"cmp"
	"image"
	"slices"

	"cellwire/engine"
)

// census counts the objects of some orbits, the most frequent first.
func (f identifier) census(orbits []orbit) (census []Tally) {
	rule := orbits[0].start.Rule()
	codeByShape := map[string]string{}
	counts := map[string]int{}
	for _, whole := range orbits {
		if !f.affords(whole.start, (whole.period+1)*countedCellBytes) {
			return nil
		}
		for _, object := range f.objectsOf(whole) {
			f.guard.Poll()
			key := object.key() + parities(object, whole.start)
			if codeByShape[key] == "" {
				codeByShape[key] = f.codeOfObject(object, whole.start, whole.period)
			}
			code := cmp.Or(codeByShape[key], "unknown")
			counts[code]++
		}
	}
	names := f.namesByCode(f.Known, rule)
	for code, count := range counts {
		census = append(census, Tally{Apgcode: code, Name: names[code], Count: count})
	}
	slices.SortFunc(census, func(a, b Tally) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Apgcode, b.Apgcode)) })
	return census
}

// codeOfObject is empty for one that does not repeat on its own.
func (e *evolver) codeOfObject(object shape, whole engine.Grid, longestPeriod int64) string {
	o, found := e.findOrbit(e.gridOf(object, whole), longestPeriod)
	if !found {
		return ""
	}
	return e.codeOf(o)
}

func (e *evolver) objectsOf(o orbit) []shape {
	rule := o.start.Rule()
	if onlyCounts := rule.Family() == engine.TwoStateFamily && rule.CheckForGraph() == nil; onlyCounts {
		return e.objects(e.phases(o), o.shift, rule)
	}
	return e.objectsByTrial(o)
}

// objectsByTrial serves any rule. Cells that never touch are apart if each lot repeats when it is run alone.
func (e *evolver) objectsByTrial(o orbit) (objects []shape) {
	envelope := e.envelopeOf(o)
	for _, cluster := range envelope.clusters(e.guard, touchingGap(o.start.Rule())) {
		cluster.sort()
		s := newSeparator(e.guard, o.start.Rule())
		s.uniteTouching(cluster)
		parts := s.split(cluster)
		needsOthers := func(part shape) bool {
			return e.codeOfObject(part.inFirstPhase(), o.start, o.period) == ""
		}
		if len(parts) > 1 && slices.ContainsFunc(parts, needsOthers) {
			parts = []shape{cluster}
		}
		for _, part := range parts {
			objects = append(objects, part.inFirstPhase())
		}
	}
	return objects
}

// envelopeOf holds each cell of any phase, in the state that it has in the first.
func (e *evolver) envelopeOf(o orbit) (envelope shape) {
	seen := cellSet{}
	for t, phase := range e.phases(o) {
		for _, at := range phase {
			e.guard.Poll()
			if t > 0 {
				at.state = engine.Empty
			}
			if !seen[at.Point] {
				envelope = append(envelope, at)
			}
			seen[at.Point] = true
		}
	}
	return envelope
}

func (s shape) inFirstPhase() shape {
	return slices.DeleteFunc(slices.Clone(s), func(at cell) bool { return at.state == engine.Empty })
}

// objects parts the first of an orbit's phases into objects. As in Catagolue,
// cells belong together if they touch or need each other, and not for standing close.
func (e *evolver) objects(phases []shape, shift image.Point, rule engine.Rule) []shape {
	s := newSeparator(e.guard, rule)
	alive := make([]cellSet, len(phases))
	for t, phase := range phases {
		alive[t] = s.uniteTouching(phase)
	}
	for again := true; again && e.err == nil; {
		again = false
		for t := 0; t+1 < len(phases); t++ {
			united := s.uniteDependent(phases[t], alive[t], alive[t+1])
			again = again || united
		}
	}
	// A spark of the first phase shows whose it is only when it is born again, a period further on.
	for _, at := range phases[0] {
		s.groups.unite(at.Point, at.Add(shift))
	}
	return s.split(phases[0])
}

type cellSet map[image.Point]bool

// A separator finds which cells of an orbit belong together.
type separator struct {
	guard  engine.Guard
	rule   engine.Rule
	groups groups
	// These hold offsets in reading order: the neighbours, those that come before the cell, and all with the cell.
	neighbours, earlier, withCentre []image.Point
	// near is the working memory of uniteIfNeeded.
	near []image.Point
}

func newSeparator(guard engine.Guard, rule engine.Rule) *separator {
	neighbours := rule.Neighbourhood()
	centre, _ := slices.BinarySearchFunc(neighbours, image.Point{}, inReadingOrder)
	return &separator{
		guard:      guard,
		rule:       rule,
		groups:     groups{},
		neighbours: neighbours,
		earlier:    neighbours[:centre],
		withCentre: slices.Insert(slices.Clone(neighbours), centre, image.Point{}),
	}
}

// uniteTouching takes cells in reading order, and returns them as a set.
func (s *separator) uniteTouching(phase shape) cellSet {
	alive := make(cellSet, len(phase))
	for _, at := range phase {
		s.guard.Poll()
		alive[at.Point] = true
		for _, offset := range s.earlier {
			if alive[at.Add(offset)] {
				s.groups.unite(at.Point, at.Add(offset))
			}
		}
	}
	return alive
}

// uniteDependent unites the groups that need each other to get from one phase to the next.
func (s *separator) uniteDependent(phase shape, now, next cellSet) (changed bool) {
	for _, live := range phase {
		s.guard.Poll()
		for _, offset := range s.withCentre {
			united := s.uniteIfNeeded(live.Add(offset), now, next)
			changed = changed || united
		}
	}
	return changed
}

// uniteIfNeeded unites the groups around a cell if one of them alone would give it another future.
func (s *separator) uniteIfNeeded(cell image.Point, now, next cellSet) bool {
	own := s.groups.find(cell)
	// near holds the group of each live neighbour, and then the cell's own if it has a part in this step.
	near := s.near[:0]
	for _, offset := range s.neighbours {
		if now[cell.Add(offset)] {
			near = append(near, s.groups.find(cell.Add(offset)))
		}
	}
	neighbours := near
	lives, willLive := now[cell], next[cell]
	if lives || willLive {
		near = append(near, own)
	}
	s.near = near
	for _, group := range near {
		state := engine.Empty
		if lives && group == own {
			state = engine.Alive
		}
		livesAlone := s.rule.Next(state, occurrences(neighbours, group)) == engine.Alive
		if livesAlone != (willLive && group == own) {
			for _, other := range near {
				s.groups.unite(group, other)
			}
			return true
		}
	}
	return false
}

func occurrences(points []image.Point, wanted image.Point) (count int) {
	for _, p := range points {
		if p == wanted {
			count++
		}
	}
	return count
}

// groups is a union-find over cells. It holds the parent of each cell that has one.
type groups map[image.Point]image.Point

// find gives the cell that stands for a cell's group, and shortens the way there.
func (g groups) find(at image.Point) image.Point {
	for {
		parent, ok := g[at]
		if !ok {
			return at
		}
		if grandparent, ok := g[parent]; ok {
			g[at] = grandparent
		}
		at = parent
	}
}

func (g groups) unite(a, b image.Point) {
	a, b = g.find(a), g.find(b)
	if a != b {
		g[a] = b
	}
}

// split parts some cells by their groups.
func (s *separator) split(cells shape) (parts []shape) {
	partOf := map[image.Point]int{}
	for _, at := range cells {
		s.guard.Poll()
		root := s.groups.find(at.Point)
		if _, known := partOf[root]; !known {
			partOf[root] = len(parts)
			parts = append(parts, nil)
		}
		parts[partOf[root]] = append(parts[partOf[root]], at)
	}
	return parts
}
