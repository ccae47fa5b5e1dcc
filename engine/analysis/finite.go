package analysis

import (
	"image"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// reportEvery is the generations between two reports of progress, after the first so many.
const reportEvery = 256

// sameCells takes two boards of one kind.
func sameCells(guard engine.Guard, a, b engine.Board) bool {
	if g, isGraph := a.(graph.Graph); isGraph {
		return g.SameCells(b.(graph.Graph))
	}
	// Counting is much cheaper than comparing, and mostly enough.
	x, y := a.Census(), b.Census()
	if x.Population.Cmp(y.Population) != 0 || x.Heads.Cmp(y.Heads) != 0 {
		return false
	}
	return guard.Watch(a.(engine.Grid)).SameCells(b.(engine.Grid))
}

func isPowerOfTwo(n int64) bool { return n&(n-1) == 0 }

// byCycle serves boards with finitely many states.
func (f identifier) byCycle(start engine.Board) Identity {
	period, age := f.findCycle(start)
	if period == 0 {
		return Identity{Kind: Unknown}
	}
	isInCycle := func(_ int64, b engine.Board) bool { return sameCells(f.guard, b, after(f.evolver, b, period)) }
	begins, first := earliest(f.evolver, start, age, isInCycle)
	population := first.Census().Population
	if population.Sign() == 0 {
		return Identity{Kind: Dies, Lifespan: &begins, Population: population}
	}
	id := Identity{Kind: Settles, Period: period, Lifespan: &begins, Population: population}
	if begins == 0 {
		id.Kind = kindOfPeriod(period)
	}
	if grid, isGrid := start.(engine.Grid); isGrid && begins == 0 {
		id.Vitals, id.Anatomy = f.measure(orbit{start: grid, period: period})
	}
	o, found := f.sameOnThePlane(first, period, population.Int64())
	switch {
	case found && begins == 0:
		f.addCodes(&id, o)
	case found:
		f.addCensus(&id, []orbit{o})
	}
	return id
}

// findCycle gives the period, or 0, and the age at which it showed. It is Brent's method.
func (f identifier) findCycle(start engine.Board) (period, age int64) {
	// One last landmark catches a short cycle that begins late.
	lastLandmarkAt := f.Limit - f.Limit/8
	landmark, alternates := start, start.Rule().Alternates()
	var landmarkAt int64
	eachGeneration(f.evolver, start, f.Limit, func(n int64, later engine.Board) bool {
		age = n
		inPhase := !alternates || (n-landmarkAt)%2 == 0
		if inPhase && sameCells(f.guard, later, landmark) {
			period = n - landmarkAt
		} else if isPowerOfTwo(n) || n == lastLandmarkAt {
			landmark = later
			landmarkAt = n
		}
		if n%reportEvery == 0 || n < reportEvery {
			f.report(float64(n) / float64(f.Limit))
		}
		return period == 0
	})
	return period, age
}

// sameOnThePlane finds the orbit of a cycle that owes nothing to the board's edge, and so has the plane's names.
func (f identifier) sameOnThePlane(board engine.Board, period, population int64) (orbit, bool) {
	grid, isGrid := board.(engine.Grid)
	if !isGrid || !isFree(grid.Rule()) || period*population > maxCodedWork {
		return orbit{}, false
	}
	free, _ := grid.WithTopology(engine.Infinite, image.Rectangle{}) // The plane takes any cells.
	o, found := f.findOrbit(free, period)
	return o, found && !o.moves() && o.period == period
}
