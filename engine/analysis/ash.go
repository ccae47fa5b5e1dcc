package analysis

import (
	"image"
	"slices"

	"cellwire/engine"
)

const (
	// maxShipPeriod and maxShipCells bound the search for spaceships that have left a pattern.
	maxShipPeriod = 48
	maxShipCells  = 400
	// maxStudied is the most cells that are taken apart into objects.
	maxStudied = 2_000_000
)

// scene is a grid taken apart into spaceships that are leaving, and the rest.
type scene struct {
	ships []orbit
	core  engine.Grid
	// home holds the core, with room for it to move about in.
	home image.Rectangle
}

// shipFinder remembers for each shape whether it flies.
type shipFinder struct {
	*study
	rule  engine.Rule
	known map[string]orbit
}

func (f *shipFinder) flight(cells shape) (orbit, bool) {
	if len(cells) > maxShipCells {
		return orbit{}, false
	}
	o, known := f.known[cells.key()]
	if !known {
		grid, err := cells.grid(f.rule)
		if f.fail(err); f.err == nil {
			if o, known = f.findOrbit(grid, maxShipPeriod); !known {
				o = orbit{}
			}
		}
		f.known[cells.key()] = o
	}
	if !o.moves() {
		return o, false
	}
	by := cells.bounds().Min.Sub(o.start.Bounds().Min)
	start, err := o.start.Translate(by)
	o.start, o.reach = start, o.reach.Add(by)
	return o, err == nil
}

// takeApart leaves in the core any spaceship that is within a margin of the rest, or heading for it.
func (f *shipFinder) takeApart(grid engine.Grid, gap, margin int) (s scene) {
	var rest shape
	var ships []orbit
	for _, cells := range shapeOf(grid).clusters(gap) {
		if ship, flies := f.flight(cells); flies {
			ships = append(ships, ship)
		} else {
			rest = append(rest, cells...)
		}
	}
	if rest != nil {
		s.home = rest.bounds().Inset(-margin)
	}
	for _, ship := range ships {
		if s.home.Empty() || parted(ship, orbit{period: 1, reach: s.home}) {
			s.ships = append(s.ships, ship)
		} else {
			rest = append(rest, shapeOf(ship.start)...)
		}
	}
	var err error
	s.core, err = rest.grid(f.rule)
	f.fail(err)
	return s
}

// neverMeet reports whether all orbits are parted, but for those that fly abreast.
func neverMeet(orbits []orbit) bool {
	for i, a := range orbits {
		if slices.ContainsFunc(orbits[:i], func(b orbit) bool { return !abreast(a, b) && !parted(a, b) }) {
			return false
		}
	}
	return true
}

// foretold is where independent orbits are, so many generations on or back.
func (s *study) foretold(orbits []orbit, n int64) engine.Grid {
	var cells shape
	for _, o := range orbits {
		cells = append(cells, shapeOf(s.at(o, n))...)
	}
	grid, err := cells.grid(orbits[0].start.Rule())
	s.fail(err)
	return grid
}

func commonPeriod(orbits []orbit) int64 {
	period := int64(1)
	for _, o := range orbits {
		period = min(period/gcd(period, o.period)*o.period, 1<<40)
	}
	return period
}

// ash gives the orbits that a grid consists of for ever, or nil if it has not been shown to.
func (s *study) ash(grid engine.Grid, parts scene, longest int64) []orbit {
	orbits := parts.ships
	if !parts.core.IsEmpty() {
		core, found := s.findOrbit(parts.core, longest)
		if !found {
			return nil
		}
		orbits = append(slices.Clip(orbits), core)
	}
	// Ships abreast keep their distance, so one common period shows whether they touch.
	if period := commonPeriod(orbits); !neverMeet(orbits) || !after(s, grid, period).SameCells(s.foretold(orbits, period)) {
		return nil
	}
	return orbits
}

