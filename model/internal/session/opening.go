package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"cellwire/engine"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

const welcomePattern = "gosper-glider-gun"

var opening = job.Job{Doing: "Opening", Share: job.Reading}

var tooLargeToSave = patterns.Notice{
	Text: "this board can be played, but edits to it can be neither saved nor recovered: its file would pass 256 MiB",
}

// Start says how a session begins.
type Start struct {
	// Pattern is what patterns.Open takes. A missing or empty file starts a blank board that saves there.
	Pattern string
	// Welcome plays a pattern from the library if none is named.
	Welcome bool
	// IsOneOfSeveral refuses a missing file without an ending, which is more likely a mistyped command.
	IsOneOfSeveral bool
	Options        patterns.Options
	Play           bool
	// Speed is the default if it is zero.
	Speed runner.Speed
}

// Begin opens the pattern of the command line. If that fails, so does the program.
func (s *Session) Begin(start Start) {
	start.Options.Folders = s.folders
	unnamed := start.Pattern == ""
	welcome := unnamed && start.Welcome
	if welcome {
		start.Pattern = welcomePattern
		start.Play = true
	}
	s.Work(opening, func(t *runner.Task) job.Reply {
		if start.Speed > 0 {
			t.SetSpeed(start.Speed)
		}
		loaded, err := s.loadFirst(t.Run, start)
		if offer := s.offerMembers(err, func(name string) { start.Pattern = name; s.Begin(start) }); offer != nil {
			return offer
		}
		loader := firstLoader(start, err)
		if ask := s.askSymbols(err, loader, s.replaceBy); ask != nil {
			return ask
		}
		if err != nil {
			return s.rescue(t, loaded.File, err, func() { s.abort(err) })
		}
		adopted := s.adopt(t, loaded, loader, unnamed)
		t.Play(start.Play)
		return func() {
			if welcome {
				s.Say(ui.Message{Text: s.Keys().Expand("{new} starts a blank board"), Ink: ui.Accent})
			}
			adopted()
			s.origin.isWelcome = welcome
		}
	})
}

// isUntouchedWelcome is true of the gun that nobody asked for, as long as nothing would be lost with it.
func (s *Session) isUntouchedWelcome() bool {
	return s.origin.isWelcome && !s.Frame.Unsaved && s.Frame.File.Path == ""
}

// firstLoader loads the pattern of the command line again. It is nil for a stream that has been used up.
func firstLoader(start Start, firstResult error) load.Loader {
	if start.Pattern != load.StandardInput && !load.IsStream(start.Pattern) {
		return load.Named(start.Pattern).Started(start.Options)
	}
	if unclear, isUnclear := errors.AsType[*patterns.SymbolsError](firstResult); isUnclear {
		return load.Again(unclear).Started(start.Options)
	}
	return nil
}

func (s *Session) abort(err error) {
	if errors.Is(err, context.Canceled) {
		s.Inform("Cancelled; this is a blank board")
		return
	}
	s.Request(ui.Quit{Err: err})
}

func (s *Session) loadFirst(run *job.Run, start Start) (load.Loaded, error) {
	start.Options.Progress = run.Report
	start.Options.KeepHistory = true
	if start.Pattern == load.StandardInput || load.IsStream(start.Pattern) {
		return loadStream(run, start)
	}
	loaded, err := load.Named(start.Pattern)(run.Context, start.Options)
	missing, isMissing := errors.AsType[*patterns.NotFoundError](err)
	switch {
	case patterns.FormatOf(start.Pattern).IsPicture():
		// A picture is never saved over, so it is no place for a new board.
	case isMissing && start.IsOneOfSeveral && filepath.Ext(start.Pattern) == "":
	case isMissing:
		return blankFile(run.Context, start, document.DiskState{}, s.newFileNotice(start.Pattern, missing.Nearest))
	case err != nil && loaded.File.OnDisk.IsEmptyFile():
		return blankFile(run.Context, start, loaded.File.OnDisk, "the file is empty, so this is a blank board")
	}
	return loaded, err
}

// loadStream can be cancelled while the other end sends nothing.
func loadStream(run *job.Run, start Start) (load.Loaded, error) {
	var loaded load.Loaded
	var loadErr error
	err := run.Detached(func() { loaded, loadErr = load.Named(start.Pattern)(run.Context, start.Options) })
	if err != nil {
		return load.Loaded{}, err
	}
	return loaded, loadErr
}

func (s *Session) newFileNotice(path, nearest string) string {
	notice := s.Keys().Sprintf("this is a new file, and {save} saves it as %s", path)
	if nearest != "" {
		notice += fmt.Sprintf(". Did you mean %s, from the library", nearest)
	}
	return notice
}

