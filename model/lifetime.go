package model

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	tea "github.com/charmbracelet/bubbletea"
)

// PanicError is a fault in cellwire itself. The terminal is restored and unsaved edits are kept by the time it is returned.
type PanicError struct {
	// Trace is the panic's value and its stack, in many lines.
	Trace string
}

func (*PanicError) Error() string { return "stopped by a fault in cellwire" }

var errQuit = errors.New("quit")

// lifetime ends every goroutine of the editor when any one of them fails.
type lifetime struct {
	ctx context.Context
	end context.CancelCauseFunc
}

func newLifetime(parent context.Context) lifetime {
	ctx, end := context.WithCancelCause(parent)
	return lifetime{ctx, end}
}

// catch must be deferred.
func (l lifetime) catch() {
	if cause := recover(); cause != nil {
		l.end(&PanicError{fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack())})
	}
}

// spawn runs work in the background.
func (l lifetime) spawn(work func()) {
	go func() {
		defer l.catch()
		work()
	}()
}

// shell is the model as Bubble Tea sees it: it survives a panic long enough to
// restore the terminal, and draws no frame while the last is still on its way.
type shell struct {
	*model
	lastView string
}

func (s *shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var effects tea.Cmd
	func() {
		defer s.catch()
		_, effects = s.model.Update(msg)
	}()
	return s, effects
}

func (s *shell) View() string {
	defer s.catch()
	if s.ctx.Err() == nil && (s.lastView == "" || !s.terminal.BackedUp()) {
		s.lastView = s.model.View()
	}
	return s.lastView
}
