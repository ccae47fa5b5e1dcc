package terminal

import (
	"bytes"
	"io"
	"time"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

const (
	escape = 0x1b
	// escapeWait tells a lone Esc from the start of a sequence; sequenceWait is for the rest of one.
	escapeWait   = 25 * time.Millisecond
	sequenceWait = 50 * time.Millisecond
	// maxSequence is well below the 256 bytes at which Bubble Tea cuts its input.
	maxSequence = 64
)

// splitter hands over its input in whole sequences and whole runes.
//
// Bubble Tea calls Read only when the device has more to give, so the splitter
// reads byte by byte, and holds none back unless more are waiting there.
type splitter struct {
	device io.Reader
	// ready waits until the device has input, and tells whether it has.
	ready  func(time.Duration) bool
	send   func(tea.Msg)
	pastes *pastes
	held   []byte
	err    error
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

// peek is byte i of what is not yet handed over. It waits for all but the first only so long.
func (s *splitter) peek(i int, wait time.Duration) (byte, bool) {
	for len(s.held) <= i {
		if s.err != nil || i > 0 && !s.ready(wait) {
			return 0, false
		}
		var one [1]byte
		var n int
		n, s.err = s.device.Read(one[:])
		s.held = append(s.held, one[:n]...)
	}
	return s.held[i], true
}

func (s *splitter) take(n int) []byte {
	taken := bytes.Clone(s.held[:n])
	s.held = s.held[n:]
	return taken
}

// token takes one key or report. It is empty for one that is not for Bubble Tea.
func (s *splitter) token() []byte {
	first, ok := s.peek(0, 0)
	if !ok {
		return nil
	}
	if first != escape {
		return s.take(s.runeEnd(0))
	}
	switch second, ok := s.peek(1, escapeWait); {
	case !ok || second == escape:
		return s.take(1)
	case second == '[':
		return s.controlSequence()
	case second == ']' && s.follows(2, "11;"):
		s.backgroundReport()
		return nil
	case second == 'O':
		if _, ok := s.peek(2, sequenceWait); ok {
			return s.take(3)
		}
	}
	return s.take(s.runeEnd(1))
}

func (s *splitter) runeEnd(start int) int {
	end := start + 1
	for !utf8.FullRune(s.held[start:end]) {
		if _, ok := s.peek(end, sequenceWait); !ok {
			break
		}
		end++
	}
	return end
}

func (s *splitter) follows(start int, text string) bool {
	for i := range len(text) {
		if b, ok := s.peek(start+i, sequenceWait); !ok || b != text[i] {
			return false
		}
	}
	return true
}

func (s *splitter) controlSequence() []byte {
	for end := 2; end < maxSequence; end++ {
		b, ok := s.peek(end, sequenceWait)
		switch {
		case !ok && end == 2, ok && end == 2 && (b < ' ' || b > '~'):
			return s.take(2) // Esc, and then [.
		case !ok || b < ' ' || b > '~':
			s.take(end) // A torn sequence must not turn into keys.
			return nil
		case b == 'M' && end == 2:
			return s.oldMouseReport()
		case b >= '@':
			if sequence := s.take(end + 1); string(sequence) != pasteStart {
				return sequence
			}
			return s.collectPaste()
		}
	}
	s.take(maxSequence)
	return nil
}

func (s *splitter) oldMouseReport() []byte {
	const length = 6
	if _, ok := s.peek(length-1, sequenceWait); !ok {
		s.held = nil
		return nil
	}
	return s.take(length)
}

func (s *splitter) backgroundReport() {
	end := 2
	for ; end < maxSequence; end++ {
		if b, ok := s.peek(end, sequenceWait); !ok || b == '\a' || b == '\\' {
			break
		}
	}
	report := bytes.TrimRight(s.take(min(end+1, len(s.held))), "\a\x1b\\")
	if colour := ansi.XParseColor(string(bytes.TrimPrefix(report, []byte("\x1b]11;")))); colour != nil {
		r, g, b, _ := colour.RGBA()
		s.send(BackgroundMsg{Dark: 299*r+587*g+114*b < 500*0xffff})
	}
}
