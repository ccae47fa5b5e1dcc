package session

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cellwire/engine/graph"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

var writing = job.Job{Doing: "Saving", OutlastsQuit: true}

const formatsNote = "The ending picks the format: .txt .rle .cells .mc .dot"

// saving is one attempt to save, on its way through the questions.
type saving struct {
	*Session
	wish document.Saving
	// derive makes what a copy holds. It is nil where the document itself is saved.
	derive func(*runner.Task) (patterns.Pattern, error)
	// then is what waits for the save, such as quitting. It may be nil.
	then func()
}

// Save writes to the document's file.
func (s *Session) Save() { saving{Session: s}.toOwnFile() }

// SaveAs asks where to.
func (s *Session) SaveAs() { saving{Session: s}.askWhere() }

// SaveTo writes to a path as it was typed, or to the document's file if that is empty.
func (s *Session) SaveTo(path string) { saving{Session: s}.toTyped(path) }

// SaveAndQuit is SaveTo, and then ends the editor.
func (s *Session) SaveAndQuit(path string) { saving{Session: s, then: s.exit}.toTyped(path) }

func (s saving) toTyped(path string) {
	if path == "" {
		s.toOwnFile()
	} else {
		s.to(load.ExpandHome(path))
	}
}

func (s saving) toOwnFile() {
	if path := s.Frame.File.Path; path != "" {
		s.wish.Path = path
		s.write()
	} else {
		s.askWhere()
	}
}

// of is the same attempt, with its board chosen.
func (s saving) of(moment document.Moment) saving {
	s.wish.Moment = moment
	return s
}

func withoutExtension(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// suggestedName is the document's name as a file in a format.
func (s *Session) suggestedName(format patterns.Format) string {
	name := filepath.Base(cmp.Or(s.Frame.File.Path, s.Frame.File.Title, "untitled"))
	return strings.NewReplacer(":", "-", " ", "-").Replace(withoutExtension(name)) + format.Extension()
}

func (s saving) askWhere() {
	s.Pause(func() {
		path := s.Frame.File.Path
		if !slices.Contains(patterns.Formats(true), s.Frame.File.Format) {
			path = ""
		}
		format := s.Frame.FormatFor("untitled")
		if s.Frame.Check(format) != nil {
			format = s.Frame.FormatFor("")
		}
		dialog.Prompt{
			Title:      "Save as",
			Verb:       "save",
			Text:       path,
			Suggestion: cmp.Or(path, s.suggestedName(format)),
			Note:       s.note(),
			Path:       true,
			Ending:     s.endingFor,
			Accept: func(path string) error {
				s.to(path)
				return nil
			},
		}.Open(s)
	})
}

// endingFor tells the format that a path gets if its ending names none.
func (s saving) endingFor(path string) (ending, outcome string) {
	if patterns.FormatOf(path) != "" || path == s.Frame.File.Path {
		return "", ""
	}
	format := s.Frame.FormatFor(path)
	if unfit, isUnfit := errors.AsType[*patterns.FormatError](s.Frame.Check(format)); isUnfit {
		format = unfit.Instead
		outcome = fmt.Sprintf("Text cannot hold this board, and %s can.", format)
	} else {
		outcome = fmt.Sprintf("This is saved as %s.", format)
	}
	ending = format.Extension()
	// What has been typed of it is not offered again.
	if typed := filepath.Ext(path); strings.HasPrefix(ending, typed) {
		return ending[len(typed):], outcome + s.Keys().Sprintf(" {dialog.take-ending} ends the name in %s.", ending)
	}
	return "", outcome
}

func (s saving) note() string {
	note := formatsNote
	if _, isGraph := s.Frame.Board.(graph.Graph); isGraph {
		note = "A graph is saved as Graphviz DOT: .dot"
	}
	// After unsaved edits, a question about the board follows.
	if s.Frame.HasRun() && !s.Frame.Unsaved && s.wish.Moment == document.Unchosen {
		note += "\nThis saves generation " + ui.Grouped(s.Frame.Board.Generation()) + ". "
		note += s.Keys().Expand("For the pattern as it was before the run, press {dialog.close} and {reset} first.")
	}
	return note
}

func (s saving) to(path string) {
	// A picture loses the comments and the signals, so it is no save.
	if patterns.FormatOf(path).IsPicture() {
		s.writePicture(path)
		return
	}
	s.wish = document.Saving{Path: path, Moment: s.wish.Moment}
	s.write()
}

// write is where every way of saving ends. It comes back here with each answer, until nothing more would be lost.
func (s saving) write() {
	s.Work(writing, func(t *runner.Task) job.Reply {
		var err error
		if s.derive == nil {
			err = t.Save(t.Context, s.wish)
		} else {
			err = t.SaveCopy(t.Context, s.wish, func() (patterns.Pattern, error) { return s.derive(t) })
		}
		if ask := s.questionFor(err); ask != nil {
			// While time runs, the generation in the question is not the one that would be saved.
			t.Play(false)
			return ask
		}
		caveats := t.Pattern().Caveats(t.File().Format)
		return s.Outcome(err, func() { s.finish(caveats) })
	})
}

func (s saving) finish(caveats []patterns.Notice) {
	s.tooLarge = s.tooLarge && s.derive != nil
	s.remember(s.wish.Path)
	switch name := filepath.Base(s.wish.Path); {
	case s.editor.Status().Tool.Unstamped:
		s.Warn("Saved %s without the floating paste; {toggle} stamps it", name)
	case s.derive == nil && len(s.Signals()) > 0 && s.Frame.File.Generation != s.Frame.Origin.Generation():
		s.Warn("Saved %s with the run's electrons; {reset} and {save} save the design", name)
	case caveats != nil && s.derive == nil:
		s.Warn("Saved %s. %s", name, caveats[0].Text)
	default:
		s.Inform("Saved %s", name)
	}
	// The board from before the run leaves out the edits made since.
	if s.then != nil {
		s.UnlessUnsaved(s.then)
	}
}
