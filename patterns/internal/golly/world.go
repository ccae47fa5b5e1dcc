// Package golly holds the formats that Golly reads: RLE, macrocell, MCell, Life 1.05 and 1.06, and apgcodes.
package golly

import (
	"fmt"
	"image"
	"math/big"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

// world is a rule as Golly's files state it, with the board that may follow it behind a colon.
type world struct {
	rule     engine.Rule
	topology engine.Topology
	size     image.Point
	// history marks LifeHistory; aged, a file in which every state but 0 is alive.
	history, aged bool
}

// conway is the world of a file that states none.
func conway() world { return world{rule: engine.Life} }

func parseWorld(text string) (w world, err error) {
	name, board, finite := strings.Cut(text, ":")
	w.history = strings.EqualFold(strings.TrimSpace(name), "LifeHistory")
	if w.history {
		name = "Life"
	}
	w.rule, err = engine.ParseRule(name)
	if err != nil {
		return w, err
	}
	if _, err := engine.NewGrid(w.rule); err != nil {
		return w, err
	}
	if !finite {
		return w, nil
	}
	if !w.setBoard(board) {
		return w, fmt.Errorf("the board of the rule %.80q is not supported: "+
			"cellwire has bounded boards (:Pw,h) and plain tori (:Tw,h)", text)
	}
	_, err = engine.Grid{}.WithTopology(w.topology, image.Rectangle{Max: w.size})
	return w, err
}

// setBoard reads a board such as P30,20 or T30. It is false for one that cellwire lacks.
func (w *world) setBoard(text string) bool {
	text = strings.ToUpper(strings.Join(strings.Fields(text), ""))
	switch {
	case strings.HasPrefix(text, "P"):
		w.topology = engine.Bounded
	case strings.HasPrefix(text, "T"):
		w.topology = engine.Torus
	default:
		return false
	}
	width, height, both := strings.Cut(text[1:], ",")
	if !both {
		height = width
	}
	w.size = image.Pt(parseSide(width), parseSide(height))
	return w.size.X > 0 && w.size.Y > 0
}

// parseSide is 0 for anything but plain digits.
func parseSide(text string) int {
	const bits = 62
	side, err := strconv.ParseUint(text, 10, bits)
	if err != nil {
		return 0
	}
	return int(side)
}

// worldOf spells a grid's rule and board.
func worldOf(grid engine.Grid) string {
	if grid.Topology() == engine.Infinite {
		return grid.Rule().String()
	}
	kind := "P"
	if grid.Topology() == engine.Torus {
		kind = "T"
	}
	return fmt.Sprintf("%v:%s%d,%d", grid.Rule(), kind, grid.Area().Dx(), grid.Area().Dy())
}

// centredCorner is where Golly puts the top left of a box that it centres.
func centredCorner(size image.Point) image.Point { return image.Point{}.Sub(size.Div(2)) }

// historyBoundary is the last state of LifeHistory.
const historyBoundary = 6

// state maps a state number of a file to ours. It is false for one that the rule lacks.
func (w world) state(s *source.Source, number int) (engine.State, bool) {
	if w.aged {
		return engine.State(min(number, 1)), true
	}
	if !w.history {
		return engine.State(number), number < w.rule.States()
	}
	if number == historyBoundary {
		s.Notice("LifeHistory's state 6 kills its neighbours; " +
			"here it is a dead cell, so the pattern may run differently")
	}
	return engine.State(number % 2), number <= historyBoundary
}

// board makes the board of cells that lie at Golly's coordinates.
func (w world) board(s *source.Source, cells engine.Grid, generation int) (engine.Grid, error) {
	if w.history {
		s.LeaveOut("LifeHistory is opened as Life: its odd states are alive, and the marks are dropped")
	}
	cells, err := cells.Translate(w.size.Div(2))
	if err != nil {
		return engine.Grid{}, err
	}
	grid, err := cells.WithTopology(w.topology, image.Rectangle{Max: w.size})
	if err != nil {
		return engine.Grid{}, err
	}
	if !cells.Bounds().In(grid.Area()) {
		dropped := new(big.Int).Sub(cells.Census().Population, grid.Census().Population)
		s.LeaveOut("%v cells lie beyond the %d×%d board and are left out", dropped, w.size.X, w.size.Y)
	}
	return grid.WithGeneration(int64(generation))
}
