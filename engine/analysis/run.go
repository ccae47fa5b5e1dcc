package analysis

import (
	"context"
	"image"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// Run is a board in motion under a Stimulus. It is an engine.Player, and one goroutine at a time may use it.
type Run struct {
	player   engine.Player
	stimulus Stimulus
	options  engine.Options
	// next is the generation at which heads are due.
	next        int64
	nodes       nodeIndex
	isWireWorld bool
}

// Start begins a run at a board's own generation, with the heads that are due then.
func (s Stimulus) Start(board engine.Board, options engine.Options) *Run {
	r := &Run{stimulus: s, options: options, nodes: indexOf(board), isWireWorld: board.Rule().IsWireWorld()}
	r.resume(board)
	return r
}

// Apply gives a board with the heads that are due at its generation.
func (s Stimulus) Apply(board engine.Board) engine.Board {
	return indexOf(board).set(board, s.due(board.Generation()), engine.Head)
}

func (r *Run) resume(board engine.Board) {
	board = r.nodes.set(board, r.stimulus.due(board.Generation()), engine.Head)
	r.player = board.Start(r.options).(engine.Player)
	r.next = r.stimulus.after(board.Generation())
}

// Advance implements engine.Simulation.
func (r *Run) Advance(ctx context.Context, n int64) error {
	if n < 0 || n > engine.Limit-r.Generation() {
		return engine.ErrRange
	}
	for end := r.Generation() + n; r.next <= end; {
		before := r.Generation()
		err := r.player.Advance(ctx, r.next-before)
		n -= r.Generation() - before
		if r.Generation() == r.next {
			r.resume(r.player.Board())
		}
		if err != nil {
			return err
		}
	}
	return r.player.Advance(ctx, n)
}

// Play implements engine.Player.
func (r *Run) Play(ctx context.Context, n int64) error {
	for r.next != never && n > 0 {
		stretch := min(n, r.next-r.Generation())
		if err := r.Advance(ctx, stretch); err != nil {
			return err
		}
		n -= stretch
	}
	return r.player.Play(ctx, n)
}

// cellWatcher is the simulation of a grid, which can look at a cell without stopping at each generation.
type cellWatcher interface {
	PlayUntil(ctx context.Context, n int64, cell image.Point) (fired bool, err error)
}

// PlayUntil is Play, and stops at the next generation with a head on a signal.
func (r *Run) PlayUntil(ctx context.Context, n int64, s Signal) (fired bool, err error) {
	for ; n > 0; n-- {
		if watcher, isGrid := r.player.(cellWatcher); isGrid && r.isWireWorld && r.next == never {
			return watcher.PlayUntil(ctx, n, s.At)
		}
		if err := r.Advance(ctx, 1); err != nil {
			return false, err
		}
		if r.At(s) == engine.Head {
			return true, nil
		}
	}
	return false, nil
}

// Generation implements engine.Simulation.
func (r *Run) Generation() int64 { return r.player.Generation() }

// Board implements engine.Simulation.
func (r *Run) Board() engine.Board { return r.player.Board() }

// Stepper implements engine.Player.
func (r *Run) Stepper() string { return r.player.Stepper() }

// At is the present state of a signal's cell or node. It is much cheaper than Board.
func (r *Run) At(s Signal) engine.State {
	if grid, isGrid := r.player.(engine.GridSimulation); isGrid {
		return grid.At(s.At)
	}
	node := r.nodes.find(s.Node)
	if node < 0 {
		return engine.Empty
	}
	return r.player.(interface{ At(node int) engine.State }).At(node)
}

// nodeIndex remembers where a graph has the nodes that were asked for.
type nodeIndex struct {
	structure *graph.Structure
	found     map[string]int
}

func indexOf(board engine.Board) nodeIndex {
	if g, isGraph := board.(graph.Graph); isGraph {
		return nodeIndex{structure: g.Structure(), found: map[string]int{}}
	}
	return nodeIndex{}
}

func (x nodeIndex) find(name string) int {
	node, known := x.found[name]
	if !known {
		node = x.structure.Find(name)
		x.found[name] = node
	}
	return node
}

// set gives the cells or nodes of some signals a state.
func (x nodeIndex) set(board engine.Board, signals []Signal, state engine.State) engine.Board {
	for _, s := range signals {
		switch b := board.(type) {
		case engine.Grid:
			board = b.Set(s.At, state)
		case graph.Graph:
			if node := x.find(s.Node); node >= 0 {
				board = b.Set(node, state)
			}
		}
	}
	return board
}

// On is the state of the signal's cell or node on a board.
func (s Signal) On(board engine.Board) engine.State {
	switch b := board.(type) {
	case engine.Grid:
		return b.At(s.At)
	case graph.Graph:
		if node := b.Structure().Find(s.Node); node >= 0 {
			return b.At(node)
		}
	}
	return engine.Empty
}
