package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"cellwire/engine"
)

// MaxBytes is the size of the largest input, unpacked.
const MaxBytes = 256 << 20

// ErrInputTooLarge refuses an input of more than MaxBytes.
var ErrInputTooLarge = errors.New("the input is past the limit of 256 MiB")

type cancellable struct {
	ctx  context.Context
	from io.Reader
}

func (c cancellable) Read(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.from.Read(data)
}

// readInput refuses unread an input that is known not to fit.
func (s *Source) readInput(r io.Reader) ([]byte, error) {
	size := knownSize(r)
	switch {
	case size > MaxBytes:
		return nil, ErrInputTooLarge
	case !s.HasRoom(int(size)):
		return nil, engine.ErrMemory
	}
	return s.readAll(r, int(size))
}

// knownSize is 0 for a pipe, and for any other reader that cannot tell.
func knownSize(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(r.Len())
	case *os.File:
		if info, err := r.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

// readAll gives the next form of the text, which from then on is all that the source holds.
// What is longer than expected comes in pieces, and joining those takes as much memory again.
func (s *Source) readAll(r io.Reader, expected int) ([]byte, error) {
	const longestPiece = 1 << 20
	r = cancellable{ctx: s.ctx, from: r}
	if err := s.Need(expected); err != nil {
		return nil, err
	}
	var pieces [][]byte
	total := 0
	for size := expected + bytes.MinRead; ; size = min(total, longestPiece) {
		piece, err := readPiece(r, size)
		pieces = append(pieces, piece)
		total += len(piece)
		switch {
		case total > MaxBytes:
			return nil, ErrInputTooLarge
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case err != nil && len(pieces) == 1:
			return s.hold(piece)
		}
		if err := s.Need(2 * total); err != nil {
			return nil, err
		}
		if err != nil {
			return s.hold(slices.Concat(pieces...))
		}
	}
}

// readPiece is like io.ReadFull, which would not tell the end of an input from that of a gzip file cut short.
func readPiece(r io.Reader, size int) (piece []byte, err error) {
	piece = make([]byte, size)
	filled := 0
	for filled < size && err == nil {
		var n int
		n, err = r.Read(piece[filled:])
		filled += n
	}
	return piece[:filled], err
}

// hold starts the account anew with a text.
func (s *Source) hold(text []byte) ([]byte, error) {
	s.spent = 0
	s.Spend(len(text))
	return text, s.stopped
}

// Reader feeds a decoder some bytes of the input. It reports progress, and fails once reading has stopped.
func (s *Source) Reader(data []byte) io.Reader { return &watched{source: s, data: data} }

type watched struct {
	source *Source
	data   []byte
	offset int
}

func (w *watched) Read(into []byte) (int, error) {
	// A packed picture may grow a thousandfold, so even a little is worth a look.
	const longestRead = 4096
	if w.offset == len(w.data) {
		return 0, io.EOF
	}
	n := copy(Head(into, longestRead), w.data[w.offset:])
	w.offset += n
	w.source.report(w.offset)
	return n, w.source.Stopped()
}
