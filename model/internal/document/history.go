package document

import (
	"slices"

	"cellwire/engine"
)

// history holds the undo and redo steps in one store, within a memory budget.
type history struct {
	undo, redo []state
	timeline   timeline
	store      engine.Store
	budget     int64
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

func (h *history) push(s state) { h.undo, h.redo = append(h.undo, s), nil }

func (h *history) bytes() int64 { return h.store.Bytes() + stepBytes*int64(len(h.undo)+len(h.redo)) }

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
			h.undo = slices.Clone(h.undo[len(h.undo)/2:])
		}
		h.moveToNewStore(present)
	}
	h.collectAt = max(2*h.bytes(), min(h.budget, 32<<20))
}

func (h *history) moveToNewStore(present *state) {
	h.store = engine.NewStore()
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
	}
	move(present)
	for i, board := range h.timeline.checkpoints {
		h.timeline.checkpoints[i] = keepWith(keep, board)
	}
	for _, steps := range [][]state{h.undo, h.redo} {
		for i := range steps {
			move(&steps[i])
		}
	}
}
