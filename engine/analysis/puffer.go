package analysis

import (
	"image"
	"slices"

	"cellwire/engine"
)

const (
	// pufferAge is the least age at which a pattern may have shown itself a puffer.
	pufferAge = 512
	// maxBeats is the most beats of its population that the period of an engine may have.
	maxBeats = 8
	// maxEngines is the most motions that are told apart in one pattern.
	maxEngines = 16
	// A puffer must then keep going for some multiple of its age between these.
	leastForesight, mostForesight = 4, 64
	// narrowestMargin is the least room around the cells by which an engine is known again.
	narrowestMargin = 16
)

// A motion is a way in which part of a pattern repeats.
type motion struct {
	period int64
	shift  image.Point
}

// A mover is all that has one motion, and is neither ash nor a spaceship.
type mover struct {
	motion
	// windows hold its restless cells with a margin, and bounds without.
	windows []image.Rectangle
	bounds  image.Rectangle
}

// A tracker follows the parts of one generation into later ones.
type tracker struct {
	*shipFinder
	grid   engine.Grid
	beat   int64
	margin int
	later  map[int64]engine.Grid
}

// longestBeat puts off the dear search for a long one until the last age, unless something has come as far as
// any common engine would have.
func (f identifier) longestBeat(ships *shipFinder, start, grid engine.Grid, age int64) int64 {
	const generationsPerCell = 16
	_, rest := ships.sortOutShips(grid, touchingGap(grid.Rule()))
	span := distance(rest.bounds().Union(start.Bounds()).Size())
	if age < f.Limit && int64(span) < age/generationsPerCell {
		return usualPeriod
	}
	return longestPeriodAt(age)
}

// puffer tells of a grid that has been seen to grow by the same cells in each period, behind something that moves.
func (f identifier) puffer(ships *shipFinder, grid engine.Grid, age, longestPeriod int64) (Identity, bool) {
	beat := int64(f.historyOf(grid, 2*longestPeriod+usualPeriod).beat(int(longestPeriod)))
	if beat == 0 {
		return Identity{}, false
	}
	margin := max(narrowestMargin*grid.Rule().Reach(), int(min(age/agePerMargin, widestMargin)))
	t := &tracker{shipFinder: ships, grid: grid, beat: beat, margin: margin, later: map[int64]engine.Grid{}}
	movers := t.movers()
	if len(movers) == 0 || !t.keepsGoing(movers, age) {
		return Identity{}, false
	}
	engines, found := t.engines(movers)
	if len(engines) == 0 {
		return Identity{}, false
	}
	id := Identity{Kind: Puffer, Period: periodOf(engines), placedAt: age}
	if shift, isShared := sharedShift(engines); isShared {
		id.Displacement = &Displacement{DX: shift.X, DY: shift.Y}
	}
	id.Census = tallies(found.counts(), f.names(grid.Rule()))
	id.places = found
	if !f.addOutput(&id, ships, grid, lcm(id.Period, beat)) {
		return Identity{}, false
	}
	if len(id.Leaves) == 0 && len(id.Emits) > 0 {
		id.Kind = Rake
	}
	return id, true
}

func periodOf(movers []mover) int64 {
	period := int64(1)
	for _, m := range movers {
		period = lcm(period, m.period)
	}
	return period
}

// sharedShift is how far all movers go in their common period, if they keep together.
func sharedShift(movers []mover) (image.Point, bool) {
	period := periodOf(movers)
	shift := movers[0].shiftIn(period)
	return shift, !slices.ContainsFunc(movers, func(m mover) bool { return m.shiftIn(period) != shift })
}

func (m motion) shiftIn(generations int64) image.Point {
	return m.shift.Mul(int(generations / m.period))
}

func (t *tracker) after(generations int64) engine.Grid {
	if _, known := t.later[generations]; !known {
		t.later[generations] = after(t.evolver, t.grid, generations)
	}
	return t.later[generations]
}

// holds reports whether a window shows the same again after a motion.
func (t *tracker) holds(window image.Rectangle, m motion) bool {
	later := t.after(m.period)
	there := window.Add(m.shift)
	if later.CensusIn(there).Population.Cmp(t.grid.CensusIn(window).Population) != 0 {
		return false
	}
	moved, err := t.grid.Crop(window).Translate(m.shift)
	return err == nil && t.same(moved, later.Crop(there))
}

// restless gives the cells that belong to no spaceship, and are gone when common ash is back in its phase.
func (t *tracker) restless() shape {
	_, rest := t.sortOutShips(t.grid, touchingGap(t.rule))
	later := t.after(ashCycle(t.beat))
	return slices.DeleteFunc(rest, func(at cell) bool { return later.At(at.Point) == at.state })
}

