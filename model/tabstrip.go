package model

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/ui"
)

// tabStrip is the names of the open boards, for the title bar.
type tabStrip struct {
	names   []string
	unsaved []bool
	current int
}

func (t *tabs) strip() tabStrip {
	strip := tabStrip{current: slices.Index(t.all, t.session)}
	for _, s := range t.all {
		strip.names = append(strip.names, s.Name())
		strip.unsaved = append(strip.unsaved, s.Frame.Unsaved)
	}
	return strip
}

// A tabLabel is a piece of the title bar, a click on which shows a board.
type tabLabel struct {
	text  string
	board int
}

// labels shortens the names of the other boards as far as it must. Failing that, it has the one in sight alone.
func (s tabStrip) labels(theme *ui.Theme, width int) []tabLabel {
	const longestName, shortestName, leastInSight = 24, 5, 14
	for longest := longestName; longest >= shortestName; longest-- {
		labels := make([]tabLabel, len(s.names))
		for i, name := range s.names {
			name = theme.Styled(ui.Muted, " "+ansi.Truncate(name, longest, "…")+s.mark(theme, i)+" ")
			if i == s.current {
				name = ansi.Truncate(s.names[i], max(longest, leastInSight), "…")
				name = theme.Bold(ui.Plain, name) + s.mark(theme, i)
				name = theme.Bold(ui.Accent, "[") + name + theme.Bold(ui.Accent, "]")
			}
			labels[i] = tabLabel{text: name, board: i}
		}
		if ansi.StringWidth(textOf(labels)) <= width {
			return labels
		}
	}
	count := len(s.names)
	place := fmt.Sprintf("%d/%d ", s.current+1, count)
	name := ansi.Truncate(s.names[s.current], max(shortestName, width-len("< "+place+" * >")), "…")
	return []tabLabel{
		{text: theme.Bold(ui.Accent, "‹ "), board: (s.current + count - 1) % count},
		{text: theme.Styled(ui.Muted, place) + theme.Bold(ui.Plain, name) + s.mark(theme, s.current), board: s.current},
		{text: theme.Bold(ui.Accent, " ›"), board: (s.current + 1) % count},
	}
}

func (s tabStrip) mark(theme *ui.Theme, board int) string {
	if s.unsaved[board] {
		return theme.Styled(ui.Warning, " •")
	}
	return ""
}

func textOf(labels []tabLabel) (text string) {
	for _, label := range labels {
		text += label.text
	}
	return text
}

// boardAt is the one whose label has a column of the title bar.
func boardAt(labels []tabLabel, column int) (board int, found bool) {
	end := len(" ")
	for _, label := range labels {
		end += ansi.StringWidth(label.text)
		if column < end {
			return label.board, true
		}
	}
	return 0, false
}
