package dialog

import (
	"image"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/ui"
)

// HelpGroup is a heading of the help screen, and what stands under it.
type HelpGroup struct {
	Title   string
	Entries []HelpEntry
}

// HelpEntry says what some keys do.
type HelpEntry struct{ Keys, Help string }

// HelpKeysWidth is the room for an entry's keys and a space. Longer ones get a line of their own.
const HelpKeysWidth = 12

const (
	helpColumnWidth = 38
	mostHelpColumns = 4
)

// Help shows the groups in as many columns as fit, above a footnote.
func Help(host ui.Host, groups []HelpGroup, footnote string) {
	keys := newPager(host, "Keys", func(theme *ui.Theme, page image.Point) []string {
		width := page.X
		columns := deal(theme, groups, max(1, min(mostHelpColumns, width/helpColumnWidth)), page.Y)
		return append(sideBySide(columns, min(width, helpColumnWidth)), theme.Paragraph(ui.Muted, footnote, width)...)
	})
	keys.openMenu = func() { host.Request(ui.Menu{}) }
	host.Open(keys)
}

func byLength(a, b []string) int { return len(a) - len(b) }

// deal gives each group to the column that is the shortest so far. None begins at the very foot of a page.
func deal(theme *ui.Theme, groups []HelpGroup, count, pageHeight int) [][]string {
	const leastAtFoot = 3
	columns := make([][]string, count)
	for _, group := range groups {
		least := len(slices.MinFunc(columns, byLength))
		shortest := slices.IndexFunc(columns, func(column []string) bool { return len(column) == least })
		if left := pageHeight - least%pageHeight; left < leastAtFoot {
			columns[shortest] = append(columns[shortest], make([]string, left)...)
		}
		columns[shortest] = append(columns[shortest], group.lines(theme)...)
	}
	return columns
}

func (g HelpGroup) lines(theme *ui.Theme) []string {
	lines := []string{theme.Bold(ui.Plain, g.Title)}
	for _, entry := range g.Entries {
		keys := entry.Keys
		if ansi.StringWidth(keys) >= HelpKeysWidth {
			lines, keys = append(lines, theme.Styled(ui.Accent, keys)), ""
		}
		lines = append(lines, theme.Styled(ui.Accent, ui.Fit(keys, HelpKeysWidth))+entry.Help)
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
