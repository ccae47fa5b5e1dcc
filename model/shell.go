package model

import tea "github.com/charmbracelet/bubbletea"

// shell is the model as Bubble Tea sees it: it survives a panic long enough to
// restore the terminal, and draws no frame while the last is still on its way.
type shell struct {
	*model
	lastView string
}

func (s *shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return s, s.updateSafely(msg) }

func (s *shell) updateSafely(msg tea.Msg) tea.Cmd {
	defer s.jobs.Catch()
	return s.update(msg)
}

func (s *shell) View() string {
	defer s.jobs.Catch()
	if s.jobs.Context.Err() == nil && (s.lastView == "" || !s.terminal.BackedUp()) {
		s.lastView = s.view()
	}
	return s.lastView
}
