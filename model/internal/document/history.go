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

// collect frees what no step holds and, if that is not enough, the oldest steps.
func (h *history) collect(present *state) {
	if h.bytes() < h.collectAt {
		return
	}
	h.moveToNewStore(present)
	for checkpoints := &h.timeline.checkpoints; h.bytes() > h.budget/2 && (len(h.undo) > 1 || len(*checkpoints) > 0); {
		// Checkpoints go first, since replay can make them again.
		if len(*checkpoints) > 0 {
			*checkpoints = slices.Clone((*checkpoints)[len(*checkpoints)-len(*checkpoints)/4:])
		} else {
			h.undo, h.stroke = slices.Clone(h.undo[len(h.undo)/2:]), 0
		}
		h.moveToNewStore(present)
	}
	h.collectAt = max(2*h.bytes(), min(h.budget, 32<<20))
}

func (h *history) moveToNewStore(present *state) {
	h.store, h.outside = engine.NewStore(), 0
	before := present.pattern.Board
	keep := h.store.Keeper()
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
	for i, board := range h.timeline.checkpoints {
		h.timeline.checkpoints[i] = keepWith(keep, board)
		h.outside += weigh(board, board)
	}
	for _, steps := range [][]state{h.undo, h.redo} {
		for i := range steps {
			move(&steps[i])
		}
	}
}
