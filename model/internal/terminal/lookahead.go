package terminal

import (
	"bytes"
	"io"
	"time"
	"unicode/utf8"
)

// lookahead reads a device byte by byte, and holds the bytes until they are taken.
type lookahead struct {
	device io.Reader
	// ready waits until the device has input, and tells whether it has.
	ready func(time.Duration) bool
	held  []byte
	err   error
}

// peek is byte i of what is not yet taken. It waits for all but the first only so long.
func (l *lookahead) peek(i int, wait time.Duration) (byte, bool) {
	for len(l.held) <= i {
		if l.err != nil || i > 0 && !l.ready(wait) {
			return 0, false
		}
		var one [1]byte
		l.held = append(l.held, l.read(one[:])...)
	}
	return l.held[i], true
}

// read goes past what is held, and gives the part of the buffer that it filled.
func (l *lookahead) read(buffer []byte) []byte {
	n, err := l.device.Read(buffer)
	l.err = err
	return buffer[:n]
}

// has reports whether the first n bytes come in time.
func (l *lookahead) has(n int) bool {
	_, ok := l.peek(n-1, sequenceWait)
	return ok
}

func (l *lookahead) take(n int) []byte {
	taken := bytes.Clone(l.held[:n])
	l.held = l.held[n:]
	return taken
}

func (l *lookahead) drop(n int) { l.held = l.held[n:] }

// runeEnd is where the rune at a held byte ends, or as much of it as comes.
func (l *lookahead) runeEnd(start int) int {
	for end := start + 1; ; end++ {
		if utf8.FullRune(l.held[start:end]) || !l.has(end+1) {
			return end
		}
	}
}

// startsWith waits for no byte after the first that differs.
func (l *lookahead) startsWith(text string) bool {
	for i := range len(text) {
		if b, ok := l.peek(i, sequenceWait); !ok || b != text[i] {
			return false
		}
	}
	return true
}
