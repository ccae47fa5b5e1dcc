package dialog

import (
	"fmt"
	"image"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/engine/analysis"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Identity shows what a pattern is, under the board.
type Identity struct {
	Title    string
	Identity analysis.Identity
	// Periods is the map of an oscillator, or nil. ShowPeriods lays a map over the board, or takes it away.
	Periods     canvas.PeriodMap
	ShowPeriods func(canvas.PeriodMap)
	// Cover is as in Table.
	Cover func(rows int)
	// Visit shows an area, so many generations after the one that was identified.
	Visit func(area image.Rectangle, generations int64)
	// First is the apgcode of an object to go to at once, or empty.
	First string
}

// Open shows the report.
func (i Identity) Open(host ui.Host) {
	r := &identityReport{options: i, host: host, census: i.Identity.CensusLines(), visited: -1}
	host.Open(r)
	r.showPeriods(i.Periods != nil)
	if line := slices.IndexFunc(r.census, func(l analysis.CensusLine) bool { return l.Apgcode == i.First }); line >= 0 {
		r.pick(len(r.facts) + line)
		r.visit(1)
	}
}

type identityReport struct {
	options Identity
	host    ui.Host
	layout  ui.Layout
	// The lines are the facts, and then the census.
	facts  []string
	census []analysis.CensusLine
	scroller
	showsPeriods bool
	// visited is the line whose objects have been gone to, or -1, and object the last of those.
	visited, object int
	// areas and generations are the places of that line.
	areas       []image.Rectangle
	generations int64
}

func (r *identityReport) Close() {
	r.showPeriods(false)
	r.options.Cover(0)
}

func (r *identityReport) showPeriods(shown bool) {
	r.showsPeriods = shown
	if shown {
		r.options.ShowPeriods(r.options.Periods)
	} else {
		r.options.ShowPeriods(nil)
	}
}

func (r *identityReport) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		r.layOut(msg)
	case ui.Pointer:
		if isChosen := r.follow(msg, r.layout.Size.Y-r.shown); isChosen {
			r.visit(1)
		}
	case tea.KeyMsg:
		if closes := r.press(msg); closes {
			return nil
		}
	}
	// Facts are selected only to scroll to them.
	if r.count <= r.shown {
		r.pick(max(r.selected, len(r.facts)))
	}
	return r
}

const identityIndent = "   "

func (r *identityReport) layOut(layout ui.Layout) {
	line := max(0, r.selected-len(r.facts))
	r.layout = layout
	width := layout.Size.X - len(identityIndent)
	r.facts = slices.Concat(flow(r.factTexts(), width), flow(r.legendTexts(), width))
	r.count = len(r.facts) + len(r.census)
	r.shown = max(1, min(r.count, (layout.Size.Y+1)/2-1))
	if len(r.facts) < r.shown {
		r.pick(len(r.facts) + line)
	}
	r.options.Cover(1 + r.shown)
}

// factTexts restyles the lines of the identity's own text, each of which is a label and a value.
func (r *identityReport) factTexts() (texts []string) {
	theme := r.layout.Theme
	lines := strings.Split(strings.TrimSuffix(r.options.Identity.String(), "\n"), "\n")
	for _, line := range lines[:len(lines)-len(r.census)] {
		label, value, _ := strings.Cut(line, " ")
		texts = append(texts, theme.Styled(ui.Muted, label)+" "+patterns.Printable(strings.TrimSpace(value)))
	}
	return texts
}

func (r *identityReport) legendTexts() (texts []string) {
	theme := r.layout.Theme
	for _, layer := range r.options.Periods {
		meaning := fmt.Sprintf(" has period %d", layer.Period)
		if layer.Period == 1 {
			meaning = " never changes"
		}
		texts = append(texts, theme.Bold(layer.Ink, string(layer.Glyph))+theme.Styled(ui.Muted, meaning))
	}
	return texts
}

// flow sets texts side by side in lines of a width, and breaks only one that is longer than that.
func flow(texts []string, width int) (lines []string) {
	const gap = "   "
	for _, text := range texts {
		last := len(lines) - 1
		if last >= 0 && ansi.StringWidth(lines[last]+gap+text) <= width {
			lines[last] += gap + text
		} else {
			lines = append(lines, ui.Wrap(text, width)...)
		}
	}
	return lines
}

// IsReport implements ui.Report.
func (*identityReport) IsReport() {}

func (r *identityReport) press(pressed tea.KeyMsg) (closes bool) {
	keys := r.host.Keys()
	switch {
	case keys.Is(pressed, accept) && len(r.census) > 0:
		r.visit(1)
	case keys.Is(pressed, closePager):
		return true
	case keys.Is(pressed, previousObject):
		r.visit(-1)
	case keys.Is(pressed, togglePeriods):
		r.showPeriods(!r.showsPeriods && r.options.Periods != nil)
	default:
		r.scroll(keys, pressed)
	}
	return false
}

// visit goes so many objects on among those of the selected line.
func (r *identityReport) visit(step int) {
	if len(r.census) == 0 {
		return
	}
	r.pick(max(r.selected, len(r.facts)))
	line := r.selected - len(r.facts)
	if r.visited != line {
		r.areas, r.generations = r.options.Identity.Places(r.census[line].Apgcode)
		r.visited, r.object, step = line, 0, 0
	}
	if len(r.areas) > 0 {
		r.object = (r.object + step + len(r.areas)) % len(r.areas)
		r.options.Visit(r.areas[r.object], r.generations)
	}
}

func (r *identityReport) Hints() (hints []ui.Hint) {
	if len(r.census) > 1 || r.count > r.shown {
		hints = append(hints, ui.HintFor(scrollDown+" "+scrollUp, "choose", 1))
	}
	switch {
	case len(r.census) == 0:
	case r.visited == r.selected-len(r.facts):
		hints = append(hints, ui.HintFor(accept, "next one", 0), ui.HintFor(previousObject, "previous", 2))
	default:
		hints = append(hints, ui.HintFor(accept, "go to it", 0))
	}
	if r.options.Periods != nil {
		hints = append(hints, ui.HintFor(togglePeriods, "map on or off", 0))
	}
	return append(hints, ui.HintFor(closePager, "close", 0))
}

func (r *identityReport) View() ui.Panel {
	title := r.options.Title
	if len(r.areas) > 0 {
		title += fmt.Sprintf(" · object %s of %s", ui.Grouped(r.object+1), ui.Grouped(len(r.areas)))
	}
	if r.count > r.shown {
		title += fmt.Sprintf(" · lines %d–%d of %d", r.top+1, r.top+r.shown, r.count)
	}
	var lines []string
	for i := r.top; i < r.top+r.shown; i++ {
		lines = append(lines, r.lineView(i))
	}
	return underBoard(r.layout, title, ui.Accent, lines)
}

func (r *identityReport) lineView(i int) string {
	theme := r.layout.Theme
	isFact := i < len(r.facts)
	marker := identityIndent
	if i == r.selected && (!isFact || r.count > r.shown) {
		marker = theme.Bold(ui.Accent, " ▸ ")
	}
	if isFact {
		return marker + r.facts[i]
	}
	label, tally, _ := strings.Cut(patterns.Printable(r.census[i-len(r.facts)].Text), " ")
	if i == r.selected {
		tally = theme.Bold(ui.Plain, tally)
	}
	return ui.Fit(marker+theme.Styled(ui.Muted, label)+" "+tally, r.layout.Size.X)
}
