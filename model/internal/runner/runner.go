// Package runner is the one goroutine that owns a document and its time.
//
//	session ── Do: commands, in order, none dropped ──▶ runner
//	session ◀── Take: the newest frame, and every reply ── runner ── note: snapshots ──▶ recovery
package runner

import (
	"context"
	"image"
	"sync"
	"time"

	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
)

// A Command is a job's work on the document. Its reply may be nil.
type Command func(*Task) job.Reply

type queued struct {
	run     *job.Run
	command Command
}

// Listeners hear from the runner's goroutine, and must not wait.
type Listeners struct {
	// Note takes each state that the runner publishes.
	Note func(document.Snapshot)
	// Announce says that there is news. It is not called again until that is taken.
	Announce func()
}

// Runner owns a document.
type Runner struct {
	listeners Listeners

	mutex     sync.Mutex
	commands  []queued
	interrupt context.CancelFunc // ends the slice of play in hand
	frame     Frame
	replies   []job.Reply
	announced bool

	// The rest belongs to the runner's goroutine.
	document *document.Document
	pace     pace
	counted  image.Rectangle
	stopped  error
	stops    int
}

// New returns a runner that does nothing until Run. Take gives its first frame at once.
func New(d *document.Document, listeners Listeners) *Runner {
	r := &Runner{document: d, listeners: listeners, pace: pace{speed: DefaultSpeed, stride: 1}, interrupt: func() {}}
	r.frame = r.nextFrame()
	return r
}

// Do queues a command as the work of a job, and never waits.
func (r *Runner) Do(run *job.Run, command Command) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.commands = append(r.commands, queued{run: run, command: command})
	r.interrupt()
}

// Take gives the newest frame, and the replies since the last call.
func (r *Runner) Take() (Frame, []job.Reply) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	replies := r.replies
	r.replies = nil
	r.announced = false
	return r.frame, replies
}

func (r *Runner) publish(replies ...job.Reply) {
	frame := r.nextFrame()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.frame = frame
	r.replies = append(r.replies, replies...)
	if !r.announced {
		r.announced = true
		r.listeners.Announce()
	}
}

// Run serves commands and plays until the context ends.
func (r *Runner) Run(ctx context.Context) {
	for ctx.Err() == nil {
		slice, interrupt := context.WithCancel(ctx)
		if next, ok := r.dequeue(interrupt); ok {
			r.serve(ctx, next)
		} else {
			r.playWhenDue(slice)
		}
		interrupt()
	}
}

// dequeue returns the next command or, if there is none, arranges for one to call interrupt.
func (r *Runner) dequeue(interrupt context.CancelFunc) (next queued, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.commands) == 0 {
		r.interrupt = interrupt
		return queued{}, false
	}
	next = r.commands[0]
	r.commands = r.commands[1:]
	return next, true
}

func (r *Runner) serve(ctx context.Context, next queued) {
	reply := next.run.Execute(func(run *job.Run) job.Reply {
		return next.command(&Task{Document: r.document, Run: run, runner: r})
	})
	if !r.pace.playing {
		r.retrace(ctx)
	}
	r.publish(reply)
}

// retrace completes the chart, as far as that can be done without a delay to speak of.
func (r *Runner) retrace(ctx context.Context) {
	const patience = 200 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r.document.Retrace(ctx)
}
