// Package model is the full-screen editor: keys in, strings out.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"cellwire/engine"
	"cellwire/model/internal/recovery"
	"cellwire/model/internal/terminal"
	"cellwire/patterns"
)

// ErrNotATerminal is why Run refuses to start when standard output is redirected, or there is no keyboard.
var ErrNotATerminal = terminal.ErrNotATerminal

// Config says how the editor starts.
type Config struct {
	// Pattern is what patterns.Open takes. A path that does not exist starts a blank board that saves there.
	Pattern string
	// Welcome opens the Gosper glider gun, playing, in place of a blank board.
	Welcome bool
	Open    patterns.Options
	Engine  engine.Options
	Play    bool
	// Speed is as ParseSpeed gives it; zero is the default.
	Speed int64
	// ASCII draws with ASCII only.
	ASCII bool
	// Flag spells a remedy's option and value as the command line takes them, such as "--from matrix". It may be nil.
	Flag func(patterns.Remedy) string
}

// Run runs the editor on the terminal until the user quits. If a signal, a
// closed terminal or a panic ends it first, the error tells where unsaved edits were kept.
func Run(ctx context.Context, config Config) error {
	ctx, stopListening := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGTERM, os.Interrupt)
	defer stopListening()
	life := newLifetime(ctx)
	m := newModel(life, recovery.DefaultFolder(), lipgloss.NewRenderer(os.Stdout), config)
	life.end(m.runOnTerminal())

	cause := context.Cause(life.ctx)
	kept, err := m.autosaver.Close(errors.Is(cause, errQuit))
	switch {
	case errors.Is(cause, errQuit):
		return nil
	case err != nil:
		return fmt.Errorf("%w; the unsaved edits could not be kept: %w", cause, err)
	case kept != "":
		return fmt.Errorf("%w; the unsaved edits are kept in %s, and the next start offers them back", cause, kept)
	}
	return cause
}

func (m *model) runOnTerminal() (err error) {
	defer m.catch()
	var program *tea.Program
	send := func(msg tea.Msg) { program.Send(msg) }
	if m.terminal, err = terminal.Open(terminal.Host{Context: m.ctx, Send: send, End: m.end, Catch: m.catch}); err != nil {
		return err
	}
	program = tea.NewProgram(&shell{model: m}, m.terminal.Options()...)
	m.startWorkers(send)

	// A small file that cannot be opened is reported without the screen flashing.
	// Standard input is read to its end first, since it may be the keyboard.
	if m.awaitOpening(40*time.Millisecond, m.config.Pattern == "-"); m.failure == nil && m.ctx.Err() == nil {
		_, err = program.Run()
	}
	return cmp.Or(m.failure, err, errQuit)
}

func (m *model) startWorkers(send func(tea.Msg)) {
	m.start()
	m.spawn(func() { m.runner.Run(m.ctx) })
	m.spawn(func() { m.autosaver.Run(m.ctx, func(err error) { send(warningMsg{err}) }) })
}

func (m *model) awaitOpening(patience time.Duration, toTheEnd bool) {
	ctx, cancel := context.WithTimeout(m.ctx, patience)
	defer cancel()
	if toTheEnd {
		ctx = m.ctx
	}
	for m.busy() {
		frame, replies, ok := m.runner.Next(ctx)
		if !ok {
			return
		}
		m.receive(frameMsg{frame, replies})
	}
}
