package model

import (
	"context"
	"errors"
	"fmt"
	"os"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// start opens the pattern of the command line. If that fails, so does the program.
func (m *model) start() {
	m.frame = m.runner.First()
	m.newSurface()

	config, unnamed := m.config, m.config.Pattern == ""
	if unnamed && config.Welcome {
		config.Pattern, config.Play = "gosper-glider-gun", true
	}
	m.work(func(t *runner.Task) runner.Reply {
		if config.Speed > 0 {
			t.SetSpeed(runner.Speed(config.Speed))
		}
		p, file, err := fromName(config.Pattern).on(t, config.Open)
		if missing, ok := errors.AsType[*patterns.NotFoundError](err); ok {
			p, file, err = blankFile(t, config, missing)
		}
		if err != nil {
			return func() { m.abort(err) }
		}
		reply := m.adopt(t, p, file, unnamed)
		t.Play(config.Play)
		return func() {
			if unnamed && config.Welcome {
				m.tell("ctrl+n starts a blank board", canvas.Accent)
			}
			reply()
		}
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
	if patterns.FormatOf(config.Pattern).IsPicture() {
		err = &patterns.Error{Name: config.Pattern, Cause: missing}
	}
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

// A loader reads a pattern, and tells where it is saved.
type loader func(context.Context, patterns.Options) (patterns.Pattern, document.File, error)

// fromName loads what patterns.Open does.
func fromName(name string) loader {
	return func(ctx context.Context, options patterns.Options) (patterns.Pattern, document.File, error) {
		// A change while the file is read must count as one since.
		onDisk := document.DiskStateOf(expandHome(name))
		p, err := patterns.Open(ctx, expandHome(name), options)
		file := document.File{Path: p.Path, Title: name, Format: p.Format, Exists: p.Path != "", OnDisk: onDisk}
		if name == "-" {
			file.Title = "standard input"
		}
		return p, file, err
	}
}

// fromTyped is fromName less pipes and devices, which might never answer.
func fromTyped(name string) loader {
	return func(ctx context.Context, options patterns.Options) (patterns.Pattern, document.File, error) {
		if info, err := os.Stat(expandHome(name)); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return patterns.Pattern{}, document.File{}, &patterns.Error{Name: name, Cause: errors.New("it is a pipe or a device; name it on the command line")}
		}
		return fromName(name)(ctx, options)
	}
}

// on loads on the runner's goroutine, showing progress.
func (load loader) on(t *runner.Task, options patterns.Options) (patterns.Pattern, document.File, error) {
	options.Progress = func(part float64) { t.Progress("Opening", part) }
	return load(t.Context, options)
}

// adopt makes a pattern the document, paused and fitted to the screen.
func (m *model) adopt(t *runner.Task, p patterns.Pattern, file document.File, anyUntitled bool) runner.Reply {
	t.Play(false)
	t.Replace(p, file)
	offer := m.searchRecovery(t, anyUntitled)
	return func() {
		m.newSurface()
		m.notify(p.Notices)
		offer()
	}
}

// open replaces the document by another pattern, if that can be read.
func (m *model) open(load loader) {
	options := patterns.Options{Memory: m.config.Open.Memory}
	m.guard(func() {
		m.work(func(t *runner.Task) runner.Reply {
			p, file, err := load.on(t, options)
			if err != nil {
				return m.outcome(err, nil)
			}
			return m.adopt(t, p, file, false)
		})
	})
}

// newBoard starts a blank board of the same family.
func (m *model) newBoard() {
	rule := engine.Life
	if m.wireWorld() {
		rule = engine.WireWorld
	}
	m.open(func(ctx context.Context, _ patterns.Options) (patterns.Pattern, document.File, error) {
		return fromName("")(ctx, patterns.Options{Rule: &rule})
	})
}

// guard asks about unsaved edits before something that would drop them.
func (m *model) guard(proceed func()) {
	if !m.frame.Unsaved {
		proceed()
		return
	}
	answers := []answer{{"y", "save", func() { m.save(proceed) }}}
	// A new file gets no question of its own, and its drawing would be lost for its ash.
	if f := m.frame; !f.File.Exists && m.hasRun() && f.Origin.Generation() == f.DesignGeneration {
		answers[0].label = "save as it is now"
		answers = append(answers, answer{"b", "save as before the run", saving{m: m, then: proceed, beforeRun: true}.toOwnFile})
	}
	m.ask("Unsaved edits", fmt.Sprintf("Save the edits to %s first?", m.name()), append(answers, answer{"D", "discard them", proceed})...)
}

func (m *model) quit() { m.guard(m.exit) }

func (m *model) exit() {
	m.quitting = true
	m.later(tea.Quit)
}
