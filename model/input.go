package model

import (
	"image"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
)

const maxCount = 999_999_999

// take puts input in line.
func (m *model) take(msg tea.Msg) {
	switch msg := msg.(type) {
	case terminal.Input:
		for _, each := range msg {
			m.take(each)
		}
	case terminal.Arriving:
		m.session.Inform("Receiving a paste: %s bytes so far", ui.Grouped(int64(msg)))
	case terminal.Paste:
		m.backlog = append(m.backlog, ui.Paste(msg))
	case tea.KeyMsg:
		for _, pressed := range terminal.Keys(msg) {
			m.enqueue(pressed)
		}
	case tea.MouseMsg:
		m.takeMouse(msg)
	}
}

func (m *model) dispatch(input tea.Msg) {
	switch input := input.(type) {
	case tea.KeyMsg:
		m.desk.ClearMessage()
		m.press(input)
	case ui.Paste:
		m.desk.ClearMessage()
		m.paste(input)
	case ui.Pointer:
		m.point(input)
	}
	m.serveRequests()
}

// actionFor is the zero action for a key that has none.
func (m *model) actionFor(pressed tea.KeyMsg) action {
	name := m.desk.Keys().ActionFor(pressed)
	if i := slices.IndexFunc(m.actions, func(a action) bool { return a.name == name }); i >= 0 {
		return m.actions[i]
	}
	return action{}
}

func (m *model) press(pressed tea.KeyMsg) {
	a := m.actionFor(pressed)
	if _, isReport := m.desk.Dialog().(ui.Report); isReport && (a.name == "commands" || a.name == "help") {
		m.desk.Open(nil)
	}
	if m.desk.Dialog() != nil && (a.name != "suspend" || pressed.Type == tea.KeyRunes) {
		m.desk.Tell(pressed)
		return
	}
	if digit, ok := digitOf(pressed); ok {
		m.count = min(10*m.count+digit, maxCount)
		return
	}
	count := m.count
	m.count = 0
	// Cancelling a count leaves the tool in hand.
	if a.run != nil && (a.name != "cancel" || count == 0) {
		a.perform(m.session, count)
	}
}

func digitOf(pressed tea.KeyMsg) (digit int, ok bool) {
	if pressed.Type != tea.KeyRunes || pressed.Runes[0] < '0' || pressed.Runes[0] > '9' {
		return 0, false
	}
	return int(pressed.Runes[0] - '0'), true
}

// paste takes text that was pasted into the terminal. It never runs as keys.
func (m *model) paste(text ui.Paste) {
	if m.desk.Dialog() != nil {
		m.desk.Tell(text)
	} else {
		m.session.PasteText(string(text))
	}
}

// A second click within doubleClick was meant for the same thing as the first.
const doubleClick = 600 * time.Millisecond

type click struct {
	at   image.Point
	when time.Time
}

func (m *model) point(p ui.Pointer) {
	if m.desk.Dialog() != nil {
		m.session.EndDrag()
		m.desk.Tell(p)
		if m.desk.Dialog() == nil {
			m.closingClick = click{at: p.At, when: time.Now()}
		}
		return
	}
	if p.Clicked() && p.At == m.closingClick.at && time.Since(m.closingClick.when) < doubleClick {
		return
	}
	if p.Action == tea.MouseActionPress {
		m.desk.ClearMessage()
	}
	if p.Clicked() && p.At.Y < 0 && m.Len() > 1 {
		if board, found := boardAt(m.newBars().tabLabels(), p.At.X); found {
			m.show(m.all[board])
		}
		return
	}
	m.session.Point(p)
}
