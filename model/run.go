// Package model is the full-screen editor: keys in, strings out.
package model

import (
	"context"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/terminal"
	"cellwire/patterns"
)

// Config says how the editor starts.
type Config struct {
	// Pattern is what patterns.Open takes. A path that does not exist starts a blank board that saves there.
	Pattern string
	Open    patterns.Options
	Engine  engine.Options
	Play    bool
	// Speed is as ParseSpeed gives it; zero is the default.
	Speed int64
	// ASCII draws with ASCII only.
	ASCII bool
}

// Run runs the editor on the terminal until the user quits.
func Run(ctx context.Context, config Config) error {
	tty, err := terminal.Open()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	owner := runner.New(document.New(config.Engine))
	m := newModel(ctx, owner, lipgloss.NewRenderer(os.Stdout), config)
	m.terminal = tty
	go owner.Run(ctx)

	// A small file that cannot be opened is reported without the screen flashing.
	// Standard input is read to its end first, since it may be the keyboard.
	m.awaitOpening(40*time.Millisecond, config.Pattern == "-")
	if m.failure != nil {
		return m.failure
	}
	program := tea.NewProgram(m, append(tty.Options(), tea.WithContext(ctx))...)
	tty.Send = program.Send
	if _, err := program.Run(); err != nil {
		return err
	}
	return m.failure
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
