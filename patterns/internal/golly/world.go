// Package golly holds the formats that Golly reads: RLE, macrocell, MCell, Life 1.05 and 1.06, and apgcodes.
package golly

import (
	"errors"
	"image"
	"math/big"
	"strings"

	"cellwire/engine"
	"cellwire/patterns/internal/rulefile"
	"cellwire/patterns/internal/source"
)

// world is a rule as Golly's files state it, with the board that may follow it behind a colon.
type world struct {
	rule engine.Rule
	// shape has its top left at the origin.
	shape engine.Shape
	// history marks LifeHistory that is opened as Life.
	history bool
	// renumber, unless nil, gives the state that a number of the file stands for.
	renumber func(int) int
}

// conway is the world of a file that states none.
func conway() world { return world{rule: engine.Life} }

func parseWorld(s *source.Source, text string) (w world, err error) {
	name, board, hasBoard := strings.Cut(text, ":")
	w.history = strings.EqualFold(strings.TrimSpace(name), "LifeHistory") && !s.Options.KeepHistory
	if w.history {
		name = "Life"
	}
	w.rule, err = findRule(s, name)
	if err != nil {
		return w, err
	}
	if hasBoard {
		w.shape, err = engine.ParseShape(":" + board)
	}
	if err != nil {
		return w, err
	}
	return w, w.fit()
}

// ParseWorld reads a rule with the board that may follow it, for another format that states them so.
func ParseWorld(s *source.Source, text string) (engine.Rule, engine.Shape, error) {
	s.Options.KeepHistory = true
	w, err := parseWorld(s, text)
	return w.rule, w.shape, err
}

func findRule(s *source.Source, name string) (engine.Rule, error) {
	if asked := s.Options.Rule; asked != nil && asked.Source() != "" && asked.String() == strings.TrimSpace(name) {
		return *asked, nil
	}
	finder := rulefile.Finder{Embedded: s.RuleText, Near: s.Options.Near, Memory: s.Options.Memory}
	rule, err := finder.Find(s.Context(), name)
	if asked := s.Options.Rule; asked != nil && errors.Is(err, engine.ErrUnknownRule) && asked.States() > 2 {
		s.Notice("the rule %.80q is missing, so its states are taken as those of %v", strings.TrimSpace(name), asked)
		return *asked, nil
	}
	if err == nil && s.RuleText != "" {
		finder.Embedded = ""
		if other, err := finder.Find(s.Context(), name); err == nil && other.Source() != "" && other != rule {
			s.Notice("the pattern holds its own copy of the rule %v, and runs by that; the rule's file differs", rule)
		}
	}
	return rule, err
}

// fit makes the board as large as the rule needs it, and checks that the two go together.
func (w *world) fit() error {
	size := sizeOf(w.shape)
	if least := 2 * w.rule.Reach(); w.rule.Family() == engine.RangedFamily {
		size = image.Pt(max(size.X, least), max(size.Y, least))
	}
	board, err := engine.Grid{}.WithShape(w.shape)
	if err == nil {
		board, err = board.WithTopology(board.Topology(), image.Rectangle{Max: size})
	}
	if err == nil {
		_, err = engine.WithRule(board, w.rule)
	}
	w.shape = board.Shape()
	return err
}

// sizeOf is 0 along a side that is endless.
func sizeOf(shape engine.Shape) image.Point { return endsOnly(shape, shape.Area().Size()) }

// endsOnly gives a point with 0 along the sides of a shape that are endless.
func endsOnly(shape engine.Shape, p image.Point) image.Point {
	endlessX, endlessY := shape.Endless()
	if endlessX {
		p.X = 0
	}
	if endlessY {
		p.Y = 0
	}
	return p
}

// originOf is the cell of a board that is Golly's origin.
func originOf(shape engine.Shape) image.Point {
	return endsOnly(shape, shape.Area().Min).Add(sizeOf(shape).Div(2))
}

// worldOf spells a grid's rule and board.
func worldOf(grid engine.Grid) string { return grid.Rule().String() + grid.Shape().String() }

// centredCorner is where Golly puts the top left of a box that it centres.
func centredCorner(size image.Point) image.Point { return image.Point{}.Sub(size.Div(2)) }

// historyBoundary is the last state of LifeHistory.
const historyBoundary = 6

// state maps a state number of a file to ours. It is false for one that the rule lacks.
func (w world) state(s *source.Source, number int) (engine.State, bool) {
	if w.renumber != nil {
		number = w.renumber(number)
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
		keep := source.Remedy{Option: source.RuleOption, Value: "LifeHistory", Effect: "keeps them"}
		s.LeaveOutUnless(keep, "LifeHistory is opened as Life: its odd states are alive, and the marks are dropped")
	}
	cells, err := cells.Translate(originOf(w.shape))
	if err != nil {
		return engine.Grid{}, err
	}
	grid, err := cells.WithShape(w.shape)
	if err != nil {
		return engine.Grid{}, err
	}
	if !cells.Bounds().In(grid.Area()) {
		dropped := new(big.Int).Sub(cells.Census().Population, grid.Census().Population)
		size := sizeOf(w.shape)
		s.LeaveOut("%v cells lie beyond the %d×%d board and are left out", dropped, size.X, size.Y)
	}
	return grid.WithGeneration(int64(generation))
}
