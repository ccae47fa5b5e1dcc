package dialog

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Picker takes the pattern that the user picks in a browser.
type Picker interface {
	// Load makes it the document.
	Load(load.Loader)
	// TakePart floats it over the document.
	TakePart(load.Loader)
	// Folders holds the user's further patterns and rules.
	Folders() patterns.Folders
}

// item is a line of a browser.
type item struct {
	label string
	// detail stands at the right, where there is room.
	detail string
	// caption stands under the preview.
	caption string
	// path is that of a file or a folder, as it would be typed.
	path string
	// loader is nil for an item that is no pattern.
	loader load.Loader
}

// catalogue is what a browser looks through.
type catalogue interface {
	title() string
	// search refills the browser for what is typed in it, now or after reading the disk.
	search(*browser)
	// choose gives the pattern to open, or nil if the browser stays.
	choose(*browser) load.Loader
	// complete is the catalogue's own use of that key, in either direction, and completeHint says what that is.
	complete(b *browser, backward bool)
	completeHint() string
}

// browser is a search field and a list, beside a preview that plays.
type browser struct {
	host      ui.Host
	layout    ui.Layout
	picker    Picker
	catalogue catalogue
	field     field

	items []item
	scroller
	// remark stands in place of an empty list.
	remark string
	// preview is nil unless the selected item is a pattern.
	preview *preview
}

func browse(host ui.Host, picker Picker, c catalogue, placeholder string) {
	b := &browser{host: host, picker: picker, catalogue: c, field: newField(host.Keys(), "", placeholder)}
	host.Open(b)
	c.search(b)
}

func (b *browser) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		b.layout = msg
		b.fit(len(b.items), b.listArea().Dy())
	case ui.Paste:
		b.field.paste(msg)
		b.catalogue.search(b)
	case ui.Pointer:
		return b.point(msg)
	case tea.KeyMsg:
		return b.press(msg)
	}
	return b
}

// Close implements ui.Closer.
func (b *browser) Close() { b.stopPreview() }

func (b *browser) stopPreview() {
	if b.preview != nil {
		b.preview.stop()
	}
	b.preview = nil
}

func (b *browser) press(pressed tea.KeyMsg) ui.Dialog {
	keys := b.host.Keys()
	switch {
	case keys.Is(pressed, dismiss):
		return nil
	case keys.Is(pressed, accept):
		return b.hand(b.catalogue.choose(b), b.picker.Load)
	case keys.Is(pressed, takePart):
		return b.hand(b.current().loader, b.picker.TakePart)
	case keys.Is(pressed, complete), keys.Is(pressed, completeBack):
		b.catalogue.complete(b, keys.Is(pressed, completeBack))
	case keys.Is(pressed, next):
		b.moveBy(1)
	case keys.Is(pressed, previous):
		b.moveBy(-1)
	case keys.Is(pressed, nextPage):
		b.moveBy(b.listArea().Dy())
	case keys.Is(pressed, previousPage):
		b.moveBy(-b.listArea().Dy())
	default:
		if changed := b.field.press(pressed); changed {
			b.catalogue.search(b)
		}
	}
	return b
}

// point selects with one click, and chooses with a second.
func (b *browser) point(pointer ui.Pointer) ui.Dialog {
	index := b.top + pointer.At.Y - b.listArea().Min.Y
	onItem := pointer.At.In(b.listArea()) && index < len(b.items)
	switch {
	case !pointer.Clicked() || !onItem:
		b.moveBy(pointer.Wheel())
	case index == b.selected:
		return b.hand(b.catalogue.choose(b), b.picker.Load)
	default:
		b.selectItem(index)
	}
	return b
}

// hand gives a pattern away and closes the browser, unless there is none.
func (b *browser) hand(loader load.Loader, take func(load.Loader)) ui.Dialog {
	if loader == nil {
		return b
	}
	take(loader)
	return nil
}

func (b *browser) fill(items []item, remark string) {
	b.items = items
	b.remark = remark
	b.selectItem(0)
}

// current is the zero item in an empty list.
func (b *browser) current() item {
	if b.selected < len(b.items) {
		return b.items[b.selected]
	}
	return item{}
}

func (b *browser) moveBy(lines int) {
	if index := max(0, min(b.selected+lines, len(b.items)-1)); index != b.selected {
		b.selectItem(index)
	}
}

func (b *browser) selectItem(index int) {
	b.selected = index
	b.fit(len(b.items), b.listArea().Dy())
	b.stopPreview()
	if loader := b.current().loader; loader != nil {
		b.preview = startPreview(b.host, loader.Among(b.picker.Folders()))
	}
}

func (b *browser) Hints() []ui.Hint {
	return []ui.Hint{
		ui.HintFor(next+" "+previous, "choose", 2),
		ui.HintFor(accept, "open", 0),
		ui.HintFor(takePart, "paste as a part", 0),
		ui.HintFor(complete, b.catalogue.completeHint(), 1),
		ui.HintFor(dismiss, "close", 0),
	}
}

// listArea is where the items stand. On a narrow screen it leaves no room for the preview.
func (b *browser) listArea() image.Rectangle {
	const roomForBoth, narrowest, widest = 50, 28, 48
	width := b.layout.Size.X
	if width >= roomForBoth {
		width = max(narrowest, min(width/3, widest))
	}
	return image.Rect(0, rowsAboveList, width, max(rowsAboveList+1, b.layout.Size.Y-1))
}

func (b *browser) View() ui.Panel {
	theme, area := b.layout.Theme, b.listArea()
	lines := theme.Box(b.catalogue.title(), b.listLines(area.Dx()-ui.BoxPadding, area.Dy()), area.Dx(), ui.Accent)
	if width := b.layout.Size.X - area.Dx(); width > 0 {
		inside := b.preview.lines(theme, image.Pt(width-ui.BoxPadding, area.Dy()+1), b.current().caption)
		for y, line := range theme.Box(patterns.Printable(b.current().label), inside, width, ui.Muted) {
			lines[y] += line
		}
	}
	return ui.Panel{Lines: lines, AtTop: true}
}

// listLines is the field, above exactly height lines.
func (b *browser) listLines(width, height int) []string {
	theme := b.layout.Theme
	list := make([]string, height)
	if len(b.items) == 0 {
		copy(list, theme.Paragraph(ui.Muted, b.remark, width))
	}
	for i := b.top; i < b.end(); i++ {
		label := patterns.Printable(b.items[i].label)
		detail := b.items[i].detail
		if len("  "+label+" "+detail) > width {
			detail = ""
		}
		list[i-b.top] = ui.Spread(listLabel(theme, label, i == b.selected), theme.Styled(ui.Muted, detail), width)
	}
	return append([]string{b.field.view(theme, width)}, list...)
}
