package analysis

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math/big"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// defaultLimit is the generations that Identify follows a pattern for.
const defaultLimit = 100_000

// Options steer Identify and Check. The zero value is the default.
type Options struct {
	// Limit is the most generations to run. For Identify, zero means 100,000.
	Limit int64
	// Known holds the patterns that Identify can name.
	Known []Known
	// Waveforms makes Check record what WriteVCD needs.
	Waveforms bool
	Engine    engine.Options
	// Progress hears now and then what part of the work is done, from 0 to 1.
	Progress func(float64)
}

func (o Options) report(part float64) {
	if o.Progress != nil {
		o.Progress(part)
	}
}

type identifier struct {
	*study
	Options
}

// Identify tells what a board is or becomes. It reports only what it has seen
// to hold, and the kind Unknown if the limit or the memory does not suffice.
func Identify(ctx context.Context, board engine.Board, options Options) (Identity, error) {
	options.Limit = min(cmp.Or(options.Limit, defaultLimit), engine.Limit/2)
	f := identifier{&study{ctx: ctx, options: options.Engine}, options}
	var id Identity
	grid, isGrid := board.(engine.Grid)
	if isGrid && grid.Topology() == engine.Infinite && !grid.Rule().IsWireWorld() {
		id = f.onThePlane(grid)
	} else {
		id = f.byCycle(board)
	}
	if errors.Is(f.err, engine.ErrMemory) || errors.Is(f.err, engine.ErrRange) {
		id, f.err = Identity{Kind: Unknown, reason: f.err.Error()}, nil
	}
	if isGrid && id.Name == "" {
		id.Name = f.nameByShape(options.Known, grid)
	}
	id.limit = options.Limit
	return id, f.err
}

// firstLook is the longest period that is looked for before anything else.
const firstLook = 1500

func (f identifier) onThePlane(start engine.Grid) Identity {
	tooLarge := func(grid engine.Grid) bool { return grid.Census().Population.Cmp(big.NewInt(maxStudied)) > 0 }
	ships := &shipFinder{f.study, start.Rule(), map[string]orbit{}}
	if !start.IsEmpty() && !tooLarge(start) {
		if o, found := f.findOrbit(start, min(f.Limit, firstLook, 50+3_000_000/start.Census().Population.Int64())); found {
			return f.periodic(o)
		}
	}
	grid := start
	for age, next := int64(0), min(f.Limit, 64); age < f.Limit && f.err == nil; next = min(f.Limit, 2*next) {
		grid, age = after(f.study, grid, next-age), next
		f.report(float64(age) / float64(f.Limit+1))
		if grid.IsEmpty() {
			lifespan, _ := earliest(f.study, start, age, func(_ int64, g engine.Grid) bool { return g.IsEmpty() })
			return Identity{Kind: Dies, Lifespan: &lifespan, Population: new(big.Int)}
		}
		if tooLarge(grid) {
			return Identity{Kind: Unknown, reason: "it has more than 2 million cells"}
		}
		longest := min(age, max(128, age/8))
		parts := ships.takeApart(grid, 2, int(min(age/32, 1<<20)))
		orbits := f.ash(grid, parts, longest)
		if orbits == nil && age >= 2048 {
			// Some ships are made of pieces that lie further apart.
			if loose := ships.takeApart(grid, 10, 0); len(loose.ships) > 0 && !loose.core.SameCells(parts.core) {
				orbits = f.ash(grid, loose, min(longest, 128))
			}
		}
		if orbits != nil {
			return f.settled(start, age, orbits)
		}
		if period := ships.gunPeriod(grid, parts, longest); period > 0 {
			return Identity{Kind: Gun, Period: period, Name: ships.nameOfGun(f.Known, parts.core.Overlay(grid.Crop(parts.home.Inset(-16))), period)}
		}
	}
	return Identity{Kind: Unknown}
}

// maxCodedWork bounds the cells of all phases that an apgcode is searched among.
const maxCodedWork = 5_000_000

