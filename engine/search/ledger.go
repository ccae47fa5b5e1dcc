package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"cellwire/engine/analysis"
)

const (
	// maxAhead is how many soups may be run while an earlier one is not done.
	maxAhead = 8192
	// A rule explodes if so many of its first trialSoups do not settle.
	explosiveSoups, trialSoups = 12, 16
)

// A ledger hands out soups, and counts them in their order, whichever is done first.
type ledger struct {
	ctx   context.Context
	stop  context.CancelCauseFunc
	soups int64

	mutex sync.Mutex
	// moved tells the workers that are too far ahead to look again.
	moved   *sync.Cond
	claimed int64
	waiting map[int64]finding
	total   Result
	entries map[string]*Entry
	// crash is a worker's panic, with its stack.
	crash string
}

func newLedger(ctx context.Context, stop context.CancelCauseFunc, options Options) *ledger {
	l := &ledger{
		ctx: ctx, stop: stop, soups: options.Soups,
		waiting: map[int64]finding{},
		total:   Result{Rule: options.Rule.String(), Root: options.Root, Symmetry: options.Symmetry},
		entries: map[string]*Entry{},
	}
	l.moved = sync.NewCond(&l.mutex)
	return l
}

// claim gives the next soup, which the caller must enter.
func (l *ledger) claim() (number int64, more bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for l.claimed-l.total.Soups >= maxAhead && l.ctx.Err() == nil {
		l.moved.Wait()
	}
	if l.claimed == l.soups || l.ctx.Err() != nil {
		return 0, false
	}
	l.claimed++
	return l.claimed - 1, true
}

func (l *ledger) enter(number int64, found finding) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	defer l.moved.Broadcast()
	l.waiting[number] = found
	// A soup that was cut short only seems unsettled.
	for l.ctx.Err() == nil {
		next, isDone := l.waiting[l.total.Soups]
		if !isDone {
			return
		}
		delete(l.waiting, l.total.Soups)
		l.count(l.total.Soups, next)
		l.total.Soups++
		if l.total.Soups <= trialSoups && l.total.UnsettledCount == explosiveSoups {
			const form = "%w: %d of the first %d soups did not settle"
			l.stop(fmt.Errorf(form, ErrExplodes, explosiveSoups, l.total.Soups))
		}
	}
}

func (l *ledger) count(number int64, found finding) {
	if !found.isSettled {
		l.total.UnsettledCount++
		if len(l.total.Unsettled) < maxListed {
			l.total.Unsettled = append(l.total.Unsettled, number)
		}
		return
	}
	for _, code := range found.codes {
		entry := l.entries[code]
		if entry == nil {
			entry = &Entry{Apgcode: code}
			l.entries[code] = entry
		}
		entry.Count++
		if len(entry.Samples) < maxSamples && !slices.Contains(entry.Samples, number) {
			entry.Samples = append(entry.Samples, number)
		}
	}
}

func (l *ledger) result(names analysis.Names) Result {
	l.mutex.Lock()
	result := l.total
	// Neither list is ever null in JSON.
	result.Unsettled = append([]int64{}, l.total.Unsettled...)
	result.Census = make([]Entry, 0, len(l.entries))
	for code, entry := range l.entries {
		named := Entry{Apgcode: code, Name: names.Of(code), Count: entry.Count, Samples: slices.Clone(entry.Samples)}
		result.Census = append(result.Census, named)
	}
	l.mutex.Unlock()
	slices.SortFunc(result.Census, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	return result
}

// err is why the search has ended early, once the workers are done.
func (l *ledger) err() error {
	if cause := context.Cause(l.ctx); errors.Is(cause, ErrExplodes) {
		return cause
	}
	if l.total.Soups == l.soups {
		return nil
	}
	return l.ctx.Err()
}

// catch ends the search on a worker's panic. It must be deferred.
func (l *ledger) catch() {
	if cause := recover(); cause != nil {
		l.stop(nil)
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.crash = fmt.Sprintf("%v\n%s", cause, debug.Stack())
		l.moved.Broadcast()
	}
}

// rethrow brings that panic to the caller's goroutine, which may have work to save.
func (l *ledger) rethrow() {
	if l.crash != "" {
		panic(l.crash)
	}
}
