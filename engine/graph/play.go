package graph

import "context"

// Play implements engine.Player. One generation is as easy to stop at as another.
func (s *simulation) Play(ctx context.Context, n int64) error { return s.Advance(ctx, n) }

// Stepper implements engine.Player.
func (s *simulation) Stepper() string {
	if s.period > 0 {
		return "repeating"
	}
	return "node by node"
}
