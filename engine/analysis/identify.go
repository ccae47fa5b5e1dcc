package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"cellwire/engine"
)

// defaultLimit is the generations that Identify follows a pattern for.
const defaultLimit = 100_000

// Options steer Identify and Check. The zero value is the default.
type Options struct {
	// Limit is the most generations to run. Zero or less is the default, which for Identify is 100,000.
	Limit int64
	// MaxCells is the population past which Identify gives up. Zero or less is the most, 2 million.
	MaxCells int64
	// Known holds the patterns that Identify can name.
	Known []Known
	// Waveforms makes Check record what WriteVCD needs.
	Waveforms bool
	// Fastest makes Check look for the shortest clock at which the streams hold.
	Fastest bool
	// Formulas makes Check give a short formula for each probe of a circuit of up to 8 inputs.
	Formulas bool
	Engine   engine.Options
	// Progress hears now and then what part of the work is done, from 0 to 1.
	Progress func(float64)
}

func (o Options) report(part float64) {
	if o.Progress != nil {
		o.Progress(part)
	}
}

// withDefaults gives the limits that Identify runs with.
func (o Options) withDefaults() Options {
	if o.Limit <= 0 {
		o.Limit = defaultLimit
	}
	o.Limit = min(o.Limit, engine.Limit/2)
	if o.MaxCells <= 0 || o.MaxCells > maxDissected {
		o.MaxCells = maxDissected
	}
	return o
}

type identifier struct {
	*evolver
	Options
	// names gives the same for every call, since one board has one rule.
	names func(engine.Rule) Names
}

func newIdentifier(e *evolver, options Options) identifier {
	var names *Names
	return identifier{evolver: e, Options: options, names: func(rule engine.Rule) Names {
		if names == nil {
			names = new(e.namesUnder(rule, options.Known))
		}
		return *names
	}}
}

// Identify tells what a board is or becomes. It reports only what it has seen
// to hold, and the kind Unknown if the limit or the memory does not suffice.
func Identify(ctx context.Context, board engine.Board, options Options) (Identity, error) {
	options = options.withDefaults()
	var id Identity
	// The guard is for stopping. The simulations and the lists of cells each keep within the memory by themselves.
	err := engine.Guarded(ctx, math.MaxInt64, nil, func(guard engine.Guard) error {
		f := newIdentifier(&evolver{ctx: ctx, guard: guard, options: options.Engine}, options)
		id = f.identify(board)
		return f.err
	})
	id.limit = options.Limit
	return id, err
}

func (f identifier) identify(board engine.Board) (id Identity) {
	board = f.withoutIdleMarks(board)
	f.symmetries = board.Rule().Symmetries()
	grid, isGrid := board.(engine.Grid)
	if isGrid && grid.Topology() == engine.Infinite && isFree(grid.Rule()) {
		id = f.onThePlane(grid)
	} else {
		id = f.byCycle(board)
	}
	if errors.Is(f.err, engine.ErrMemory) || errors.Is(f.err, engine.ErrRange) {
		id = Identity{Kind: Unknown, reason: f.err.Error(), cause: f.err}
		f.err = nil
	}
	if isGrid && id.Name == "" {
		id.Name = f.nameByShape(f.Known, grid)
	}
	return id
}

// withoutIdleMarks takes a grid to its base rule, unless it has a state that acts on its neighbours.
// With its envelope, no spaceship would ever repeat.
func (e *evolver) withoutIdleMarks(board engine.Board) engine.Board {
	const historyBoundary = 6
	rule := board.Rule()
	grid, isGrid := board.(engine.Grid)
	if !isGrid || rule.Base() == rule || isTooLarge(grid) {
		return board
	}
	for _, state := range e.guard.Watch(grid).Cells() {
		if state == historyBoundary || state > engine.Alive && rule.Family() == engine.InvestigatorFamily {
			return board
		}
	}
	plain, err := engine.WithRule(grid, rule.Base())
	e.fail(err)
	return plain
}

