package model

import (
	"time"

	"cellwire/model/internal/job"
)

// A wait lasts for as long as the editor is behind its input, whether with one long job or with many short ones.
type wait struct {
	began time.Time
	// served counts what has left the backlog.
	served int
	// noticed is set once it has lasted long enough to show.
	noticed bool
	// tick is nil once it is over.
	tick *time.Timer
}

// trackWait begins or ends the wait.
func (m *model) trackWait() {
	switch {
	case len(m.backlog) == 0 && !m.jobs.Busy():
		m.endWait()
	case m.wait == nil:
		m.wait = &wait{began: time.Now()}
		m.wait.keepTicking(m.jobs)
	}
}

func (m *model) endWait() {
	if m.wait != nil {
		m.wait.tick.Stop()
		m.wait.tick = nil
		m.wait = nil
	}
}

// keepTicking has the screen drawn again and again, so that the wait looks alive.
func (w *wait) keepTicking(jobs *job.Pool) {
	w.tick = jobs.After(job.Noticeable, func() {
		if w.tick != nil {
			w.noticed = true
			w.keepTicking(jobs)
		}
	})
}

// progress is that of a long job, or else of the wait as a whole. It is false while neither has taken long.
func (m *model) progress() (progress job.Progress, showing bool) {
	progress, showing = m.jobs.Progress()
	if showing || m.wait == nil || !m.wait.noticed {
		return progress, showing
	}
	progress = job.Progress{Job: m.jobs.Awaited(), Part: job.Unknown, Began: m.wait.began}
	progress.Doing = "Working"
	if left := len(m.backlog); left > 0 && m.wait.served > 0 {
		progress.Doing = "Catching up with the keys"
		progress.Part = float64(m.wait.served) / float64(m.wait.served+left)
	}
	return progress, true
}