// blankFile is a blank board that saves to the path of the start.
func blankFile(ctx context.Context, start Start, onDisk document.DiskState, notice string) (load.Loaded, error) {
	p, err := patterns.Open(ctx, "", start.Options)
	if err != nil {
		return load.Loaded{}, err
	}
	p.Notes = append(p.Notes, patterns.Notice{Text: notice})
	file := document.File{Path: start.Pattern, Format: p.FormatFor(start.Pattern), OnDisk: onDisk}
	return load.Loaded{Pattern: p, File: file}, nil
}

// adopt makes a pattern the document, paused and fitted to the screen.
func (s *Session) adopt(t *runner.Task, loaded load.Loaded, loader load.Loader, anyUntitled bool) job.Reply {
	tooLarge := document.IsTooLargeToSave(t.Context, loaded.Pattern)
	if err := t.Context.Err(); err != nil {
		return s.Outcome(err, nil)
	}
	t.Play(false)
	t.Replace(loaded.Pattern, loaded.File)
	offerRecovery := s.searchRecovery(t, anyUntitled)
	ruleFiles := patterns.RuleFiles(loaded.File.Path, s.folders)
	return func() {
		s.ruleFiles = ruleFiles
		s.origin = origin{loader: loader, symbols: loaded.Symbols(), rule: loaded.Board.Rule()}
		s.endLessonFor(loaded.File)
		if loaded.File.Exists {
			s.remember(loaded.File.Path)
		}
		s.newEditor()
		s.tooLarge = tooLarge
		if tooLarge {
			loaded.Notes = append(loaded.Notes, tooLargeToSave)
		}
		s.Notify(loaded.Notes)
		offerRecovery()
	}
}

// remember puts a file among the recent ones.
func (s *Session) remember(path string) {
	s.Do(job.Job{Background: true}, func(*job.Run) job.Reply {
		s.recent.Add(path)
		return nil
	})
}

// Load replaces the document by another pattern, if that can be read.
func (s *Session) Load(loader load.Loader) {
	s.UnlessUnsaved(func() { s.replaceBy(loader) })
}

func (s *Session) replaceBy(loader load.Loader) { s.replaceOr(loader, s.Fail) }

func (s *Session) replaceOr(loader load.Loader, fail func(error)) {
	loader = loader.Among(s.folders)
	s.Work(opening, func(t *runner.Task) job.Reply {
		loaded, err := loader.In(t.Run)
		if offer := s.offerMembers(err, func(name string) { s.replaceBy(load.Named(name)) }); offer != nil {
			return offer
		}
		if ask := s.askSymbols(err, loader, s.replaceBy); ask != nil {
			return ask
		}
		if err != nil {
			return s.rescue(t, loaded.File, err, func() { fail(err) })
		}
		return s.adopt(t, loaded, loader, false)
	})
}

// offerMembers is nil unless an error says that a zip file holds several patterns. Then it lets the user open one.
func (s *Session) offerMembers(err error, open func(name string)) job.Reply {
	choice, isChoice := errors.AsType[*patterns.ChoiceError](err)
	archive, isNamed := errors.AsType[*patterns.Error](err)
	if !isChoice || !isNamed {
		return nil
	}
	openMember := func(member string) { open(archive.Name + ":" + member) }
	return func() { dialog.Choose(s, filepath.Base(archive.Name), choice.Members, openMember) }
}

// Folders implements dialog.Picker.
func (s *Session) Folders() patterns.Folders { return s.folders }

// BrowseFiles offers files to open.
func (s *Session) BrowseFiles() { dialog.BrowseFiles(s, s, s.recent) }

// BrowseLibrary offers the built-in patterns.
func (s *Session) BrowseLibrary() { dialog.BrowseLibrary(s, s, s.Rule().IsWireWorld()) }

// NewBoard starts a blank board.
func (s *Session) NewBoard() { s.Load(load.Blank(s.blankRule())) }

// blankRule is Life after any rule of two states, and else the same rule.
func (s *Session) blankRule() engine.Rule {
	rule := s.Rule()
	if _, err := engine.NewGrid(rule); err != nil || rule.SharesStates(engine.Life) {
		return engine.Life
	}
	return rule
}

// Quit asks to end the editor, once nothing of this board would be lost.
func (s *Session) Quit() { s.UnlessUnsaved(s.exit) }

// QuitDiscarding sets this board's unsaved edits aside without a question.
func (s *Session) QuitDiscarding() { s.exit() }

func (s *Session) exit() { s.Request(ui.Quit{}) }
