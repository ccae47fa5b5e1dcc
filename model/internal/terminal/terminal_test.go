package terminal

import (
	"slices"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestMergedKeysComeApart(t *testing.T) {
	for _, c := range []struct {
		key  tea.KeyMsg
		want []string
	}{
		{tea.KeyMsg{Type: tea.KeyUp}, []string{"up"}},
		{tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("upé")}, []string{"u", "p", "é"}},
		{tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("q"), Alt: true}, []string{"esc", "q"}},
		{tea.KeyMsg{Type: tea.KeyCtrlJ, Alt: true}, []string{"esc", "enter"}},
		{tea.KeyMsg{Type: tea.KeyNull, Alt: true}, []string{"esc"}},
	} {
		var got []string
		for _, key := range Keys(c.key) {
			got = append(got, key.String())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v gives %q, want %q", c.key, got, c.want)
		}
	}
}

func TestTheEnvironmentTellsTheBackground(t *testing.T) {
	for value, dark := range map[string]bool{"15;0": true, "7;default;8": true, "0;7": false, "0;15": false} {
		t.Setenv("COLORFGBG", value)
		if got, known := BackgroundFromEnvironment(); !known || got != dark {
			t.Errorf("%s gives %v, %v", value, got, known)
		}
	}
	for _, value := range []string{"", "0;default", "0;16", "0;-1"} {
		t.Setenv("COLORFGBG", value)
		if _, known := BackgroundFromEnvironment(); known {
			t.Errorf("%q is taken for a colour", value)
		}
	}
}

func TestPastesComeInOrderAndThenFromTheKey(t *testing.T) {
	var terminal Terminal
	terminal.pastes.put("first")
	terminal.pastes.put("second")
	for _, want := range []string{"first", "second", "own"} {
		if got := terminal.pasted(tea.KeyMsg{Paste: true, Runes: []rune("own")}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
