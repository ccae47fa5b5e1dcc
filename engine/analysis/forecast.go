package analysis

import (
	"context"
	"errors"
	"image"
	"maps"
	"math"
	"slices"

	"cellwire/engine"
)

// Addition is some cells that are put on a board. All three grids have one rule, shape and generation.
type Addition struct {
	// Board is as it was before, Added holds the new cells alone, and Result both.
	Board, Added, Result engine.Grid
}

// Outcome is what comes of an Addition.
type Outcome struct {
	// Kind is Dies, Settles, Gun, Puffer, Rake or Unknown.
	Kind Kind
	// Period is that of a gun, a puffer or a rake, or of all the ash.
	Period int64
	// Census counts the ash, but for the objects that the board alone would hold in the same places. Where the added
	// cells meet the board's, that goes for them too. Spaceships are left out only for a side that is kept.
	Census []Tally
	// Lost counts the objects at rest that a side loses while others of that side stay.
	Lost []Tally
	// IsCounted is false without a census, as of ash that depends on the edge of its board.
	IsCounted bool
	// Lifespan is the generations until it dies or settles. From an untimed Forecaster it may be 0.
	Lifespan int64
	// KeepsBoard and KeepsAdded are set if those cells end up just as they would have alone.
	KeepsBoard, KeepsAdded bool
	// Misses is set if both do, and there is nothing else.
	Misses bool
}

// A Forecaster tells the outcomes of many additions, much faster than Identify would, since it remembers
// the objects that it has met. One goroutine at a time may use it. The zero value is ready.
type Forecaster struct {
	// Options are as for Identify. Only their limit may change from one call to the next.
	Options Options
	// Untimed spares the search for the lifespan.
	Untimed bool

	// The rest is for one rule. ships is nil while nothing is remembered.
	rule    engine.Rule
	names   *Names
	ships   *shipFinder
	counter counter
}

// maxRemembered is how many shapes a Forecaster meets before it starts afresh.
const maxRemembered = 1 << 15

// Forecast gives the kind Unknown if the limit or the memory does not suffice.
func (f *Forecaster) Forecast(ctx context.Context, a Addition) (outcome Outcome, err error) {
	err = engine.Guarded(ctx, math.MaxInt64, nil, func(guard engine.Guard) error {
		r := f.begin(ctx, guard, a.Result.Rule().Base())
		outcome = r.outcomeOf(a)
		return r.err
	})
	// What was found after an error is not to be trusted.
	if err != nil || len(f.ships.known)+len(f.counter.known) > maxRemembered {
		f.ships = nil
	}
	if errors.Is(err, engine.ErrMemory) || errors.Is(err, engine.ErrRange) {
		return Outcome{Kind: Unknown}, nil
	}
	return outcome, err
}

// A forecast is one call of a Forecaster.
type forecast struct {
	identifier
	ships   *shipFinder
	counter counter
	untimed bool
}

func (f *Forecaster) begin(ctx context.Context, guard engine.Guard, rule engine.Rule) forecast {
	if f.names == nil || f.rule != rule {
		f.rule, f.ships = rule, nil
		f.names = new(NamesUnder(context.WithoutCancel(ctx), rule, f.Options.Known))
	}
	if f.ships == nil {
		f.ships = &shipFinder{evolver: new(evolver), rule: rule, known: map[string]orbit{}}
		f.counter = f.ships.counterOf(rule)
	}
	e := f.ships.evolver
	*e = evolver{ctx: ctx, guard: guard, options: f.Options.Engine, symmetries: rule.Symmetries()}
	names := func(engine.Rule) Names { return *f.names }
	return forecast{
		identifier: identifier{evolver: e, Options: f.Options.withDefaults(), names: names},
		ships:      f.ships,
		counter:    f.counter,
		untimed:    f.Untimed,
	}
}

func (f forecast) outcomeOf(a Addition) Outcome {
	start := f.withoutIdleMarks(a.Result).(engine.Grid)
	// What is remembered holds for the base rule, which some cell has ruled out.
	if start.Rule() != f.ships.rule {
		return Outcome{Kind: Unknown}
	}
	id, later := f.course(start)
	outcome := Outcome{Kind: id.Kind, Period: id.Period}
	if id.Kind == Unknown {
		return outcome
	}
	if id.Lifespan != nil {
		outcome.Lifespan = *id.Lifespan
	}
	age := later.Generation() - start.Generation()
	board := after(f.evolver, f.withoutIdleMarks(a.Board).(engine.Grid), age)
	added := after(f.evolver, f.withoutIdleMarks(a.Added).(engine.Grid), age)
	outcome.KeepsBoard = f.everHolds(later, board, id.Period)
	outcome.KeepsAdded = f.everHolds(later, added, id.Period)
	outcome.Misses = outcome.KeepsBoard && outcome.KeepsAdded && f.same(later, board.Overlay(added))
	outcome.IsCounted = id.Kind == Settles && id.places != nil
	if !outcome.IsCounted {
		return outcome
	}
	lost := places{}
	f.leaveOut(id.places, lost, later, board, outcome.KeepsBoard)
	if !outcome.Misses && !a.Board.IsEmpty() {
		f.leaveOut(id.places, lost, later, added, outcome.KeepsAdded)
	}
	names := f.names(later.Rule())
	outcome.Census, outcome.Lost = tallies(id.places.counts(), names), tallies(lost.counts(), names)
	return outcome
}

