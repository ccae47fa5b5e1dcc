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

const (
	// spinsPerLook is the turns of a waiting loop between looks at the clock.
	spinsPerLook = 1 << 16
	// linger is how long a thread waits for the next generation.
	linger = 500 * time.Microsecond
)

// A crew shares out the blocks of each generation. Its threads spin between
// generations, which come too quickly to sleep, and end when none has come for a while.
type crew struct {
	round atomic.Pointer[round]
	// running tells for each thread but the caller's, which is thread 0, whether it is.
	running  []atomic.Bool
	portions portions
	clock    func() time.Duration
	// failure holds a thread's panic, for the caller to raise.
	failure atomic.Pointer[string]
}

// A round is the work of one generation.
type round struct {
	kernel *kernel.Kernel
	shares []share
	now    int
	// left counts the shares that are not finished.
	left atomic.Int64
}

// A share is one stretch of the board, so that each thread's tiles stay in its own cache.
type share struct {
	blocks []*block
	tiles  int
	took   time.Duration
	taken  atomic.Bool
	_      [96]byte // Keeps the counters of two shares off one cache line.
}

func newCrew(threads int, clock func() time.Duration) *crew {
	return &crew{running: make([]atomic.Bool, threads), clock: clock}
}

// step advances some blocks, in which so many tiles are awake, from the planes of parity now.
func (c *crew) step(k *kernel.Kernel, now int, awake []*block, tiles, threads int) {
	slices.SortFunc(awake, inReadingOrder)
	if len(c.portions) != threads {
		c.portions = equalPortions(threads)
	}
	r := &round{kernel: k, now: now, shares: c.portions.divide(awake, tiles)}
	r.left.Store(int64(threads))
	c.round.Store(r)
	for thread := 1; thread < threads; thread++ {
		if !c.running[thread].Load() {
			c.running[thread].Store(true)
			go c.serve(thread)
		}
	}
	c.work(r, 0)
	c.await(r)
	c.portions.follow(r.shares)
}

func inReadingOrder(a, b *block) int {
	if a.at.Y != b.at.Y {
		return a.at.Y - b.at.Y
	}
	return a.at.X - b.at.X
}

func (c *crew) await(r *round) {
	for spins := 0; r.left.Load() > 0; spins++ {
		if failure := c.failure.Load(); failure != nil {
			panic(*failure)
		}
		if spins > spinsPerLook {
			runtime.Gosched()
		}
	}
}

func (c *crew) serve(thread int) {
	defer func() {
		if cause := recover(); cause != nil {
			c.failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
		}
	}()
	defer c.running[thread].Store(false)
	var last *round
	var idleSince time.Duration
	for spins := 1; ; spins++ {
		r := c.round.Load()
		switch {
		case r != last:
			c.work(r, thread)
			last = r
			spins = 0
		case spins == spinsPerLook:
			idleSince = c.clock()
		case spins%spinsPerLook == 0 && c.clock()-idleSince > linger:
			return
		}
	}
}

// work does a thread's own share, and then any that nobody has begun, so that a thread that is late delays nobody.
// Helping with a share that is under way would cost more in cache misses than it saves.
func (c *crew) work(r *round, thread int) {
	for i := range r.shares {
		s := &r.shares[(thread+i)%len(r.shares)]
		// Looking first leaves the cache line with the thread that has the share.
		if s.taken.Load() {
			continue
		}
		won := s.taken.CompareAndSwap(false, true)
		if !won {
			continue
		}
		began := c.clock()
		for _, b := range s.blocks {
			b.step(r.kernel, r.now)
		}
		s.took = c.clock() - began
		r.left.Add(-1)
	}
}
