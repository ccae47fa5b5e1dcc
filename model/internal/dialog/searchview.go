package dialog

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// widthBesidePreview is that of a list, which on a narrow screen leaves no room for the preview.
func widthBesidePreview(screen int) int {
	const roomForBoth, widest = 60, 56
	if screen < roomForBoth {
		return screen
	}
	return min(screen*11/20, widest)
}

func (t *searchTable) listWidth() int { return widthBesidePreview(t.layout.Size.X) }

func (t *searchTable) View() ui.Panel {
	theme, options := t.layout.Theme, t.State.Options
	title := fmt.Sprintf("Search · %v · %v · %s", options.Rule, options.Symmetry, t.State.Result.Root)
	title = patterns.Printable(strings.TrimSuffix(title, " · "))
	lines := theme.Box(title, t.listLines(t.listWidth()-ui.BoxPadding), t.listWidth(), ui.Accent)
	if width := t.layout.Size.X - t.listWidth(); width > 0 {
		entry := t.current()
		inside := t.details(width - ui.BoxPadding)
		inside = inside[:min(len(inside), t.shown)]
		inside = append(t.preview.lines(theme, image.Pt(width-ui.BoxPadding, t.shown+1-len(inside)), " "), inside...)
		for y, line := range theme.Box(cmp.Or(entry.Name, entry.Apgcode), inside, width, ui.Muted) {
			lines[y] += line
		}
	}
	return ui.Panel{Lines: lines, AtTop: true}
}

// details tell of the selected entry.
func (t *searchTable) details(width int) []string {
	theme, entry := t.layout.Theme, t.current()
	if t.State.Fault != "" {
		return theme.Paragraph(ui.Danger, t.State.Fault, width)
	}
	if len(entry.Samples) == 0 {
		return nil
	}
	position := fmt.Sprintf(" %d of %d", min(t.State.sample+1, len(entry.Samples)), len(entry.Samples))
	return []string{
		theme.Styled(ui.Muted, entry.Apgcode),
		ui.Spread(theme.Styled(ui.Accent, patterns.Printable(t.soup())), theme.Styled(ui.Muted, position), width),
	}
}

// listLines is the progress, above exactly the lines that are shown.
func (t *searchTable) listLines(width int) []string {
	theme := t.layout.Theme
	list := make([]string, t.shown)
	for i := t.top; i < t.end(); i++ {
		entry, ink := t.entries[i], ui.Muted
		if t.State.Result.IsRare(entry) {
			ink = ui.Warning
		}
		label := listLabel(theme, cmp.Or(entry.Name, entry.Apgcode), i == t.selected)
		list[i-t.top] = ui.Spread(label, theme.Styled(ink, " "+ui.Grouped(entry.Count)), width)
	}
	return append([]string{t.progressLine(width)}, list...)
}

func (t *searchTable) progressLine(width int) string {
	theme, state := t.layout.Theme, t.State
	soups := state.Result.Soups
	status := theme.Styled(ui.Muted, "stopped")
	switch {
	case state.Fault != "":
		status = theme.Styled(ui.Danger, "it explodes")
	case state.IsRunning && soups == 0:
		status = theme.Styled(ui.Accent, "starting")
	case state.IsRunning:
		rate := ui.Whole(math.Ceil(float64(soups) / state.elapsed.Seconds()))
		status = theme.Styled(ui.Accent, fmt.Sprintf("%s/s · %d%%", rate, 100*soups/state.Options.Soups))
	case soups == state.Options.Soups:
		status = theme.Styled(ui.Muted, "done")
	}
	return ui.Spread(theme.Bold(ui.Plain, ui.Grouped(soups))+theme.Styled(ui.Muted, " soups"), " "+status, width)
}
