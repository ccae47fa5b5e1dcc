package patterns

import (
	"fmt"
	"image"
	"math/big"
	"strconv"
	"strings"

	"cellwire/engine"
)

// gollyRule is a rule as Golly's files state it, with the board behind a colon.
type gollyRule struct {
	rule engine.Rule
	// history marks LifeHistory; aged, a rule under which every state but 0 is alive.
	history, aged bool
	topology      engine.Topology
	size          image.Point
}

func parseGollyRule(text string) (g gollyRule, err error) {
	name, board, finite := strings.Cut(text, ":")
	if g.history = strings.EqualFold(strings.TrimSpace(name), "LifeHistory"); g.history {
		name = "Life"
	}
	if g.rule, err = engine.ParseRule(name); err != nil {
		return g, err
	}
	if _, err = engine.NewGrid(g.rule); err != nil || !finite {
		return g, err
	}
	board = strings.ToUpper(strings.Join(strings.Fields(board), ""))
	width, height, both := strings.Cut(board[min(1, len(board)):], ",")
	if !both {
		height = width
	}
	w, err1 := strconv.ParseUint(width, 10, 62)
	h, err2 := strconv.ParseUint(height, 10, 62)
	if err1 != nil || err2 != nil || w == 0 || h == 0 || board[0] != 'P' && board[0] != 'T' {
		return g, fmt.Errorf("the board of the rule %.80q is not supported: cellwire has bounded boards (:Pw,h) and plain tori (:Tw,h)", text)
	}
	g.topology, g.size = engine.Bounded, image.Pt(int(w), int(h))
	if board[0] == 'T' {
		g.topology = engine.Torus
	}
	_, err = engine.Grid{}.WithTopology(g.topology, image.Rectangle{Max: g.size})
	return g, err
}

func gollyRuleOf(grid engine.Grid) string {
	if grid.Topology() == engine.Infinite {
		return grid.Rule().String()
	}
	kind := "P"
	if grid.Topology() == engine.Torus {
		kind = "T"
	}
	return fmt.Sprintf("%v:%s%d,%d", grid.Rule(), kind, grid.Area().Dx(), grid.Area().Dy())
}

// gollyCorner is where Golly puts the top left of a box that it centres.
func gollyCorner(size image.Point) image.Point { return image.Point{}.Sub(size.Div(2)) }

// state maps a state number of a file to ours. It is false for one that the rule lacks.
func (g gollyRule) state(s *source, number int) (engine.State, bool) {
	if g.aged {
		return engine.State(min(number, 1)), true
	}
	if !g.history {
		return engine.State(number), number <= int(g.rule.Ink())
	}
	if number == 6 {
		s.notice("LifeHistory's state 6 kills its neighbours; here it is a dead cell, so the pattern may run differently")
	}
	return engine.State(number & 1), number <= 6
}

// finish makes the source's board of cells that lie at Golly's coordinates.
func (g gollyRule) finish(s *source, cells engine.Grid, generation int64) error {
	if g.history {
		s.notice("LifeHistory is opened as Life: its odd states are alive, and the marks are dropped")
	}
	cells, err := cells.Translate(g.size.Div(2))
	if err != nil {
		return err
	}
	area := image.Rectangle{Max: g.size}
	grid, err := cells.WithTopology(g.topology, area)
	if err != nil {
		return err
	}
	if !cells.Bounds().In(grid.Area()) {
		dropped := new(big.Int).Sub(cells.Census().Population, grid.Census().Population)
		s.notice("%v cells lie beyond the %d×%d board and are left out", dropped, area.Dx(), area.Dy())
	}
	s.pattern.Board, err = grid.WithGeneration(generation)
	return err
}

// parseCoordinate reads a coordinate or a generation, which Golly may write with commas.
func parseCoordinate(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil && -engine.Limit <= n && n <= engine.Limit {
		return n, nil
	}
	n, ok := new(big.Int).SetString(strings.ReplaceAll(text[:min(len(text), 100)], ",", ""), 10)
	if !ok {
		return 0, fmt.Errorf("%.40q is not a whole number", text)
	}
	if n.CmpAbs(big.NewInt(engine.Limit)) > 0 {
		return 0, fmt.Errorf("%.40s is %w", text, engine.ErrRange)
	}
	return int(n.Int64()), nil
}

func parsePoint(x, y string) (p image.Point, err error) {
	if p.X, err = parseCoordinate(x); err == nil {
		p.Y, err = parseCoordinate(y)
	}
	return p, err
}
