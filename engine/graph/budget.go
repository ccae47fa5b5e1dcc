package graph

import (
	"cmp"
	"context"
	"iter"
	"unsafe"

	"cellwire/engine"
)

// Budget does the work on graphs that can take long. Its methods are the functions and methods of the same names, but
// they stop soon after their context ends, and refuse with engine.ErrMemory before they start what would not fit.
type Budget struct {
	// Memory limits what one call allocates, in bytes. Zero means engine.DefaultMemory.
	// A limit below 16 MiB counts as that, which is no more than a process needs anyway.
	Memory int64
	// Progress, if set, hears now and then what part of the work is done, from 0 to 1.
	Progress func(float64)
}

const leastMemory = 16 << 20

// What the parts of a graph take.
const (
	indexBytes = 4
	// shortNameBytes holds a generated name.
	shortNameBytes = 8
	pointBytes     = int(unsafe.Sizeof(Point{}))
	placeBytes     = int(unsafe.Sizeof(Place{}))
	nodeBytes      = int(unsafe.Sizeof(Node{}))
	edgeBytes      = int(unsafe.Sizeof(Edge{}))
)

// stride is about how many nodes or edges are visited between two looks at the context.
const stride = 1 << 14

// A task is one call under a budget. Once its context has ended, its loops do nothing, and err says why.
type task struct {
	ctx      context.Context
	memory   int
	progress func(float64)

	// part is how much is done.
	part      float64
	sinceLook int
	err       error
}

func (b Budget) start(ctx context.Context) *task {
	memory := max(cmp.Or(b.Memory, engine.DefaultMemory()), leastMemory)
	return &task{ctx: ctx, memory: int(memory), progress: b.Progress, err: ctx.Err()}
}

// unlimited serves the functions that take no budget.
var unlimited = Budget{Memory: 1 << 60}

// afford says why work that needs so many bytes must not start, if it must not.
func (t *task) afford(bytes int) error {
	if bytes > t.memory {
		return engine.ErrMemory
	}
	return t.err
}

// proceed counts some visits, and reports whether to go on.
func (t *task) proceed(visits int) bool {
	t.sinceLook += visits
	if t.sinceLook >= stride {
		t.look()
	}
	return t.err == nil
}

func (t *task) look() {
	t.sinceLook = 0
	if t.progress != nil {
		t.progress(t.part)
	}
	t.err = t.ctx.Err()
}

// spans yields the numbers below count, in ranges. At the end, that share of the remaining work is done.
func (t *task) spans(count int, share float64) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		const length = stride / 4
		step := (1 - t.part) * share / float64(count)
		for start := 0; start < count && t.err == nil; start += length {
			end := min(start+length, count)
			if !yield(start, end) {
				return
			}
			t.part = min(1, t.part+step*float64(end-start))
			t.proceed(end - start)
		}
	}
}

// each is spans, a number at a time.
func (t *task) each(count int, share float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for start, end := range t.spans(count, share) {
			for i := start; i < end; i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}
