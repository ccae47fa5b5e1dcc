package model

import (
	"slices"

	"cellwire/model/internal/canvas"
)

const helpColumn = 38

func (m *model) showHelp() { m.dialog = &pager{m: m, title: "Keys", lines: m.helpLines} }

// helpLines deals the groups of actions over as many columns as fit, each to the shortest so far.
func (m *model) helpLines(width int) []string {
	columns := make([][]string, max(1, min(4, width/helpColumn)))
	for _, group := range m.helpGroups() {
		shortest := 0
		for i := range columns {
			if len(columns[i]) < len(columns[shortest]) {
				shortest = i
			}
		}
		columns[shortest] = append(append(columns[shortest], group...), "")
	}
	lines := make([]string, len(slices.MaxFunc(columns, func(a, b []string) int { return len(a) - len(b) })))
	for y := range lines {
		for _, column := range columns {
			entry := ""
			if y < len(column) {
				entry = column[y]
			}
			lines[y] += fitWidth(entry, helpColumn)
		}
	}
	return append(lines, m.styled(canvas.Muted, "Digits before a key repeat it: 30n steps 30 times, 12l moves 12 cells."))
}

func (m *model) helpGroups() (groups [][]string) {
	entry := func(keys, help string) string { return m.styled(canvas.Accent, fitWidth(keys, 12)) + help }
	for i, a := range actions {
		if i == 0 || a.group != actions[i-1].group {
			groups = append(groups, []string{m.bold(canvas.Plain, a.group)})
		}
		group := &groups[len(groups)-1]
		// The four directions share a line.
		switch help := a.binding().Help(); {
		case a.name == "left":
			*group = append(*group, entry("←↓↑→ hjkl", "move the cursor"))
		case a.name == "far-left":
			*group = append(*group, entry("H J K L", "by 8; or shift+arrows"))
		case a.keys == "":
			*group = append(*group, entry(":"+a.name, help.Desc))
		case a.group != "Move":
			*group = append(*group, entry(help.Key, help.Desc))
		}
	}
	groups = append(groups, []string{
		m.bold(canvas.Plain, "Mouse"), entry("click", "toggle"), entry("drag", "draw"), entry("right", "erase"),
		entry("ctrl+drag", "select"), entry("middle", "pan"), entry("wheel", "zoom"),
	})
	return groups
}
