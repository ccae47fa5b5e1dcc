package model

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/canvas"
)

// pager shows text that may need scrolling.
type pager struct {
	m     *model
	title string
	// lines lays the text out for a width.
	lines func(width int) []string
	top   int
}

func (p *pager) layout() (lines []string, height int) {
	lines = p.lines(p.m.size.X - 4)
	return lines, max(1, min(len(lines), p.m.bodySize().Y-2))
}

func (p *pager) scroll(by int) {
	lines, height := p.layout()
	p.top = max(0, min(p.top+by, len(lines)-height))
}

func (p *pager) key(pressed tea.KeyMsg) {
	lines, height := p.layout()
	switch pressed.String() {
	case "down", "j":
		p.scroll(1)
	case "up", "k":
		p.scroll(-1)
	case "pgdown", " ", "right":
		p.scroll(height)
	case "pgup", "b", "left":
		p.scroll(-height)
	case "home":
		p.scroll(-len(lines))
	case "end":
		p.scroll(len(lines))
	case "esc", "q", "?", "enter":
		p.m.dialog = nil
	}
}

func (p *pager) mouse(at pointer) { p.scroll(3 * at.wheel()) }

func (p *pager) hints() []hint {
	if lines, height := p.layout(); len(lines) > height {
		return []hint{{"↓ ↑", "scroll", 1}, {"space", "next page", 1}, {"esc", "close", 0}}
	}
	return []hint{{"esc", "close", 0}}
}

func (p *pager) draw(rows []string) {
	lines, height := p.layout()
	top, title := max(0, min(p.top, len(lines)-height)), p.title
	if len(lines) > height {
		title += fmt.Sprintf(" · %d–%d of %d", top+1, top+height, len(lines))
	}
	width := max(36, ansi.StringWidth(title)+6)
	for _, line := range lines {
		width = max(width, ansi.StringWidth(line)+4)
	}
	if width > p.m.size.X-6 {
		width = p.m.size.X
	}
	p.m.overlayCentred(rows, p.m.box(title, lines[top:min(len(lines), top+height)], width, canvas.Accent))
}
