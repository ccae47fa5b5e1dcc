package engine

import (
	"context"

	"cellwire/engine/internal/schedule"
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

func (s *gridSimulation) Stepper() string {
	switch {
	case s.hashing:
		return methodNames[HashLife]
	case s.cycle.Found():
		return "repeating"
	}
	return methodNames[Tiles]
}