// gunPeriod is the period with which a grid's home repeats while spaceships stream out of it, or 0.
func (f *shipFinder) gunPeriod(grid engine.Grid, parts scene, longest int64) (period int64) {
	if len(parts.ships) == 0 || parts.home.Empty() || !neverMeet(parts.ships) {
		return 0
	}
	// The margin takes in the ships that are half way out.
	home := parts.home.Inset(-8)
	population, inside := grid.CensusIn(home).Population, grid.Crop(home)
	// Those that have left have no say in it, and may be thousands.
	near := slices.DeleteFunc(slices.Clone(parts.ships), func(ship orbit) bool { return !ship.reach.Overlaps(home.Inset(-8)) })
	source := parts.core
	if len(near) > 0 {
		source = source.Overlay(f.foretold(near, 0))
	}
	eachGeneration(f.study, source, longest, func(n int64, later engine.Grid) bool {
		if later.CensusIn(home).Population.Cmp(population) == 0 && later.Crop(home).SameCells(inside) {
			period = n
		}
		return period == 0
	})
	if period == 0 {
		return 0
	}
	later := after(f.study, grid, 4*period+int64(2*max(home.Dx(), home.Dy()))/period*period)
	then := f.takeApart(later, 2, 0)
	if len(then.ships) <= len(f.takeApart(grid, 2, 0).ships) || !later.Crop(home).SameCells(inside) || !then.home.In(home.Inset(-8)) || !neverMeet(then.ships) {
		return 0
	}
	return period
}

// groups is a union-find over cells.
type groups map[image.Point]image.Point

func (g groups) find(at image.Point) image.Point {
	for parent, ok := g[at]; ok; parent, ok = g[at] {
		if above, ok := g[parent]; ok {
			g[at] = above
		}
		at = parent
	}
	return at
}

func (g groups) unite(a, b image.Point) {
	if a, b = g.find(a), g.find(b); a != b {
		g[a] = b
	}
}

func around(at image.Point, i int) image.Point { return at.Add(image.Pt(i%3-1, i/3-1)) }

// objects parts the first of an orbit's phases into objects. As in Catagolue,
// cells belong together if they touch or need each other, and not for standing close.
func (s *study) objects(phases []shape, rule engine.Rule) (objects []shape) {
	g, alive := groups{}, make([]map[image.Point]bool, len(phases))
	for t, phase := range phases {
		alive[t] = make(map[image.Point]bool, len(phase))
		for _, at := range phase {
			alive[t][at] = true
			for i := range 4 {
				if alive[t][around(at, i)] {
					g.unite(at, around(at, i))
				}
			}
		}
	}
	for united := true; united && s.err == nil; s.fail(s.ctx.Err()) {
		united = false
		for t := 0; t+1 < len(phases) && s.ctx.Err() == nil; t++ {
			for _, live := range phases[t] {
				for i := range 9 {
					united = g.uniteIfNeeded(around(live, i), alive[t], alive[t+1], rule) || united
				}
			}
		}
	}
	index := map[image.Point]int{}
	for _, at := range phases[0] {
		root := g.find(at)
		if _, known := index[root]; !known {
			index[root], objects = len(objects), append(objects, nil)
		}
		objects[index[root]] = append(objects[index[root]], at)
	}
	return objects
}

// uniteIfNeeded unites the groups around a cell if one of them alone would give it another future.
func (g groups) uniteIfNeeded(cell image.Point, now, next map[image.Point]bool, rule engine.Rule) bool {
	near, own := make([]image.Point, 0, 9), g.find(cell)
	for i := range 9 {
		if i != 4 && now[around(cell, i)] {
			near = append(near, g.find(around(cell, i)))
		}
	}
	neighbours := len(near)
	if now[cell] || next[cell] {
		near = append(near, own)
	}
	for _, group := range near {
		count, state := 0, engine.Empty
		for _, other := range near[:neighbours] {
			if other == group {
				count++
			}
		}
		if now[cell] && own == group {
			state = engine.Alive
		}
		if (rule.Next(state, count) == engine.Alive) != (next[cell] && own == group) {
			for _, other := range near {
				g.unite(group, other)
			}
			return true
		}
	}
	return false
}