// leaveOut removes from the objects of the whole those that one side would hold alone.
// If there are any, it adds the side's others to those that are lost.
func (f forecast) leaveOut(made, lost places, whole, side engine.Grid, isKept bool) {
	hasStayed := made.removeShared(whole, side, isKept)
	if isKept || !hasStayed {
		return
	}
	core := f.ships.takeApart(side, touchingGap(side.Rule()), 0).core
	if core.IsEmpty() || f.spreads(core) {
		return
	}
	if o, found := f.findOrbit(core, usualPeriod); found {
		own := f.counter.count([]orbit{o})
		own.removeShared(side, whole, false)
		for code, areas := range own {
			lost[code] = append(lost[code], areas...)
		}
	}
}

// course tells what a grid becomes, and gives it at the age at which the places of that hold.
func (f forecast) course(start engine.Grid) (Identity, engine.Grid) {
	if start.Topology() == engine.Infinite && isFree(start.Rule()) {
		return f.courseOnThePlane(start)
	}
	id := f.byCycle(start)
	if id.Lifespan == nil {
		return id, start
	}
	later := after(f.evolver, start, *id.Lifespan)
	if id.Kind == Dies {
		return id, later
	}
	id.Kind, id.places = Settles, nil
	if o, found := f.sameOnThePlane(later, id.Period, populationOf(later)); found {
		id.places = f.counter.count([]orbit{o})
	}
	return id, later
}

func (f forecast) courseOnThePlane(start engine.Grid) (Identity, engine.Grid) {
	grid := start
	var course []sample
	for age := int64(0); age < f.Limit && f.err == nil; {
		next := min(f.Limit, max(usualPeriod, 2*age))
		grid = after(f.evolver, grid, next-age)
		age = next
		if !isWithin(grid, f.MaxCells) || !f.affords(grid, dissectedCellBytes) {
			break
		}
		if id, found := f.briefFate(start, grid, age); found {
			return id, grid
		}
		course = append(course, sample{age: age, population: populationOf(grid)})
		if age < looseAge || !mayGrowEvenly(course) {
			continue
		}
		if id, found := f.puffer(f.ships, grid, age, usualPeriod); found {
			return id, grid
		}
	}
	return Identity{Kind: Unknown}, grid
}

// briefFate is fate, without what an Outcome does not tell.
func (f forecast) briefFate(start, grid engine.Grid, age int64) (id Identity, found bool) {
	if grid.IsEmpty() {
		id.Kind = Dies
		if !f.untimed {
			id.Lifespan = new(f.death(start, age))
		}
		return id, true
	}
	parts := f.ships.takeApartAt(grid, age)
	var orbits []orbit
	if age == f.Limit || !f.spreads(parts.core) {
		orbits = f.ships.ashAt(grid, parts, age)
	}
	if orbits == nil {
		period := f.ships.gunPeriod(grid, parts, longestPeriodAt(age))
		return Identity{Kind: Gun, Period: period}, period > 0
	}
	id = Identity{Kind: Settles, Period: commonPeriod(orbits), places: f.counter.count(orbits)}
	if !f.untimed {
		lifespan, _ := f.firstAsh(start, age, orbits)
		id.Lifespan = &lifespan
	}
	return id, true
}

// spreads is a cheap sign that a grid is no ash. Where that misleads, the last age still finds the ash.
func (e *evolver) spreads(grid engine.Grid) bool {
	// A glider goes twice as far in that time.
	const farther = usualPeriod / 8
	growth := after(e, grid, usualPeriod).Bounds().Size().Sub(grid.Bounds().Size())
	return max(growth.X, growth.Y) > farther
}

// removeShared removes the objects of a grid that another grid has too, and reports whether there were any.
func (p places) removeShared(grid, other engine.Grid, withShips bool) (hasRemoved bool) {
	// Without the margin, a blinker would pass for three cells of something larger.
	isShared := func(area image.Rectangle) bool {
		area = area.Inset(-1)
		return grid.Crop(area).SameCells(other.Crop(area))
	}
	for code, areas := range p {
		if withShips || !isShipCode(code) {
			p[code] = slices.DeleteFunc(areas, isShared)
			hasRemoved = hasRemoved || len(p[code]) < len(areas)
		}
	}
	maps.DeleteFunc(p, func(_ string, areas []image.Rectangle) bool { return len(areas) == 0 })
	return hasRemoved
}

// everHolds reports whether a part, run alone, stands free in the whole in some phase. An eater at work mostly does.
func (e *evolver) everHolds(whole, part engine.Grid, period int64) (holds bool) {
	if part.IsEmpty() {
		return false
	}
	// No more of a part than this is at work at once.
	const mostAway = 24
	away := populationOf(whole.Overlay(part)) - populationOf(whole)
	holds = away == 0 && e.holds(whole, part)
	if holds || period <= 2 || away > mostAway+populationOf(part)/8 {
		return holds
	}
	alone := part.Simulate(e.onTiles())
	eachGeneration(e, whole, min(period, usualPeriod)-1, func(_ int64, later engine.Grid) bool {
		e.fail(alone.Advance(e.ctx, 1))
		holds = e.holds(later, alone.Board().(engine.Grid))
		return !holds
	})
	return holds
}

// holds reports whether two grids are the same on and beside each cell of the second.
func (e *evolver) holds(whole, part engine.Grid) bool {
	if !e.same(whole.Overlay(part), whole) {
		return false
	}
	around := part.Rule().Neighbourhood()
	for at := range part.Cells() {
		e.guard.Poll()
		for _, offset := range around {
			if near := at.Add(offset); whole.At(near) != part.At(near) {
				return false
			}
		}
	}
	return true
}
