package engine

import (
	"context"
	"errors"
	"image"

	"cellwire/engine/internal/schedule"
	"cellwire/engine/internal/tree"
)

// Player is a simulation that can run with no generation to stop at. Those of grids and graphs are Players.
type Player interface {
	Simulation
	// Play is Advance for a caller that shows the boards on the way, and calls again and again with a context of
	// about one frame. It runs no more than n generations, and may stop short where the rest would be slow to reach.
	// Work that the context cuts off carries on at the next call.
	Play(ctx context.Context, n int64) error
	// Stepper says how the simulation is advancing, in words for a user. They are those that ParseMethod reads,
	// where a Method is at work.
	Stepper() string
}

func (s *gridSimulation) Play(ctx context.Context, n int64) error {
	if n < 0 || n > Limit-s.grid.generation {
		return ErrRange
	}
	for left := n; left > 0; {
		if err := ended(ctx); err != nil {
			return err
		}
		before := s.grid.generation
		if err := s.takeTurn(ctx, schedule.Situation{Left: left, Playing: true}); err != nil {
			return err
		}
		done := s.grid.generation - before
		left -= done
		if s.hashing && left < done {
			// The rest would take a tail of short jumps, each about as dear as a long one.
			break
		}
	}
	return nil
}

// PlayUntil is Play for WireWorld, and stops at the next generation with a head on a cell.
func (s *gridSimulation) PlayUntil(ctx context.Context, n int64, cell image.Point) (fired bool, err error) {
	if n < 0 || n > Limit-s.grid.generation {
		return false, ErrRange
	}
	for end := s.grid.generation + n; s.grid.generation < end && !fired; {
		if err := ended(ctx); err != nil {
			return false, err
		}
		before := s.grid.generation
		s.watched = &cell
		err = s.takeTurn(ctx, schedule.Situation{Left: end - before, Playing: true})
		s.watched = nil
		if errors.Is(err, tree.ErrHead) {
			err = s.Advance(ctx, s.hashLife.HeadIn())
		}
		if err != nil {
			return false, err
		}
		fired = s.grid.generation > before && s.At(cell) == Head
	}
	return fired, nil
}

func (s *gridSimulation) Stepper() string {
	switch {
	case s.hashing:
		return methodNames[HashLife]
	case s.cycle.Found():
		return "repeating"
	}
	return methodNames[Tiles]
}
