package analysis

import (
	"context"
	"image"
	"math"
	"slices"

	"cellwire/engine"
)

// maxMeasuredWork bounds the cells of all phases that are measured.
const maxMeasuredWork = 50_000_000

// Vitals are the measures of an oscillator or a spaceship.
type Vitals struct {
	// Heat is the mean number of cells that change in a generation.
	Heat float64 `json:"heat"`
	// Mod is the generations until it looks the same again, if it may be turned or mirrored.
	Mod           int64 `json:"mod"`
	MinPopulation int   `json:"min_population"`
	MaxPopulation int   `json:"max_population"`
}

// Anatomy counts the cells of an oscillator.
type Anatomy struct {
	// Rotor is the cells that change, and Stator those that never do.
	Rotor  int `json:"rotor"`
	Stator int `json:"stator"`
	// Volatility is the rotor's share of both.
	Volatility float64 `json:"volatility"`
}

// measure gives nothing for a still life or a giant, and no anatomy for a spaceship.
func (e *evolver) measure(o orbit) (*Vitals, *Anatomy) {
	if o.period == 1 && !o.moves() || !isWithin(o.start, maxMeasuredWork/o.period) {
		return nil, nil
	}
	first := e.shapeOf(o.start)
	vitals := &Vitals{Mod: o.period, MinPopulation: len(first)}
	rotor := map[image.Point]bool{}
	changes := 0
	e.eachStep(o, func(n int64, before, now shape) {
		eachChange(before, now, func(at cell) {
			changes++
			if !o.moves() {
				rotor[at.Point] = true
			}
		})
		vitals.MinPopulation = min(vitals.MinPopulation, len(now))
		vitals.MaxPopulation = max(vitals.MaxPopulation, len(now))
		if n < vitals.Mod && o.period%n == 0 && e.areCongruent(first, now) {
			vitals.Mod = n
		}
	})
	vitals.Heat = float64(changes) / float64(o.period)
	if o.moves() {
		return vitals, nil
	}
	stator := len(slices.DeleteFunc(first, func(at cell) bool { return rotor[at.Point] }))
	volatility := float64(len(rotor)) / float64(len(rotor)+stator)
	return vitals, &Anatomy{Rotor: len(rotor), Stator: stator, Volatility: volatility}
}

// eachStep visits each generation of a period, with the one before it.
func (e *evolver) eachStep(o orbit, visit func(n int64, before, now shape)) {
	before := e.shapeOf(o.start)
	eachGeneration(e, o.start, o.period, func(n int64, later engine.Grid) bool {
		now := e.shapeOf(later)
		visit(n, before, now)
		before = now
		return true
	})
}

// eachChange takes two shapes in reading order, and visits each cell that differs, in its new state.
func eachChange(before, now shape, visit func(cell)) {
	for _, at := range now {
		for len(before) > 0 && inReadingOrder(before[0].Point, at.Point) < 0 {
			visit(cell{Point: before[0].Point})
			before = before[1:]
		}
		wasThere := len(before) > 0 && before[0].Point == at.Point
		if !wasThere || before[0].state != at.state {
			visit(at)
		}
		if wasThere {
			before = before[1:]
		}
	}
	for _, at := range before {
		visit(cell{Point: at.Point})
	}
}

func (e *evolver) areCongruent(a, b shape) bool {
	if len(a) != len(b) {
		return false
	}
	want := a.key()
	return slices.ContainsFunc(e.symmetries, func(s engine.Symmetry) bool { return b.turned(s).key() == want })
}

// CellPeriods takes an oscillator and its period, and gives the period of each cell that is ever not empty.
// That of the stator is 1.
func CellPeriods(ctx context.Context, grid engine.Grid, period int64, options Options) (map[image.Point]int64, error) {
	periods := map[image.Point]int64{}
	err := engine.Guarded(ctx, math.MaxInt64, nil, func(guard engine.Guard) error {
		e := &evolver{ctx: ctx, guard: guard, options: options.Engine}
		start := e.withoutIdleMarks(grid).(engine.Grid)
		for _, at := range e.shapeOf(start) {
			periods[at.Point] = 1
		}
		for at, story := range e.storiesOf(orbit{start: start, period: period}) {
			guard.Poll()
			periods[at] = story.period(period)
		}
		return e.err
	})
	return periods, err
}

// A story is the changes of one cell, in their order.
type story []change

type change struct {
	generation int64
	state      engine.State
}

func (e *evolver) storiesOf(o orbit) map[image.Point]story {
	// A slice that grows by appending is up to twice as large as it is long.
	const changeBytes = 32
	room := e.memory() / changeBytes
	stories := map[image.Point]story{}
	e.eachStep(o, func(n int64, before, now shape) {
		eachChange(before, now, func(at cell) {
			stories[at.Point] = append(stories[at.Point], change{generation: n, state: at.state})
			room--
		})
		if room < 0 {
			e.fail(engine.ErrMemory)
		}
	})
	return stories
}

// period is the shortest in which a story of so many generations repeats.
func (s story) period(whole int64) int64 {
	for turns := len(s); turns > 1; turns-- {
		if len(s)%turns == 0 && whole%int64(turns) == 0 && s.repeats(len(s)/turns, whole/int64(turns)) {
			return whole / int64(turns)
		}
	}
	return whole
}

func (s story) repeats(changes int, generations int64) bool {
	for i, later := range s[changes:] {
		if later.state != s[i].state || later.generation != s[i].generation+generations {
			return false
		}
	}
	return true
}
