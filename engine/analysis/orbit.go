package analysis

import (
	"cmp"
	"context"
	"image"

	"cellwire/engine"
	"cellwire/engine/internal/course"
)

// An evolver runs boards forward for one call of Identify.
// After its first error every run is cut short, so callers check err once.
// Every other loop that can be long polls the guard, which leaves Identify at once.
type evolver struct {
	ctx     context.Context
	guard   engine.Guard
	options engine.Options
	// symmetries are those of the rule.
	symmetries []engine.Symmetry
	err        error
}

func (e *evolver) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// About what a cell takes while a grid is taken apart, and while its objects are counted.
const dissectedCellBytes, countedCellBytes = 128, 256

func (e *evolver) memory() int64 {
	// No process can do with less than this anyway.
	const leastMemory = 16 << 20
	return max(cmp.Or(e.options.Memory, engine.DefaultMemory()), leastMemory)
}

// affords fails with engine.ErrMemory unless there are so many bytes for each cell of a grid.
func (e *evolver) affords(grid engine.Grid, bytesPerCell int64) bool {
	if !isWithin(grid, e.memory()/bytesPerCell) {
		e.fail(engine.ErrMemory)
	}
	return e.err == nil
}

func (e *evolver) same(a, b engine.Grid) bool { return e.guard.Watch(a).SameCells(b) }

// shapeOf is in reading order.
func (e *evolver) shapeOf(grid engine.Grid) (cells shape) {
	for at, state := range grid.Cells() {
		e.guard.Poll()
		cells = append(cells, cell{Point: at, state: state})
	}
	return cells
}

// gridOf gives some cells the rule and the age of another grid, since a rule may alternate.
func (e *evolver) gridOf(cells shape, like engine.Grid) engine.Grid {
	builder := engine.Builder{Memory: e.options.Memory}
	for _, at := range cells {
		e.guard.Poll()
		builder.Run(at.Point, 1, at.state)
	}
	grid, err := builder.Grid(like.Rule())
	e.fail(err)
	grid, err = grid.WithGeneration(like.Generation())
	e.fail(err)
	return grid
}

// after is a board n generations on.
func after[B engine.Board](e *evolver, board B, n int64) B {
	if e.err != nil || n <= 0 {
		return board
	}
	simulation := board.Start(e.options)
	if err := simulation.Advance(e.ctx, n); err != nil {
		e.fail(err)
		return board
	}
	return simulation.Board().(B)
}

// onTiles suits a simulation that goes one generation at a time.
func (e *evolver) onTiles() engine.Options {
	options := e.options
	options.Method = engine.Tiles
	return options
}

// eachGeneration visits generations 1 to n of a board, while visit asks for more.
func eachGeneration[B engine.Board](e *evolver, board B, n int64, visit func(n int64, board B) bool) {
	simulation := board.Start(e.onTiles())
	for i := int64(1); i <= n && e.err == nil; i++ {
		if err := simulation.Advance(e.ctx, 1); err != nil {
			e.fail(err)
			return
		}
		if more := visit(i, simulation.Board().(B)); !more {
			return
		}
	}
}

// orbit is a grid that comes back to its shape, perhaps moved.
type orbit struct {
	start  engine.Grid
	period int64
	shift  image.Point
	// reach holds every cell of one period.
	reach image.Rectangle
}

func (o orbit) moves() bool { return o.shift != image.Point{} }

// findOrbit is false if the grid does not come back within so many generations.
func (e *evolver) findOrbit(grid engine.Grid, longest int64) (o orbit, found bool) {
	bounds := grid.Bounds()
	o = orbit{start: grid, reach: bounds}
	population := grid.Census().Population
	// twoAgo holds an even and an odd generation.
	var twoAgo [2]engine.Grid
	eachGeneration(e, grid, longest, func(n int64, later engine.Grid) bool {
		// What has come to rest in another shape does not come back.
		if n > 2 && e.same(later, twoAgo[n&1]) {
			return false
		}
		twoAgo[n&1] = later
		now := later.Bounds()
		o.period = n
		o.shift = now.Min.Sub(bounds.Min)
		o.reach = o.reach.Union(now)
		if now.Size() == bounds.Size() && later.Census().Population.Cmp(population) == 0 {
			moved, err := grid.Translate(o.shift)
			found = err == nil && e.same(moved, later) && e.comesBackAgain(o, later)
		}
		return !found && !now.Empty()
	})
	return o, found
}

// comesBackAgain rules out a chance likeness: some rules differ between odd and even generations, or cells.
func (e *evolver) comesBackAgain(o orbit, later engine.Grid) bool {
	rule := later.Rule()
	oddTime := rule.Alternates() && o.period%2 != 0
	oddPlace := rule.Family() == engine.RangedFamily && (o.shift.X+o.shift.Y)%2 != 0
	if !oddTime && !oddPlace {
		return true
	}
	moved, err := later.Translate(o.shift)
	return err == nil && e.same(moved, after(e, later, o.period))
}

// at is the orbit so many generations on, or back.
func (e *evolver) at(o orbit, n int64) engine.Grid {
	phase := (n%o.period + o.period) % o.period
	periods := int((n - phase) / o.period)
	moved, err := after(e, o.start, phase).Translate(o.shift.Mul(periods))
	e.fail(err)
	return moved
}

// phases gives generations 0 to period, the last being the first again.
func (e *evolver) phases(o orbit) []shape {
	const phaseCellBytes = 48
	phases := []shape{e.shapeOf(o.start)}
	if !e.affords(o.start, (o.period+1)*phaseCellBytes) {
		return phases
	}
	eachGeneration(e, o.start, o.period, func(_ int64, later engine.Grid) bool {
		phases = append(phases, e.shapeOf(later))
		return true
	})
	return phases
}

func (o orbit) course() course.Course {
	return course.Course{Area: o.reach.Union(o.reach.Sub(o.shift)), Shift: o.shift, Period: int(o.period)}
}

// parted reports whether two orbits can never touch.
func parted(a, b orbit) bool { return a.course().IsPartedFrom(b.course(), touchingGap(a.start.Rule())) }

func abreast(a, b orbit) bool { return a.shift.Mul(int(b.period)) == b.shift.Mul(int(a.period)) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// lcm stops at maxCommonPeriod.
func lcm(a, b int64) int64 {
	factor := a / gcd(a, b)
	if factor > maxCommonPeriod/b {
		return maxCommonPeriod
	}
	return factor * b
}

// earliest is the first generation up to last at which a condition holds, given that it holds from then on.
func earliest[B engine.Board](e *evolver, start B, last int64, holds func(n int64, board B) bool) (int64, B) {
	if holds(0, start) {
		return 0, start
	}
	// start moves up with the last generation that is known to fail.
	failing := int64(0)
	for last-failing > 1 && e.err == nil {
		half := (last - failing) / 2
		if later := after(e, start, half); holds(failing+half, later) {
			last = failing + half
		} else {
			start = later
			failing += half
		}
	}
	return last, after(e, start, 1)
}
