// Package job runs all of the editor's work that must not hold up the screen.
//
// A job has a context, a share of the memory and a progress report. It works on another goroutine than the
// screen's, and hands back a reply, which runs on the screen's.
package job

import (
	"context"
	"time"
)

// Job describes a piece of work. The zero value is one that is too short to show or to cancel.
type Job struct {
	// Doing names the work, as in "Saving". A job with a name shows its progress, and the user can cancel it.
	Doing string
	Share Share
	// Background lets keys go on. For any other job they wait, so that each sees the effect of the one before.
	Background bool
	// OutlastsQuit makes a wish to quit wait its turn, where it would cancel any other job.
	OutlastsQuit bool
}

// Share is a job's part of the memory limit.
type Share int

const (
	// Half is as much as a board's own simulation has.
	Half Share = iota
	// Reading is for a pattern on its way in, and has a limit of its own.
	Reading
	// Eighth is for work that goes on beside a playing board.
	Eighth
)

// Memory is the limits that jobs share, in bytes.
type Memory struct {
	Total int64
	// Reading may be as much as Total, since a reader by itself leaves room for what is done with the pattern.
	Reading int64
}

func (s Share) of(memory Memory) int64 {
	switch s {
	case Reading:
		return memory.Reading
	case Eighth:
		return memory.Total / 8
	default:
		return memory.Total / 2
	}
}

// Work does a job. Its reply may be nil.
type Work func(*Run) Reply

// Reply brings a result to the screen's goroutine, and runs there.
type Reply func()

// Progress is how far a job is.
type Progress struct {
	Job
	// Part is from 0 to 1, or Unknown.
	Part  float64
	Began time.Time
}

// Unknown is the part done of a job that cannot tell.
const Unknown = -1

const (
	// Noticeable is how long a job takes before it shows.
	Noticeable = 100 * time.Millisecond
	// reportInterval is the least time between two reports that reach the screen.
	reportInterval = 50 * time.Millisecond
)

// Run is a job under way.
type Run struct {
	// Context ends when the job is cancelled, or the editor ends.
	Context context.Context
	// Memory is the job's share, in bytes.
	Memory int64

	job    Job
	pool   *Pool
	cancel context.CancelFunc
	done   chan struct{}

	// began is set before anything is posted.
	began time.Time
	// nextReport belongs to the goroutine that works.
	nextReport time.Time
	// shown belongs to the screen's goroutine. It is nil until the job has taken long enough to notice.
	shown *Progress
}

// Cancel asks the job to stop. Its reply still comes.
func (r *Run) Cancel() { r.cancel() }

// Done is closed once a job from Pool.Start has ended, and its reply is in the mail.
func (r *Run) Done() <-chan struct{} { return r.done }

// Execute does the work on the calling goroutine. The caller must get the reply, never nil, to the screen's.
func (r *Run) Execute(work Work) Reply {
	defer r.cancel()
	r.began = time.Now()
	r.nextReport = r.began.Add(Noticeable)
	if r.shows() {
		notice := r.pool.After(Noticeable, r.appear)
		defer notice.Stop()
	}
	reply := work(r)
	return func() {
		r.pool.retire(r)
		if reply != nil {
			reply()
		}
	}
}

func (r *Run) shows() bool { return r.job.Doing != "" && !r.job.Background }

func (r *Run) appear() {
	if r.shown == nil {
		r.shown = &Progress{Job: r.job, Part: Unknown, Began: r.began}
	}
}

// Report tells what part of the work is done, from 0 to 1. It is cheap enough to call often.
func (r *Run) Report(part float64) {
	now := time.Now()
	if r.job.Doing == "" || now.Before(r.nextReport) {
		return
	}
	r.nextReport = now.Add(reportInterval)
	r.pool.Post(Reply(func() { r.shown = &Progress{Job: r.job, Part: part, Began: r.began} }))
}

// Part is what the job has last reported, or Unknown. It is for the screen's goroutine.
func (r *Run) Part() float64 {
	if r.shown == nil {
		return Unknown
	}
	return r.shown.Part
}

// Detached does something that no context can interrupt, such as reading a pipe, and gives up on it
// once the job is cancelled. So that may leave nothing to clean up, and after an error its results must not be read.
func (r *Run) Detached(blocking func()) error {
	returned := make(chan struct{})
	go func() {
		defer r.pool.Catch()
		blocking()
		close(returned)
	}()
	select {
	case <-returned:
		return nil
	case <-r.Context.Done():
		return r.Context.Err()
	}
}