// movers accounts for every restless cell, or is nil.
func (t *tracker) movers() (movers []mover) {
	for left := t.restless(); len(left) > 0 && t.err == nil; {
		anchor := shape{left[0]}.bounds()
		window := anchor.Inset(-t.margin)
		i := slices.IndexFunc(movers, func(m mover) bool { return t.holds(window, m.motion) })
		if i < 0 {
			m, found := t.motionOf(left[0].Point, window)
			if !found || len(movers) == maxEngines {
				return nil
			}
			i = len(movers)
			movers = append(movers, mover{motion: m})
		}
		movers[i].windows = append(movers[i].windows, window)
		middle := anchor.Inset(-t.margin / 2)
		isExplained := func(at cell) bool { return at.In(middle) }
		for _, at := range left {
			if isExplained(at) {
				movers[i].bounds = movers[i].bounds.Union(shape{at}.bounds())
			}
		}
		left = slices.DeleteFunc(left, isExplained)
	}
	return movers
}

// motionOf seeks a window in the next beats, by trying its anchor on every cell that light could have reached.
func (t *tracker) motionOf(anchor image.Point, window image.Rectangle) (motion, bool) {
	sample := t.shapeOf(t.grid.Crop(shape{{Point: anchor}}.bounds().Inset(-narrowestMargin)))
	for period := t.beat; period <= maxBeats*t.beat; period += t.beat {
		later := t.after(period)
		var shifts []image.Point
		for at := range later.Crop(window.Inset(-int(period) * t.rule.Reach())).Cells() {
			t.guard.Poll()
			shift := at.Sub(anchor)
			isMissing := func(c cell) bool { return later.At(c.Add(shift)) != c.state }
			if !slices.ContainsFunc(sample, isMissing) {
				shifts = append(shifts, shift)
			}
		}
		slices.SortStableFunc(shifts, func(a, b image.Point) int { return distance(a) - distance(b) })
		for _, shift := range shifts {
			if m := (motion{period: period, shift: shift}); t.holds(window, m) {
				return t.shortest(window, m), true
			}
		}
	}
	return motion{}, false
}

func distance(shift image.Point) int { return max(shift.X, -shift.X, shift.Y, -shift.Y) }

// shortest finds an engine's own period, since the oscillators that it leaves may lengthen the beat.
func (t *tracker) shortest(window image.Rectangle, m motion) motion {
	for parts := int(m.period); parts > 1; parts-- {
		part := motion{period: m.period / int64(parts), shift: m.shift.Div(parts)}
		isWhole := part.period*int64(parts) == m.period && part.shift.Mul(parts) == m.shift
		if isWhole && t.holds(window, part) {
			return part
		}
	}
	return m
}

// crossing is the generations in which the slowest mover crosses the whole pattern.
func (t *tracker) crossing(movers []mover) (generations float64) {
	width := float64(distance(t.grid.Bounds().Size()))
	for _, m := range movers {
		if step := distance(m.shift); step > 0 {
			generations = max(generations, width/float64(step)*float64(m.period))
		}
	}
	return generations
}

// keepsGoing reports whether the movers go on, and the population grows evenly, far ahead.
// An engine may yet run into something, a stray glider catch up with it, or its own strike the debris of its start.
func (t *tracker) keepsGoing(movers []mover, age int64) bool {
	crossing := t.crossing(movers)
	if crossing > mostForesight*float64(age) {
		return false
	}
	generations := max(leastForesight*age, int64(crossing))
	cycle := lcm(periodOf(movers), t.beat)
	if cycle > generations {
		return false
	}
	now := populationOf(t.grid)
	gain := populationOf(t.after(cycle)) - now
	for span := cycle; span < 2*generations && t.err == nil; span *= 2 {
		t.later[2*span] = after(t.evolver, t.after(span), span)
		if gain <= 0 || populationOf(t.after(2*span)) != now+2*span/cycle*gain {
			return false
		}
		for _, m := range movers {
			far := motion{period: 2 * span, shift: m.shiftIn(2 * span)}
			if slices.ContainsFunc(m.windows, func(w image.Rectangle) bool { return !t.holds(w, far) }) {
				return false
			}
		}
	}
	return t.err == nil
}

// engines gives the movers that travel and grow on their own, and their places by their codes.
func (t *tracker) engines(movers []mover) (engines []mover, found places) {
	found = places{}
	clusters := t.shapeOf(t.grid).clusters(t.guard, touchingGap(t.rule))
	for _, m := range movers {
		if m.shift == (image.Point{}) {
			continue
		}
		var cells shape
		for _, cluster := range clusters {
			if slices.ContainsFunc(m.windows, cluster.bounds().Overlaps) {
				cells = append(cells, cluster...)
			}
		}
		if code := t.growthCode(t.gridOf(cells, t.grid), lcm(m.period, t.beat)); code != "" {
			engines = append(engines, m)
			found[code] = append(found[code], m.bounds)
		}
	}
	return engines, found
}
