package session

import (
	"context"
	"errors"
	"strings"

	"cellwire/model/internal/dialog"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

var running = job.Job{Doing: "Running"}

// TogglePlay starts or stops time.
func (s *Session) TogglePlay() {
	end := s.end
	s.Set(func(t *runner.Task) {
		if t.Playing() {
			t.Play(false)
		} else {
			t.PlayUntil(end.of(t.Snapshot().Revision))
		}
	})
}

// SetStride changes the generations of a step and of a frame.
func (s *Session) SetStride(stride int64) {
	s.Set(func(t *runner.Task) { t.SetStride(stride) })
	s.Inform("A step is %s", ui.Counted(int(stride), "generation"))
}

// SetSpeed changes the pace.
func (s *Session) SetSpeed(speed runner.Speed) { s.Set(func(t *runner.Task) { t.SetSpeed(speed) }) }

// ShiftSpeed goes so many notches faster, or slower if that is negative.
func (s *Session) ShiftSpeed(notches int) { s.SetSpeed(s.Frame.Speed.Shifted(notches)) }

// Step goes so many strides on, or back if that is negative.
func (s *Session) Step(strides int) {
	s.Work(running, func(t *runner.Task) job.Reply { return s.travel(t, t.Strides(int64(strides))) })
}

func (s *Session) travelBy(generations int64) {
	s.Work(running, func(t *runner.Task) job.Reply { return s.travel(t, t.Generation()+generations) })
}

func (s *Session) travel(t *runner.Task, generation int64) job.Reply {
	earliest := t.Earliest()
	err := t.GoTo(generation)
	switch {
	case errors.Is(err, context.Canceled):
		return func() { s.Inform("Cancelled; {redo} goes to where it got") }
	case err == nil && generation < earliest:
		return func() { s.tellEarliest(earliest) }
	}
	return s.Outcome(err, nil)
}

func (s *Session) tellEarliest(generation int64) {
	if generation > s.Frame.Origin.Generation() {
		s.Inform("The wires changed at gen %s; {reset} starts the run again", ui.Grouped(generation))
		return
	}
	if generation > s.Frame.File.Generation {
		s.Inform("Last edited at gen %s; {undo} goes further back", ui.Grouped(generation))
	} else {
		s.Inform("Last edited or opened at gen %s", ui.Grouped(generation))
	}
}

// AskGeneration asks where to go in time.
func (s *Session) AskGeneration() {
	dialog.Prompt{
		Title:  "Go to generation",
		Verb:   "go",
		Note:   "Such as 5000, 1e6 or 2^40; +100 and -100 count from here.",
		Accept: s.GoToGeneration,
	}.Open(s)
}

// GoToGeneration takes a count, which with a sign counts from the present.
func (s *Session) GoToGeneration(text string) error {
	digits, forward := strings.CutPrefix(text, "+")
	backward := false
	if !forward {
		digits, backward = strings.CutPrefix(text, "-")
	}
	n, err := patterns.ParseCount(digits)
	switch {
	case err != nil:
		return err
	case forward:
		s.travelBy(n)
	case backward:
		s.travelBy(-n)
	default:
		s.Work(running, func(t *runner.Task) job.Reply { return s.travel(t, n) })
	}
	return nil
}

// Reset goes back to the last edit, or starts a circuit's run again.
func (s *Session) Reset() {
	s.Work(running, func(t *runner.Task) job.Reply {
		t.Play(false)
		if t.Pattern().Board.Rule().IsWireWorld() {
			return s.restart(t)
		}
		earliest := t.Earliest()
		if t.Generation() == earliest {
			return func() { s.tellEarliest(earliest) }
		}
		left := t.Generation()
		t.Reset()
		return func() { s.Inform("{redo} goes to generation %s again", ui.Grouped(left)) }
	})
}

// restart goes to the start of the row that plays, and from there to the design.
func (s *Session) restart(t *runner.Task) job.Reply {
	row := t.Tests().Row
	restarted := t.Restart(row)
	switch {
	case restarted && row != nil:
		return func() { s.Inform("The row starts again; {reset} once more leaves it") }
	case restarted:
		return nil
	case row != nil:
		t.Restart(nil)
		return func() { s.Inform("This is the circuit as designed") }
	}
	earliest := t.Earliest()
	return func() { s.tellEarliest(earliest) }
}