const (
	// maxDissected is the most cells that are taken apart into objects.
	maxDissected = 2_000_000
	// firstAge is when a pattern is first taken apart. The ages double from there.
	firstAge = 64
	// usualPeriod is the longest period of ash that is looked for at any age.
	usualPeriod = 128
	// A core has one cell of room for every agePerMargin generations, up to widestMargin.
	agePerMargin, widestMargin = 32, 1 << 20
	// From looseAge on, ships are also sought whose pieces lie up to looseGap apart.
	looseAge, looseGap = 2048, 10
)

func isTooLarge(grid engine.Grid) bool { return !isWithin(grid, maxDissected) }

// onThePlane serves patterns that have no edge to stop them.
func (f identifier) onThePlane(start engine.Grid) Identity {
	if o, found := f.quickOrbit(start); found {
		return f.periodic(o)
	}
	ships := &shipFinder{evolver: f.evolver, rule: start.Rule(), known: map[string]orbit{}}
	grid := start
	var course []sample
	for age := int64(0); age < f.Limit && f.err == nil; {
		next := min(f.Limit, max(firstAge, 2*age))
		grid = f.follow(grid, age, next)
		age = next
		if f.err != nil {
			break
		}
		if id, found := f.fate(ships, start, grid, age); found {
			return id
		}
		course = append(course, sample{age: age, population: populationOf(grid)})
		if age < pufferAge || !mayGrowEvenly(course) {
			continue
		}
		if id, found := f.puffer(ships, grid, age, f.longestBeat(ships, start, grid, age)); found {
			return id
		}
	}
	return Identity{Kind: Unknown}
}

func longestPeriodAt(age int64) int64 { return min(age, max(usualPeriod, age/8)) }

// follow takes a grid from one age to another, and reports on the way.
func (f identifier) follow(grid engine.Grid, age, next int64) engine.Grid {
	const betweenReports = 250 * time.Millisecond
	simulation := grid.Simulate(f.Engine)
	reached := func() int64 { return age + simulation.Generation() - grid.Generation() }
	for reached() < next && f.err == nil {
		slice, cancel := context.WithTimeout(f.ctx, betweenReports)
		err := simulation.Advance(slice, next-reached())
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			f.fail(err)
		}
		f.fail(f.ctx.Err())
		f.report(float64(reached()) / float64(f.Limit+1))
	}
	if f.err != nil {
		return grid
	}
	return simulation.Board().(engine.Grid)
}

// quickOrbit looks for a period before anything else, for the fewer generations the more cells there are.
func (f identifier) quickOrbit(start engine.Grid) (orbit, bool) {
	const shortest, longest, cellBudget = 50, 1500, 3_000_000
	if start.IsEmpty() || isTooLarge(start) {
		return orbit{}, false
	}
	affordable := shortest + cellBudget/start.Census().Population.Int64()
	return f.findOrbit(start, min(f.Limit, longest, affordable))
}

// fate tells what has become of start, if grid, which is start at some age, shows that.
func (f identifier) fate(ships *shipFinder, start, grid engine.Grid, age int64) (id Identity, found bool) {
	if grid.IsEmpty() {
		return Identity{Kind: Dies, Lifespan: new(f.death(start, age)), Population: new(big.Int)}, true
	}
	if isTooLarge(grid) {
		return Identity{Kind: Unknown, reason: "it has more than 2 million cells"}, true
	}
	if !isWithin(grid, f.MaxCells) {
		return Identity{Kind: Unknown, reason: fmt.Sprintf("it has more than %d cells", f.MaxCells)}, true
	}
	if !f.affords(grid, dissectedCellBytes) {
		return Identity{}, false
	}
	parts := ships.takeApartAt(grid, age)
	orbits := ships.ashAt(grid, parts, age)
	if orbits != nil {
		return f.settled(start, age, orbits), true
	}
	if period := ships.gunPeriod(grid, parts, longestPeriodAt(age)); period > 0 {
		id = Identity{Kind: Gun, Period: period, placedAt: age}
		return f.gun(ships, start, grid, parts.core.Bounds(), id), true
	}
	return Identity{}, false
}

