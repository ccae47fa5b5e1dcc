package tree

import (
	"errors"

	"cellwire/engine/internal/kernel"
)

// The ways in which a jump can fail.
var (
	ErrStopped    = errors.New("stopped")
	ErrFull       = errors.New("the cells do not fit in memory")
	ErrCramped    = errors.New("the jump is too long for the memory")
	ErrOutOfReach = errors.New("the cells are out of reach")
	ErrHead       = errors.New("the watched cell gets a head")
)

// HashLife advances a tree by remembering the future of each of its squares.
// What it has found out survives a stop, so that a jump can be taken in instalments.
type HashLife struct {
	cells    Tree
	arena    *Arena
	kernel   *kernel.Kernel
	leaper   *kernel.Leaper
	depth    int
	maxBytes int64
	// fine stands in for the leaper under a rule that is stepped cell by cell. It belongs to one arena.
	fine *fineLife
	// phaseTag marks the futures from an odd generation, under a rule that alternates.
	phaseTag uint8
	// watch is nil unless a cell is watched.
	watch *watch

	stop func() bool
	// lookIn counts down the squares until the next look at stop and the memory.
	lookIn   int
	aborting bool
	// underway holds the squares that a stopped jump was working on.
	underway   []ID
	collection *collection
	// collections counts those since the last whole jump.
	collections int

	// worked and curbed are the counts that Work gives.
	worked, curbed int
}

const (
	// lookEvery is the new squares between two looks at the clock and the memory.
	lookEvery = 128
	// arenaShare of the memory may fill before a collection, which copies into the rest.
	arenaShare = 0.7
	// maxArena keeps the number of nodes within an ID.
	maxArena = 6 << 30
	// A jump that needs more than crampedAfter collections is too long.
	// One of a single generation cannot be shortened, and gets fullAfter.
	crampedAfter = 3
	fullAfter    = 64
)

// NewHashLife returns a HashLife for a rule, that holds itself within a memory limit.
func NewHashLife(k *kernel.Kernel, maxBytes int64) *HashLife {
	return &HashLife{
		arena:    new(Arena),
		leaper:   kernel.NewLeaper(k),
		kernel:   k,
		depth:    k.Depth(),
		maxBytes: min(maxBytes, maxArena),
	}
}

// oddTag lies above the tag of any step.
const oddTag = 1 << 7

// Load replaces the cells, and keeps what is known of futures.
func (h *HashLife) Load(cells Tree, generation int64) {
	h.setPhase(generation&1 != 0)
	h.cells = NewCopier(h.arena).Copy(cells)
	h.underway = nil
	h.collection = nil
}

func (h *HashLife) setPhase(odd bool) {
	h.leaper.Odd = odd
	h.phaseTag = 0
	if odd && h.kernel.Alternates() {
		h.phaseTag = oddTag
	}
}

// Cells is the present generation.
func (h *HashLife) Cells() Tree { return h.cells }

// Bytes is the memory that it holds.
func (h *HashLife) Bytes() int64 { return h.arena.Bytes() + h.fine.bytes() }

// Work counts the squares whose futures the last call of Jump found. The curbed ones among them could have
// gone further than its step. The others are the same for any longer jump over those generations.
func (h *HashLife) Work() (squares, curbed int) { return h.worked, h.curbed }

func (h *HashLife) full() bool { return float64(h.Bytes()) > arenaShare*float64(h.maxBytes) }

// Jump advances by 2^step generations or, with an error, not at all. It asks stop often whether to give up for now.
func (h *HashLife) Jump(step int, stop func() bool) error {
	h.stop = stop
	h.worked, h.curbed = 0, 0
	for {
		if err := h.makeRoom(step); err != nil {
			return err
		}
		next := h.attempt(step)
		if h.aborting && stop() {
			return ErrStopped
		}
		if h.aborting {
			continue
		}
		if !next.inReach() {
			return ErrOutOfReach
		}
		if h.watch != nil && h.watch.first > 0 {
			return ErrHead
		}
		h.cells = next
		if step == 0 {
			h.setPhase(!h.leaper.Odd)
		}
		h.collections = 0
		return nil
	}
}

// makeRoom collects if the arena is full. It gives up in the end,
// since forgetting again and again what the jump needs would never finish.
func (h *HashLife) makeRoom(step int) error {
	if !h.full() {
		return nil
	}
	if err := h.collect(); err != nil {
		return err
	}
	h.collections++
	if h.collections > crampedAfter && step > 0 {
		h.collections = 0
		return ErrCramped
	}
	if h.collections > fullAfter {
		return ErrFull
	}
	return nil
}

// attempt gives the cells 2^step generations on, unless it leaves aborting set.
func (h *HashLife) attempt(step int) Tree {
	h.aborting = false
	h.underway = h.underway[:0]
	if h.kernel.Cellwise != nil && h.fine == nil {
		h.fine = newFineLife(h.arena, h.kernel)
	}
	return h.cells.edit(func(t *Tree) {
		// Twice grown, the root's future has room for all that light can reach.
		t.growTo(max(t.level, step+1) + 2)
		future := h.future(t.root, t.level, step)
		if h.watch != nil && !h.aborting {
			h.lookOut(t, step)
		}
		t.root = future
		t.level--
	})
}
