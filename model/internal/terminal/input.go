package terminal

import (
	"bytes"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

const (
	// escapeWait tells a lone Esc from the start of a sequence; sequenceWait is for the rest of one.
	escapeWait   = 25 * time.Millisecond
	sequenceWait = 50 * time.Millisecond
	// maxSequence is well below the 256 bytes at which Bubble Tea cuts its input.
	maxSequence = 64
)

// How sequences start.
const (
	controlStart    = "\x1b["
	oldMouseStart   = "\x1b[M"
	functionStart   = "\x1bO"
	backgroundStart = "\x1b]11;"
)

// The lengths of those that have no end mark.
const (
	oldMouseLength = len(oldMouseStart) + 3 // The button, the column and the row.
	functionLength = len(functionStart) + 1
)

// splitter hands over its input in whole sequences and whole runes.
//
// Bubble Tea calls Read only when the device has more to give, so the splitter
// reads byte by byte, and holds none back unless more are waiting there.
type splitter struct {
	lookahead
	send   func(tea.Msg)
	pastes *pastes
}

func (s *splitter) Read(p []byte) (int, error) {
	out := s.token()
	for len(s.held) > 0 && !s.ready(0) {
		out = append(out, s.token()...)
	}
	if len(out) == 0 {
		return 0, s.err
	}
	return copy(p, out), nil
}

// token takes one key or report. It is empty for one that is not for Bubble Tea.
func (s *splitter) token() []byte {
	first, ok := s.peek(0, 0)
	if !ok {
		return nil
	}
	if first != ansi.ESC {
		return s.take(s.runeEnd(0))
	}
	second, ok := s.peek(1, escapeWait)
	switch {
	case !ok || second == ansi.ESC:
		return s.take(1)
	case s.startsWith(controlStart):
		return s.controlSequence()
	case s.startsWith(backgroundStart):
		s.backgroundReport()
		return nil
	case s.startsWith(functionStart) && s.has(functionLength):
		return s.take(functionLength)
	}
	return s.take(s.runeEnd(1)) // Esc, and then a key.
}

// ECMA-48 makes a control sequence of printable ASCII, and ends it at the first byte from @ on.
func fitsInSequence(b byte) bool { return b >= ' ' && b <= '~' }
func endsSequence(b byte) bool   { return b >= '@' }

func (s *splitter) controlSequence() []byte {
	next, ok := s.peek(len(controlStart), sequenceWait)
	if !ok || !fitsInSequence(next) {
		return s.take(len(controlStart)) // Esc, and then the key [.
	}
	if s.startsWith(oldMouseStart) {
		return s.oldMouseReport()
	}
	length, whole := s.measureSequence()
	sequence := s.take(length)
	switch {
	case !whole:
		return nil // A torn sequence must not turn into keys.
	case string(sequence) == pasteStart:
		s.pastes.put(s.readPaste())
		return []byte(emptyPaste)
	}
	return sequence
}

func (s *splitter) measureSequence() (length int, whole bool) {
	for i := len(controlStart); i < maxSequence; i++ {
		b, ok := s.peek(i, sequenceWait)
		if !ok || !fitsInSequence(b) {
			return i, false
		}
		if endsSequence(b) {
			return i + 1, true
		}
	}
	return maxSequence, false
}

func (s *splitter) oldMouseReport() []byte {
	if !s.has(oldMouseLength) {
		s.drop(len(s.held))
		return nil
	}
	return s.take(oldMouseLength)
}

// backgroundReport takes the answer to AskBackground, which ends with BEL, or with Esc and a backslash.
func (s *splitter) backgroundReport() {
	report := s.take(s.measureReport())
	answer := bytes.TrimRight(report[len(backgroundStart):], "\a\x1b\\")
	if colour := ansi.XParseColor(string(answer)); colour != nil {
		s.send(BackgroundMsg{Dark: isDark(colour)})
	}
}

func (s *splitter) measureReport() (length int) {
	for i := len(backgroundStart); i < maxSequence; i++ {
		b, ok := s.peek(i, sequenceWait)
		if !ok {
			return i
		}
		if b == ansi.BEL || b == '\\' {
			return i + 1
		}
	}
	return maxSequence
}