func (f *shipFinder) takeApartAt(grid engine.Grid, age int64) dissection {
	return f.takeApart(grid, touchingGap(f.rule), int(min(age/agePerMargin, widestMargin)))
}

// ashAt gives the orbits of a grid of some age, or nil if it has not been shown to be ash.
func (f *shipFinder) ashAt(grid engine.Grid, parts dissection, age int64) []orbit {
	orbits := f.ash(grid, parts, longestPeriodAt(age))
	if orbits == nil && age >= looseAge {
		loose := f.takeApart(grid, looseGap*f.rule.Reach(), 0)
		if len(loose.ships) > 0 && !f.same(loose.core, parts.core) {
			orbits = f.ash(grid, loose, usualPeriod)
		}
	}
	if orbits == nil && age >= looseAge {
		orbits = f.mixedAsh(grid, parts)
	}
	return orbits
}

// maxCodedWork bounds the cells of all phases that an apgcode is searched among.
const maxCodedWork = 5_000_000

func (f identifier) periodic(o orbit) Identity {
	id := Identity{Kind: kindOfPeriod(o.period), Period: o.period}
	if o.moves() {
		id.Kind = Spaceship
		id.Displacement = &Displacement{DX: o.shift.X, DY: o.shift.Y}
	}
	id.Vitals, id.Anatomy = f.measure(o)
	f.addCodes(&id, o)
	return id
}

// addCodes gives an orbit its apgcode and name, and a census if it is more than one object.
func (f identifier) addCodes(id *Identity, o orbit) {
	const cellBytes = 512
	if !isWithin(o.start, min(maxCodedWork, f.memory()/cellBytes)/o.period) {
		return
	}
	names := f.names(o.start.Rule())
	if areaWithMargin(o.reach) <= 4*maxSpelledArea {
		id.Apgcode = f.codeOf(o)
		id.Name = names.own(id.Apgcode)
	}
	found := f.counterOf(o.start.Rule()).count([]orbit{o})
	if census := tallies(found.counts(), names); len(census) > 1 || len(census) == 1 && census[0].Count > 1 {
		id.Census = census
		id.places = found
	}
}

func kindOfPeriod(period int64) Kind {
	if period == 1 {
		return StillLife
	}
	return Oscillator
}

// firstAsh runs the ash of some age backward, to find the first generation that is nothing else.
func (e *evolver) firstAsh(start engine.Grid, age int64, orbits []orbit) (int64, engine.Grid) {
	return earliest(e, start, age, func(n int64, g engine.Grid) bool { return e.same(g, e.foretold(orbits, n-age)) })
}

func (e *evolver) death(start engine.Grid, age int64) (lifespan int64) {
	lifespan, _ = earliest(e, start, age, func(_ int64, g engine.Grid) bool { return g.IsEmpty() })
	return lifespan
}

func (f identifier) settled(start engine.Grid, age int64, orbits []orbit) Identity {
	lifespan, then := f.firstAsh(start, age, orbits)
	period := commonPeriod(orbits)
	scatters := slices.ContainsFunc(orbits, func(o orbit) bool { return !abreast(o, orbits[0]) })
	if lifespan == 0 && !scatters {
		if o, found := f.findOrbit(start, min(period, f.Limit)); found {
			return f.periodic(o)
		}
	}
	id := Identity{Kind: Settles, Lifespan: &lifespan, Period: period, Population: then.Census().Population}
	for i, o := range orbits {
		orbits[i].start = f.at(o, lifespan-age)
	}
	f.addCensus(&id, orbits)
	return id
}

// addCensus takes the orbits as they are at the lifespan.
func (f identifier) addCensus(id *Identity, orbits []orbit) {
	rule := orbits[0].start.Rule()
	id.places = f.counterOf(rule).count(orbits)
	id.placedAt = *id.Lifespan
	id.Census = tallies(id.places.counts(), f.names(rule))
}
