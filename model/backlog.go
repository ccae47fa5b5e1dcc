package model

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

// takeMouse drops what happens while long work shows, since it would land on a board that the user has not seen.
func (m *model) takeMouse(msg tea.MouseMsg) {
	if _, showing := m.jobs.Progress(); !showing {
		m.backlog = append(m.backlog, msg)
	}
}

// enqueue puts a key in line, unless long work is showing and the key is one that cannot wait for it.
func (m *model) enqueue(pressed tea.KeyMsg) {
	work, showing := m.jobs.Progress()
	a := m.actionFor(pressed)
	// A letter behind other keys, or in a dialog, may be part of a name.
	meantForBoard := len(m.backlog) == 0 && m.desk.Dialog() == nil || pressed.Type != tea.KeyRunes
	switch {
	case showing && a.name == "cancel":
		m.cancelWork()
	case showing && a.name == "quit" && meantForBoard && !work.OutlastsQuit:
		m.cancelWork()
		m.backlog = append(m.backlog, pressed)
	case showing && meantForBoard && (a.group == viewGroup || a.name == "suspend"):
		m.dispatch(pressed)
	default:
		m.backlog = append(m.backlog, pressed)
	}
}

// cancelIfAsked heeds a key that cancels, but came just before the progress bar did.
func (m *model) cancelIfAsked() {
	cancels := func(msg tea.Msg) bool {
		pressed, isKey := msg.(tea.KeyMsg)
		return isKey && m.desk.Keys().Is(pressed, "cancel")
	}
	if _, showing := m.jobs.Progress(); showing && slices.ContainsFunc(m.backlog, cancels) {
		m.cancelWork()
	}
}

// cancelWork also drops the keys that counted on its result.
func (m *model) cancelWork() {
	m.jobs.Cancel()
	m.backlog = nil
}

func (m *model) drainBacklog() {
	m.cancelIfAsked()
	for len(m.backlog) > 0 && !m.jobs.Busy() && m.quit == nil {
		next := m.backlog[0]
		m.backlog = m.backlog[1:]
		m.dispatch(next)
	}
}
