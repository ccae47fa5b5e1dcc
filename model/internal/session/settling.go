package session

import (
	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
)

// An end is the generation at which one revision of the board has settled.
type end struct {
	revision   int
	generation int64
	dies       bool
}

// of is 0 for any other revision.
func (e end) of(revision int) int64 {
	if e.revision != revision {
		return 0
	}
	return e.generation
}

// PlayUntilSettled finds out first when that is, so that play stops on the very generation at any speed.
func (s *Session) PlayUntilSettled() {
	var id analysis.Identity
	var found end
	s.Attempt("Looking for the end", func(t *runner.Task, w document.Work) (err error) {
		t.Play(false)
		options := analysis.Options{Engine: t.Options(), Progress: t.Report}
		id, err = analysis.Identify(w.Context, t.Pattern().Board, options)
		if err != nil || id.Lifespan == nil || *id.Lifespan == 0 {
			return err
		}
		found = end{revision: t.Snapshot().Revision, generation: t.Generation() + *id.Lifespan}
		found.dies = id.Kind == analysis.Dies
		t.PlayUntil(found.generation)
		return nil
	}, func() {
		s.end = found
		switch {
		case found != end{}:
			s.Inform("Play stops at generation %s; {faster} is faster", ui.Grouped(found.generation))
			s.tellEnd()
		case id.Kind == analysis.Unknown:
			s.Warn("It was not seen to settle; {identify} tells how far it was followed")
		case id.Kind == analysis.Gun || id.Kind == analysis.Puffer || id.Kind == analysis.Rake:
			s.Warn("It never settles: it is a p%d %s", id.Period, id.Kind)
		default:
			s.Inform("It has settled already")
		}
	})
}

// tellEnd says so if play has stopped there.
func (s *Session) tellEnd() {
	f := &s.Frame
	switch generation := f.Board.Generation(); {
	case f.Playing || generation == 0 || generation != s.end.of(f.Revision):
	case s.end.dies:
		s.Inform("It has died out")
	default:
		s.Inform("It has settled; {identify} counts the ash")
	}
}
