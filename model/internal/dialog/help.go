package dialog

import (
	"slices"

	"cellwire/model/internal/ui"
)

// HelpGroup is a heading of the help screen, and what stands under it.
type HelpGroup struct {
	Title   string
	Entries []HelpEntry
}

// HelpEntry says what some keys do.
type HelpEntry struct{ Keys, Help string }

const (
	helpColumnWidth = 38
	helpKeysWidth   = 12
	mostHelpColumns = 4
)

// Help shows the groups in as many columns as fit, above a footnote.
func Help(host ui.Host, groups []HelpGroup, footnote string) {
	openPager(host, "Keys", func(theme *ui.Theme, width int) []string {
		columns := deal(theme, groups, max(1, min(mostHelpColumns, width/helpColumnWidth)))
		return append(sideBySide(columns, min(width, helpColumnWidth)), theme.Paragraph(ui.Muted, footnote, width)...)
	})
}

func byLength(a, b []string) int { return len(a) - len(b) }

// deal gives each group to the column that is the shortest so far.
func deal(theme *ui.Theme, groups []HelpGroup, count int) [][]string {
	columns := make([][]string, count)
	for _, group := range groups {
		least := len(slices.MinFunc(columns, byLength))
		shortest := slices.IndexFunc(columns, func(column []string) bool { return len(column) == least })
		columns[shortest] = append(columns[shortest], group.lines(theme)...)
	}
	return columns
}

func (g HelpGroup) lines(theme *ui.Theme) []string {
	lines := []string{theme.Bold(ui.Plain, g.Title)}
	for _, entry := range g.Entries {
		lines = append(lines, theme.Styled(ui.Accent, ui.Fit(entry.Keys, helpKeysWidth))+entry.Help)
	}
	return append(lines, "")
}

func sideBySide(columns [][]string, width int) []string {
	lines := make([]string, len(slices.MaxFunc(columns, byLength)))
	for y := range lines {
		for _, column := range columns {
			entry := ""
			if y < len(column) {
				entry = column[y]
			}
			lines[y] += ui.Fit(entry, width)
		}
	}
	return lines
}
