package engine

import (
	"cmp"
	"context"
	"errors"

	"cellwire/engine/internal/tiles"
	"cellwire/engine/internal/tree"
)

// tilesPerSlice is about a millisecond of work, after which a simulation looks at its context.
const tilesPerSlice = 1 << 13

type gridSimulation struct {
	options Options
	// grid has the present generation's number, but its cells only while field is nil.
	grid  Grid
	field *tiles.Field
}

// Start implements Board.
func (g Grid) Start(options Options) Simulation {
	options.Memory = cmp.Or(options.Memory, DefaultMemory)
	return &gridSimulation{options: options, grid: g}
}

func (s *gridSimulation) Generation() int64 { return s.grid.generation }

func (s *gridSimulation) Board() Board {
	if s.field != nil {
		s.grid.cells = s.field.Cells()
	}
	return s.grid
}

func (s *gridSimulation) Advance(ctx context.Context, n int64) error {
	if n < 0 || n > Limit-s.grid.generation {
		return ErrRange
	}
	start := s.grid
	for end := s.grid.generation + n; s.grid.generation < end; {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.stepTiles(end - s.grid.generation); err != nil {
			return err
		}
	}
	if !start.cells.Extent().Inset(-int(n)).In(tree.Everywhere) && !s.Board().(Grid).Bounds().In(tree.Everywhere) {
		s.grid, s.field = start, nil
		return ErrRange
	}
	return nil
}

func (s *gridSimulation) stepTiles(n int64) (err error) {
	if s.field == nil {
		s.field, err = tiles.Load(s.grid.cells, tiles.Config{
			Kernel: s.grid.rule.kernel(), Area: s.grid.area, Wraps: s.grid.topology == Torus, MaxBytes: s.options.Memory / 3,
		})
	}
	if err == nil {
		var generations int64
		generations, _, err = s.field.Advance(n, tilesPerSlice)
		s.grid.generation += generations
	}
	if errors.Is(err, tiles.ErrFull) {
		return ErrMemory
	}
	return err
}
