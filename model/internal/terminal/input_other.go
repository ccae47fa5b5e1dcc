//go:build !unix

package terminal

import "io"

const (
	keyboardPath = "CONIN$"
	hearsAnswers = false
)

// input is the console itself, which delivers whole events.
func (t *Terminal) input() io.Reader { return t.keyboard }
