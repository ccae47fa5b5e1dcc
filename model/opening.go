package model

import (
	"context"
	"errors"
	"fmt"
	"os"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// start opens the pattern of the command line. If that fails, so does the program.
func (m *model) start() {
	m.frame = m.runner.First()
	m.newSurface()

	config := m.config
	m.work(func(t *runner.Task) runner.Reply {
		if config.Speed > 0 {
			t.SetSpeed(runner.Speed(config.Speed))
		}
		p, file, err := load(t, config.Pattern, config.Open)
		if missing, ok := errors.AsType[*patterns.NotFoundError](err); ok {
			p, file, err = blankFile(t, config, missing)
		}
		if err != nil {
			return func() { m.abort(err) }
		}
		reply := m.adopt(t, p, file)
		t.Play(config.Play)
		return reply
	})
}

func (m *model) abort(err error) {
	if errors.Is(err, context.Canceled) {
		m.say("Cancelled; this is a blank board")
		return
	}
	m.failure = err
	m.exit()
}

func blankFile(t *runner.Task, config Config, missing *patterns.NotFoundError) (patterns.Pattern, document.File, error) {
	p, err := patterns.Open(t.Context, "", config.Open)
	if err != nil {
		return p, document.File{}, err
	}
	notice := fmt.Sprintf("this is a new file, and s saves it as %s", config.Pattern)
	if missing.Nearest != "" {
		notice += fmt.Sprintf(". Did you mean %s, from the library", missing.Nearest)
	}
	p.Notices = append(p.Notices, notice)
	return p, document.File{Path: config.Pattern, Format: p.FormatFor(config.Pattern)}, nil
}

// load reads a pattern on the runner's goroutine.
func load(t *runner.Task, name string, options patterns.Options) (patterns.Pattern, document.File, error) {
	options.Stdin = os.Stdin
	options.Progress = func(part float64) { t.Progress("Opening", part) }
	p, err := patterns.Open(t.Context, name, options)
	file := document.File{Path: p.Path, Format: p.Format, Exists: p.Path != ""}
	if file.Title = name; name == "-" {
		file.Title = "standard input"
	}
	return p, file, err
}

// adopt makes a pattern the document, paused and fitted to the screen.
func (m *model) adopt(t *runner.Task, p patterns.Pattern, file document.File) runner.Reply {
	t.Play(false)
	t.Replace(p, file)
	return func() {
		m.newSurface()
		m.notify(p.Notices)
	}
}

// open replaces the document by a file or a library pattern, if that can be read.
func (m *model) open(name string) {
	options := patterns.Options{Memory: m.config.Open.Memory}
	m.guard(func() {
		m.work(func(t *runner.Task) runner.Reply {
			p, file, err := load(t, expandHome(name), options)
			if err != nil {
				return m.outcome(err, nil)
			}
			return m.adopt(t, p, file)
		})
	})
}

func (m *model) browseFiles() {
	m.dialog = &prompt{m: m, title: "Open", verb: "open", field: newField("", ""), paths: true, accept: func(name string) error {
		m.open(name)
		return nil
	}}
}

// newBoard starts a blank board of the same family.
func (m *model) newBoard() {
	rule := engine.Life
	if m.wireWorld() {
		rule = engine.WireWorld
	}
	m.guard(func() {
		m.do(func(t *runner.Task) runner.Reply {
			p, file, err := load(t, "", patterns.Options{Rule: &rule})
			if err != nil {
				return m.outcome(err, nil)
			}
			return m.adopt(t, p, file)
		})
	})
}

// guard asks about unsaved edits before something that would drop them.
func (m *model) guard(proceed func()) {
	if !m.frame.Unsaved {
		proceed()
		return
	}
	m.ask("Unsaved edits", fmt.Sprintf("Save the edits to %s first?", m.name()),
		answer{"y", "save", func() { m.save(proceed) }},
		answer{"D", "discard them", proceed})
}

func (m *model) quit() { m.guard(m.exit) }

func (m *model) exit() {
	m.quitting = true
	m.later(tea.Quit)
}
