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
	// maxCommonPeriod keeps the product of many periods from overflowing.
	maxCommonPeriod = 1 << 40
	// exitMargin around a gun's home takes in the ships that are half way out.
	exitMargin = 8
)

// dissection is a grid taken apart into spaceships that are leaving, and the rest.
type dissection struct {
	ships []orbit
	core  engine.Grid
	// home holds the core, with room for it to move about in.
	home image.Rectangle
}

// shipFinder remembers for each shape whether it flies.
type shipFinder struct {
	*evolver
	rule engine.Rule
	// known holds an orbit by the key of its shape, and the zero orbit for a shape that has none.
	known map[string]orbit
}

// flight is the orbit of some cells, if they are a spaceship.
func (f *shipFinder) flight(cells shape, whole engine.Grid) (orbit, bool) {
	if len(cells) > maxShipCells {
		return orbit{}, false
	}
	o := f.orbitOfShape(cells, whole)
	if !o.moves() {
		return orbit{}, false
	}
	by := cells.bounds().Min.Sub(o.start.Bounds().Min)
	start, err := o.start.Translate(by)
	o.start = start
	o.reach = o.reach.Add(by)
	return o, err == nil
}

// orbitOfShape lies where the shape was first seen.
func (f *shipFinder) orbitOfShape(cells shape, whole engine.Grid) orbit {
	key := cells.key() + parities(cells, whole)
	if o, known := f.known[key]; known {
		return o
	}
	o, found := f.findOrbit(f.gridOf(cells, whole), maxShipPeriod)
	if !found {
		o = orbit{}
	}
	f.known[key] = o
	return o
}

// parities tells apart the times and the places at which the same cells of a grid may run differently.
func parities(cells shape, whole engine.Grid) string {
	var odd [2]byte
	if whole.Rule().Alternates() {
		odd[0] = byte(whole.Generation() & 1)
	}
	if corner := cells.bounds().Min; whole.Rule().Family() == engine.RangedFamily {
		odd[1] = byte((corner.X + corner.Y) & 1)
	}
	return string(odd[:])
}

// takeApart leaves in the core any spaceship that is within a margin of the rest, or heading for it.
// Cells that are no more than gap apart stay together.
func (f *shipFinder) takeApart(grid engine.Grid, gap, margin int) (parts dissection) {
	ships, rest := f.sortOutShips(grid, gap)
	if rest != nil {
		parts.home = rest.bounds().Inset(-margin)
	}
	home := orbit{period: 1, reach: parts.home}
	for _, ship := range ships {
		if parts.home.Empty() || parted(ship, home) {
			parts.ships = append(parts.ships, ship)
		} else {
			rest = append(rest, f.shapeOf(ship.start)...)
		}
	}
	parts.core = f.gridOf(rest, grid)
	return parts
}

// sortOutShips gives the clusters that would fly on their own, and the cells of the others.
func (f *shipFinder) sortOutShips(grid engine.Grid, gap int) (ships []orbit, rest shape) {
	for _, cells := range f.shapeOf(grid).clusters(f.guard, gap) {
		f.guard.Poll()
		if ship, flies := f.flight(cells, grid); flies {
			ships = append(ships, ship)
		} else {
			rest = append(rest, cells...)
		}
	}
	return ships, rest
}

// neverMeet reports whether all orbits are parted, but for those that fly abreast.
func (e *evolver) neverMeet(orbits []orbit) bool {
	for i, a := range orbits {
		for _, b := range orbits[:i] {
			e.guard.Poll()
			if !abreast(a, b) && !parted(a, b) {
				return false
			}
		}
	}
	return true
}

// foretold is where independent orbits are, so many generations on or back.
func (e *evolver) foretold(orbits []orbit, n int64) engine.Grid {
	var cells shape
	for _, o := range orbits {
		cells = append(cells, e.shapeOf(e.at(o, n))...)
	}
	return e.gridOf(cells, orbits[0].start)
}

func commonPeriod(orbits []orbit) int64 {
	period := int64(1)
	for _, o := range orbits {
		period = min(period/gcd(period, o.period)*o.period, maxCommonPeriod)
	}
	return period
}

// ash gives the orbits that a grid consists of for ever, or nil if it has not been shown to.
func (e *evolver) ash(grid engine.Grid, parts dissection, longestPeriod int64) []orbit {
	orbits := parts.ships
	if !parts.core.IsEmpty() {
		core, found := e.findOrbit(parts.core, longestPeriod)
		if !found {
			return nil
		}
		orbits = append(slices.Clip(orbits), core)
	}
	if !e.neverMeet(orbits) {
		return nil
	}
	// Ships abreast keep their distance, so one common period shows whether they touch.
	period := commonPeriod(orbits)
	if !e.same(after(e, grid, period), e.foretold(orbits, period)) {
		return nil
	}
	return orbits
}

// gunPeriod is the period with which a grid's home repeats while spaceships stream out of it, or 0.
func (f *shipFinder) gunPeriod(grid engine.Grid, parts dissection, longestPeriod int64) int64 {
	if len(parts.ships) == 0 || parts.home.Empty() || !f.neverMeet(parts.ships) {
		return 0
	}
	home := parts.home.Inset(-exitMargin)
	period := f.periodIn(home, grid, parts, longestPeriod)
	if period == 0 || !f.keepsFiring(grid, home, period) {
		return 0
	}
	return period
}

// periodIn is the generations after which an area of a grid looks the same again, or 0.
func (f *shipFinder) periodIn(area image.Rectangle, grid engine.Grid, parts dissection, longest int64) (period int64) {
	population := grid.CensusIn(area).Population
	inside := grid.Crop(area)
	// The ships that have left have no say in it, and may be thousands.
	hasLeft := func(ship orbit) bool { return !ship.reach.Overlaps(area.Inset(-exitMargin)) }
	source := parts.core
	if near := slices.DeleteFunc(slices.Clone(parts.ships), hasLeft); len(near) > 0 {
		source = source.Overlay(f.foretold(near, 0))
	}
	eachGeneration(f.evolver, source, longest, func(n int64, later engine.Grid) bool {
		if later.CensusIn(area).Population.Cmp(population) == 0 && f.same(later.Crop(area), inside) {
			period = n
		}
		return period == 0
	})
	return period
}

// keepsFiring reports whether, whole periods later, the home is the same and only more ships lie outside it.
func (f *shipFinder) keepsFiring(grid engine.Grid, home image.Rectangle, period int64) bool {
	const extraPeriods = 4
	// In this time a ship at half the speed of light crosses the home.
	crossing := int64(2 * max(home.Dx(), home.Dy()))
	later := after(f.evolver, grid, (crossing/period+extraPeriods)*period)
	if !f.affords(later, dissectedCellBytes) {
		return false
	}
	then := f.takeApart(later, touchingGap(f.rule), 0)
	now := f.takeApart(grid, touchingGap(f.rule), 0)
	return len(then.ships) > len(now.ships) &&
		f.same(later.Crop(home), grid.Crop(home)) &&
		then.home.In(home.Inset(-exitMargin)) &&
		f.neverMeet(then.ships)
}
