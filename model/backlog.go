package model

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/job"
)

// takeMouse drops what happens while a long job shows, since it would land on a board that the user has not seen.
func (m *model) takeMouse(msg tea.MouseMsg) {
	if _, showing := m.jobs.Progress(); !showing {
		m.backlog = append(m.backlog, m.pointerOf(msg))
	}
}

// enqueue puts a key in line, unless long work is showing and the key is one that cannot wait for it.
func (m *model) enqueue(pressed tea.KeyMsg) {
	alone := m.typing.hear()
	work, showing := m.progress()
	_, jobShowing := m.jobs.Progress()
	a := m.actionFor(pressed)
	// A letter behind other keys, or in a dialog, may be part of a name.
	meantForBoard := len(m.backlog) == 0 && m.desk.Dialog() == nil || pressed.Type != tea.KeyRunes
	switch {
	case a.name == "cancel" && alone && m.canCancel(len(m.backlog)):
		m.cancelWork(len(m.backlog))
	case a.name == "cancel":
		m.backlog = append(m.backlog, pressed)
		m.lastEsc = &queuedEsc{ahead: len(m.backlog) - 1, alone: alone}
	case a.name == "quit" && meantForBoard && (jobShowing || showing && alone) && !work.OutlastsQuit:
		m.cancelWork(len(m.backlog))
		m.backlog = append(m.backlog, pressed)
	case jobShowing && meantForBoard && (a.group == viewGroup || a.name == "suspend"):
		m.dispatch(pressed)
	default:
		m.backlog = append(m.backlog, pressed)
	}
}

// queuedEsc is a key that cancels, in the backlog.
type queuedEsc struct {
	// ahead counts what comes before it.
	ahead int
	// alone is set if a pause came before it, as there does not in a script.
	alone bool
}

// flood is more keys than anyone means to wait for.
const flood = 1000

// isMeantToCancel tells an Esc that was typed ahead to stop the work from one that a script needs in its place.
func (m *model) isMeantToCancel(esc queuedEsc) bool {
	ahead := m.backlog[:esc.ahead]
	if isLast := esc.ahead == len(m.backlog)-1 && !m.typing.pours(); isLast {
		return esc.alone || m.leavesNothingToClose(ahead, moveGroup, viewGroup, timeGroup, drawGroup)
	}
	// What follows may be a save, which must not miss a drawing.
	return len(ahead) > flood && m.leavesNothingToClose(ahead, moveGroup, viewGroup, timeGroup)
}

// leavesNothingToClose holds if some input stays within groups of actions, and surely ends at the bare cursor.
func (m *model) leavesNothingToClose(input []tea.Msg, groups ...string) bool {
	if m.desk.Dialog() != nil || m.session.Editor().Status().Tool.Text != "" {
		return false
	}
	for _, msg := range slices.Backward(input) {
		pressed, isKey := msg.(tea.KeyMsg)
		if !isKey {
			return false
		}
		a := m.actionFor(pressed)
		opens := a.name == "pen" || a.name == "generation"
		idle := a.name == "" || a.name == "cancel"
		if opens || !idle && !slices.Contains(groups, a.group) {
			return false
		}
	}
	return true
}

// canCancel holds if the user is kept waiting by something that an Esc behind so much input would end.
func (m *model) canCancel(ahead int) bool {
	_, showing := m.progress()
	return showing && (ahead > 0 || m.jobs.Cancellable())
}

// cancelIfAsked heeds an Esc that is in line while the user is kept waiting.
func (m *model) cancelIfAsked() {
	if m.lastEsc != nil && m.canCancel(m.lastEsc.ahead) && m.isMeantToCancel(*m.lastEsc) {
		ahead := m.lastEsc.ahead
		m.backlog = slices.Delete(m.backlog, ahead, ahead+1)
		m.cancelWork(ahead)
	}
}

// cancelWork also drops the first so many of the backlog, which counted on its result.
func (m *model) cancelWork(dropped int) {
	m.jobs.Cancel()
	m.backlog = m.backlog[dropped:]
	m.lastEsc = nil
	// What is typed from here on has not been kept waiting yet.
	m.endWait()
	if dropped > 0 {
		m.count = 0
		m.session.EndDrag()
		m.session.Inform("Cancelled, with the keys that were waiting")
	}
}

// longestTurn is how long keys may take in Update itself before it looks for an Esc behind them.
const longestTurn = 10 * time.Millisecond

func (m *model) drainBacklog() {
	m.cancelIfAsked()
	for len(m.backlog) > 0 && !m.jobs.Busy() && m.quit == nil {
		if m.typing.turn > longestTurn || len(m.backlog) > flood && m.typing.pours() {
			m.listenForKeys()
			break
		}
		began := time.Now()
		m.dispatch(m.dequeue())
		took := time.Since(began)
		m.typing.turn += took
		m.typing.busy += took
	}
	m.trackWait()
}

func (m *model) dequeue() tea.Msg {
	next := m.backlog[0]
	m.backlog = m.backlog[1:]
	if m.wait != nil {
		m.wait.served++
	}
	if m.lastEsc != nil {
		m.lastEsc.ahead--
		if m.lastEsc.ahead < 0 {
			m.lastEsc = nil
		}
	}
	return next
}

// listenForKeys holds the backlog for a moment. The next turn begins once no more keys pour in.
func (m *model) listenForKeys() {
	typing := m.typing
	m.jobs.Start(job.Job{}, func(run *job.Run) job.Reply {
		select {
		case <-time.After(moment):
		case <-run.Context.Done():
		}
		return func() {
			if !typing.pours() {
				typing.turn = 0
			}
		}
	})
}
