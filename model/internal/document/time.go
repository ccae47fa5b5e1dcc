package document

import (
	"context"
	"errors"
	"time"

	"cellwire/engine"
)

// Generation is the one on screen.
func (d *Document) Generation() int64 {
	if d.simulation != nil {
		return d.simulation.Generation()
	}
	return d.pattern.Board.Generation()
}

// Earliest is the generation of the last edit or opening, which is as far as time goes back.
func (d *Document) Earliest() int64 { return d.origin.Generation() }

// Advance plays n generations, or as many as the context allows. With stops, it heeds the breakpoint.
func (d *Document) Advance(ctx context.Context, n int64, gesture Gesture, stops bool) error {
	if n > engine.Limit-d.Generation() {
		return engine.ErrRange
	}
	d.beginStep("play", gesture)
	if d.simulation == nil {
		d.simulation = d.pattern.Board.Start(d.options)
	}
	line := d.currentTimeline()
	end := d.Generation() + n
	for d.Generation() < end {
		began := d.now()
		err := d.advanceFor(ctx, line.interval(), end-d.Generation(), stops)
		line.work += d.now().Sub(began)
		if err != nil {
			return err
		}
		if line.work >= line.interval() {
			d.checkpoint()
		}
	}
	return nil
}

// advanceFor plays n generations, or fewer if the time runs out, which is no error.
func (d *Document) advanceFor(ctx context.Context, limit time.Duration, n int64, stops bool) error {
	slice, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := d.advanceWatching(slice, n, stops)
	_, fired := errors.AsType[FiredError](err)
	switch {
	case err == nil || fired:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return nil
	}
	return err
}

// Rewind goes back to the nearest known board at or before a generation, from which Advance can replay.
func (d *Document) Rewind(generation int64, gesture Gesture) {
	d.beginStep("step back", gesture)
	d.pattern.Board = d.boardBefore(generation)
	d.simulation = nil
}

func (d *Document) boardBefore(generation int64) engine.Board {
	board, found := d.currentTimeline().latestUpTo(generation)
	if found && board.Generation() > d.Earliest() {
		return board
	}
	return d.origin
}

// currentTimeline starts an empty one if the pattern has been edited since the last run.
func (d *Document) currentTimeline() *timeline {
	if d.history.timeline.revision != d.revision {
		d.history.timeline = timeline{revision: d.revision}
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
