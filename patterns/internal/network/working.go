package network

import (
	"bytes"
	"io"

	"cellwire/patterns/internal/source"
)

// workingBytes is about what it takes to cut a text into values at some separators, and to decode those.
func workingBytes(text []byte, separators string) int {
	const copies, valueBytes = 6, 150
	total := copies * len(text)
	for _, separator := range []byte(separators) {
		total += valueBytes * bytes.Count(text, []byte{separator})
	}
	return total
}

// A meter feeds a decoder that holds a token at a time, and stops it in a token that would not fit in memory.
type meter struct {
	source *source.Source
	text   io.Reader
	// separators part the values inside a token.
	separators string
	// needed is the memory for what has been read since the token began.
	needed int
}

func newMeter(s *source.Source, text []byte, separators string) *meter {
	return &meter{source: s, text: bytes.NewReader(text), separators: separators}
}

// nextToken tells the meter that the decoder has let go of the last one.
func (m *meter) nextToken() { m.needed = 0 }

func (m *meter) Read(data []byte) (int, error) {
	n, err := m.text.Read(source.Head(data, source.Stride))
	m.needed += workingBytes(data[:n], m.separators)
	if err := m.source.Need(m.needed); err != nil {
		return 0, err
	}
	return n, err
}
