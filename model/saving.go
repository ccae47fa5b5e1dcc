package model

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

const doingSave = "Saving"

// saving is one attempt to save, on its way through the questions.
type saving struct {
	m         *model
	path      string
	format    patterns.Format
	beforeRun bool
	// overrides is set once the user has agreed to replace what something else wrote.
	overrides bool
	// then is what waits for the save, such as quitting. It may be nil.
	then func()
}

// save writes to the document's file. It asks before a run replaces the design that the file holds.
func (m *model) save(then func()) {
	file := m.frame.File
	// While time runs, the generation on screen is not the one that would be saved.
	if m.frame.Playing && file.Exists {
		m.pause(func() { m.save(then) })
		return
	}
	now, before := saving{m: m, then: then}, saving{m: m, then: then, beforeRun: true}
	if !file.Exists || file.Generation == m.frame.Board.Generation() {
		now.toOwnFile()
		return
	}
	m.ask("Save which board?", fmt.Sprintf("%s holds generation %s, and the screen shows another.", m.name(), grouped(file.Generation)),
		answer{"y", "this generation, " + grouped(m.frame.Board.Generation()), now.toOwnFile},
		answer{"b", "the board from before the run, " + grouped(m.frame.DesignGeneration), before.toOwnFile})
}

func (s saving) toOwnFile() {
	if s.path, s.format = s.m.frame.File.Path, s.m.frame.File.Format; s.path == "" {
		s.askWhere()
	} else {
		s.write()
	}
}

// hasRun reports whether play has moved on from the board as last edited.
func (m *model) hasRun() bool { return m.frame.Board.Generation() != m.frame.Origin.Generation() }

// pause stops time, so that what a question is about holds still.
func (m *model) pause(then func()) {
	m.do(func(t *runner.Task) runner.Reply {
		t.Play(false)
		return then
	})
}

// suggestedName is the document's name as a file in a format.
func (m *model) suggestedName(format patterns.Format) string {
	name := filepath.Base(cmp.Or(m.frame.File.Path, m.frame.File.Title, "untitled"))
	return strings.NewReplacer(":", "-", " ", "-").Replace(strings.TrimSuffix(name, filepath.Ext(name))) + format.Extension()
}

const formatsNote = "The ending picks the format: .txt .rle .cells .mc .dot"

func (s saving) askWhere() {
	m, path := s.m, s.m.frame.File.Path
	m.pause(func() {
		note := formatsNote
		if _, isGraph := m.surface.(*graphSurface); isGraph {
			note = "A graph is saved as Graphviz DOT: .dot"
		}
		if m.hasRun() && !s.beforeRun {
			note += fmt.Sprintf("\nThis saves generation %s. For the pattern as it was before the run, press esc and r first.", grouped(m.frame.Board.Generation()))
		}
		m.askPath("Save as", path, cmp.Or(path, m.suggestedName(m.frame.FormatFor("untitled"))), note, func(path string) error {
			s.to(path)
			return nil
		})
	})
}

func (m *model) askPath(title, text, suggestion, note string, accept func(path string) error) {
	m.dialog = &prompt{
		m: m, title: title, verb: "save", field: newField(text, suggestion), paths: true, note: note,
		accept: func(path string) error { return accept(expandHome(path)) },
	}
}

func (s saving) to(path string) {
	m := s.m
	// A picture cannot be opened again, so it is no save.
	if patterns.FormatOf(path).IsPicture() {
		_ = m.export(path) // It fails only for other endings.
		return
	}
	s.path, s.format = path, m.frame.FormatFor(path)
	own := m.frame.File
	m.unlessTaken(path, own.Path, func(isOwn bool) {
		if isOwn {
			s.format = own.Format
		}
		s.write()
	})
}

// unlessTaken asks before write replaces a file other than own.
func (m *model) unlessTaken(path, own string, write func(isOwn bool)) {
	m.do(func(*runner.Task) runner.Reply {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return func() { write(false) }
		}
		if ownInfo, err := os.Stat(own); err == nil && os.SameFile(info, ownInfo) {
			return func() { write(true) }
		}
		return func() {
			m.ask("Replace the file?", path+" exists already.", answer{"y", "replace it", func() { write(false) }})
		}
	})
}

func (s saving) write() {
	m := s.m
	m.work(func(t *runner.Task) runner.Reply {
		if !s.overrides && t.ChangedOnDisk() && document.DiskStateOf(s.path) == document.DiskStateOf(t.File().Path) {
			s.overrides = true
			return func() {
				m.ask("The file has changed", m.name()+" was changed on disk since it was opened. S saves under another name.", answer{"y", "replace it", s.write})
			}
		}
		defer t.Busy(doingSave)()
		err := t.Save(t.Context, s.path, s.format, s.beforeRun)
		if unfit, ok := errors.AsType[*patterns.FormatError](err); ok {
			return func() { s.offerInstead(unfit) }
		}
		return m.outcome(err, func() {
			m.say("Saved %s", m.name())
			// The board from before the run leaves out the edits made since.
			if s.then != nil {
				m.guard(s.then)
			}
		})
	})
}

func (s saving) offerInstead(unfit *patterns.FormatError) {
	stem := strings.TrimSuffix(s.path, ".gz")
	s.path, s.format = strings.TrimSuffix(stem, filepath.Ext(stem))+unfit.Instead.Extension(), unfit.Instead
	s.m.ask("Save in another format?", capitalise(unfit.Cause.Error())+".", answer{"y", "save as " + filepath.Base(s.path), func() {
		s.m.unlessTaken(s.path, "", func(bool) { s.write() })
	}})
}

// writeCopy writes something made of the pattern to a file of its own, and leaves the document's file as it is.
func (m *model) writeCopy(path string, derive func(*runner.Task) (patterns.Pattern, error)) {
	m.unlessTaken(path, "", func(bool) {
		m.work(func(t *runner.Task) runner.Reply {
			defer t.Busy(doingSave)()
			p, err := derive(t)
			if err == nil {
				err = patterns.Save(t.Context, path, p, p.FormatFor(path))
			}
			return m.outcome(err, func() { m.say("Saved %s", filepath.Base(path)) })
		})
	})
}
