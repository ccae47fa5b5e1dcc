package tiles

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"cellwire/engine/internal/kernel"
)

// tilesPerThread is the least work for which another thread pays.
const tilesPerThread = 64

// A crew shares out the blocks of each generation. Its threads spin between
// generations, which come too quickly to sleep, and end when none has come for a while.
type crew struct {
	round atomic.Pointer[round]
	// present tells for each thread but the caller's whether it is running.
	present []atomic.Bool
	// portions holds the part of the tiles that each thread takes. It follows their speeds, which differ.
	portions []float64
	gauge
	// failure holds a thread's panic, for the caller to raise.
	failure atomic.Pointer[string]
}

type round struct {
	kernel *kernel.Kernel
	shares []share
	now    int
	left   atomic.Int64
}

// A share is one stretch of the board, so that each thread's tiles stay in its own cache.
type share struct {
	blocks []*block
	tiles  int
	took   time.Duration
	taken  atomic.Bool
	_      [96]byte // Keeps the counters of two shares off one cache line.
}

func (c *crew) step(f *Field, awake []*block, tiles, threads int) {
	slices.SortFunc(awake, func(a, b *block) int {
		if a.at.Y != b.at.Y {
			return a.at.Y - b.at.Y
		}
		return a.at.X - b.at.X
	})
	r := &round{shares: make([]share, threads), kernel: f.Kernel, now: f.now}
	r.left.Store(int64(threads))
	if len(c.portions) != threads {
		c.portions = slices.Repeat([]float64{1 / float64(threads)}, threads)
	}
	due := 0.0
	for i := range r.shares {
		s, count := &r.shares[i], 0
		for due += c.portions[i] * float64(tiles); count < len(awake) && (i == threads-1 || float64(s.tiles+awake[count].awake.Count()/2) < due); count++ {
			s.tiles += awake[count].awake.Count()
		}
		s.blocks, awake, due = awake[:count], awake[count:], due-float64(s.tiles)
	}
	c.round.Store(r)
	for thread := 1; thread < threads; thread++ {
		if !c.present[thread].Load() {
			c.present[thread].Store(true)
			go c.serve(thread)
		}
	}
	c.work(r, 0)
	for spins := 0; r.left.Load() > 0; spins++ {
		if failure := c.failure.Load(); failure != nil {
			panic(*failure)
		}
		if spins > spinsPerLook {
			runtime.Gosched()
		}
	}
	c.rebalance(r)
}

// rebalance is slow on purpose, since a block that changes hands arrives with a cold cache.
func (c *crew) rebalance(r *round) {
	speed := func(s *share) float64 { return float64(s.tiles+1) / float64(s.took+1) }
	total := 0.0
	for i := range r.shares {
		if r.shares[i].tiles == 0 {
			return
		}
		total += speed(&r.shares[i])
	}
	for i := range r.shares {
		c.portions[i] += (speed(&r.shares[i])/total - c.portions[i]) / 64
	}
}

const (
	spinsPerLook = 1 << 16
	linger       = 500 * time.Microsecond
)

func (c *crew) serve(thread int) {
	defer func() {
		if cause := recover(); cause != nil {
			c.failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
		}
	}()
	defer c.present[thread].Store(false)
	var last *round
	var idleSince time.Time
	for spins := 1; ; spins++ {
		switch r := c.round.Load(); {
		case r != last:
			c.work(r, thread)
			last, spins = r, 0
		case spins == spinsPerLook:
			idleSince = time.Now()
		case spins%spinsPerLook == 0 && time.Since(idleSince) > linger:
			return
		}
	}
}

// work does a thread's own share, and then any that nobody has begun, so that a thread that is late delays nobody.
// Helping with a share that is under way would cost more in cache misses than it saves.
func (c *crew) work(r *round, thread int) {
	for i := range r.shares {
		if s := &r.shares[(thread+i)%len(r.shares)]; !s.taken.Load() && s.taken.CompareAndSwap(false, true) {
			began := time.Now()
			for _, b := range s.blocks {
				b.step(r.kernel, r.now)
			}
			s.took = time.Since(began)
			r.left.Add(-1)
		}
	}
}

// gauge tells whether threads pay. That depends on how the cores share their
// caches and on what else they run, so it now and then tries the other way.
type gauge struct {
	// perTile holds the seconds a tile on one thread and on several.
	perTile [2]float64
	slices  int
}

const trialEvery, trialSlices = 48, 3

func (g *gauge) way() int {
	better := 1
	if g.perTile[0] != 0 && g.perTile[0] < g.perTile[1] {
		better = 0
	}
	if g.slices%trialEvery >= trialEvery/4 && g.slices%trialEvery < trialEvery/4+trialSlices {
		return 1 - better
	}
	return better
}

func (g *gauge) record(way, tiles int, took time.Duration) {
	g.slices++
	if cost := took.Seconds() / float64(tiles); g.perTile[way] == 0 {
		g.perTile[way] = cost
	} else {
		g.perTile[way] = (g.perTile[way] + min(cost, 2*g.perTile[way])) / 2
	}
}
