package session

import (
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/load"
)

// TakePart floats a pattern over the board.
func (s *Session) TakePart(loader load.Loader) {
	s.OnGrid(func(e *gridedit.Editor) { e.TakePart(loader) })
}

// PasteText floats text from the terminal's own paste.
func (s *Session) PasteText(text string) { s.TakePart(load.Pasted(text, s.Rule())) }
