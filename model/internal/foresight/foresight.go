// Package foresight tells what a floating paste would make: where it is, and in each place around.
package foresight

import (
	"context"
	"errors"
	"image"
	"math/big"
	"sync"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

// maxCells is the population of a board, or of a paste, up to which an outcome comes within a second or so.
const maxCells = 100_000

// ErrTooLarge refuses a board or a paste of more cells.
var ErrTooLarge = errors.New("outcomes are foreseen for up to 100,000 cells; copy the part that matters to a new board")

// Placement is a piece with its top left at a cell.
type Placement struct {
	Piece document.Piece
	At    image.Point
	Mode  document.PasteMode
}

// On gives a grid with the stamp.
func (p Placement) On(grid engine.Grid) (engine.Grid, error) {
	if isLarge(p.Piece.Cells) {
		return grid, ErrTooLarge
	}
	stamped := patterns.Pattern{Board: grid}
	cells := document.Piece{Cells: p.Piece.Cells, Size: p.Piece.Size, Setting: p.Piece.Setting}
	err := cells.Stamp(&stamped, p.At, p.Mode)
	return stamped.Board.(engine.Grid), err
}

func isLarge(grid engine.Grid) bool { return grid.Census().Population.Cmp(big.NewInt(maxCells)) > 0 }

// addition works in memory of its own, so that thousands of them leave nothing in the document's.
func (p Placement) addition(grid engine.Grid) (a analysis.Addition, err error) {
	if isLarge(grid) || isLarge(p.Piece.Cells) {
		return a, ErrTooLarge
	}
	keep := engine.NewStore().Keeper()
	grid, p.Piece.Cells = keep(grid), keep(p.Piece.Cells)
	if a.Result, err = p.On(grid); err != nil {
		return a, err
	}
	// The stamp may have changed the rule, and the shape.
	blank := a.Result.Crop(image.Rectangle{})
	a.Board = blank.Overlay(grid)
	p.Piece.Setting = nil
	a.Added, err = p.On(blank)
	return a, err
}

// limitFor leaves a glider the time to cross an area, and a reaction the time to burn out.
func limitFor(area image.Rectangle) int64 {
	const least, most, generationsPerCell = 2048, 1 << 15, 8
	limit := int64(least)
	for limit < most && limit/generationsPerCell < int64(max(area.Dx(), area.Dy())) {
		limit *= 2
	}
	return limit
}

var known = sync.OnceValue(func() []analysis.Known { return patterns.Known(context.Background()) })

// Outcome is what a stamp would lead to.
type Outcome struct {
	analysis.Outcome
	// Limit is the generations for which it was followed at most.
	Limit int64
	// IsAlone is set where the board had no cells.
	IsAlone bool
}

// A Seer foresees one outcome after another, for one goroutine at a time. The zero value is ready.
type Seer struct{ forecaster analysis.Forecaster }

// Foresee follows a stamp for longer than a sweep does, and times it.
func (s *Seer) Foresee(ctx context.Context, grid engine.Grid, p Placement, memory int64) (Outcome, error) {
	const longer = 4
	a, err := p.addition(grid)
	if err != nil {
		return Outcome{}, err
	}
	return s.foresee(ctx, a, longer*limitFor(a.Result.Bounds()), memory)
}

func (s *Seer) foresee(ctx context.Context, a analysis.Addition, limit, memory int64) (Outcome, error) {
	s.forecaster.Options = analysis.Options{
		Limit:    limit,
		MaxCells: 2 * maxCells,
		Known:    known(),
		Engine:   engine.Options{Threads: 1, Memory: memory},
	}
	outcome, err := s.forecaster.Forecast(ctx, a)
	return Outcome{Outcome: outcome, Limit: limit, IsAlone: a.Board.IsEmpty()}, err
}

// Motion is how a piece repeats by itself. It is zero for one that does not.
type Motion struct {
	Period int64
	Shift  image.Point
}

// MotionOf takes a gun to repeat, too.
func MotionOf(ctx context.Context, piece document.Piece, rule engine.Rule, memory int64) (Motion, error) {
	const limit, mostCells = 1024, 10_000
	if piece.Cells.Census().Population.Cmp(big.NewInt(mostCells)) > 0 {
		return Motion{}, nil
	}
	cells, err := engine.WithRule(engine.NewStore().Keeper()(piece.Cells), rule)
	if err != nil {
		return Motion{}, nil //nolint:nilerr // Under a rule that it cannot run in, it does not repeat.
	}
	options := analysis.Options{Limit: limit, MaxCells: mostCells, Engine: engine.Options{Threads: 1, Memory: memory}}
	id, err := analysis.Identify(ctx, cells, options)
	switch {
	case id.Displacement != nil:
		return Motion{Period: id.Period, Shift: image.Pt(id.DX, id.DY)}, err
	case id.Kind == analysis.Settles:
		return Motion{}, err
	}
	return Motion{Period: id.Period}, err
}
