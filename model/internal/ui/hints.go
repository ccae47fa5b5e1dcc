package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Hint is a key worth showing now.
type Hint struct {
	// Actions holds one name, or several parted by spaces.
	Actions string
	Label   string
	// Rank says which hints go first when the line is too short: the highest.
	Rank int
}

// Moves stands for the four directions in a hint.
const Moves = "left down up right"

// HintFor shows the first key of each action, with a label that suits the moment.
func HintFor(actions, label string, rank int) Hint {
	return Hint{Actions: actions, Label: label, Rank: rank}
}

func (k Keymap) hinted(hint Hint, ascii bool) string {
	actions := strings.Fields(hint.Actions)
	if hint.Actions == Moves {
		cluster := k.Cluster(0, actions...)
		// In ASCII the arrows would pass for the keys < and >.
		if ascii && cluster == "←↓↑→" {
			return "arrows"
		}
		return cluster
	}
	keys := make([]string, len(actions))
	for i, action := range actions {
		keys[i] = k.Key(action)
	}
	return strings.Join(keys, " ")
}

// HintLine shows as many hints as fit a width, in their order.
func HintLine(theme *Theme, keys Keymap, hints []Hint, width int) string {
	const gap = "  "
	byRank := make([]int, len(hints))
	for i := range byRank {
		byRank[i] = i
	}
	slices.SortStableFunc(byRank, func(a, b int) int { return hints[a].Rank - hints[b].Rank })

	shown := make([]string, len(hints))
	room := width + len(gap)
	for _, i := range byRank {
		key, label := keys.hinted(hints[i], theme.ASCII), hints[i].Label
		room -= ansi.StringWidth(key+" "+label) + len(gap)
		if room < 0 {
			break
		}
		shown[i] = theme.Bold(Accent, key) + " " + theme.Styled(Muted, label)
	}
	return strings.Join(slices.DeleteFunc(shown, func(hint string) bool { return hint == "" }), gap)
}
