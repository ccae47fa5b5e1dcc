package dialog

import (
	"fmt"
	"image"
	"strings"

	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/ui"
)

// Line is a line of a text, which may come from anywhere.
type Line struct {
	Text string
	Ink  ui.Ink
}

// Show pages through a text, wrapping the lines that are too long.
func Show(host ui.Host, title string, text []Line) {
	host.Open(newPager(host, title, func(theme *ui.Theme, page image.Point) (lines []string) {
		for _, line := range text {
			lines = append(lines, theme.Paragraph(line.Ink, line.Text, page.X)...)
		}
		return lines
	}))
}

// pager shows text that may need scrolling.
type pager struct {
	keys  ui.Keymap
	title string
	// content lays the text out for the size of a page.
	content func(theme *ui.Theme, page image.Point) []string
	// openMenu, unless nil, lets the user go on to the menu, which searches all actions.
	openMenu func()

	layout   ui.Layout
	viewport viewport.Model
}

func newPager(host ui.Host, title string, content func(theme *ui.Theme, page image.Point) []string) *pager {
	return &pager{keys: host.Keys(), title: title, content: content, viewport: viewport.New(0, 0)}
}

func (p *pager) Update(msg tea.Msg) ui.Dialog {
	switch msg := msg.(type) {
	case ui.Layout:
		p.layOut(msg)
	case ui.Pointer:
		p.viewport, _ = p.viewport.Update(tea.MouseMsg(msg.MouseEvent))
	case tea.KeyMsg:
		return p.press(msg)
	}
	return p
}

func (p *pager) layOut(layout ui.Layout) {
	p.layout = layout
	room := max(1, layout.Size.X-ui.BoxPadding)
	height := max(1, layout.Size.Y-boxEdges)
	lines := p.content(layout.Theme, image.Pt(room, height))
	p.viewport.Width = 1
	for _, line := range lines {
		p.viewport.Width = max(p.viewport.Width, min(room, ansi.StringWidth(line)))
	}
	p.viewport.Height = max(1, min(len(lines), height))
	p.viewport.SetContent(strings.Join(lines, "\n"))
	// A taller window may have left the offset past the end.
	p.viewport.SetYOffset(p.viewport.YOffset)
}

func (p *pager) press(pressed tea.KeyMsg) ui.Dialog {
	switch {
	case p.keys.Is(pressed, closePager):
		return nil
	case p.keys.Is(pressed, scrollDown):
		p.viewport.ScrollDown(1)
	case p.keys.Is(pressed, scrollUp):
		p.viewport.ScrollUp(1)
	case p.keys.Is(pressed, pageDown):
		p.viewport.PageDown()
	case p.keys.Is(pressed, pageUp):
		p.viewport.PageUp()
	case p.keys.Is(pressed, toTop):
		p.viewport.GotoTop()
	case p.keys.Is(pressed, toBottom):
		p.viewport.GotoBottom()
	case p.keys.Is(pressed, "commands") && p.openMenu != nil:
		p.openMenu()
		return nil
	}
	return p
}

func (p *pager) scrolls() bool { return p.viewport.TotalLineCount() > p.viewport.Height }

func (p *pager) Hints() (hints []ui.Hint) {
	if p.scrolls() {
		hints = append(hints, ui.HintFor(scrollDown+" "+scrollUp, "scroll", 1), ui.HintFor(pageDown, "next page", 1))
	}
	if p.openMenu != nil {
		hints = append(hints, ui.HintFor("commands", "search by a word", 1))
	}
	return append(hints, ui.HintFor(closePager, "close", 0))
}

func (p *pager) View() ui.Panel {
	// A box that would leave less than leastMargin of the board beside it takes the whole width.
	const narrowest, leastMargin = 36, 6
	title := p.title
	if p.scrolls() {
		top := p.viewport.YOffset
		title += fmt.Sprintf(" · %d–%d of %d", top+1, top+p.viewport.Height, p.viewport.TotalLineCount())
	}
	width := max(narrowest, ui.BoxPadding+max(ansi.StringWidth(title)+2, p.viewport.Width))
	if width > p.layout.Size.X-leastMargin {
		width = p.layout.Size.X
	}
	lines := strings.Split(p.viewport.View(), "\n")
	return ui.Panel{Lines: p.layout.Theme.Box(title, lines, width, ui.Accent)}
}
