package terminal

import (
	"strings"
	"time"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// Time is counted in ticks and not read from a clock, so that a stall of the program is no pause in its input.
const tick = 2 * time.Millisecond

// The pauses that end a burst.
const (
	// keysPause is for keys that came together, and openerPause for a lone one that starts many a pattern.
	keysPause   = tick
	openerPause = 3 * tick
	// headerPause is for an opener that nobody holds down. It outlasts the 16 ms between two looks at a console.
	headerPause = 10 * tick
	// doubtPause is for text that may yet turn out a pattern.
	doubtPause = 50 * time.Millisecond
	// endedPause is for a pattern that has its end mark. One that has none may have been held up on its way,
	// and for longer if it takes several packets.
	endedPause     = 100 * time.Millisecond
	unendedPause   = 250 * time.Millisecond
	longPastePause = 600 * time.Millisecond
	packet         = 1000
)

// longestDoubt lets go of keys that never pause, as when one is held down.
const longestDoubt = 250 * time.Millisecond

// Input is keys, mouse events and pastes, in the order in which they came.
type Input []tea.Msg

// Paste is pasted text, whether or not the terminal marked it so.
type Paste string

// Arriving says how many bytes have come of a paste that takes long.
type Arriving int

type (
	// crowdMsg says that the next key did not come alone.
	crowdMsg struct{}
	tickMsg  struct{}
)

// bursts finds the pastes of a terminal that does not mark them. It holds back text that comes faster
// than anyone types, and hands it on as a paste if it looks like a pattern, and else as the keys that it was.
type bursts struct {
	// startTick has a tickMsg come after one tick.
	startTick func()
	ticking   bool
	// crowded is set if more is known to follow the next key, and blind where that is never known.
	crowded, blind bool
	burst
}

// burst is the text that is held back.
type burst struct {
	text strings.Builder
	// likeness is that of the first judged bytes.
	likeness likeness
	judged   int
	// age counts from the first key, and quiet from the last.
	age, quiet time.Duration
}

// sift takes any message, and gives the one to act on, or nil.
func (b *bursts) sift(msg tea.Msg) tea.Msg {
	var input Input
	switch msg := msg.(type) {
	case crowdMsg:
		b.crowded = true
	case tickMsg:
		return b.passTick()
	case tea.KeyMsg:
		input = b.takeKey(msg)
		// Esc may have been merged with the first of a crowd.
		b.crowded = b.crowded && msg.Alt
	case Paste:
		input = append(b.release(), msg)
	case tea.MouseMsg:
		input = b.takeMouse(msg)
	default:
		return msg
	}
	if len(input) == 0 {
		return nil
	}
	return input
}

func (b *bursts) takeKey(key tea.KeyMsg) (input Input) {
	if key.Alt {
		input = b.takeKey(tea.KeyMsg{Type: tea.KeyEscape})
		key.Alt = false
	}
	text, isText := textOf(key)
	switch {
	case isText && (b.text.Len() > 0 || b.crowded || b.blind || isOpener(text)):
		b.hold(text)
	case b.judge() == surePattern:
		b.hold(text) // A control character in a paste must not end it, or the rest would run as keys.
	default:
		return append(append(input, b.release()...), key)
	}
	if b.text.Len() >= longestHead && b.judge() != surePattern {
		return append(input, b.release()...)
	}
	return input
}

// takeMouse drops what happens while a paste comes in, rather than cut that in two.
func (b *bursts) takeMouse(event tea.MouseMsg) Input {
	if b.judge() == surePattern {
		return nil
	}
	return append(b.release(), event)
}

// textOf is what a key stands for in a paste. That is text unless it is a control character, or nothing at all.
func textOf(key tea.KeyMsg) (text string, isText bool) {
	switch {
	case key.Type == tea.KeyRunes:
		text = string(key.Runes)
	case key.Type == tea.KeySpace:
		text = " "
	case key.Type > tea.KeyNull: // Such a type is its control character.
		text = string(rune(key.Type))
	}
	return text, text != "" && !strings.ContainsFunc(text, isCommand)
}

func isCommand(r rune) bool { return unicode.IsControl(r) && !isLineEnd(r) && r != '\t' }

func keyOf(r rune) tea.KeyMsg {
	switch {
	case r == ' ':
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{r}}
	case r < ' ':
		return tea.KeyMsg{Type: tea.KeyType(r)}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
}

func (b *bursts) hold(text string) {
	if b.text.Len() < maxPaste {
		b.text.WriteString(text)
	}
	b.quiet = 0
	b.keepTicking()
}

func (b *bursts) keepTicking() {
	if !b.ticking {
		b.ticking = true
		b.startTick()
	}
}

func (b *bursts) passTick() tea.Msg {
	b.ticking = false
	if b.text.Len() == 0 {
		return nil
	}
	// The tick in which a key came was not all quiet, unless that key started it.
	quiet := b.quiet
	b.quiet += tick
	b.age += tick
	if quiet >= b.pause() || b.age >= longestDoubt && b.judge() != surePattern {
		return b.release()
	}
	b.keepTicking()
	if b.age%longPastePause == 0 {
		return Arriving(b.text.Len())
	}
	return nil
}

func (b *burst) judge() likeness {
	if b.likeness != surePattern && b.judged < b.text.Len() {
		b.likeness = likenessOf(b.text.String())
		b.judged = b.text.Len()
	}
	return b.likeness
}

// pause is how long a pause ends the burst.
func (b *burst) pause() time.Duration {
	switch likeness := b.judge(); {
	case likeness == justKeys:
		return keysPause
	case isOneOf(b.text.String(), headerOpeners):
		return headerPause
	case isOpener(b.text.String()):
		return openerPause
	case likeness == maybePattern:
		return doubtPause
	case hasEndMark(b.text.String()):
		return endedPause
	case b.text.Len() < packet:
		return unendedPause
	}
	return longPastePause
}

// release ends the burst, and gives what it was.
func (b *burst) release() (input Input) {
	text, likeness := b.text.String(), b.judge()
	*b = burst{}
	if likeness == surePattern {
		return Input{Paste(text)}
	}
	for _, r := range text {
		input = append(input, keyOf(r))
	}
	return input
}
