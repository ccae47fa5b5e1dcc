package terminal

import (
	"bytes"
	"sync"
	"time"
)

const (
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
	// pasteWait ends a paste whose end never comes.
	pasteWait = 2 * time.Second
	// maxPaste is just past the limit for any input, so that a longer paste is refused and not cut.
	maxPaste = 256<<20 + 1
)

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
	text, p.texts[0], p.texts = p.texts[0], "", p.texts[1:]
	return text, true
}

// collectPaste reads to the end of a paste, in pieces so small that what follows it fits in one Read.
func (s *splitter) collectPaste() []byte {
	text, searched := s.take(len(s.held)), 0
	var piece [2 * maxSequence]byte
	for {
		if end := bytes.Index(text[searched:], []byte(pasteEnd)); end >= 0 {
			text, s.held = text[:searched+end], bytes.Clone(text[searched+end+len(pasteEnd):])
			break
		}
		if s.err != nil || !s.ready(pasteWait) {
			break
		}
		if excess := len(text) - len(pasteEnd) - maxPaste; excess > 0 {
			text = append(text[:maxPaste], text[maxPaste+excess:]...)
		}
		var n int
		n, s.err = s.device.Read(piece[:])
		text, searched = append(text, piece[:n]...), max(0, len(text)-len(pasteEnd))
	}
	s.pastes.put(string(text))
	return []byte(pasteStart + pasteEnd)
}
