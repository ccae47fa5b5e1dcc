package terminal

import (
	"bytes"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

const (
	pasteStart = ansi.BracketedPasteStart
	pasteEnd   = ansi.BracketedPasteEnd
	emptyPaste = pasteStart + pasteEnd
	// pasteWait ends a paste whose end never comes.
	pasteWait = 2 * time.Second
	// maxPaste is just past the limit for any input, so that a longer paste is refused and not cut.
	maxPaste = 256<<20 + 1
	// pastePiece is so small that what follows a paste's end fits in one Read.
	pastePiece = 2 * maxToken
)

// pasted is the text of a paste that the terminal has marked.
func (t *Terminal) pasted(key tea.KeyMsg) string {
	if text, ok := t.pastes.take(); ok {
		return text
	}
	return string(key.Runes)
}

// pastes holds text that bypasses Bubble Tea, whose cost for a paste is
// quadratic. An empty paste goes through in its place, to keep the order.
type pastes struct {
	mutex sync.Mutex
	texts []string
}

func (p *pastes) put(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.texts = append(p.texts, text)
}

func (p *pastes) take() (text string, ok bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.texts) == 0 {
		return "", false
	}
	text = p.texts[0]
	p.texts = slices.Delete(p.texts, 0, 1)
	return text, true
}

// readPaste takes all up to the end of a paste, and holds what comes after.
func (l *lookahead) readPaste() string {
	text := l.take(len(l.held))
	searched := 0
	var piece [pastePiece]byte
	for {
		if last, rest, ended := bytes.Cut(text[searched:], []byte(pasteEnd)); ended {
			l.held = bytes.Clone(rest)
			return string(text[:searched+len(last)])
		}
		if l.err != nil || !l.ready(pasteWait) {
			return string(text)
		}
		// The last few bytes may be the start of the end mark, so they are kept and searched again.
		searched = max(0, len(text)-len(pasteEnd))
		if searched > maxPaste {
			text = slices.Delete(text, maxPaste, searched)
			searched = maxPaste
		}
		text = append(text, l.read(piece[:])...)
	}
}
