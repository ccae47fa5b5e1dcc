// Package search runs Catagolue's random soups, and counts the objects that they leave.
package search

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/engine/analysis"
)

// ErrExplodes ends a search in which most of the first soups have not settled.
var ErrExplodes = errors.New("the rule explodes")

// Options say which soups to run, and how.
type Options struct {
	// Rule must have two states. Mind that the zero value is not Life.
	Rule engine.Rule
	// Root is the text before each soup's number. An empty one is chosen at random.
	Root     string
	Symmetry Symmetry
	// Soups is how many to run, from number 0. With zero or less, the search goes on until its context ends.
	Soups int64
	// Known holds patterns that give objects their names.
	Known []analysis.Known
	// Engine gives the threads and the memory.
	Engine engine.Options
	// Progress hears of the result so far a few times a second, on the goroutine that called Run.
	Progress func(Result)
}

// Check tells why Run would refuse the options, or is nil.
func (o Options) Check() error {
	const longestRoot = 100
	if o.Rule.States() != 2 {
		return fmt.Errorf("a search needs a rule with two states, and %v has %d", o.Rule, o.Rule.States())
	}
	isUnfit := func(r rune) bool { return r == utf8.RuneError || unicode.IsSpace(r) || !unicode.IsPrint(r) }
	if len(o.Root) > longestRoot || strings.ContainsFunc(o.Root, isUnfit) {
		return fmt.Errorf("a root is printable text of at most %d bytes, with no spaces", longestRoot)
	}
	_, err := engine.NewGrid(o.Rule)
	return err
}

// randomRoot ends in no digit, so that a soup's number can be told from it.
func randomRoot() string {
	const length = 10
	return strings.ToLower(rand.Text()[:length]) + "_"
}

// Run searches. With the context's error or ErrExplodes, it still returns the census of the soups so far.
// That of so many soups is the same for any number of threads.
func Run(ctx context.Context, options Options) (Result, error) {
	if err := options.Check(); err != nil {
		return Result{}, err
	}
	options.Root = cmp.Or(options.Root, randomRoot())
	if options.Soups <= 0 {
		options.Soups = math.MaxInt64
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	l := newLedger(ctx, stop, options)
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		work(ctx, l, options)
	}()
	const betweenReports = 200 * time.Millisecond
	ticker := time.NewTicker(betweenReports)
	defer ticker.Stop()
	names := analysis.NamesUnder(context.WithoutCancel(ctx), options.Rule, options.Known)
	for {
		select {
		case <-finished:
			l.rethrow()
			return l.result(names), l.err()
		case <-ticker.C:
			if options.Progress != nil {
				options.Progress(l.result(names))
			}
		}
	}
}

// workerBytes is the least that a worker is given: its field, its tables, and room to identify a soup.
const workerBytes = 48 << 20

func work(ctx context.Context, l *ledger, options Options) {
	memory := cmp.Or(options.Engine.Memory, engine.DefaultMemory())
	threads := options.Engine.Threads
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	threads = max(1, min(threads, int(memory/workerBytes)))
	// The same for any number of threads, since it may decide whether a soup is identified.
	each := engine.Options{Threads: 1, Memory: workerBytes}
	shared := &sharedFindings{known: map[string]finding{}}
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() {
			defer l.catch()
			w := newWorker(options.Rule, each, shared)
			for number, more := l.claim(); more; number, more = l.claim() {
				l.enter(number, w.run(ctx, soupOf(options.Root, number, options.Symmetry)))
			}
		})
	}
	workers.Wait()
}
