package runner

import "context"

// GoTo runs or replays to a generation as one undo step, showing progress if
// that takes long. A cancelled journey is undone, so redo goes to where it got.
func (t *Task) GoTo(generation int64) error {
	t.Play(false)
	if generation = max(generation, t.Earliest()); generation == t.Generation() {
		return nil
	}
	gesture := t.runner.pace.newGesture()
	if generation < t.Generation() {
		t.Rewind(generation, gesture)
	}
	for start := t.Generation(); ; {
		slice, cancel := context.WithTimeout(t.Context, progressInterval)
		err := t.Advance(slice, generation-t.Generation(), gesture, false)
		cancel()
		if !isInterruption(err) {
			return err
		}
		if t.Context.Err() != nil {
			t.Undo()
			return t.Context.Err()
		}
		t.Progress("Running", float64(t.Generation()-start)/float64(generation-start))
	}
}
