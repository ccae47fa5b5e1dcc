// Package runner is the one goroutine that owns the document and its time.
//
//	model ── Do: commands, in order, none dropped ──▶ runner
//	model ◀── Next: the newest frame, and every reply ── runner ── note: snapshots ──▶ recovery
package runner

import (
	"context"
	"sync"
	"time"

	"cellwire/model/internal/document"
)

// A Command runs on the runner's goroutine. Its reply, which may be nil, is for the model's.
type Command func(*Task) Reply

// Reply carries a command's result back.
type Reply func()

// Task is what a command works with.
type Task struct {
	*document.Document
	// Context ends when the user cancels the command.
	Context context.Context
	runner  *Runner
	began   time.Time
}

type queued struct {
	ctx     context.Context
	command Command
}

// Runner owns a document.
type Runner struct {
	mutex     sync.Mutex
	commands  []queued
	interrupt context.CancelFunc // ends the slice of play in hand
	frame     Frame
	replies   []Reply

	published chan struct{}

	// The rest belongs to the runner's goroutine.
	document *document.Document
	note     func(document.Snapshot)
	pace     pace
	last     Frame
	shownAt  time.Time
}

// New returns a runner that does nothing until Run. It tells note of each state that it publishes.
func New(d *document.Document, note func(document.Snapshot)) *Runner {
	r := &Runner{
		document:  d,
		note:      note,
		pace:      pace{speed: DefaultSpeed},
		interrupt: func() {},
		published: make(chan struct{}, 1),
	}
	r.publish(nil)
	return r
}

// First is the frame to draw until Next brings one. Call it before Run.
func (r *Runner) First() Frame { return r.last }

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Do queues a command, and never waits.
func (r *Runner) Do(ctx context.Context, command Command) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.commands = append(r.commands, queued{ctx, command})
	r.interrupt()
}

// Next waits for news: the newest frame, and the replies since the last call.
func (r *Runner) Next(ctx context.Context) (frame Frame, replies []Reply, ok bool) {
	select {
	case <-ctx.Done():
		return Frame{}, nil, false
	case <-r.published:
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	replies, r.replies = r.replies, nil
	return r.frame, replies, true
}

// Run serves commands and plays until the context ends.
func (r *Runner) Run(ctx context.Context) {
	for ctx.Err() == nil {
		slice, interrupt := context.WithCancel(ctx)
		if next, ok := r.take(interrupt); ok {
			reply := next.command(&Task{r.document, next.ctx, r, time.Now()})
			r.retrace(ctx)
			r.last.Done++
			r.publish(reply)
		} else if r.waitUntilDue(slice) {
			r.play(slice)
		}
		interrupt()
	}
}

// retrace completes the chart, as far as that can be done without a delay to speak of.
func (r *Runner) retrace(ctx context.Context) {
	if !r.pace.playing {
		ctx, cancel := context.WithTimeout(ctx, 2*progressInterval)
		defer cancel()
		r.document.Retrace(ctx)
	}
}

// take returns the next command or, if there is none, arranges for one to call interrupt.
func (r *Runner) take(interrupt context.CancelFunc) (next queued, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.commands) == 0 {
		r.interrupt = interrupt
		return next, false
	}
	next, r.commands = r.commands[0], r.commands[1:]
	return next, true
}
