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
)

// HashLife advances a tree by remembering the future of each of its squares.
// What it has found out survives a stop, so that a jump can be taken in instalments.
type HashLife struct {
	cells     Tree
	arena     *Arena
	leaper    *kernel.Leaper
	wireWorld bool
	maxBytes  int64

	stop     func() bool
	lookIn   int
	aborting bool
	// underway holds the squares that a stopped jump was working on.
	underway   []ID
	collection *collection
	// collections counts those since the last whole jump.
	collections int
}

const (
	// lookEvery is the new squares between two looks at the clock and the memory.
	lookEvery = 128
	// arenaShare of the memory may fill before a collection, which copies into the rest.
	arenaShare = 0.7
	// maxArena keeps the number of nodes within an ID.
	maxArena = 6 << 30
)

// NewHashLife returns a HashLife for a rule, that holds itself within a memory limit.
func NewHashLife(k *kernel.Kernel, maxBytes int64) *HashLife {
	return &HashLife{arena: new(Arena), leaper: kernel.NewLeaper(k), wireWorld: k.WireWorld, maxBytes: min(maxBytes, maxArena)}
}

// Load replaces the cells, and keeps what is known of futures.
func (h *HashLife) Load(cells Tree) {
	h.cells, h.underway, h.collection = NewCopier(h.arena).Copy(cells), nil, nil
}

// Cells is the present generation.
func (h *HashLife) Cells() Tree { return h.cells }

// Bytes is the memory that it holds.
func (h *HashLife) Bytes() int64 { return h.arena.Bytes() }

func (h *HashLife) full() bool { return float64(h.arena.Bytes()) > arenaShare*float64(h.maxBytes) }

// Jump advances by 2^step generations or, with an error, not at all. It asks stop often whether to give up for now.
func (h *HashLife) Jump(step int, stop func() bool) error {
	h.stop = stop
	for {
		if h.full() {
			if err := h.collect(); err != nil {
				return err
			}
			// Forgetting again and again what the jump needs would never end.
			if h.collections++; h.collections > 3 && step > 0 {
				h.collections = 0
				return ErrCramped
			} else if h.collections > 64 {
				return ErrFull
			}
		}
		h.aborting, h.underway = false, h.underway[:0]
		next := h.cells.edit(func(t *Tree) {
			// Twice grown, the root's future has room for all that light can reach.
			t.growTo(max(t.level, step+1) + 2)
			t.root, t.level = h.future(t.root, t.level, step), t.level-1
		})
		switch {
		case h.aborting && stop():
			return ErrStopped
		case h.aborting:
		case next.level > maxLevel || !next.Extent().In(Everywhere) && !next.Bounds().In(Everywhere):
			return ErrOutOfReach
		default:
			h.cells, h.collections = next, 0
			return nil
		}
	}
}

// future is the middle half of a square, 2^step generations on, or as many as its side allows.
func (h *HashLife) future(id ID, level, step int) ID {
	if id == 0 {
		return 0
	}
	n := h.arena.node(id)
	// The tag lets futures of different steps live side by side, so that a change of speed flushes nothing.
	tag := uint8(min(step, level-2) + 1)
	if n.futureTag == tag {
		return n.future
	}
	if h.lookIn--; h.lookIn < 0 && !h.aborting {
		h.lookIn, h.aborting = lookEvery, h.full() || h.stop()
	}
	if h.aborting {
		return 0
	}
	var result ID
	if level == TileLevel {
		result = h.leap(&n.quad, 1<<(tag-1))
	} else if result = h.combine(&n.quad, level, step); h.aborting {
		h.underway = append(h.underway, id)
		return 0
	}
	n.future, n.futureTag = result, tag
	return result
}

// combine works through nine overlapping squares of half the side, and then four.
func (h *HashLife) combine(quad *Quad, level, step int) ID {
	a := h.arena
	nw, ne, sw, se := a.quad(quad[0]), a.quad(quad[1]), a.quad(quad[2]), a.quad(quad[3])
	nine := [9]ID{
		quad[0], a.join(nw[1], ne[0], nw[3], ne[2]), quad[1],
		a.join(nw[2], nw[3], sw[0], sw[1]), a.join(nw[3], ne[2], sw[1], se[0]), a.join(ne[2], ne[3], se[0], se[1]),
		quad[2], a.join(sw[1], se[0], sw[3], se[2]), quad[3],
	}
	var m [9]ID
	if step >= level-2 {
		for i, id := range &nine {
			m[i] = h.future(id, level-1, step)
		}
	} else {
		for i, id := range &nine {
			m[i] = a.middle(id, level-1)
		}
	}
	if h.aborting {
		h.underway = append(h.underway, nine[:]...)
		return 0
	}
	four := Quad{a.join(m[0], m[1], m[3], m[4]), a.join(m[1], m[2], m[4], m[5]), a.join(m[3], m[4], m[6], m[7]), a.join(m[4], m[5], m[7], m[8])}
	for i, id := range &four {
		m[i] = h.future(id, level-1, step)
	}
	if h.aborting {
		h.underway = append(append(h.underway, nine[:]...), four[:]...)
		return 0
	}
	return a.join(m[0], m[1], m[2], m[3])
}

// middle is the middle half of a square.
func (a *Arena) middle(id ID, level int) ID {
	if id == 0 {
		return 0
	}
	q := &a.node(id).quad
	if level > TileLevel {
		return a.join(a.quad(q[0])[3], a.quad(q[1])[2], a.quad(q[2])[1], a.quad(q[3])[0])
	}
	const half = LeafSide / 2
	var leaf Leaf
	stitch := func(to, nw, ne, sw, se *Plane) {
		for y := range half {
			to[y], to[y+half] = nw[y+half]>>half|ne[y+half]<<half, sw[y]>>half|se[y]<<half
		}
	}
	if stitch(&leaf[0], a.low(q[0]), a.low(q[1]), a.low(q[2]), a.low(q[3])); id&twoPlanes == 0 {
		return a.internTwoState(&leaf)
	}
	stitch(&leaf[1], a.high(q[0]), a.high(q[1]), a.high(q[2]), a.high(q[3]))
	return a.intern(&leaf)
}

func (h *HashLife) leap(leaves *Quad, generations int) ID {
	a, l := h.arena, h.leaper
	for i, id := range leaves {
		l.Leaves[0][i] = a.low(id)
	}
	if !h.wireWorld {
		l.Leap(generations)
		return a.internTwoState((*Leaf)(&l.Centre))
	}
	for i, id := range leaves {
		l.Leaves[1][i] = a.high(id)
	}
	l.Leap(generations)
	return a.intern((*Leaf)(&l.Centre))
}
