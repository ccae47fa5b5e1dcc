package session

import (
	"math/big"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/runner"
	"cellwire/patterns/paint"
)

// ToggleAge colours the cells by how long ago they changed, or by their states again.
func (s *Session) ToggleAge() { s.toggleColouring(paint.ByAge, "Colours show age") }

// ToggleHeat colours the cells by how often they change, or by their states again.
func (s *Session) ToggleHeat() { s.toggleColouring(paint.ByHeat, "Colours show activity") }

func (s *Session) toggleColouring(by paint.Colouring, meaning string) {
	switch {
	case s.Colouring.By == by:
		s.Colouring = canvas.Colouring{}
		s.Inform("Colours show the states")
	case s.Frame.Playing:
		s.Colouring.By = by
		s.Inform("%s", meaning)
	default:
		s.Colouring.By = by
		s.Inform("%s from here on: {play} plays", meaning)
	}
}

// extendPast remembers the frame that was shown until now. Each board may hold much memory, so few large ones are kept.
func (s *Session) extendPast(shown runner.Frame) {
	const many, few, mostCells, longestLeap = 32, 2, 250_000, 64
	board := s.Frame.Board
	ahead := board.Generation() - shown.Board.Generation()
	keep, past := many, s.Colouring.Past
	if ahead > longestLeap || cellsOf(s.Frame).Cmp(big.NewInt(mostCells)) > 0 {
		keep = few
	}
	switch {
	case s.Colouring.By == paint.ByState || ahead < 0 || !areAlike(shown.Board, board):
		s.Colouring.Past = nil
	case ahead > 0:
		s.Colouring.Past = slices.Concat([]engine.Board{shown.Board}, past[:min(len(past), keep-1)])
	}
}

func cellsOf(f runner.Frame) *big.Int {
	if g, isGraph := f.Board.(graph.Graph); isGraph {
		return big.NewInt(int64(g.Len()))
	}
	return f.Census.Population
}

// areAlike holds for two grids, or for two graphs of one structure, under one rule.
func areAlike(a, b engine.Board) bool {
	first, _ := a.(graph.Graph)
	second, _ := b.(graph.Graph)
	return a.Rule() == b.Rule() && first.Structure() == second.Structure()
}
