package analysis

import (
	"context"
	"image"

	"cellwire/engine"
)

// study is one question being answered. After its first error every run is cut short, so callers check err once.
type study struct {
	ctx     context.Context
	options engine.Options
	err     error
}

func (s *study) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func after[B engine.Board](s *study, board B, n int64) B {
	if s.err == nil && n > 0 {
		var err error
		board, err = engine.Advance(s.ctx, board, n, s.options)
		s.fail(err)
	}
	return board
}

// eachGeneration visits generations 1 to n of a board, while visit asks for more.
func eachGeneration[B engine.Board](s *study, board B, n int64, visit func(n int64, board B) bool) {
	options := s.options
	options.Method = engine.Tiles
	simulation := board.Start(options)
	for i := int64(1); i <= n && s.err == nil; i++ {
		if s.fail(simulation.Advance(s.ctx, 1)); s.err != nil || !visit(i, simulation.Board().(B)) {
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
func (s *study) findOrbit(grid engine.Grid, longest int64) (o orbit, found bool) {
	bounds := grid.Bounds()
	o = orbit{start: grid, reach: bounds}
	population := grid.Census().Population
	eachGeneration(s, grid, longest, func(n int64, later engine.Grid) bool {
		now := later.Bounds()
		o.period, o.shift, o.reach = n, now.Min.Sub(bounds.Min), o.reach.Union(now)
		if now.Size() == bounds.Size() && later.Census().Population.Cmp(population) == 0 {
			moved, err := grid.Translate(o.shift)
			found = err == nil && moved.SameCells(later)
		}
		return !found && !now.Empty()
	})
	return o, found
}

// at is the orbit so many generations on, or back.
func (s *study) at(o orbit, n int64) engine.Grid {
	phase := (n%o.period + o.period) % o.period
	moved, err := after(s, o.start, phase).Translate(o.shift.Mul(int((n - phase) / o.period)))
	s.fail(err)
	return moved
}

// phases gives generations 0 to period, the last being the first again.
func (s *study) phases(o orbit) []shape {
	phases := []shape{shapeOf(o.start)}
	eachGeneration(s, o.start, o.period, func(_ int64, later engine.Grid) bool {
		phases = append(phases, shapeOf(later))
		return true
	})
	return phases
}

// sweep is the rectangle that holds the orbit now, and in which it stays if that moves along at its speed.
func (o orbit) sweep() image.Rectangle { return o.reach.Union(o.reach.Sub(o.shift)) }

// parted reports whether two orbits can never touch: on some axis they are apart, and not closing in.
func parted(a, b orbit) bool {
	x, y := a.sweep().Inset(-2), b.sweep()
	closing := a.shift.Mul(int(b.period)).Sub(b.shift.Mul(int(a.period)))
	return x.Max.X <= y.Min.X && closing.X <= 0 || y.Max.X <= x.Min.X && closing.X >= 0 ||
		x.Max.Y <= y.Min.Y && closing.Y <= 0 || y.Max.Y <= x.Min.Y && closing.Y >= 0
}

func abreast(a, b orbit) bool { return a.shift.Mul(int(b.period)) == b.shift.Mul(int(a.period)) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// earliest is the first generation up to last at which a condition holds, given that it holds from then on.
func earliest[B engine.Board](s *study, start B, last int64, holds func(n int64, board B) bool) (int64, B) {
	if holds(0, start) {
		return 0, start
	}
	failing := int64(0)
	for last-failing > 1 && s.err == nil {
		half := (last - failing) / 2
		if later := after(s, start, half); holds(failing+half, later) {
			last = failing + half
		} else {
			start, failing = later, failing+half
		}
	}
	return last, after(s, start, 1)
}
