package terminal

import tea "github.com/charmbracelet/bubbletea"

// Keys takes apart what Bubble Tea has merged: quick keys into one message,
// and Esc with the key after it into alt+key.
func Keys(key tea.KeyMsg) (keys []tea.KeyMsg) {
	if key.Alt {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEscape})
		key.Alt = false
	}
	if key.Type == tea.KeyCtrlJ {
		key.Type = tea.KeyEnter // Typed ahead of raw mode, Enter arrives as a line feed.
	}
	if key.Type != tea.KeyRunes {
		return append(keys, key)
	}
	for _, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return keys
}
