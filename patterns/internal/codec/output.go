package codec

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"cellwire/engine"
	"cellwire/patterns/internal/source"
)

var errOutputTooLarge = errors.New("the file would pass the limit of 256 MiB that cellwire can open again; " +
	"a grid may fit as macrocell (.mc)")

// Output is a buffer that remembers its first error, so that a writer need not check each line.
type Output struct {
	*bufio.Writer
	sink  *limitedWriter
	guard engine.Guard
}

// Emit runs a writer. It fails if that does, if the context ends, or if the result would be too large to read.
// The writer gets its memory as a number, and a grid whose long methods cut it short after any such failure.
func Emit(ctx context.Context, w io.Writer, content Content, write func(*Output, Content) error) error {
	const bufferSize = 1 << 16
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	content.Memory = source.Limit(content.Memory)
	sink := &limitedWriter{ctx: ctx, stop: stop, to: w, progress: content.Progress}
	out := &Output{Writer: bufio.NewWriterSize(sink, bufferSize), sink: sink}
	err := engine.Guarded(ctx, content.Memory, sink.report, func(guard engine.Guard) error {
		out.guard = guard
		content.Board = out.Watch(content.Board)
		return write(out, content)
	})
	if err != nil {
		return cmp.Or(sink.err, err)
	}
	return cmp.Or(sink.err, out.Flush())
}

// Watch makes another board stop the writer as the content's own does.
func (o *Output) Watch(board engine.Board) engine.Board {
	if grid, isGrid := board.(engine.Grid); isGrid {
		return o.guard.Watch(grid)
	}
	return board
}

// Context is for a writer that works long before it writes.
func (o *Output) Context() context.Context { return o.sink.ctx }

// Err is the first failure. After it nothing more is written, so a long loop should stop.
func (o *Output) Err() error { return o.sink.err }

// Reached notes what part has been written, for a report when the buffer is next full.
func (o *Output) Reached(part float64) { o.sink.part = part }

// Proceed reports a part at once, and says why to stop, if there is a reason.
func (o *Output) Proceed(part float64) error {
	o.sink.report(part)
	return cmp.Or(o.sink.err, o.sink.ctx.Err())
}

// Put is Write without the results.
func (o *Output) Put(text []byte) { _, _ = o.Write(text) }

// Printf is fmt.Fprintf without the results.
func (o *Output) Printf(format string, args ...any) { _, _ = fmt.Fprintf(o, format, args...) }

type limitedWriter struct {
	ctx context.Context
	// stop ends ctx.
	stop     context.CancelFunc
	to       io.Writer
	written  int
	err      error
	progress func(float64)
	part     float64
}

func (w *limitedWriter) report(part float64) {
	w.part = part
	if w.progress != nil {
		w.progress(part)
	}
}

// Write is not called again after it fails, since the buffer before it keeps the error.
func (w *limitedWriter) Write(data []byte) (n int, err error) {
	w.report(w.part)
	w.written += len(data)
	switch {
	case w.written > source.MaxBytes:
		w.err = errOutputTooLarge
	case w.ctx.Err() != nil:
		w.err = w.ctx.Err()
	default:
		n, w.err = w.to.Write(data)
	}
	if w.err != nil {
		w.stop()
	}
	return n, w.err
}
