package analysis

import (
	"image"
	"slices"

	"cellwire/engine"
)

// maxContenders is the most islands whose every subset is tried at one cell. More count as one island.
const maxContenders = 8

// An archipelago is an orbit as islands: cells that are neighbours in one phase, or from one phase to the next.
// Islands affect each other in one way only, by keeping an empty cell between them from being born.
type archipelago struct {
	// cells is the first phase. An island is known by the index of one of its cells.
	cells    shape
	islands  groups
	contests []contest
}

// A contest is an empty cell that stays so, but would not with only some of the islands around it.
type contest struct {
	islands []int
	// births tells whether the cell is born, for each subset of the islands: bit i stands for islands[i].
	births []bool
}

// subset has the bits of those of the islands that pass a test.
func (c contest) subset(has func(island int) bool) (bits int) {
	for i, island := range c.islands {
		if has(island) {
			bits |= 1 << i
		}
	}
	return bits
}

// A surveyor finds the archipelagos of one rule.
type surveyor struct {
	*evolver
	neighbours []image.Point
	// births remembers by their key which surroundings give birth.
	births map[string]bool
}

func (e *evolver) surveyorOf(rule engine.Rule) *surveyor {
	// A neighbourhood may be one-sided, but touching is mutual.
	neighbours := slices.Clone(rule.Neighbourhood())
	for _, offset := range neighbours {
		neighbours = append(neighbours, offset.Mul(-1))
	}
	slices.SortFunc(neighbours, inReadingOrder)
	return &surveyor{evolver: e, neighbours: slices.Compact(neighbours), births: map[string]bool{}}
}

// chart gives the island of each cell of one phase.
type chart map[image.Point]int

func (s *surveyor) survey(o orbit) *archipelago {
	a := &archipelago{cells: s.shapeOf(o.start)}
	a.islands = newGroups(len(a.cells))
	now, grid := make(chart, len(a.cells)), o.start
	for i, at := range a.cells {
		now[at.Point] = i
	}
	eachGeneration(s.evolver, o.start, o.period, func(_ int64, later engine.Grid) bool {
		next := s.descend(a, now, later)
		s.findContests(a, grid, now, next)
		now, grid = next, later
		return true
	})
	// A spark of the first phase shows whose it is only when it is born again, a period further on.
	for i, at := range a.cells {
		if island, isBack := now[at.Add(o.shift)]; isBack {
			a.islands.unite(i, island)
		}
	}
	return a
}

// descend charts the phase after now, and unites the islands that touch on the way.
func (s *surveyor) descend(a *archipelago, now chart, later engine.Grid) chart {
	for at, island := range now {
		s.uniteAround(a, now, at, island)
	}
	next := make(chart, len(now))
	for at := range later.Cells() {
		island, survives := now[at]
		if !survives {
			island = s.islandNextTo(now, at)
			s.uniteAround(a, now, at, island)
		}
		next[at] = island
	}
	return next
}

func (s *surveyor) uniteAround(a *archipelago, now chart, at image.Point, island int) {
	s.guard.Poll()
	for _, offset := range s.neighbours {
		if other, isThere := now[at.Add(offset)]; isThere {
			a.islands.unite(island, other)
		}
	}
}

// islandNextTo takes a cell that is born, and so has a neighbour.
func (s *surveyor) islandNextTo(now chart, at image.Point) int {
	for _, offset := range s.neighbours {
		if island, isThere := now[at.Add(offset)]; isThere {
			return island
		}
	}
	return 0
}

func (s *surveyor) findContests(a *archipelago, grid engine.Grid, now, next chart) {
	// shore holds an island next to each empty cell that has been met, or settled once there is nothing more to learn.
	const settled = -1
	shore := chart{}
	for live := range grid.Cells() {
		s.guard.Poll()
		island := a.islands.find(now[live])
		for _, offset := range s.neighbours {
			at := live.Add(offset)
			_, lives := now[at]
			_, isBorn := next[at]
			other, wasMet := shore[at]
			switch {
			case lives || isBorn || other == settled:
			case !wasMet:
				shore[at] = island
			case other != island:
				s.addContest(a, grid, now, at)
				shore[at] = settled
			}
		}
	}
}

func (s *surveyor) addContest(a *archipelago, grid engine.Grid, now chart, at image.Point) {
	var c contest
	var around []shape
	for _, offset := range s.neighbours {
		island, isThere := now[at.Add(offset)]
		if !isThere {
			continue
		}
		island = a.islands.find(island)
		if !slices.Contains(c.islands, island) {
			c.islands = append(c.islands, island)
			around = append(around, nil)
		}
		i := slices.Index(c.islands, island)
		around[i] = append(around[i], cell{Point: at.Add(offset), state: grid.At(at.Add(offset))})
	}
	if len(c.islands) > maxContenders {
		a.islands.uniteAll(c.islands)
		return
	}
	c.births = make([]bool, 1<<len(c.islands))
	// No island gives no birth, and neither do all.
	for subset := 1; subset < len(c.births)-1; subset++ {
		var cells shape
		for i := range around {
			if subset&(1<<i) != 0 {
				cells = append(cells, around[i]...)
			}
		}
		c.births[subset] = s.givesBirth(cells, at, grid)
	}
	if slices.Contains(c.births, true) {
		a.contests = append(a.contests, c)
	}
}

// givesBirth runs the cells around an empty one for a generation, which serves any rule.
func (s *surveyor) givesBirth(cells shape, at image.Point, like engine.Grid) bool {
	withCentre := append(slices.Clip(cells), cell{Point: at})
	key := withCentre.key() + parities(withCentre, like)
	born, known := s.births[key]
	if !known {
		born = after(s.evolver, s.gridOf(cells, like), 1).At(at) != engine.Empty
		s.births[key] = born
	}
	return born
}

// groups is a union-find. It holds the parent of each number.
type groups []int

func newGroups(count int) groups {
	g := make(groups, count)
	for i := range g {
		g[i] = i
	}
	return g
}

// find gives the number that stands for a number's group, and shortens the way there.
func (g groups) find(i int) int {
	for g[i] != i {
		g[i] = g[g[i]]
		i = g[i]
	}
	return i
}

func (g groups) unite(a, b int) {
	a, b = g.find(a), g.find(b)
	g[max(a, b)] = min(a, b)
}

func (g groups) uniteAll(members []int) {
	for _, member := range members {
		g.unite(members[0], member)
	}
}
