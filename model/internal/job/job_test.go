package job

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// deliver hands over the mail that is there once every goroutine waits.
func deliver(p *Pool) {
	synctest.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), time.Nanosecond)
	defer cancel()
	mail, _ := p.Collect(ctx)
	for _, item := range mail {
		item.Deliver()
	}
}

func untilCancelled(run *Run) Reply {
	<-run.Context.Done()
	return nil
}

func TestKeysWaitUntilAReplyIsDeliveredButNotForTheBackground(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(t.Context(), Memory{})
		p.Start(Job{Background: true}, untilCancelled)
		if p.Busy() {
			t.Error("keys wait for a job in the background")
		}
		replied := false
		<-p.Start(Job{}, func(*Run) Reply { return func() { replied = true } }).Done()
		if !p.Busy() || replied {
			t.Error("the job ended before its reply was delivered")
		}
		deliver(p)
		if p.Busy() || !replied {
			t.Error("the reply did not end the job")
		}
	})
}

func TestANamedJobShowsOnceItTakesLongAndCanThenBeCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(t.Context(), Memory{})
		report := make(chan float64)
		p.Start(Job{Doing: "Saving"}, func(run *Run) Reply {
			run.Report(<-report)
			run.Report(<-report)
			return untilCancelled(run)
		})
		report <- 0.1
		deliver(p)
		if progress, showing := p.Progress(); showing {
			t.Errorf("%v shows at once", progress)
		}
		<-time.After(Noticeable)
		deliver(p)
		if progress, _ := p.Progress(); progress.Doing != "Saving" || progress.Part != Unknown {
			t.Errorf("before a report, the progress is %v", progress)
		}
		report <- 0.5
		deliver(p)
		if progress, _ := p.Progress(); progress.Part != 0.5 {
			t.Errorf("after a report, the progress is %v", progress)
		}
		p.Cancel()
		deliver(p)
		if _, showing := p.Progress(); showing || p.Busy() {
			t.Error("the job outlived its cancelling")
		}
	})
}

func TestEachJobGetsItsShareOfTheMemory(t *testing.T) {
	p := NewPool(t.Context(), Memory{Total: 800, Reading: 700})
	for share, want := range map[Share]int64{Reading: 700, Half: 400, Eighth: 100} {
		if got := p.Prepare(Job{Share: share}).Memory; got != want {
			t.Errorf("share %d is %d, want %d", share, got, want)
		}
	}
}

func TestWaitOutlastsCleaningUpButNotAStuckJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const cleaning, patience = time.Second, time.Minute
		p := NewPool(t.Context(), Memory{})
		p.Start(Job{}, func(run *Run) Reply {
			<-run.Context.Done()
			<-time.After(cleaning)
			return nil
		})
		began := time.Now()
		p.End(nil)
		p.Wait(t.Context(), patience)
		if waited := time.Since(began); waited != cleaning {
			t.Errorf("waited %v for a job that cleans up in %v", waited, cleaning)
		}

		stuck := make(chan struct{})
		defer close(stuck)
		p.Go(func() { <-stuck })
		p.Wait(t.Context(), patience)
		if waited := time.Since(began); waited != cleaning+patience {
			t.Errorf("waited %v in all", waited)
		}
	})
}

func TestAPanicEndsEveryJobAndKeepsItsTrace(t *testing.T) {
	p := NewPool(t.Context(), Memory{})
	bystander := p.Start(Job{}, untilCancelled)
	p.Start(Job{}, func(*Run) Reply { panic("a slip") })
	<-bystander.Done()
	crash, ok := errors.AsType[*PanicError](context.Cause(p.Context))
	if !ok || !strings.Contains(crash.Trace, "a slip") || !strings.Contains(crash.Trace, "job_test.go") {
		t.Errorf("the cause is %v", context.Cause(p.Context))
	}
}

func TestDetachedWorkIsGivenUpOnCancelling(t *testing.T) {
	run := NewPool(t.Context(), Memory{}).Prepare(Job{})
	if err := run.Detached(func() {}); err != nil {
		t.Error(err)
	}
	blocked := make(chan struct{})
	defer close(blocked)
	err := run.Detached(func() {
		run.Cancel()
		<-blocked
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMailKeepsItsOrder(t *testing.T) {
	box := newMailbox()
	var got []int
	for i := range 3 {
		box.Post(Reply(func() { got = append(got, i) }))
	}
	mail, _ := box.Collect(t.Context())
	for _, item := range mail {
		item.Deliver()
	}
	if !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v", got)
	}
}
