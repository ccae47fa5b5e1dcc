package terminal

import (
	"bytes"
	"regexp"
	"time"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

const (
	// escapeWait tells a lone Esc from the start of a sequence; sequenceWait is for the rest of one.
	escapeWait   = 25 * time.Millisecond
	sequenceWait = 400 * time.Millisecond
	// maxToken is well below the 256 bytes at which Bubble Tea cuts its input.
	maxToken = 64
)

// closedEscape is Esc, with a NUL that keeps Bubble Tea from joining it to what follows. Keys drops the NUL.
const closedEscape = "\x1b\x00"

// splitter hands over its input in whole sequences and whole runes, and drops what Bubble Tea would misread.
//
// Bubble Tea calls Read only when the device has more to give, so the splitter
// holds nothing back unless more is waiting there.
type splitter struct {
	lookahead
	// send puts a message after all that earlier reads gave.
	send func(tea.Msg)
	// hear takes what the terminal answers.
	hear   func(answer string)
	pastes *pastes
	// escapedAt is when the last token, if it was a lone Esc, was handed over.
	escapedAt time.Time
}

func (s *splitter) Read(p []byte) (int, error) {
	if len(s.held) == 0 {
		s.fill(maxToken)
	}
	s.mendTornSequence()
	out := s.token()
	for len(s.held) > 0 && len(out)+maxToken < len(p) && !s.ready(0) {
		out = append(out, s.token()...)
	}
	if len(out) == 0 {
		return 0, s.err
	}
	if utf8.RuneCount(out) > 1 {
		s.send(crowdMsg{})
	}
	return copy(p, out), nil
}

// sequenceTail matches what follows the Esc of a sequence, and is not what a script would send after the key Esc.
var sequenceTail = regexp.MustCompile(`^(` +
	`\[([A-DFHIOZa-d]|O[A-Da-d]|\[[A-E]|M...|\d+[u@])(\x1b|$)|\[([<?>=]\d|\d+[;:~^$])|` +
	`O[\d;]*[A-Za-z](\x1b|$)|` + stringStarts + `)`)

// mendTornSequence gives back its Esc to a sequence whose rest came too late. That Esc has counted as the key.
func (s *splitter) mendTornSequence() {
	if time.Since(s.escapedAt) < sequenceWait && sequenceTail.Match(s.held) {
		s.held = append([]byte{ansi.ESC}, s.held...)
	}
	s.escapedAt = time.Time{}
}

// token takes some text, a key or a report. It is empty for one that is not for Bubble Tea.
func (s *splitter) token() []byte {
	if len(s.held) == 0 {
		return nil
	}
	if s.held[0] != ansi.ESC {
		return s.take(s.textEnd())
	}
	second, ok := s.peek(1, escapeWait)
	if !ok {
		s.escapedAt = time.Now()
		return s.take(1)
	}
	switch second {
	case ansi.ESC:
		s.drop(1)
		return []byte(closedEscape)
	case '[':
		return s.controlSequence()
	case 'O':
		return s.functionKey()
	case ']', 'P', 'X', '^', '_':
		return s.controlString()
	}
	return s.escapeAndKey()
}

func (s *splitter) escapeAndKey() []byte { return s.take(s.runeEnd(1)) }

// textEnd is where the held runes end that come before any Esc.
func (s *splitter) textEnd() int {
	text, _, _ := bytes.Cut(s.held[:min(len(s.held), maxToken-utf8.UTFMax)], []byte{ansi.ESC})
	last := len(text) - 1
	for last > 0 && !utf8.RuneStart(text[last]) {
		last--
	}
	return max(len(text), s.runeEnd(last))
}
