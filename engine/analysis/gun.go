package analysis

import (
	"cmp"
	"image"
	"slices"

	"cellwire/engine"
)

// exitMargin around a gun's home takes in the ships that are half way out.
const exitMargin = 8

// gun tells of a grid that has been seen to fire with some period.
func (f identifier) gun(ships *shipFinder, start, grid engine.Grid, home image.Rectangle, id Identity) Identity {
	id.Name = ships.nameOfGun(f.Known, start, id.Period)
	code := linearGrowth
	if isWithin(grid, maxCodedWork/id.Period) {
		code = cmp.Or(f.growthCode(grid, id.Period), code)
	}
	id.places = places{code: {home}}
	id.Census = tallies(id.places.counts(), f.names(grid.Rule()))
	// It is a gun even if its ships are too tangled to be counted.
	f.addOutput(&id, ships, grid, id.Period)
	return id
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
