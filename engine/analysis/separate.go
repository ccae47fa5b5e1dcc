package analysis

import (
	"maps"
	"slices"

	"cellwire/engine"
)

const (
	// maxParts is the most parts that an object is tried in at once. Islands lie in a plane, so four colours do.
	maxParts = 4
	// maxTrials bounds the search for one way to part an object. What is not parted by then is one object.
	maxTrials = 1 << 18
)

// objects parts the first phase as Catagolue does: as finely as each part still runs the same on its own.
// So two blocks side by side are two objects, and the halves of an aircraft carrier are one.
func (a *archipelago) objects(guard engine.Guard) (objects []shape) {
	a.uniteDependent(guard)
	for _, knot := range a.knots() {
		for _, object := range knot.untie(guard, knot.islands()) {
			a.islands.uniteAll(object)
		}
	}
	objectOf := map[int]int{}
	for i, at := range a.cells {
		guard.Poll()
		island := a.islands.find(i)
		if island == i {
			objectOf[island] = len(objects)
			objects = append(objects, nil)
		}
		objects[objectOf[island]] = append(objects[objectOf[island]], at)
	}
	return objects
}

// uniteDependent unites each island with the one that alone keeps it from giving birth.
// It leaves the contests in terms of the islands that remain.
func (a *archipelago) uniteDependent(guard engine.Guard) {
	for again := true; again; {
		again = false
		for _, c := range a.contests {
			guard.Poll()
			for i, island := range c.islands {
				c.islands[i] = a.islands.find(island)
			}
			sides := slices.Compact(slices.Sorted(slices.Values(c.islands)))
			if len(sides) == 2 && (c.bearsAlone(sides[0]) || c.bearsAlone(sides[1])) {
				a.islands.unite(sides[0], sides[1])
				again = true
			}
		}
	}
}

func (c contest) bearsAlone(island int) bool {
	return c.births[c.subset(func(other int) bool { return other == island })]
}

// A knot is some islands that contests tie together. It holds the contests of each.
type knot map[int][]contest

func (k knot) islands() []int { return slices.Sorted(maps.Keys(k)) }

// knots leaves out the islands that are in no contest.
func (a *archipelago) knots() map[int]knot {
	tied := slices.Clone(a.islands)
	for _, c := range a.contests {
		tied.uniteAll(c.islands)
	}
	knots := map[int]knot{}
	for _, c := range a.contests {
		root := tied.find(c.islands[0])
		if knots[root] == nil {
			knots[root] = knot{}
		}
		for _, island := range c.islands {
			knots[root][island] = append(knots[root][island], c)
		}
	}
	return knots
}

// untie parts some islands, which run on their own together, into objects.
func (k knot) untie(guard engine.Guard, islands []int) (objects [][]int) {
	needsOthers := func(island int) bool {
		return slices.ContainsFunc(k[island], func(c contest) bool { return c.bearsAlone(island) })
	}
	if !slices.ContainsFunc(islands, needsOthers) {
		return slices.Collect(slices.Chunk(islands, 1))
	}
	for count := 2; count <= min(maxParts, len(islands)); count++ {
		p := partition{knot: k, guard: guard, islands: islands, count: count, partOf: map[int]int{}}
		if !p.complete(0, 0) {
			continue
		}
		for part := range count {
			isElsewhere := func(island int) bool { return p.partOf[island] != part }
			objects = append(objects, k.untie(guard, slices.DeleteFunc(slices.Clone(islands), isElsewhere))...)
		}
		return objects
	}
	return [][]int{islands}
}

// A partition deals islands, which are sorted, to so many parts that each run on their own.
type partition struct {
	knot    knot
	guard   engine.Guard
	islands []int
	count   int
	partOf  map[int]int
	trials  int
}

// complete deals the islands from one on, given how many parts those before it fill.
func (p *partition) complete(next, filled int) bool {
	if next == len(p.islands) {
		return filled == p.count
	}
	island := p.islands[next]
	for part := 0; part <= filled && part < p.count && p.trials < maxTrials; part++ {
		p.guard.Poll()
		p.trials++
		p.partOf[island] = part
		if !slices.ContainsFunc(p.knot[island], p.isLost) && p.complete(next+1, max(filled, part+1)) {
			return true
		}
	}
	delete(p.partOf, island)
	return false
}

// isLost reports whether all islands of a contest are dealt, and some part gives birth there.
func (p *partition) isLost(c contest) bool {
	for _, island := range c.islands {
		_, isDealt := p.partOf[island]
		_, isOurs := slices.BinarySearch(p.islands, island)
		if isOurs && !isDealt {
			return false
		}
	}
	for part := range p.count {
		isInPart := func(island int) bool {
			own, isDealt := p.partOf[island]
			return isDealt && own == part
		}
		if c.births[c.subset(isInPart)] {
			return true
		}
	}
	return false
}
