package analysis

import (
	"image"
	"maps"
	"slices"

	"cellwire/engine"
)

const (
	// maxShipPeriod and maxShipCells bound the search for spaceships that have left a pattern.
	maxShipPeriod = 48
	maxShipCells  = 400
	// maxCommonPeriod keeps the product of many periods from overflowing.
	maxCommonPeriod = 1 << 40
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
	// known holds an orbit by the key of its shape, and the zero orbit for a shape that does not fly.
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
	if !found || !o.moves() {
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
		period = lcm(period, o.period)
	}
	return period
}

// ash gives the orbits that a grid consists of for ever, or nil if it has not been shown to.
func (e *evolver) ash(grid engine.Grid, parts dissection, longestPeriod int64) []orbit {
	if parts.core.IsEmpty() {
		return e.ifLasting(grid, parts.ships)
	}
	core, found := e.findOrbit(parts.core, longestPeriod)
	if !found {
		return nil
	}
	return e.ifLasting(grid, append(slices.Clip(parts.ships), core))
}

// mixedAsh is ash, for a core of so many periods that it hardly ever repeats as a whole.
func (f *shipFinder) mixedAsh(grid engine.Grid, parts dissection) []orbit {
	// Unlike anything that still burns, it keeps its place.
	if parts.core.IsEmpty() || !after(f.evolver, parts.core, usualPeriod).Bounds().In(parts.home) {
		return nil
	}
	orbits := f.byPeriod(parts.core)
	if orbits == nil {
		return nil
	}
	return f.ifLasting(grid, slices.Concat(parts.ships, orbits))
}

// ifLasting returns the orbits of a grid if they leave each other alone, and else nil.
func (e *evolver) ifLasting(grid engine.Grid, orbits []orbit) []orbit {
	if !e.neverMeet(orbits) {
		return nil
	}
	// Ships abreast keep their distance, so one common period shows whether they touch.
	// Those that stay in place are known not to.
	period := commonPeriod(slices.DeleteFunc(slices.Clone(orbits), func(o orbit) bool { return !o.moves() }))
	if !e.same(after(e, grid, period), e.foretold(orbits, period)) {
		return nil
	}
	return orbits
}

// byPeriod gives an orbit for each period in some ash that stays in place, or nil if it is not such ash.
// That takes no longer than the longest of them, where the whole would take their product.
func (f *shipFinder) byPeriod(core engine.Grid) (orbits []orbit) {
	cellsOf := map[int64]shape{}
	periodOf := map[string]int64{}
	for _, cluster := range f.envelopeOf(core, usualPeriod).clusters(f.guard, touchingGap(f.rule)) {
		cells := cluster.inFirstPhase()
		key := cells.key() + parities(cells, core)
		if periodOf[key] == 0 {
			o, found := f.findOrbit(f.gridOf(cells, core), usualPeriod)
			if !found || o.moves() {
				return nil
			}
			periodOf[key] = o.period
		}
		cellsOf[periodOf[key]] = append(cellsOf[periodOf[key]], cells...)
	}
	for _, period := range slices.Sorted(maps.Keys(cellsOf)) {
		o, _ := f.findOrbit(f.gridOf(cellsOf[period], core), period) // Its clusters repeat, and never touch.
		orbits = append(orbits, o)
	}
	return orbits
}
