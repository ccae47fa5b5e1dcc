//go:build !unix

package terminal

import (
	"io"

	tea "github.com/charmbracelet/bubbletea"
)

const (
	keyboardPath = "CONIN$"
	hearsAnswers = false
)

// input is the console itself, which delivers whole events.
func (t *Terminal) input() io.Reader { return t.keyboard }

// Suspend does nothing where there is no job control.
func (*Terminal) Suspend() tea.Cmd { return nil }
