package model

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

const maxCount = 999_999_999

// enqueue puts a key in line, unless long work is showing and the key is one that cannot wait for it.
func (m *model) enqueue(pressed tea.KeyMsg) {
	if m.busy() && m.frame.Doing != "" && m.cancel != nil {
		a := actionFor(pressed)
		switch {
		case a != nil && a.name == "cancel":
			m.cancel()
			m.backlog = nil
			return
		// A q behind other keys may be part of a name, and quitting must let a save finish.
		case a != nil && a.name == "quit" && m.frame.Doing != doingSave && (len(m.backlog) == 0 || pressed.Type == tea.KeyCtrlC):
			m.cancel()
			m.backlog = nil
		case a != nil && (a.group == viewGroup && len(m.backlog) == 0 && m.dialog == nil || a.name == "suspend"):
			m.press(pressed)
			return
		}
	}
	m.backlog = append(m.backlog, pressed)
}

func (m *model) drainBacklog() {
	// An Esc that came just before the progress bar did is meant for it too.
	if m.busy() && m.frame.Doing != "" && m.cancel != nil && slices.ContainsFunc(m.backlog, isEscape) {
		m.cancel()
		m.backlog = nil
	}
	for len(m.backlog) > 0 && !m.busy() && !m.quitting {
		next := m.backlog[0]
		m.backlog = m.backlog[1:]
		switch next := next.(type) {
		case tea.KeyMsg:
			m.press(next)
		case tea.MouseMsg:
			m.mouse(tea.MouseEvent(next))
		case pasteMsg:
			m.pasteText(string(next))
		}
	}
}

func isEscape(msg tea.Msg) bool {
	pressed, ok := msg.(tea.KeyMsg)
	return ok && pressed.Type == tea.KeyEscape
}

func actionFor(pressed tea.KeyMsg) *action {
	for i := range actions {
		if key.Matches(pressed, actions[i].binding()) {
			return &actions[i]
		}
	}
	return nil
}

func (m *model) press(pressed tea.KeyMsg) {
	m.message.clear()
	if m.dialog != nil && pressed.Type != tea.KeyCtrlZ {
		if pressed.Type == tea.KeyCtrlC {
			pressed.Type = tea.KeyEscape
		}
		m.dialog.key(pressed)
		return
	}
	if name := pressed.String(); len(name) == 1 && name[0] >= '0' && name[0] <= '9' {
		m.count = min(10*m.count+int(name[0]-'0'), maxCount)
		return
	}
	if a := actionFor(pressed); a != nil {
		a.run(m)
	}
	m.count = 0
}

// times is the count typed before the key in hand.
func (m *model) times() int { return max(1, m.count) }

// cancelMode leaves the innermost mode.
func (m *model) cancelMode() {
	switch {
	case m.count > 0:
	case m.pen.down():
		m.pen.lift()
	case m.surface.leaveMode():
	default:
		m.keepFitting = false
	}
}
