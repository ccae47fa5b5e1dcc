package document

import (
	"errors"
	"image"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/patterns"
)

// Setting is what a pattern from elsewhere has besides its cells and signals. A blank board takes it on.
type Setting struct {
	Rule     engine.Rule
	Comments []string
	// Torus is the size of the one that the pattern ran on, or zero.
	Torus image.Point
}

var errNoPart = errors.New("only a grid that has cells can be pasted")

// Part is all of a pattern as a piece, with its setting.
func Part(p patterns.Pattern) (Piece, error) {
	grid, isGrid := p.Board.(engine.Grid)
	if !isGrid || grid.IsEmpty() {
		return Piece{}, errNoPart
	}
	piece, err := Lift(p, grid.Bounds())
	if err != nil {
		return Piece{}, err
	}
	piece.Setting = &Setting{Rule: grid.Rule(), Comments: p.Comments}
	if grid.Topology() == engine.Torus {
		piece.Setting.Torus = grid.Area().Size()
	}
	return piece, nil
}

// Furnishes reports whether a stamp on a grid would bring a setting.
func (p Piece) Furnishes(grid engine.Grid) bool { return p.Setting != nil && grid.IsEmpty() }

// BringsTorus reports whether a blank grid would become one. A finite board was somebody's choice, and stays.
func (s *Setting) BringsTorus(blank engine.Grid) bool {
	return s.Torus != image.Point{} && blank.Topology() == engine.Infinite
}

// furnish gives the setting to a blank pattern, whose first cells are to lie in an area.
func (s *Setting) furnish(blank *patterns.Pattern, area image.Rectangle) error {
	grid, err := engine.WithRule(blank.Board.(engine.Grid), s.Rule)
	if err != nil {
		return err
	}
	if s.BringsTorus(grid) {
		corner := area.Min.Sub(s.Torus.Sub(area.Size()).Div(2))
		grid, err = grid.WithTopology(engine.Torus, image.Rectangle{Max: s.Torus}.Add(corner))
		if err != nil {
			return err
		}
	}
	blank.Board = grid
	blank.Comments = joinComments(s.Comments, blank.Comments)
	return nil
}

// joinComments keeps the old ones after the new, but for repeats and a second name or author.
func joinComments(brought, old []string) []string {
	superseded := map[string]bool{}
	for _, comment := range brought {
		superseded[subjectOf(comment)] = true
	}
	kept := slices.DeleteFunc(slices.Clone(old), func(comment string) bool { return superseded[subjectOf(comment)] })
	return slices.Concat(brought, kept)
}

// subjectOf is the label of a comment that a pattern has once, and else the whole comment.
func subjectOf(comment string) string {
	comment = strings.TrimSpace(comment)
	for _, label := range []string{"Name:", "Author:"} {
		if strings.HasPrefix(comment, label) {
			return label
		}
	}
	return comment
}
