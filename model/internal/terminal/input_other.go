//go:build !unix

package terminal

import (
	"image"
	"io"

	tea "github.com/charmbracelet/bubbletea"
)

const (
	keyboardPath = "CONIN$"
	hearsAnswers = false
	hasConsole   = true
)

// input is the console itself, which delivers whole events.
func (t *Terminal) input() io.Reader { return t.keyboard }

func (*Terminal) takeLastAnswers() {}

func (*Terminal) windowChar() image.Point { return image.Point{} }

// jobControl is empty where there is none.
type jobControl struct{}

// WatchSignals does nothing where there is no job control.
func (*Terminal) WatchSignals() {}

// Suspend does nothing where there is no job control.
func (*Terminal) Suspend() tea.Cmd { return nil }
