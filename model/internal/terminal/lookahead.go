package terminal

import (
	"bytes"
	"io"
	"time"
	"unicode/utf8"
)

// runeWait is for the rest of a rune. It is short, since another encoding than UTF-8 sends none.
const runeWait = 50 * time.Millisecond

// lookahead reads a device, and holds the bytes until they are taken.
type lookahead struct {
	device io.Reader
	// ready waits until the device has input, and tells whether it has.
	ready func(time.Duration) bool
	held  []byte
	err   error
}

// fill waits for input, and holds up to n bytes more.
func (l *lookahead) fill(n int) { l.held = append(l.held, l.read(make([]byte, n))...) }

// peek is byte i of what is not yet taken, if it comes in time.
func (l *lookahead) peek(i int, wait time.Duration) (byte, bool) {
	for len(l.held) <= i {
		if l.err != nil || !l.ready(wait) {
			return 0, false
		}
		l.fill(1)
	}
	return l.held[i], true
}

// read goes past what is held, and gives the part of the buffer that it filled.
func (l *lookahead) read(buffer []byte) []byte {
	n, err := l.device.Read(buffer)
	l.err = err
	return buffer[:n]
}

// has reports whether the first n bytes of a sequence come in time.
func (l *lookahead) has(n int) bool {
	_, ok := l.peek(n-1, sequenceWait)
	return ok
}

func (l *lookahead) take(n int) []byte {
	taken := bytes.Clone(l.held[:n])
	l.held = l.held[n:]
	return taken
}

// takeIf takes the next byte of a sequence if it comes in time and fits, and is nil otherwise.
func (l *lookahead) takeIf(fits func(byte) bool) []byte {
	if b, ok := l.peek(0, sequenceWait); !ok || !fits(b) {
		return nil
	}
	return l.take(1)
}

func (l *lookahead) drop(n int) { l.held = l.held[n:] }

// runeEnd is where the rune at a held byte ends, or as much of it as comes.
func (l *lookahead) runeEnd(start int) int {
	end := start + 1
	for !utf8.FullRune(l.held[start:end]) {
		if b, ok := l.peek(end, runeWait); !ok || utf8.RuneStart(b) {
			break
		}
		end++
	}
	return end
}
