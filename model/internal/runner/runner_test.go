package runner

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
)

type fixture struct {
	*Runner
	jobs      *job.Pool
	announced int
}

func start(t *testing.T) *fixture {
	f := &fixture{jobs: job.NewPool(t.Context(), job.Memory{Total: 64 << 20})}
	listeners := Listeners{Note: func(document.Snapshot) {}, Announce: func() { f.announced++ }}
	f.Runner = New(document.New(engine.Options{}), listeners)
	f.jobs.Go(func() { f.Run(f.jobs.Context) })
	return f
}

// settled runs the replies once the runner waits, and gives its frame.
func (f *fixture) settled() Frame {
	synctest.Wait()
	frame, replies := f.Take()
	for _, reply := range replies {
		reply()
	}
	return frame
}

func TestCommandsReplyInOrderAndAreAnnouncedOnceUntilTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := start(t)
		var order []int
		for i := range 3 {
			f.Do(f.jobs.Prepare(job.Job{}), func(*Task) job.Reply {
				return func() { order = append(order, i) }
			})
		}
		f.settled()
		if !slices.Equal(order, []int{0, 1, 2}) || f.announced != 1 || f.jobs.Busy() {
			t.Errorf("replies %v, announced %d times", order, f.announced)
		}
	})
}

func TestPlayKeepsToItsSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := start(t)
		f.Do(f.jobs.Prepare(job.Job{}), func(t *Task) job.Reply {
			t.SetSpeed(5)
			t.Play(true)
			return nil
		})
		<-time.After(10*time.Second + time.Second/10)
		if frame := f.settled(); frame.Board.Generation() != 50 || frame.Rate < 4.9 || frame.Rate > 5.1 {
			t.Errorf("generation %d, at %v a second", frame.Board.Generation(), frame.Rate)
		}
	})
}

func TestACommandWorksWithinItsJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := start(t)
		run := f.jobs.Prepare(job.Job{Share: job.Eighth})
		run.Cancel()
		var memory int64
		var err error
		f.Do(run, func(t *Task) job.Reply {
			memory = t.Options().Memory
			err = t.GoTo(1000)
			return nil
		})
		if frame := f.settled(); memory != 8<<20 || !errors.Is(err, context.Canceled) || frame.HasRun() {
			t.Errorf("%d bytes, %v, at generation %d", memory, err, frame.Board.Generation())
		}
	})
}
