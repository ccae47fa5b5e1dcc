package model

import (
	"image"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/canvas"
	"cellwire/patterns"
)

// item is a line of a browser.
type item struct {
	label string
	// detail stands at the right, where there is room.
	detail string
	// caption stands under the preview.
	caption string
	// source is nil for an item that is no pattern.
	source loader
}

// shelf is what a browser looks through.
type shelf interface {
	// search refills the browser for what is typed in it, now or after reading the disk.
	search(*browser)
	// choose acts on the selected item, which is nil if the list is empty.
	choose(*browser, *item)
	// tab is the shelf's own use of that key, in either direction.
	tab(b *browser, backward bool)
	title() string
	tabHint() string
}

// browser is a search field and a list, beside a preview that plays.
type browser struct {
	m *model
	shelf
	field
	items         []item
	selected, top int
	// remark stands in place of an empty list.
	remark  string
	preview preview
}

func (m *model) browse(s shelf, text, placeholder string) {
	b := &browser{m: m, shelf: s, field: newField(text, placeholder)}
	m.dialog = b
	s.search(b)
}

func (b *browser) close() {
	b.preview.stop()
	b.m.dialog = nil
}

func (b *browser) fill(items []item, remark string) {
	b.items, b.remark, b.top = items, remark, 0
	b.selectItem(0)
}

func (b *browser) current() *item {
	if b.selected < len(b.items) {
		return &b.items[b.selected]
	}
	return nil
}

func (b *browser) selectItem(index int) {
	b.selected = max(0, min(index, len(b.items)-1))
	b.preview.stop()
	if it := b.current(); it != nil && it.source != nil {
		b.m.later(b.preview.start(b.m.ctx, it.source))
	}
}

func (b *browser) moveBy(lines int) {
	if next := max(0, min(b.selected+lines, len(b.items)-1)); next != b.selected {
		b.selectItem(next)
	}
}

func (b *browser) key(pressed tea.KeyMsg) {
	switch pressed.Type {
	case tea.KeyEscape:
		b.close()
	case tea.KeyEnter:
		b.choose(b, b.current())
	case tea.KeyTab, tea.KeyShiftTab:
		b.tab(b, pressed.Type == tea.KeyShiftTab)
	case tea.KeyCtrlP:
		if it := b.current(); it != nil && it.source != nil {
			b.close()
			b.m.takePart(it.source)
		}
	case tea.KeyDown:
		b.moveBy(1)
	case tea.KeyUp:
		b.moveBy(-1)
	case tea.KeyPgDown:
		b.moveBy(b.listArea().Dy())
	case tea.KeyPgUp:
		b.moveBy(-b.listArea().Dy())
	default:
		if b.field.key(pressed) {
			b.search(b)
		}
	}
}

func (b *browser) insert(text string) {
	b.field.insert(text)
	b.search(b)
}

// mouse selects with one click, and chooses with a second.
func (b *browser) mouse(p pointer) {
	index := b.firstShown() + p.at.Y - b.listArea().Min.Y
	switch {
	case !p.clicked() || !p.at.In(b.listArea()) || index >= len(b.items):
		b.moveBy(p.wheel())
	case index == b.selected:
		b.choose(b, b.current())
	default:
		b.selectItem(index)
	}
}

func (b *browser) hints() []hint {
	return []hint{{"↓ ↑", "choose", 2}, {"enter", "open", 0}, {"ctrl+p", "paste as a part", 0}, {"tab", b.tabHint(), 1}, {"esc", "close", 0}}
}

// listArea is where the items stand, within the rows between the bars.
func (b *browser) listArea() image.Rectangle {
	size := b.m.bodySize()
	width := size.X
	if width >= 50 {
		width = max(28, min(width/3, 48))
	}
	return image.Rectangle{Min: image.Pt(0, 2), Max: image.Pt(width, max(3, size.Y-1))}
}

// firstShown scrolls the list as little as it takes to show the selection.
func (b *browser) firstShown() int {
	b.top = max(min(b.top, b.selected), b.selected-b.listArea().Dy()+1)
	return b.top
}

func (b *browser) draw(rows []string) {
	area := b.listArea()
	left := b.m.box(b.title(), b.listLines(area.Dx()-4, area.Dy()), area.Dx(), canvas.Accent)
	var right []string
	if width := b.m.size.X - area.Dx(); width > 0 {
		title, caption := "", ""
		if it := b.current(); it != nil {
			title, caption = patterns.Printable(it.label), it.caption
		}
		right = b.m.box(title, b.preview.lines(b.m, image.Pt(width-4, area.Dy()+1), caption), width, canvas.Muted)
	}
	for y := range min(len(rows), len(left)) {
		if rows[y] = left[y]; y < len(right) {
			rows[y] += right[y]
		}
		rows[y] = fitWidth(rows[y], b.m.size.X)
	}
}

func (b *browser) listLines(width, height int) []string {
	m := b.m
	lines := []string{b.view(m, width)}
	if len(b.items) == 0 {
		for _, line := range wrap(patterns.Printable(b.remark), width) {
			lines = append(lines, m.styled(canvas.Muted, line))
		}
	}
	for i := b.firstShown(); i < len(b.items) && len(lines) <= height; i++ {
		label, detail := "  "+patterns.Printable(b.items[i].label), b.items[i].detail
		if len(label)+len(detail)+1 > width {
			detail = ""
		}
		if i == b.selected {
			label = m.bold(canvas.Accent, "▸"+strings.TrimPrefix(label, " "))
		}
		lines = append(lines, spread(label, m.styled(canvas.Muted, detail), width))
	}
	return append(lines, make([]string, height)...)[:height+1]
}
