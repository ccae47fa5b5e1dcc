package analysis

import (
	"image"
	"maps"
	"slices"

	"cellwire/engine"
)

// ashCycle is a multiple of a beat after which an engine has moved off, and common ash is as it was.
// The beat itself sees to any oscillator whose population changes.
func ashCycle(beat int64) int64 {
	const commonPeriods, shortest = 12, 48
	cycle := lcm(beat, commonPeriods)
	return (shortest + cycle - 1) / cycle * cycle
}

// A stock is the finished objects of a pattern that grows.
type stock struct{ ships, fixtures places }

// addOutput tells what a gun or a puffer makes in a period, from what each of two cycles adds to its stock.
// It is false if they differ. A cycle is a multiple of the period and of the beat.
func (f identifier) addOutput(id *Identity, ships *shipFinder, grid engine.Grid, cycle int64) bool {
	c := f.counterOf(grid.Rule())
	var stocks [3]stock
	for i := range stocks {
		if !f.affords(grid, countedCellBytes) {
			return false
		}
		flying, _ := ships.sortOutShips(grid, touchingGap(grid.Rule()))
		stocks[i].ships = c.count(flying)
		if id.Kind != Gun {
			stocks[i].fixtures = c.countFixtures(grid, ashCycle(cycle))
		}
		grid = after(f.evolver, grid, cycle)
	}
	periods := int(cycle / id.Period)
	emits, isEven := evenGain(stocks[0].ships, stocks[1].ships, stocks[2].ships, periods)
	leaves, isAlsoEven := evenGain(stocks[0].fixtures, stocks[1].fixtures, stocks[2].fixtures, periods)
	if !isEven || !isAlsoEven {
		return false
	}
	id.Emits = tallies(emits, f.names(grid.Rule()))
	id.Leaves = tallies(leaves, f.names(grid.Rule()))
	maps.Copy(id.places, stocks[0].ships)
	maps.Copy(id.places, stocks[0].fixtures)
	return true
}

// evenGain is what each of so many periods adds from one stock to the next, if that is the same both times.
func evenGain(first, second, third places, periods int) (map[string]int, bool) {
	gains := map[string]int{}
	for _, stock := range []places{first, second, third} {
		for code := range stock {
			gain := len(second[code]) - len(first[code])
			if gain != len(third[code])-len(second[code]) || gain%periods != 0 {
				return nil, false
			}
			if gain > 0 {
				gains[code] = gain / periods
			}
		}
	}
	return gains, true
}

// countFixtures finds the objects that are the same after a cycle, even in a trail that reaches up to its engine.
func (c counter) countFixtures(grid engine.Grid, cycle int64) places {
	later := after(c.evolver, grid, cycle)
	hasChanged := func(at cell) bool { return later.At(at.Point) != at.state }
	var steady shape
	for _, island := range c.envelopeOf(grid, min(cycle, usualPeriod)).clusters(c.guard, grid.Rule().Reach()) {
		if !slices.ContainsFunc(island, hasChanged) {
			steady = append(steady, island...)
		}
	}
	found := places{}
	for _, cluster := range steady.clusters(c.guard, touchingGap(grid.Rule())) {
		c.add(found, cluster.inFirstPhase(), grid, min(cycle, usualPeriod))
	}
	// One spaceship of a stream may lie just where another did.
	maps.DeleteFunc(found, func(code string, _ []image.Rectangle) bool { return isShipCode(code) })
	return found
}
