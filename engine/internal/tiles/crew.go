package tiles

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
)

// tilesPerThread is the least work for which another thread pays.
const tilesPerThread = 192

// A crew shares out the blocks of each generation. Its threads spin between
// generations, which come too quickly to sleep, and end with Advance.
type crew struct {
	field *Field
	// round holds the generation in hand; nil sends the threads home.
	round   atomic.Pointer[round]
	threads int
	ended   sync.WaitGroup
	// failure holds a thread's panic, for the caller to raise.
	failure atomic.Pointer[string]
}

type round struct {
	shares []share
	now    int
	left   atomic.Int64
}

// A share is one stretch of the board, so that each thread's tiles stay in its own cache.
type share struct {
	blocks []*block
	taken  atomic.Int64
	_      [96]byte // Keeps the counters of two shares off one cache line.
}

func (c *crew) step(awake []*block, tiles, threads int) {
	slices.SortFunc(awake, func(a, b *block) int { return cmp.Or(a.at.Y-b.at.Y, a.at.X-b.at.X) })
	r := &round{shares: make([]share, threads), now: c.field.now}
	r.left.Store(int64(len(awake)))
	dealt := 0
	for i := range r.shares {
		count := 0
		for ; count < len(awake) && dealt*threads < (i+1)*tiles; count++ {
			dealt += awake[count].awake.count()
		}
		r.shares[i].blocks, awake = awake[:count], awake[count:]
	}
	c.round.Store(r)
	for c.threads = max(c.threads, 1); c.threads < threads; c.threads++ {
		thread := c.threads
		c.ended.Go(func() { c.serve(thread) })
	}
	c.work(r, 0)
	for spins := 0; r.left.Load() > 0; spins++ {
		if failure := c.failure.Load(); failure != nil {
			panic(*failure)
		}
		rest(spins)
	}
}

func rest(spins int) {
	if spins > 1<<15 {
		runtime.Gosched()
	}
}

func (c *crew) serve(thread int) {
	defer func() {
		if cause := recover(); cause != nil {
			c.failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
		}
	}()
	var last *round
	for spins := 0; ; spins++ {
		switch r := c.round.Load(); r {
		case nil:
			return
		case last:
			rest(spins)
		default:
			c.work(r, thread)
			last, spins = r, 0
		}
	}
}

// work does a thread's own share and then helps with the others, so that a thread that is held up delays nobody.
func (c *crew) work(r *round, thread int) {
	var done int64
	for i := range r.shares {
		s := &r.shares[(thread+i)%len(r.shares)]
		for int(s.taken.Load()) < len(s.blocks) {
			if next := int(s.taken.Add(1)) - 1; next < len(s.blocks) {
				s.blocks[next].step(c.field.Kernel, r.now)
				done++
			}
		}
	}
	r.left.Add(-done)
}

func (c *crew) dismiss() {
	c.round.Store(nil)
	c.ended.Wait()
}
