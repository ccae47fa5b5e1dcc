package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
	path      string
	format    patterns.Format
	beforeRun bool
	// overrides is set once the user has agreed to replace what something else wrote.
	overrides bool
	// then is what waits for the save, such as quitting. It may be nil.
	then func()
}

// Save writes to the document's file.
func (s *Session) Save() { s.save(nil) }

// SaveAs asks where to.
func (s *Session) SaveAs() { saving{Session: s}.askWhere() }

// SaveTo writes to a path as it was typed, or to the document's file if that is empty.
func (s *Session) SaveTo(path string) { s.saveTo(path, nil) }

// SaveAndQuit is SaveTo, and then ends the editor.
func (s *Session) SaveAndQuit(path string) { s.saveTo(path, s.exit) }

func (s *Session) saveTo(path string, then func()) {
	if path == "" {
		s.save(then)
	} else {
		saving{Session: s, then: then}.to(load.ExpandHome(path))
	}
}

// save asks before a run replaces the design that the file holds.
func (s *Session) save(then func()) {
	file, generation := s.Frame.File, s.Frame.Board.Generation()
	// While time runs, the generation on screen is not the one that would be saved.
	if s.Frame.Playing && file.Exists {
		s.Pause(func() { s.save(then) })
		return
	}
	now := saving{Session: s, then: then}
	if !file.Exists || file.Generation == generation {
		now.toOwnFile()
		return
	}
	before := saving{Session: s, then: then, beforeRun: true}
	text := fmt.Sprintf("%s holds generation %s, and the screen shows another.", s.Name(), ui.Grouped(file.Generation))
	dialog.Ask(s, "Save which board?", text,
		dialog.Answer{Action: dialog.Yes, Label: "this generation, " + ui.Grouped(generation), Then: now.toOwnFile},
		dialog.Answer{
			Action: dialog.BeforeRun,
			Label:  "the board from before the run, " + ui.Grouped(s.Frame.DesignGeneration),
			Then:   before.toOwnFile,
		})
}

func (s saving) toOwnFile() {
	file := s.Frame.File
	if file.Path == "" {
		s.askWhere()
		return
	}
	s.path, s.format = file.Path, file.Format
	s.write()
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
		dialog.Prompt{
			Title:      "Save as",
			Verb:       "save",
			Text:       path,
			Suggestion: cmp.Or(path, s.suggestedName(s.Frame.FormatFor("untitled"))),
			Note:       s.note(),
			Path:       true,
			Accept: func(path string) error {
				s.to(path)
				return nil
			},
		}.Open(s)
	})
}

func (s saving) note() string {
	note := formatsNote
	if _, isGraph := s.Frame.Board.(graph.Graph); isGraph {
		note = "A graph is saved as Graphviz DOT: .dot"
	}
	if s.Frame.HasRun() && !s.beforeRun {
		note += "\nThis saves generation " + ui.Grouped(s.Frame.Board.Generation()) + ". "
		note += s.Keys().Expand("For the pattern as it was before the run, press {dialog.close} and {reset} first.")
	}
	return note
}

func (s saving) to(path string) {
	// A picture cannot be opened again, so it is no save.
	if patterns.FormatOf(path).IsPicture() {
		s.writePicture(path)
		return
	}
	own := s.Frame.File
	s.path, s.format = path, s.Frame.FormatFor(path)
	s.unlessTaken(path, own.Path, func(isOwn bool) {
		if isOwn {
			s.format = own.Format
		}
		s.write()
	})
}

// unlessTaken asks before write replaces a file other than own.
func (s *Session) unlessTaken(path, own string, write func(isOwn bool)) {
	s.Do(job.Job{}, func(*job.Run) job.Reply {
		writeOther := func() { write(false) }
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return writeOther
		}
		if ownInfo, err := os.Stat(own); err == nil && os.SameFile(info, ownInfo) {
			return func() { write(true) }
		}
		return func() { s.askToReplace("Replace the file?", path+" exists already.", writeOther) }
	})
}

func (s *Session) askToReplace(title, text string, replace func()) {
	dialog.Ask(s, title, text, dialog.Answer{Action: dialog.Yes, Label: "replace it", Then: replace})
}

func (s saving) write() {
	s.Work(writing, func(t *runner.Task) job.Reply {
		isOwnFile := document.DiskStateOf(s.path) == document.DiskStateOf(t.File().Path)
		if !s.overrides && isOwnFile && t.ChangedOnDisk() {
			return s.askToOverride
		}
		err := t.Save(t.Context, s.path, s.format, s.beforeRun)
		if unfit, ok := errors.AsType[*patterns.FormatError](err); ok {
			return func() { s.offerInstead(unfit) }
		}
		return s.Outcome(err, s.finish)
	})
}

func (s saving) finish() {
	s.Inform("Saved %s", s.Name())
	// The board from before the run leaves out the edits made since.
	if s.then != nil {
		s.unlessUnsaved(s.then)
	}
}

func (s saving) askToOverride() {
	s.overrides = true
	text := s.Name() + s.Keys().Expand(" was changed on disk since it was opened. {save-as} saves under another name.")
	s.askToReplace("The file has changed", text, s.write)
}

func (s saving) offerInstead(unfit *patterns.FormatError) {
	s.path = withoutExtension(strings.TrimSuffix(s.path, ".gz")) + unfit.Instead.Extension()
	s.format = unfit.Instead
	dialog.Ask(s, "Save in another format?", s.Explain(unfit.Cause)+".", dialog.Answer{
		Action: dialog.Yes,
		Label:  "save as " + filepath.Base(s.path),
		Then:   func() { s.unlessTaken(s.path, "", func(bool) { s.write() }) },
	})
}
