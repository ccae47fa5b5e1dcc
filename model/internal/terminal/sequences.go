package terminal

import (
	"bytes"
	"regexp"

	"github.com/charmbracelet/x/ansi"
)

// How sequences start.
const (
	mouseStart      = "\x1b[<"
	oldMouseStart   = "\x1b[M"
	backgroundStart = "\x1b]11;"
	// openerLength counts the Esc, and the byte that tells the kind of sequence.
	openerLength = 2
	// oldMouseLength counts the button, the column and the row too, since it has no end mark.
	oldMouseLength = len(oldMouseStart) + 3
)

// ECMA-48 makes a control sequence of printable ASCII, and ends it at the first byte from @ on.
func fitsInSequence(b byte) bool { return b >= ' ' && b <= '~' }
func endsSequence(b byte) bool   { return b >= '@' }

// readable matches what Bubble Tea either knows or passes over whole. It would make keys of any other sequence.
var readable = regexp.MustCompile(`^\x1b(\[[\d;]*[@-NP-Z\\-~]|\[<\d+;\d+;\d+[Mm]|\[\[[A-E]|\[?O[A-D]|O[P-S])$`)

// synonyms gives the spelling that Bubble Tea knows for Home and End.
var synonyms = map[string]string{"\x1bOH": "\x1b[H", "\x1bOF": "\x1b[F"}

func (s *splitter) controlSequence() []byte {
	switch {
	case !s.continuesSequence():
		return s.escapeAndKey()
	case bytes.HasPrefix(s.held, []byte(oldMouseStart)):
		return s.oldMouseReport()
	}
	sequence := s.takeSequence()
	switch string(sequence) {
	case pasteStart:
		s.pastes.put(s.readPaste())
		return []byte(emptyPaste)
	case "\x1b[[": // The Linux console's F1 to F5 go on with a letter.
		sequence = append(sequence, s.takeIf(fitsInSequence)...)
	case "\x1b[O": // This says that the focus has gone, unless an arrow's letter follows.
		sequence = append(sequence, s.takeIf(namesArrow)...)
	}
	switch {
	case bytes.HasPrefix(sequence, []byte(mouseStart)):
		// A drag past the top left gives negative pixels.
		sequence = negative.ReplaceAll(sequence, []byte("0"))
	case bytes.HasPrefix(sequence, []byte("\x1b[?")) || bytes.HasSuffix(sequence, []byte("t")):
		s.hear(string(sequence))
		return nil
	}
	return ifReadable(sequence)
}

var negative = regexp.MustCompile(`-\d+`)

func namesArrow(b byte) bool { return b >= 'A' && b <= 'D' || b >= 'a' && b <= 'd' }

// functionKey takes a sequence that starts with SS3.
func (s *splitter) functionKey() []byte {
	if !s.continuesSequence() {
		return s.escapeAndKey()
	}
	return ifReadable(s.takeSequence())
}

func ifReadable(sequence []byte) []byte {
	if synonym, has := synonyms[string(sequence)]; has {
		return []byte(synonym)
	}
	if readable.Match(sequence) {
		return sequence
	}
	return nil
}

func (s *splitter) continuesSequence() bool {
	next, ok := s.peek(openerLength, sequenceWait)
	return ok && fitsInSequence(next)
}

// shiftedInRxvt matches a key that ends with $, which anywhere else is in the middle of a sequence.
var shiftedInRxvt = regexp.MustCompile(`^\x1b\[\d+\$$`)

// takeSequence takes one to its end, or to where it is torn, and gives at most its first maxToken bytes.
func (s *splitter) takeSequence() []byte {
	sequence := s.take(openerLength)
	for {
		next := s.takeIf(fitsInSequence)
		if len(sequence) < maxToken {
			sequence = append(sequence, next...)
		}
		if next == nil || endsSequence(next[0]) || next[0] == '$' && shiftedInRxvt.Match(sequence) {
			return sequence
		}
	}
}

func (s *splitter) oldMouseReport() []byte {
	if !s.has(oldMouseLength) {
		s.drop(len(s.held))
		return nil
	}
	return s.take(oldMouseLength)
}

// stringStarts matches, after its Esc, the start of an OSC, a DCS, an APC or a PM as terminals send them.
const stringStarts = `\]\d+;|P[\d;]*[$+>!=][|a-z]|[_^].`

var stringStart = regexp.MustCompile(`^\x1b(` + stringStarts + `)`)

func fitsInString(b byte) bool { return b >= ' ' }

// controlString takes a report that ends with BEL, or with Esc and a backslash. Its opener may also be Esc and a key.
func (s *splitter) controlString() []byte {
	if !s.isString() {
		return s.escapeAndKey()
	}
	report := s.take(openerLength)
	for next := s.takeIf(fitsInString); next != nil; next = s.takeIf(fitsInString) {
		if len(report) < maxToken {
			report = append(report, next...)
		}
	}
	if len(s.held) > 0 { // Else it is torn, and has been waited for.
		s.drop(s.terminatorAt(0))
	}
	s.hear(string(report))
	return nil
}

// isString looks ahead for a start that no keys would have, or else for an end.
func (s *splitter) isString() bool {
	for i := openerLength; i < maxToken; i++ {
		b, ok := s.peek(i, sequenceWait)
		switch {
		case !ok:
			return false
		case !fitsInString(b):
			return s.terminatorAt(i) > 0
		case stringStart.Match(s.held[:i+1]):
			return true
		}
	}
	return false
}

// terminatorAt is the length of the end of a string at a held byte, or 0 if there is none.
func (s *splitter) terminatorAt(i int) int {
	switch s.held[i] {
	case ansi.BEL:
		return 1
	case ansi.ESC:
		if next, ok := s.peek(i+1, sequenceWait); ok && next == '\\' {
			return 2
		}
	}
	return 0
}
