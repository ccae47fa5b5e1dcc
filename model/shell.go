package model

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// frameWhilePouring is the time between two frames while keys pour in.
const frameWhilePouring = 100 * time.Millisecond

// shell is the model as Bubble Tea sees it: it survives a panic long enough to
// restore the terminal, and draws no frame while the last is still on its way.
type shell struct {
	*model
	lastView string
	drawnAt  time.Time
	// redraw is set while a frame has been put off.
	redraw *time.Timer
}

func (s *shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return s, s.updateSafely(msg) }

func (s *shell) updateSafely(msg tea.Msg) tea.Cmd {
	defer s.jobs.Catch()
	return s.update(msg)
}

func (s *shell) View() string {
	defer s.jobs.Catch()
	if s.jobs.Context.Err() == nil && (s.lastView == "" || !s.terminal.BackedUp()) {
		s.draw()
	}
	return s.lastView
}

// draw puts a frame off while keys pour in: one for each would keep an Esc behind them unread for seconds.
func (s *shell) draw() {
	if s.typing.pours() && time.Since(s.drawnAt) < frameWhilePouring {
		if s.redraw == nil {
			s.redraw = s.jobs.After(2*moment, func() { s.redraw = nil })
		}
		return
	}
	began := time.Now()
	s.lastView = s.view()
	s.drawnAt = time.Now()
	s.typing.busy += s.drawnAt.Sub(began)
}
