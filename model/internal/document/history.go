package document

import (
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// history holds the undo and redo steps in one store, within a memory budget.
type history struct {
	undo, redo stack
	// gesture is the one that made the last step, which it may still add to.
	gesture Gesture
	// stroke is the last one, as long as only play has followed it, and strokeEnd the undo steps up to it.
	stroke    Gesture
	strokeEnd int
	timeline  timeline

	store  engine.Store
	budget int64
	// outside is the memory that steps and checkpoints hold outside the store.
	outside int64
	// collectAt is the size from which collecting is worth its time.
	collectAt int64
}

// About what a step, and each node and edge of a graph, hold outside the store.
const (
	stepBytes = 1 << 10
	nodeBytes = 56
	edgeBytes = 40
)

// smallHistory is too little to be worth collecting, unless the budget is smaller still.
const smallHistory = 32 << 20

func newHistory(budget int64) history {
	return history{store: engine.NewStore(), budget: budget, collectAt: min(budget, smallHistory)}
}

// keep gives the same board, held by the store.
func (h *history) keep(board engine.Board) engine.Board { return keepWith(h.store.Keeper(), board) }

// keeper is a store's Keeper that a guard can stop. The grids that it gives are not watched.
func keeper(store engine.Store, guard engine.Guard) func(engine.Grid) engine.Grid {
	keep := store.Keeper()
	return func(grid engine.Grid) engine.Grid { return engine.Guard{}.Watch(keep(guard.Watch(grid))) }
}

func keepWith(keep func(engine.Grid) engine.Grid, board engine.Board) engine.Board {
	if grid, isGrid := board.(engine.Grid); isGrid {
		return keep(grid)
	}
	return board
}

// push adds an undo step, after which there is nothing to redo.
func (h *history) push(s state) {
	before := s.pattern.Board
	if len(h.undo) > 0 {
		before = h.undo[len(h.undo)-1].pattern.Board
	}
	h.outside += weigh(s.pattern.Board, before)
	h.undo = append(h.undo, s)
	h.redo = nil
}

func (h *history) bytes() int64 { return h.store.Bytes() + h.outside }

// weigh is about what a board holds outside the store, beyond what it shares with the one before.
func weigh(board, before engine.Board) int64 {
	g, isGraph := board.(graph.Graph)
	if !isGraph {
		return stepBytes
	}
	if earlier, wasGraph := before.(graph.Graph); wasGraph && earlier.Structure() == g.Structure() {
		return stepBytes + int64(g.Len())
	}
	return stepBytes + int64(g.Len()*nodeBytes+len(g.Structure().Edges)*edgeBytes)
}

// weighCheckpoint leaves out a graph's structure, which play does not change.
func weighCheckpoint(board engine.Board) int64 { return weigh(board, board) }

// collect moves the present to a new store and then, while half the budget
// lasts, the steps nearest to it and the latest checkpoints. The rest is freed.
func (h *history) collect(present *state) { h.collectUnder(engine.Guard{}, present) }

// collectUnder changes nothing if the guard stops it.
func (h *history) collectUnder(guard engine.Guard, present *state) {
	if h.bytes() < h.collectAt {
		return
	}
	moved, movedPresent := *h, *present
	moved.moveToNewStore(guard, &movedPresent)
	*h, *present = moved, movedPresent
}

func (h *history) moveToNewStore(guard engine.Guard, present *state) {
	h.store = engine.NewStore()
	h.outside = 0
	m := mover{history: h, keep: keeper(h.store, guard), previous: present.pattern.Board}
	*present = m.state(*present)

	undo := m.steps(h.undo)
	h.strokeEnd -= len(h.undo) - len(undo)
	if h.strokeEnd < 0 {
		h.stroke = 0
	}
	h.undo = undo
	h.redo = m.steps(h.redo)
	h.timeline.checkpoints = m.checkpoints(h.timeline.checkpoints)

	// The next collection waits for enough garbage to pay for copying all this again.
	live := h.bytes()
	h.collectAt = max(live+h.budget/4, min(2*live, h.budget), min(h.budget, smallHistory))
}

// A mover copies boards into a history's new store, and counts what they hold outside it.
type mover struct {
	history *history
	keep    func(engine.Grid) engine.Grid
	// previous is the board of the state that was moved last.
	previous engine.Board
}

func (m *mover) hasRoom() bool { return m.history.bytes() < m.history.budget/2 }

func (m *mover) version(v *version) *version {
	if v == nil {
		return nil
	}
	moved := v.withBoard(keepWith(m.keep, v.pattern.Board))
	return &moved
}

func (m *mover) state(s state) state {
	s.pattern.Board = keepWith(m.keep, s.pattern.Board)
	s.design = m.version(s.design)
	s.switchedFrom = m.version(s.switchedFrom)
	s.origin = keepWith(m.keep, s.origin)
	s.circuit.design = keepWith(m.keep, s.circuit.design)
	m.history.outside += weigh(s.pattern.Board, m.previous)
	m.previous = s.pattern.Board
	return s
}

// steps moves the nearest one whatever it costs, and then others while there is room.
func (m *mover) steps(steps stack) (moved stack) {
	for _, step := range slices.Backward(steps) {
		if len(moved) > 0 && !m.hasRoom() {
			break
		}
		moved = append(moved, m.state(step))
	}
	slices.Reverse(moved)
	return moved
}

func (m *mover) checkpoints(boards []engine.Board) (moved []engine.Board) {
	for _, board := range slices.Backward(boards) {
		if !m.hasRoom() {
			break
		}
		moved = append(moved, keepWith(m.keep, board))
		m.history.outside += weighCheckpoint(board)
	}
	slices.Reverse(moved)
	return moved
}