func (f identifier) periodic(o orbit) Identity {
	id := Identity{Kind: kindOfPeriod(o.period), Period: o.period}
	if o.moves() {
		id.Kind, id.Displacement = Spaceship, &Displacement{o.shift.X, o.shift.Y}
	}
	if max(o.reach.Dx(), o.reach.Dy()) <= 2*maxCoded && o.period*o.start.Census().Population.Int64() <= maxCodedWork {
		id.Apgcode = f.codeOf(o)
		id.Name = f.namesByCode(f.Known, o.start.Rule())[id.Apgcode]
	}
	return id
}

func kindOfPeriod(period int64) Kind {
	if period == 1 {
		return StillLife
	}
	return Oscillator
}

// settled runs the ash backward, to find the first generation that is nothing else.
func (f identifier) settled(start engine.Grid, age int64, orbits []orbit) Identity {
	lifespan, then := earliest(f.study, start, age, func(n int64, g engine.Grid) bool { return g.SameCells(f.foretold(orbits, n-age)) })
	if lifespan == 0 && !slices.ContainsFunc(orbits, func(o orbit) bool { return !abreast(o, orbits[0]) }) {
		if o, found := f.findOrbit(start, commonPeriod(orbits)); found {
			return f.periodic(o)
		}
	}
	return Identity{Kind: Settles, Lifespan: &lifespan, Period: commonPeriod(orbits), Population: then.Census().Population, Census: f.census(orbits)}
}

func (f identifier) census(orbits []orbit) (census []Tally) {
	rule := orbits[0].start.Rule()
	codes, counts := map[string]string{}, map[string]int{}
	for _, whole := range orbits {
		for _, object := range f.objects(f.phases(whole), rule) {
			key := object.key()
			if codes[key] == "" {
				grid, err := object.grid(rule)
				f.fail(err)
				if o, found := f.findOrbit(grid, whole.period); found {
					codes[key] = f.codeOf(o)
				}
			}
			counts[cmp.Or(codes[key], "unknown")]++
		}
	}
	names := f.namesByCode(f.Known, rule)
	for code, count := range counts {
		census = append(census, Tally{code, names[code], count})
	}
	slices.SortFunc(census, func(a, b Tally) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Apgcode, b.Apgcode)) })
	return census
}

func sameCells(a, b engine.Board) bool {
	if g, isGraph := a.(graph.Graph); isGraph {
		return g.SameCells(b.(graph.Graph))
	}
	x, y := a.Census(), b.Census()
	return x.Population.Cmp(y.Population) == 0 && x.Heads.Cmp(y.Heads) == 0 && a.(engine.Grid).SameCells(b.(engine.Grid))
}

// byCycle serves boards with finitely many states, by Brent's method.
func (f identifier) byCycle(start engine.Board) Identity {
	var period, age, landmarkAt int64
	landmark := start
	eachGeneration(f.study, start, f.Limit, func(n int64, later engine.Board) bool {
		if age = n; sameCells(later, landmark) {
			period = n - landmarkAt
		} else if n&(n-1) == 0 || n == f.Limit-f.Limit/8 {
			landmark, landmarkAt = later, n
		}
		if n%256 == 0 {
			f.report(float64(n) / float64(f.Limit))
		}
		return period == 0
	})
	if period == 0 {
		return Identity{Kind: Unknown}
	}
	begins, first := earliest(f.study, start, age, func(_ int64, b engine.Board) bool { return sameCells(b, after(f.study, b, period)) })
	id := Identity{Kind: Settles, Period: period, Lifespan: &begins, Population: first.Census().Population}
	if id.Population.Sign() == 0 {
		id.Kind, id.Period = Dies, 0
		return id
	}
	if begins == 0 {
		id.Kind = kindOfPeriod(period)
	}
	// A cycle that owes nothing to the board's edge has the plane's names.
	if grid, isGrid := first.(engine.Grid); isGrid && !grid.Rule().IsWireWorld() && period*id.Population.Int64() <= maxCodedWork {
		free, _ := grid.WithTopology(engine.Infinite, image.Rectangle{}) // The plane takes any cells.
		if o, found := f.findOrbit(free, period); found && !o.moves() && o.period == period && begins == 0 {
			named := f.periodic(o)
			id.Apgcode, id.Name = named.Apgcode, named.Name
		} else if found && !o.moves() && o.period == period {
			id.Census = f.census([]orbit{o})
		}
	}
	return id
}
