package session

import (
	"context"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/lesson"
	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// verdict is that of the last check, and holds for one revision of the design.
type verdict struct {
	lesson.Verdict
	revision int
}

// ToggleTutorial starts the lesson on a board of its own, or closes it.
func (s *Session) ToggleTutorial() {
	if s.lesson != nil {
		s.setLesson(nil)
		return
	}
	pupil := s
	if !s.isUntouchedWelcome() {
		pupil = s.tabs.Add()
	}
	if pupil != nil {
		pupil.beginLesson(new(lesson.Lesson))
	}
}

func (s *Session) beginLesson(l *lesson.Lesson) {
	s.setLesson(l)
	s.replaceBy(blankForLesson)
}

// endLessonFor keeps it only for a blank board, with which the user means to try again.
func (s *Session) endLessonFor(opened document.File) {
	isBlank := opened.Path == "" && (opened.Title == "" || opened.Title == lessonTitle)
	if s.lesson != nil && (s.lesson.IsOver() || !isBlank) {
		s.lesson = nil
	}
}

const lessonTitle = "tutorial"

func blankForLesson(ctx context.Context, options patterns.Options) (load.Loaded, error) {
	loaded, err := load.Blank(engine.Life)(ctx, options)
	loaded.File.Title = lessonTitle
	return loaded, err
}

// HasLesson reports whether the tutorial runs on this board.
func (s *Session) HasLesson() bool { return s.lesson != nil }

func (s *Session) setLesson(l *lesson.Lesson) {
	s.lesson = l
	s.editor.Resize(s.boardSize())
}

// FollowLesson takes the next step, if there is a lesson and the user has done the last.
func (s *Session) FollowLesson() {
	if s.lesson == nil {
		return
	}
	setup := s.lesson.Follow(s.sight())
	if setup == (lesson.Setup{}) {
		return
	}
	s.Following = setup.Follows || s.Following && setup.Signal == ""
	switch {
	case setup.Circuit == "":
		s.goToSignal(setup.Signal)
	case s.Frame.File.Path == "":
		s.layCircuit(setup)
	default:
		// The next save would put the circuit over the drawing in that file.
		going := s.lesson
		s.setLesson(nil)
		if pupil := s.tabs.Add(); pupil != nil {
			pupil.beginLesson(going)
			pupil.layCircuit(setup)
		}
	}
}

func (s *Session) goToSignal(name string) {
	if name != "" {
		_ = s.GoTo(name) // If the user has removed it, the lesson says so.
	}
}

func (s *Session) layCircuit(setup lesson.Setup) {
	s.Pause(nil)
	s.Edit(edit.Change{Label: "lesson's gate", ReachesElectrons: true, Apply: laying(setup.Circuit), Then: func() {
		s.newEditor()
		s.Say(ui.Message{})
		s.goToSignal(setup.Signal)
	}})
}

// laying puts a circuit in the board's place, as an edit, so that undo brings the user's drawing back.
func laying(circuit string) edit.Apply {
	return func(work document.Work, p *patterns.Pattern) error {
		loaded, err := load.Pasted(circuit, engine.WireWorld)(work.Context, patterns.Options{})
		if err == nil {
			p.Board, p.Comments, p.Signals = loaded.Board, loaded.Comments, loaded.Signals
		}
		return err
	}
}

func (s *Session) sight() lesson.Sight {
	sight := lesson.Sight{Frame: &s.Frame, HasReport: s.covered > 0}
	if editor, isGrid := s.editor.(*gridedit.Editor); isGrid {
		sight.HasTool = editor.HasTool()
	}
	if s.verdict.revision == s.Frame.Revision {
		sight.Verdict = s.verdict.Verdict
	}
	return sight
}

func (s *Session) noteVerdict(holds bool) {
	s.verdict = verdict{Verdict: lesson.Fails, revision: s.Frame.Revision}
	if holds {
		s.verdict.Verdict = lesson.Holds
	}
}

func (s *Session) lessonHeight() int {
	if s.lesson == nil {
		return 0
	}
	return lesson.Height(s.size)
}

func (s *Session) lessonRows(theme *ui.Theme) []string {
	if s.lesson == nil {
		return nil
	}
	return s.lesson.Rows(theme, s.Keys(), s.sight(), s.size)
}
