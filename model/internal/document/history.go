package document

import (
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// history holds the undo and redo steps in one store, within a memory budget.
type history struct {
	undo, redo []state
	// stroke is the last one, as long as only play has followed it, and strokeEnd the undo steps up to it.
	stroke    Gesture
	strokeEnd int
	timeline  timeline
	store     engine.Store
	budget    int64
	// outside is the memory that steps and checkpoints hold outside the store.
	outside int64
	// collectAt is the size from which collecting is worth its time.
	collectAt int64
}

// stepBytes is about what a step holds outside the store.
const stepBytes = 1 << 10

func newHistory(budget int64) history {
	return history{store: engine.NewStore(), budget: budget, collectAt: min(budget, 32<<20)}
}

func (h *history) keep(board engine.Board) engine.Board { return keepWith(h.store.Keeper(), board) }

func keepWith(keep func(engine.Grid) engine.Grid, board engine.Board) engine.Board {
	if grid, ok := board.(engine.Grid); ok {
		return keep(grid)
	}
	return board
}

func (h *history) push(s state) {
	h.undo, h.redo = append(h.undo, s), nil
	h.outside += weigh(s.pattern.Board, h.undo[max(0, len(h.undo)-2)].pattern.Board)
}

func (h *history) bytes() int64 { return h.store.Bytes() + h.outside }

// weigh is about what a board holds outside the store, beyond what it shares with the one before.
func weigh(board, before engine.Board) int64 {
	const nodeBytes, edgeBytes = 56, 40
	g, isGraph := board.(graph.Graph)
	if !isGraph {
		return stepBytes
	}
	if earlier, ok := before.(graph.Graph); ok && earlier.Structure() == g.Structure() {
		return stepBytes + int64(g.Len())
	}
	return stepBytes + int64(g.Len()*nodeBytes+len(g.Structure().Edges)*edgeBytes)
}

// collect moves the present to a new store and then, while half the budget
// lasts, the steps nearest to it and the latest checkpoints. The rest is freed.
func (h *history) collect(present *state) {
	if h.bytes() < h.collectAt {
		return
	}
	h.store, h.outside = engine.NewStore(), 0
	keep, before := h.store.Keeper(), present.pattern.Board
	moved := func(v *version) *version {
		if v == nil {
			return nil
		}
		copied := *v
		copied.pattern.Board = keepWith(keep, v.pattern.Board)
		return &copied
	}
	move := func(s *state) {
		s.version, s.design, s.switchedFrom = *moved(&s.version), moved(s.design), moved(s.switchedFrom)
		s.origin = keepWith(keep, s.origin)
		h.outside, before = h.outside+weigh(s.pattern.Board, before), s.pattern.Board
	}
	move(present)
	steps := len(h.undo)
	h.undo, h.redo = latest(h, h.undo, 1, move), latest(h, h.redo, 1, move)
	if h.strokeEnd -= steps - len(h.undo); h.strokeEnd < 0 {
		h.stroke = 0
	}
	h.timeline.checkpoints = latest(h, h.timeline.checkpoints, 0, func(board *engine.Board) {
		*board = keepWith(keep, *board)
		h.outside += weigh(*board, *board)
	})
	h.collectAt = max(h.bytes()+h.budget/4, min(2*h.bytes(), h.budget), min(h.budget, 32<<20))
}

// latest moves items from the last one back while there is room, but at least a few, and drops the others.
func latest[T any](h *history, items []T, least int, move func(*T)) []T {
	first := len(items)
	for first > 0 && (h.bytes() < h.budget/2 || len(items)-first < least) {
		first--
		move(&items[first])
	}
	return slices.Clone(items[first:])
}
