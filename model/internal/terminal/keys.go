package terminal

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

// Keys takes apart what Bubble Tea has merged: quick keys into one message,
// and Esc with the key after it into alt+key.
func Keys(key tea.KeyMsg) (keys []tea.KeyMsg) {
	if key.Alt {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEscape})
		key.Alt = false
	}
	switch key.Type {
	case tea.KeyNull:
		return keys
	case tea.KeyCtrlJ:
		return append(keys, tea.KeyMsg{Type: tea.KeyEnter}) // Typed ahead of raw mode, Enter arrives as a line feed.
	case tea.KeyRunes:
		for _, r := range key.Runes {
			keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
		return keys
	}
	return append(keys, key)
}

// fromConsole mends a key from the Windows console. Bubble Tea reports AltGr there as Alt, which must not count as
// an Esc before the key. It is false for a key that types nothing, such as Ctrl or AltGr going down.
func fromConsole(key tea.KeyMsg) (tea.KeyMsg, bool) {
	if key.Alt && key.Type == tea.KeyCtrlAt { // Ctrl with the left Alt is AltGr too.
		key = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{'@'}}
	}
	key.Alt = false
	return key, !slices.Contains(key.Runes, 0)
}
