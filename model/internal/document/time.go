package document

import (
	"context"
	"errors"

	"cellwire/engine"
)

const playLabel, backLabel = "play", "step back"

// Generation is the one on screen.
func (d *Document) Generation() int64 {
	if d.simulation != nil {
		return d.simulation.Generation()
	}
	return d.pattern.Board.Generation()
}

// Earliest is the generation of the last edit or opening, which is as far as time goes back.
func (d *Document) Earliest() int64 { return d.origin.Generation() }

// Stepper names what advances the board, or is "" if nothing has since it was last changed.
func (d *Document) Stepper() string {
	if d.simulation == nil {
		return ""
	}
	return d.simulation.Stepper()
}

// Advance plays n generations, or as many as the context allows. With stops, it heeds the breakpoint.
func (d *Document) Advance(ctx context.Context, n int64, gesture Gesture, stops bool) error {
	d.chart.isGlimpse = false
	return d.advance(ctx, n, gesture, func(slice context.Context, left int64) error {
		if watch := d.watch(stops, left <= longestTrace); watch != nil {
			return watch(slice, left)
		}
		return d.simulation.Advance(slice, left)
	})
}

// Race plays up to n generations, for a caller that wants many and none in particular. It heeds the breakpoint.
// A waveform gets only a glimpse of the generations on the way, since no more could be seen of it.
func (d *Document) Race(ctx context.Context, n int64, gesture Gesture) error {
	d.glimpse(ctx)
	return d.advance(ctx, n, gesture, func(slice context.Context, left int64) error {
		if d.Breakpoint() != "" {
			return d.playUntilBreakpoint(slice, left)
		}
		return d.simulation.Play(slice, left)
	})
}

// An advancer runs the generations that are left, unless its slice of time ends first.
type advancer func(slice context.Context, left int64) error

// advance calls step until that finishes or fails, and makes checkpoints between its slices.
func (d *Document) advance(ctx context.Context, n int64, gesture Gesture, step advancer) error {
	if n > engine.Limit-d.Generation() {
		return engine.ErrRange
	}
	d.beginStep(playLabel, gesture)
	if d.simulation == nil {
		d.simulation = d.circuit.playing().Start(d.pattern.Board, d.options)
	}
	line := d.currentTimeline()
	end := d.Generation() + n
	for {
		if line.work >= line.interval() {
			d.checkpoint()
		}
		began := d.now()
		slice, cancel := context.WithTimeout(ctx, line.interval()-line.work)
		err := step(slice, end-d.Generation())
		cancel()
		line.work += d.now().Sub(began)
		if !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

// Rewind goes back to the nearest known board at or before a generation, from which Advance can replay.
func (d *Document) Rewind(generation int64, gesture Gesture) {
	d.beginStep(backLabel, gesture)
	d.pattern.Board = d.boardBefore(generation)
	d.simulation = nil
}

func (d *Document) boardBefore(generation int64) engine.Board {
	board, found := d.currentTimeline().latestUpTo(generation)
	if found && board.Generation() > d.Earliest() {
		return board
	}
	return d.history.keep(d.circuit.playing().Apply(d.origin))
}

// currentTimeline starts an empty one if the pattern has been edited since the last run.
func (d *Document) currentTimeline() *timeline {
	if d.history.timeline.run != d.run {
		d.history.timeline = timeline{run: d.run}
	}
	return &d.history.timeline
}

func (d *Document) checkpoint() {
	began := d.now()
	line := d.currentTimeline()
	d.settle()
	if !line.has(d.Generation()) {
		line.add(d.pattern.Board)
		d.history.outside += weighCheckpoint(d.pattern.Board)
	}
	d.history.collect(&d.state)
	line.work = 0
	line.cost = d.now().Sub(began)
}
