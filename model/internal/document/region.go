package document

import (
	"image"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// Region is a rectangle of a grid, or some of its cells.
type Region struct {
	Area image.Rectangle
	// mask is nil for the whole rectangle.
	mask *engine.Grid
}

// RegionOf is that of some cells of a grid.
func RegionOf(grid engine.Grid, cells []image.Point) (Region, error) {
	mask, err := inked(grid.Rule(), cells)
	return Region{Area: mask.Bounds(), mask: &mask}, err
}

// inked has a rule's ink on some cells of the plane.
func inked(rule engine.Rule, cells []image.Point) (engine.Grid, error) {
	var builder engine.Builder
	for _, cell := range cells {
		builder.Run(cell, 1, rule.Ink())
	}
	return builder.Grid(rule)
}

// Has reports whether a signal lies in it.
func (r Region) Has(s analysis.Signal) bool { return r.hasCell(s.At) }

func (r Region) hasCell(at image.Point) bool {
	return at.In(r.Area) && (r.mask == nil || r.mask.At(at) != engine.Empty)
}

func (r Region) takenFrom(grid engine.Grid) engine.Grid {
	if r.mask == nil {
		return grid.Fill(r.Area, engine.Empty)
	}
	return without(grid, *r.mask)
}

// without empties the cells of a grid that a mask has.
func without(grid, mask engine.Grid) engine.Grid { return grid.Overlay(mask).Xor(mask) }

// Lift copies it out of a grid pattern.
func (r Region) Lift(p patterns.Pattern) (Piece, error) {
	if r.mask != nil {
		grid := p.Board.(engine.Grid).Crop(r.Area)
		p.Board = grid.Xor(r.takenFrom(grid))
		p.Signals = WithoutSignals(p.Signals, func(s analysis.Signal) bool { return !r.Has(s) })
		p.Marks = withoutMarks(p.Marks, func(at image.Point) bool { return !r.hasCell(at) })
	}
	return Lift(p, r.Area)
}

// Erase empties it. The tests of its signals go too.
func (r Region) Erase(p *patterns.Pattern) {
	*p = p.WithoutSignals(r.Has)
	r.Cut(p)
}

// Cut is Erase for cells that are to come back, and so leaves the tests.
func (r Region) Cut(p *patterns.Pattern) {
	p.Board = r.takenFrom(p.Board.(engine.Grid))
	p.Signals = WithoutSignals(p.Signals, r.Has)
	p.Marks = withoutMarks(p.Marks, r.hasCell)
}

// Move shifts it, with its signals and marks, over whatever lies there.
func (r Region) Move(p *patterns.Pattern, by image.Point) error {
	piece, err := r.Lift(*p)
	if err != nil {
		return err
	}
	signals := p.Signals
	r.Cut(p)
	err = piece.Stamp(p, r.Area.Min.Add(by), Or)
	p.Signals = inOrderOf(signals, p.Signals)
	return err
}
