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
func (f *shipFinder) periodIn(area image.Rectangle, grid engine.Grid, parts dissection, longest int64) int64 {
	inside := grid.Crop(area)
	// The ships that have left have no say in it, and may be thousands.
	hasLeft := func(ship orbit) bool { return !ship.reach.Overlaps(area.Inset(-exitMargin)) }
	source := parts.core
	if near := slices.DeleteFunc(slices.Clone(parts.ships), hasLeft); len(near) > 0 {
		source = source.Overlay(f.foretold(near, 0))
	}
	// To look at a few cells is far cheaper than to take the whole board.
	witnesses := f.restless(inside)
	simulation := source.Simulate(f.onTiles())
	isGone := func(at cell) bool { return simulation.At(at.Point) != at.state }
	for n := int64(1); n <= longest && f.err == nil; n++ {
		f.fail(simulation.Advance(f.ctx, 1))
		if !slices.ContainsFunc(witnesses, isGone) && f.same(simulation.Board().(engine.Grid).Crop(area), inside) {
			return n
		}
	}
	return 0
}

// restless gives some cells of a grid that are gone two generations later.
func (e *evolver) restless(grid engine.Grid) (cells shape) {
	const enough = 32
	later := after(e, grid, 2)
	for at, state := range e.guard.Watch(grid).Cells() {
		if later.At(at) != state {
			cells = append(cells, cell{Point: at, state: state})
		}
		if len(cells) == enough {
			break
		}
	}
	return cells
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
