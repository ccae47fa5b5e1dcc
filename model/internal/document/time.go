package document

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"cellwire/engine"
)

const (
	// checkpointInterval is the work between checkpoints, and so about the longest replay of a short step back.
	checkpointInterval = 15 * time.Millisecond
	maxCheckpoints     = 48
)

// timeline holds boards that the run of one revision has passed, oldest first.
type timeline struct {
	revision    int
	checkpoints []engine.Board
	// work is the time spent since the last checkpoint, and cost what that one took to make.
	work, cost time.Duration
}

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
	for end := d.Generation() + n; d.Generation() < end; {
		// Checkpoints take a tenth of the time at most.
		interval, began := max(checkpointInterval, 10*line.cost), time.Now()
		slice, cancel := context.WithTimeout(ctx, interval)
		err := d.advanceWatching(slice, end-d.Generation(), stops)
		cancel()
		if line.work += time.Since(began); ctx.Err() != nil && err != nil && !errors.As(err, new(FiredError)) {
			return ctx.Err()
		} else if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		if line.work >= interval {
			d.checkpoint()
		}
	}
	return nil
}

func (d *Document) currentTimeline() *timeline {
	if d.history.timeline.revision != d.revision {
		d.history.timeline = timeline{revision: d.revision}
	}
	return &d.history.timeline
}

func (d *Document) checkpoint() {
	began, line := time.Now(), d.currentTimeline()
	d.settle()
	if at, known := line.find(d.Generation()); !known {
		line.checkpoints = slices.Insert(line.checkpoints, at, d.pattern.Board)
		d.history.outside += weigh(d.pattern.Board, d.pattern.Board)
		line.thin(d.Generation())
	}
	d.history.collect(&d.state)
	line.work, line.cost = 0, time.Since(began)
}

func (t *timeline) find(generation int64) (int, bool) {
	return slices.BinarySearchFunc(t.checkpoints, generation, func(b engine.Board, g int64) int { return cmp.Compare(b.Generation(), g) })
}

// thin keeps checkpoints dense near the present and sparse far from it.
func (t *timeline) thin(present int64) {
	if len(t.checkpoints) <= maxCheckpoints {
		return
	}
	least, leastWorth := 0, math.Inf(1)
	for i := 1; i < len(t.checkpoints)-1; i++ {
		gap := t.checkpoints[i+1].Generation() - t.checkpoints[i-1].Generation()
		if worth := float64(gap) / math.Abs(float64(present-t.checkpoints[i].Generation())); worth < leastWorth {
			least, leastWorth = i, worth
		}
	}
	t.checkpoints = slices.Delete(t.checkpoints, least, least+1)
}

// Rewind goes back to the nearest known board at or before a generation, from which Advance can replay.
func (d *Document) Rewind(generation int64, gesture Gesture) {
	d.beginStep("step back", gesture)
	d.pattern.Board, d.simulation = d.boardBefore(generation), nil
}

func (d *Document) boardBefore(generation int64) engine.Board {
	line := d.currentTimeline()
	if after, _ := line.find(generation + 1); after > 0 && line.checkpoints[after-1].Generation() > d.Earliest() {
		return line.checkpoints[after-1]
	}
	return d.origin
}
