package document

import (
	"context"
	"errors"
	"testing"
	"time"

	"pgregory.net/rapid"

	"cellwire/engine"
)

// tick makes each look at the clock take so long.
func tick(d *Document, step time.Duration) {
	var now time.Time
	d.now = func() time.Time {
		now = now.Add(step)
		return now
	}
}

func TestPlayIsNoEdit(t *testing.T) {
	d := open(glider)
	play(d, 400, 0)
	equal(t, "generation", d.Generation(), 400)
	equal(t, "column", gridOf(d.Pattern()).Bounds().Min.X, 100)
	equal(t, "unsaved", d.Snapshot().Unsaved, false)
}

func TestTimeEndsAtTheLimit(t *testing.T) {
	d := open(glider)
	play(d, 1, 0)
	equal(t, "error", d.Advance(t.Context(), engine.Limit, 0, false), engine.ErrRange)
	equal(t, "undone", undoAll(d), "play")
}

func TestPlayEndsWithItsContext(t *testing.T) {
	d := New(engine.Options{Method: engine.Tiles})
	d.Replace(read(glider), File{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := d.Advance(ctx, 1<<40, 0, false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCheckpointsFollowTheWorkAndTheirOwnCost(t *testing.T) {
	for _, c := range []struct {
		name        string
		step        time.Duration
		checkpoints int
	}{
		{name: "no work", step: 0, checkpoints: 0},
		{name: "one for each interval", step: checkpointInterval / 15, checkpoints: 4},
		{name: "dear ones, after the first, for ten times their cost", step: time.Second, checkpoints: 6},
	} {
		d := open(glider)
		tick(d, c.step)
		// A checkpoint that is due is made by the next run.
		for range 60 + 1 {
			play(d, 1, -1)
		}
		equal(t, c.name, len(d.history.timeline.checkpoints), c.checkpoints)
	}
}

func TestRewindGoesToTheLastCheckpointOfThisRun(t *testing.T) {
	d := open(glider)
	tick(d, 0)
	for range 3 {
		play(d, 10, -1)
		d.checkpoint()
	}
	comment(d, "changes no cell")
	for target, want := range map[int64]int64{30: 30, 29: 20, 10: 10, 9: 0} {
		d.Rewind(target, -2)
		equal(t, "generation", d.Generation(), want)
	}
	d.Rewind(10, -2)
	drawBlock(d, 0, 1)
	play(d, 20, -3)
	d.Rewind(25, -4)
	equal(t, "generation after an edit", d.Generation(), 10)
	equal(t, "population after an edit", population(d), 9)
}

func TestCheckpointsThinOutWithDistance(t *testing.T) {
	const present = 1000
	d := open(glider)
	for range present {
		play(d, 1, -1)
		d.checkpoint()
	}
	equal(t, "checkpoints", len(d.history.timeline.checkpoints), maxCheckpoints)
	for target := int64(1); target < present; target++ {
		replay := target - d.boardBefore(target).Generation()
		if replay > present-target {
			t.Fatalf("going back to %d replays %d generations", target, replay)
		}
	}
}

func TestAnyJourneyShowsWhatPlainPlayWould(t *testing.T) {
	start := read("b2o$2o$bo!")
	rapid.Check(t, func(t *rapid.T) {
		d := New(engine.Options{})
		d.Replace(start, File{})
		t.Repeat(map[string]func(*rapid.T){
			"play":       func(t *rapid.T) { play(d, rapid.Int64Range(1, 9).Draw(t, "n"), 0) },
			"checkpoint": func(*rapid.T) { d.checkpoint() },
			"rewind":     func(t *rapid.T) { d.Rewind(rapid.Int64Range(0, d.Generation()).Draw(t, "to"), 0) },
			"undo":       func(*rapid.T) { d.Undo() },
			"redo":       func(*rapid.T) { d.Redo() },
		})
		want := must(engine.Advance(context.Background(), start.Board, d.Generation(), engine.Options{}))
		if !sameBoard(d.Pattern().Board, want) {
			t.Fatalf("generation %d is wrong", d.Generation())
		}
	})
}
