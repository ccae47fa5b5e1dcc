package tree

import (
	"context"
	"math"
)

// A Guard stops the walks over the trees that it watches, and over all trees made of those.
// A nil Guard stops nothing, and neither does one whose work has ended.
//
// It stops a walk by a panic, which Guarded recovers. So no half-made tree is ever seen, and no walk needs a path
// for errors. An arena is whole between any two nodes, which is where a walk stops.
type Guard struct {
	ctx      context.Context
	progress func(part float64)
	limit    int64
	lookIn   int
	ended    bool

	// held is what the arenas had before the work first wrote to them, and grown what it has added.
	held, grown int64
	// arena is the one being written, or nil. Counted is its size at the last look.
	arena   *Arena
	counted int64
	// remembered counts the squares that the walk in hand has noted, so as to do each once.
	remembered int64
}

// stop is the value of a guard's panic.
type stop struct {
	guard *Guard
	cause error
}

const (
	// visitsPerLook is under a millisecond's work, and 256 KiB at most.
	visitsPerLook = 1 << 10
	// bytesPerNote is about what a walk's map takes for one square.
	bytesPerNote = 32
	// smallWork is never refused, so that a board that fills the memory can still be edited.
	smallWork = 1 << 20
)

// Guarded does some work, and stops it once the context ends or, with ErrFull,
// once the arenas that it has written to hold more than a limit in bytes.
func Guarded(ctx context.Context, limit int64, progress func(float64), work func(*Guard) error) (err error) {
	g := &Guard{ctx: ctx, progress: progress, limit: limit, lookIn: visitsPerLook}
	defer func() {
		*g = Guard{ended: true}
		thrown := recover()
		if stopped, ok := thrown.(stop); ok && stopped.guard == g {
			err = stopped.cause
		} else if thrown != nil {
			panic(thrown)
		}
	}()
	return work(g)
}

// Under is the same tree, watched by a guard, which may be nil.
func (t Tree) Under(g *Guard) Tree {
	t.guard = g
	return t
}

// Guard is the one that watches the tree, or nil.
func (t Tree) Guard() *Guard { return t.guard.active() }

func (g *Guard) active() *Guard {
	if g == nil || g.ended {
		return nil
	}
	return g
}

// Poll is for any long loop to call at each turn.
func (g *Guard) Poll() { g.visitMany(1) }

func (g *Guard) visitMany(squares int) {
	if g == nil || g.ended {
		return
	}
	g.lookIn -= squares
	if g.lookIn < 0 {
		g.look()
	}
}

// visit is Poll for a square that a walk will remember.
func (g *Guard) visit() {
	if g != nil {
		g.remembered++
		g.Poll()
	}
}

func (g *Guard) look() {
	g.lookIn = visitsPerLook
	if err := g.ctx.Err(); err != nil {
		panic(stop{guard: g, cause: err})
	}
	g.count()
	if taken := g.grown + g.remembered*bytesPerNote; g.grown > smallWork && g.held+taken > g.limit {
		panic(stop{guard: g, cause: ErrFull})
	}
}

func (g *Guard) count() {
	if g.arena != nil {
		size := g.arena.Bytes()
		g.grown += size - g.counted
		g.counted = size
	}
}

// beginWriting is for an arena's writer to call.
func (g *Guard) beginWriting(arena *Arena) {
	if g == nil {
		return
	}
	g.arena = arena
	g.counted = arena.Bytes()
	if arena.countedBy != g {
		arena.countedBy = g
		g.held += g.counted
	}
}

func (g *Guard) endWriting() {
	if g != nil {
		g.count()
		g.arena = nil
		g.remembered = 0
	}
}

// Room is the bytes that the work may still take.
func (g *Guard) Room() int64 {
	if g == nil {
		return math.MaxInt64
	}
	return g.limit - g.held - g.grown
}

// Report tells what part of the work is done, and may stop it.
func (g *Guard) Report(part float64) {
	if g == nil {
		return
	}
	g.look()
	if g.progress != nil {
		g.progress(part)
	}
}
