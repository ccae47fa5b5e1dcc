package codec

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"cellwire/patterns/internal/source"
)

var errOutputTooLarge = errors.New("the file would pass the limit of 256 MiB that cellwire can open again; " +
	"a grid may fit as macrocell (.mc)")

// Output is a buffer that remembers its first error, so that a writer need not check each line.
type Output struct {
	*bufio.Writer
	sink *limitedWriter
}

// Emit runs a writer. It fails if that does, if the context ends, or if the result would be too large to read.
func Emit(ctx context.Context, w io.Writer, content Content, write func(*Output, Content) error) error {
	const bufferSize = 1 << 16
	sink := &limitedWriter{ctx: ctx, to: w}
	out := &Output{Writer: bufio.NewWriterSize(sink, bufferSize), sink: sink}
	if err := write(out, content); err != nil {
		return err
	}
	return out.Flush()
}

// Context is for a writer that works long before it writes.
func (o *Output) Context() context.Context { return o.sink.ctx }

// Err is the first failure. After it nothing more is written, so a long loop should stop.
func (o *Output) Err() error { return o.sink.err }

// Put is Write without the results.
func (o *Output) Put(text []byte) { _, _ = o.Write(text) }

// Printf is fmt.Fprintf without the results.
func (o *Output) Printf(format string, args ...any) { _, _ = fmt.Fprintf(o, format, args...) }

type limitedWriter struct {
	ctx     context.Context
	to      io.Writer
	written int
	err     error
}

// Write is not called again after it fails, since the buffer before it keeps the error.
func (w *limitedWriter) Write(data []byte) (n int, err error) {
	w.written += len(data)
	switch {
	case w.written > source.MaxBytes:
		w.err = errOutputTooLarge
	case w.ctx.Err() != nil:
		w.err = w.ctx.Err()
	default:
		n, w.err = w.to.Write(data)
	}
	return n, w.err
}
