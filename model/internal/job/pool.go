package job

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// Pool holds the editor's goroutines, and ends them all when any one of them fails.
type Pool struct {
	*Mailbox
	// Context ends with the editor. Its cause says why.
	Context context.Context

	end     context.CancelCauseFunc
	memory  Memory
	workers sync.WaitGroup
	// held is what the boards out of sight take of the memory. It belongs to the screen's goroutine.
	held int64
	// awaited belongs to the screen's goroutine. It holds the jobs that keys wait for, oldest first.
	awaited []*Run
}

// NewPool returns a pool whose jobs share some memory.
func NewPool(parent context.Context, memory Memory) *Pool {
	ctx, end := context.WithCancelCause(parent)
	return &Pool{Mailbox: newMailbox(), Context: ctx, end: end, memory: memory}
}

// PanicError is the cause with which a panic ends the pool.
type PanicError struct {
	// Trace is the panic's value and its stack, in many lines.
	Trace string
}

func (e *PanicError) Error() string { return e.Trace }

// End cancels every job. Only the first cause counts.
func (p *Pool) End(cause error) { p.end(cause) }

// Catch ends the pool on a panic. It must be deferred.
func (p *Pool) Catch() {
	if cause := recover(); cause != nil {
		p.end(&PanicError{Trace: fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack())})
	}
}

// Go starts a goroutine, which must return soon after the pool has ended.
func (p *Pool) Go(serve func()) {
	p.workers.Go(func() {
		defer p.Catch()
		serve()
	})
}

// Wait returns once every goroutine has, so that none is cut off while it cleans up.
// Patience and the context bound the wait for one that is stuck in a call to the system.
func (p *Pool) Wait(ctx context.Context, patience time.Duration) {
	idle := make(chan struct{})
	go func() {
		p.workers.Wait()
		close(idle)
	}()
	select {
	case <-idle:
	case <-ctx.Done():
	case <-time.After(patience):
	}
}

// SetHeld takes so many bytes from the limits of the jobs to come.
func (p *Pool) SetHeld(bytes int64) { p.held = bytes }

// Memory is what is left to share. That is never less than an eighth, so that a board can still be saved and closed.
func (p *Pool) Memory() Memory {
	left := func(limit int64) int64 { return max(limit-p.held, limit/8) }
	return Memory{Total: left(p.memory.Total), Reading: left(p.memory.Reading)}
}

// Prepare takes on a job, for a goroutine that is already running to execute.
func (p *Pool) Prepare(job Job) *Run {
	ctx, cancel := context.WithCancel(p.Context)
	run := &Run{Context: ctx, Memory: job.Share.of(p.Memory()), job: job, pool: p, cancel: cancel}
	if !job.Background {
		p.awaited = append(p.awaited, run)
	}
	return run
}

// Start does a job on a goroutine of its own, and posts the reply.
func (p *Pool) Start(job Job, work Work) *Run {
	run := p.Prepare(job)
	run.done = make(chan struct{})
	p.Go(func() {
		defer close(run.done)
		p.Post(run.Execute(work))
	})
	return run
}

// After posts a reply once some time has passed.
func (p *Pool) After(delay time.Duration, reply Reply) *time.Timer {
	return time.AfterFunc(delay, func() { p.Post(reply) })
}

func (p *Pool) retire(run *Run) {
	p.awaited = slices.DeleteFunc(p.awaited, func(other *Run) bool { return other == run })
}

// Busy reports whether keys must wait.
func (p *Pool) Busy() bool { return len(p.awaited) > 0 }

func (p *Pool) showing() *Run {
	for _, run := range p.awaited {
		if run.shown != nil {
			return run
		}
	}
	return nil
}

// Progress is that of the job which the user is waiting for. It is false while none has taken long.
func (p *Pool) Progress() (Progress, bool) {
	if run := p.showing(); run != nil {
		return *run.shown, true
	}
	return Progress{}, false
}

// Awaited is the oldest job that keys wait for, or the zero Job.
func (p *Pool) Awaited() Job {
	if !p.Busy() {
		return Job{}
	}
	return p.awaited[0].job
}

// Cancellable reports whether Cancel has a job to cancel.
func (p *Pool) Cancellable() bool { return slices.ContainsFunc(p.awaited, (*Run).shows) }

// Cancel cancels each job that keys wait for, if it has a name. One key may have begun many.
func (p *Pool) Cancel() {
	for _, run := range p.awaited {
		if run.shows() {
			run.Cancel()
		}
	}
}
