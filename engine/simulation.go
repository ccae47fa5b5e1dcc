package engine

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"math/bits"
	"runtime"
	"time"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/tiles"
	"cellwire/engine/internal/tree"
)

// tileSlice is how long the tiles run between looks at the context.
const tileSlice = time.Millisecond

type gridSimulation struct {
	options Options
	kernel  *kernel.Kernel
	// grid has the present generation's number, but its cells only while field is nil.
	grid  Grid
	field *tiles.Field
	// hashLife outlives its turns, so that it comes back warm. It holds the cells while hashing is set.
	hashLife *tree.HashLife
	hashing  bool
	// step is the largest jump to try, as a power of two.
	step int

	referee referee
	cycle   cycle
}

// Start implements Board.
func (g Grid) Start(options Options) Simulation { return g.Simulate(options) }

// Simulate is Start, for a caller that watches single cells.
func (g Grid) Simulate(options Options) GridSimulation {
	options.Memory = cmp.Or(options.Memory, DefaultMemory())
	options.Threads = min(cmp.Or(options.Threads, math.MaxInt), runtime.GOMAXPROCS(0))
	if !g.SuitsHashLife() {
		options.Method = Tiles
	}
	return &gridSimulation{options: options, kernel: g.rule.kernel(), grid: g, step: firstStep, referee: newReferee()}
}

// SuitsHashLife is false for a torus, and for a bounded board under a Life-like
// rule; these always run on tiles. Electrons never leave their wire, so need no edge.
func (g Grid) SuitsHashLife() bool {
	return g.topology == Infinite || g.topology == Bounded && g.rule.wireWorld
}

func (s *gridSimulation) Generation() int64 { return s.grid.generation }

func (s *gridSimulation) Board() Board {
	s.publish()
	return s.grid
}

func (s *gridSimulation) At(p image.Point) State {
	if s.field == nil || !s.field.Loaded() {
		return s.grid.At(p)
	}
	if !p.In(s.grid.Area()) {
		return Empty
	}
	return State(s.field.At(p))
}

func (s *gridSimulation) publish() {
	if s.field != nil {
		s.grid.cells = s.field.Cells()
	}
}

// ended looks at the clock itself, since a context's timer is late while every thread is busy.
func ended(ctx context.Context) error {
	if deadline, ok := ctx.Deadline(); ok && ctx.Err() == nil && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	return ctx.Err()
}

func (s *gridSimulation) Advance(ctx context.Context, n int64) (err error) {
	if n < 0 || n > Limit-s.grid.generation {
		return ErrRange
	}
	for end := s.grid.generation + n; s.grid.generation < end && err == nil; {
		switch left := end - s.grid.generation; {
		case ended(ctx) != nil:
			return ended(ctx)
		case s.options.Method == HashLife || s.options.Method == Auto && s.referee.wantsHashLife(s, left):
			err = s.jump(ctx, left)
		default:
			err = s.stepTiles(left)
		}
	}
	return err
}

// firstStep is the longest jump that HashLife's base case takes at once.
const firstStep = 4

func (s *gridSimulation) jump(ctx context.Context, left int64) error {
	began := time.Now()
	if !s.hashing {
		if s.publish(); s.hashLife == nil {
			s.hashLife = tree.NewHashLife(s.kernel, s.options.Memory)
		}
		s.hashLife.Load(s.grid.cells)
		s.field, s.hashing = nil, true
	}
	// Taking the low bits first makes the jumps double, and leaves no tail of short ones.
	step := min(s.step, bits.TrailingZeros64(uint64(left)))
	patience := time.Duration(math.MaxInt64)
	if s.options.Method == Auto {
		patience = s.referee.patience(1 << step)
	}
	err := s.hashLife.Jump(step, func() bool { return time.Since(began) > patience || ended(ctx) != nil })
	var done int64
	switch s.grid.cells = s.hashLife.Cells(); {
	case err == nil:
		done, s.step = 1<<step, max(s.step, step+1)
	case errors.Is(err, tree.ErrCramped):
		s.step = step - 1
	case errors.Is(err, tree.ErrOutOfReach):
		return ErrRange
	case errors.Is(err, tree.ErrFull):
		if s.options.Method == HashLife || s.referee.tilesFull {
			return ErrMemory
		}
		s.options.Method = Tiles
	}
	s.grid.generation += done
	s.referee.jumped(done, 1<<step, time.Since(began))
	return nil
}

func (s *gridSimulation) stepTiles(left int64) (err error) {
	began := time.Now()
	if s.field == nil {
		// A large memory of futures must make room for the tiles.
		if s.hashLife != nil && s.hashLife.Bytes() > s.options.Memory/4 {
			s.hashLife = nil
		}
		s.field, err = tiles.Load(s.grid.cells, tiles.Config{
			Kernel: s.kernel, Area: s.grid.area, Wraps: s.grid.topology == Torus, MaxBytes: s.options.Memory / 3, Threads: s.options.Threads,
		})
	}
	if err == nil {
		s.hashing = false
		err = s.runField(left, began)
	}
	if !errors.Is(err, tiles.ErrFull) {
		return err
	}
	if s.options.Method != Auto {
		return ErrMemory
	}
	s.referee.tilesFull = true
	return nil
}

func (s *gridSimulation) runField(left int64, began time.Time) error {
	if !s.field.Loaded() {
		s.field.LoadMore()
		s.referee.spent += time.Since(began).Seconds()
		return nil
	}
	n, before := left, s.grid
	if s.options.Method == Tiles && s.grid.topology != Infinite {
		if n = s.cycle.plan(s, left); n == 0 {
			return nil
		}
	}
	if s.options.Method == Auto && s.referee.awake >= 1 {
		n = (left-1)%s.referee.stretch(tileSlice.Seconds()) + 1
	}
	nearEdge := !s.field.Extent().Inset(-1 << 24).In(tree.Everywhere)
	if nearEdge {
		before = s.Board().(Grid)
	}
	generations, stepped, err := s.field.Advance(n, s.referee.tilesIn(2*tileSlice))
	s.grid.generation += generations
	s.referee.stepped(generations, stepped, time.Since(began))
	if nearEdge && !s.Board().(Grid).Bounds().In(tree.Everywhere) {
		s.grid, s.field = before, nil
		return ErrRange
	}
	return err
}
