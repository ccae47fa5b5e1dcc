package dialog

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine/analysis"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Table shows what a check has found, under the board.
type Table struct {
	Table analysis.TruthTable
	// Expects is set if anything is expected of the circuit.
	Expects bool
	// First is the row to select. With -1 it is the first line that fails.
	First int
	// Cover hears how many rows of the screen the table takes, and 0 when it closes.
	Cover      func(rows int)
	PlayRow    func(analysis.Row)
	PlayStream func(analysis.Stream)
}

// Open shows the table.
func (t Table) Open(host ui.Host) {
	host.Open(&table{options: t, host: host, scroller: scroller{selected: t.First}})
}

type table struct {
	options Table
	host    ui.Host
	layout  ui.Layout
	heading []analysis.Line
	// lines holds the rows, the streams and the verdicts. Only the verdicts cannot be played.
	lines    []analysis.Line
	playable int
	scroller
}

func (t *table) Close() { t.options.Cover(0) }

func (t *table) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		t.layOut(msg)
	case ui.Pointer:
		return t.point(msg)
	case tea.KeyMsg:
		return t.press(msg)
	}
	return t
}

func (t *table) layOut(layout ui.Layout) {
	const indent, longestHeading = 3, 3
	t.layout = layout
	sheet := t.options.Table.Sheet(layout.Size.X - indent)
	t.heading = sheet.Heading[:min(len(sheet.Heading), longestHeading)]
	t.lines = slices.Concat(sheet.Rows, sheet.Streams, sheet.Verdicts)
	t.playable = len(sheet.Rows) + len(sheet.Streams)
	if t.selected < 0 {
		t.selected = slices.IndexFunc(t.lines, func(l analysis.Line) bool { return l.Failed })
	}
	t.count = len(t.lines)
	t.shown = max(1, min(t.count, (layout.Size.Y+1)/2-t.above()))
	t.pick(t.selected)
	t.options.Cover(t.above() + t.shown)
}

// above counts the rows over the first line.
func (t *table) above() int { return 1 + len(t.heading) }

// IsReport implements ui.Report.
func (*table) IsReport() {}

func (t *table) press(pressed tea.KeyMsg) ui.Dialog {
	keys := t.host.Keys()
	switch {
	case keys.Is(pressed, accept):
		return t.play()
	case keys.Is(pressed, closePager):
		return nil
	case keys.Is(pressed, nextFailure):
		t.pickNextFailure()
	default:
		t.scroll(keys, pressed)
	}
	return t
}

func (t *table) pickNextFailure() {
	for ahead := 1; ahead <= len(t.lines); ahead++ {
		if line := (t.selected + ahead) % len(t.lines); t.lines[line].Failed {
			t.pick(line)
			return
		}
	}
}

// point selects a line, and plays one that is selected already.
func (t *table) point(pointer ui.Pointer) ui.Dialog {
	if isChosen := t.follow(pointer, t.layout.Size.Y-t.shown); isChosen {
		return t.play()
	}
	return t
}

func (t *table) play() ui.Dialog {
	switch rows := t.options.Table.Rows; {
	case t.selected < len(rows):
		t.options.PlayRow(rows[t.selected])
	case t.selected < t.playable:
		t.options.PlayStream(t.options.Table.Streams[t.selected-len(rows)])
	}
	return nil
}

func (t *table) Hints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor(scrollDown+" "+scrollUp, "choose", 1)}
	if t.selected < t.playable {
		hints = append(hints, ui.HintFor(accept, "play it", 0))
	}
	if !t.options.Table.OK {
		hints = append(hints, ui.HintFor(nextFailure, "next failure", 0))
	}
	return append(hints, ui.HintFor(closePager, "close", 0))
}

func (t *table) title() (text string, ink ui.Ink) {
	result := t.options.Table
	failing := 0
	for _, line := range t.lines {
		if line.Failed {
			failing++
		}
	}
	text, ink = "Truth table", ui.Accent
	if len(result.Rows) == 0 {
		text = "Streams"
	}
	switch {
	case failing > 0:
		text, ink = fmt.Sprintf("%s · %d of %d fail", text, failing, t.playable), ui.Danger
	case t.options.Expects:
		text += " · all as expected"
	}
	if result.Strays != nil {
		text += " · has electrons of its own"
	}
	if t.shown < len(t.lines) {
		text += fmt.Sprintf(" · lines %d–%d of %d", t.top+1, t.top+t.shown, len(t.lines))
	}
	return text, ink
}

func (t *table) View() ui.Panel {
	var lines []string
	for _, line := range t.heading {
		lines = append(lines, "   "+t.layout.Theme.Bold(ui.Plain, line.Text))
	}
	for i := t.top; i < t.top+t.shown; i++ {
		lines = append(lines, t.lineView(i))
	}
	title, titleInk := t.title()
	return underBoard(t.layout, title, titleInk, lines)
}

func (t *table) lineView(i int) string {
	theme, ink := t.layout.Theme, ui.Plain
	switch {
	case t.lines[i].Failed:
		ink = ui.Danger
	case i >= t.playable:
		ink = ui.Muted
	}
	text := patterns.Printable(t.lines[i].Text)
	if i == t.selected {
		return theme.Bold(ui.Accent, " ▸ ") + theme.Bold(ink, text)
	}
	return "   " + theme.Styled(ink, text)
}
