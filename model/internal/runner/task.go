package runner

import (
	"context"
	"image"
	"time"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
)

// Task is what a command works with.
type Task struct {
	*document.Document
	*job.Run
	runner *Runner
}

// Options are the document's, within the job's share of the memory.
func (t *Task) Options() engine.Options {
	options := t.Document.Options()
	options.Memory = t.Memory
	return options
}

// Count has each frame count the cells of an area.
func (t *Task) Count(area image.Rectangle) { t.runner.counted = area }

// Playing reports whether time is running.
func (t *Task) Playing() bool { return t.runner.pace.playing }

// Play starts or stops time.
func (t *Task) Play(playing bool) {
	p := &t.runner.pace
	if playing && !p.playing {
		p.gesture = p.newGesture()
		p.restart(time.Now())
	}
	p.playing = playing
	p.until = 0
}

// PlayUntil starts time, which pauses at a generation.
func (t *Task) PlayUntil(generation int64) {
	t.Play(true)
	t.runner.pace.until = generation
}

// SetHidden holds play up, or lets it go on.
func (t *Task) SetHidden(hidden bool) {
	t.runner.pace.isHidden = hidden
	t.runner.pace.restart(time.Now())
}

// SetSpeed changes the pace.
func (t *Task) SetSpeed(speed Speed) {
	t.runner.pace.speed = speed
	t.runner.pace.restart(time.Now())
}

// SetStride changes the generations of a step and of a frame.
func (t *Task) SetStride(stride int64) {
	p := &t.runner.pace
	p.stride, p.unfinished = stride, leftover{}
	p.restart(time.Now())
}

// Strides is the generation so many on, or back. What a pause has left of one counts as one.
func (t *Task) Strides(count int64) int64 {
	p := &t.runner.pace
	left := p.leftAt(t.Generation())
	if left > 0 && count > 0 {
		count--
	}
	// Past the limit, any generation is as good as another.
	most := engine.Limit/p.stride + 1
	return t.Generation() + left + max(-most, min(count, most))*p.stride
}

// GoTo runs or replays to a generation as one undo step, and reports its progress.
// A cancelled journey is undone, so redo goes to where it got.
func (t *Task) GoTo(generation int64) error {
	const betweenReports = 100 * time.Millisecond
	t.Play(false)
	t.runner.pace.unfinished = leftover{}
	generation = max(generation, t.Earliest())
	if generation == t.Generation() {
		return nil
	}
	gesture := t.runner.pace.newGesture()
	if generation < t.Generation() {
		t.Rewind(generation, gesture)
	}
	start := t.Generation()
	for {
		slice, cancel := context.WithTimeout(t.Context, betweenReports)
		err := t.Advance(slice, generation-t.Generation(), gesture, false)
		cancel()
		if !isInterruption(err) {
			return err
		}
		if t.Context.Err() != nil {
			t.Undo()
			return t.Context.Err()
		}
		t.Report(float64(t.Generation()-start) / float64(generation-start))
	}
}
