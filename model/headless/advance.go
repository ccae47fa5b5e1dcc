package headless

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cellwire/engine"
	"cellwire/patterns"
)

// progressInterval is how long a simulation runs before the bar hears of it.
const progressInterval = time.Second / 4

// advance gives a pattern n generations on or, with an error, as far as it got.
func (c Commands) advance(ctx context.Context, name string, p patterns.Pattern, n int64) (patterns.Pattern, error) {
	if c.Engine.Method == engine.HashLife && !suitsHashLife(p.Board) {
		c.notify(patterns.Notice{
			Text:   "HashLife does not run this kind of board",
			Remedy: patterns.Remedy{Option: EngineOption, Effect: "is passed over"},
		})
	}
	simulation := p.Start(c.Engine)
	err := c.simulate(ctx, simulation, n)
	p.Board = simulation.Board()
	if err != nil {
		cause := fmt.Errorf("stopped at generation %d: %w", p.Board.Generation(), err)
		return p, &patterns.Error{Name: name, Cause: cause}
	}
	return p, nil
}

func suitsHashLife(board engine.Board) bool {
	grid, isGrid := board.(engine.Grid)
	return isGrid && grid.SuitsHashLife()
}

func (c Commands) simulate(ctx context.Context, simulation engine.Simulation, n int64) error {
	bar := newProgressBar(c.Progress, "Running")
	defer bar.clear()
	start := simulation.Generation()
	for {
		done := simulation.Generation() - start
		bar.show(float64(done) / float64(n))
		slice, cancel := context.WithTimeout(ctx, progressInterval)
		err := simulation.Advance(slice, n-done)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return err
		}
	}
}
