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
	// Glued is the board that the pattern ran on, if its edges were glued, and else the plane.
	Glued engine.Shape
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
	if grid.Shape().IsGlued() {
		piece.Setting.Glued = grid.Shape()
	}
	return piece, nil
}

// Furnishes reports whether a stamp on a grid would bring a setting.
func (p Piece) Furnishes(grid engine.Grid) bool { return p.Setting != nil && grid.IsEmpty() }

// BringsBoard reports whether a blank grid would get glued edges. A finite board was somebody's choice, and stays.
func (s *Setting) BringsBoard(blank engine.Grid) bool {
	return s.Glued.IsGlued() && blank.Topology() == engine.Infinite
}

// furnish gives the setting to a blank pattern, whose first cells are to lie in an area.
func (s *Setting) furnish(blank *patterns.Pattern, area image.Rectangle) error {
	grid, err := engine.WithRule(blank.Board.(engine.Grid), s.Rule)
	if err != nil {
		return err
	}
	if s.BringsBoard(grid) {
		grid, err = grid.WithShape(Around(s.Glued, area))
		if err != nil {
			return err
		}
	}
	blank.Board = grid
	blank.Comments = joinComments(s.Comments, blank.Comments)
	return nil
}

// Around moves a shape so that an area lies in its middle.
func Around(shape engine.Shape, area image.Rectangle) engine.Shape {
	return shape.At(area.Min.Sub(shape.Area().Size().Sub(area.Size()).Div(2)))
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
	for _, label := range []string{NameLabel, AuthorLabel} {
		if strings.HasPrefix(comment, label) {
			return label
		}
	}
	return comment
}
