package tree

import (
	"context"
	"math"
)

// A Guard stops the walks over the trees that it watches, and over all trees made of those.
// A nil Guard stops nothing, and neither does one whose work has ended.
//
// It stops a walk by a panic, which Guarded recovers. So no half-made tree is ever seen, and no walk needs an error path.
// An arena is whole between any two nodes, which is where a walk stops.
type Guard struct {
	ctx      context.Context
	progress func(part float64)
	// room is the bytes that the work may still take.
	room   int64
	lookIn int
	ended  bool

	// arena is the one being written, and counted its size at the last look.
	arena   *Arena
	counted int64
}

// stop is the value of a guard's panic.
type stop struct {
	guard *Guard
	cause error
}

// visitsPerLook is about a quarter of a millisecond's work, and 256 KiB at most.
const visitsPerLook = 1 << 10

// Guarded does some work, and stops it once the context ends or, with ErrFull, once it has taken so many bytes.
func Guarded(ctx context.Context, room int64, progress func(float64), work func(*Guard) error) (err error) {
	g := &Guard{ctx: ctx, progress: progress, room: room, lookIn: visitsPerLook}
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
func (t Tree) Guard() *Guard {
	if t.guard == nil || t.guard.ended {
		return nil
	}
	return t.guard
}

// visit is for a walk to call at each square that it has not met before.
func (g *Guard) visit() { g.visitMany(1) }

func (g *Guard) visitMany(squares int) {
	if g == nil {
		return
	}
	g.lookIn -= squares
	if g.lookIn < 0 {
		g.look()
	}
}

func (g *Guard) look() {
	g.lookIn = visitsPerLook
	g.count()
	if err := g.ctx.Err(); err != nil {
		panic(stop{guard: g, cause: err})
	}
	if g.room < 0 {
		panic(stop{guard: g, cause: ErrFull})
	}
}

// count takes what the arena has grown by from the room.
func (g *Guard) count() {
	if g.arena != nil {
		size := g.arena.Bytes()
		g.room -= size - g.counted
		g.counted = size
	}
}

// writeTo says which arena grows from now on.
func (g *Guard) writeTo(arena *Arena) {
	if g == nil {
		return
	}
	g.count()
	g.arena = arena
	g.counted = arena.Bytes()
}

// Room is the bytes that the work may still take.
func (g *Guard) Room() int64 {
	if g == nil {
		return math.MaxInt64
	}
	return g.room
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
