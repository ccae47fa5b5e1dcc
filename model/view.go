package model

import (
	"image"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/canvas"
)

// bars is how many of the status, the title bar and the hints there is room for.
func (m *model) bars() int { return min(3, m.size.Y-1) }

// bodySize is the room between the bars.
func (m *model) bodySize() image.Point { return image.Pt(m.size.X, m.size.Y-m.bars()) }

func (m *model) boardSize() image.Point { return m.bodySize().Sub(image.Pt(0, m.chartHeight())) }

// View gives exactly the terminal's height, since Bubble Tea drops surplus lines from the top.
func (m *model) View() string {
	screen := canvas.NewScreen(m.theme, m.boardSize())
	m.surface.draw(screen)
	body := append(screen.Rows(), m.chartRows()...)
	if m.dialog != nil {
		m.dialog.draw(body)
	}
	status, messageShown := m.status()
	if !messageShown {
		m.drawLongMessage(body)
	}

	rows := make([]string, 0, m.size.Y)
	if m.bars() >= 2 {
		rows = append(rows, m.titleBar())
	}
	rows = append(rows, body...)
	if m.bars() >= 1 {
		rows = append(rows, status)
	}
	if m.bars() >= 3 {
		rows = append(rows, m.hintLine())
	}
	view := strings.Join(rows, "\n")
	if m.theme.ASCII {
		return canvas.ToASCII(view)
	}
	return view
}

func (m *model) styled(ink canvas.Ink, text string) string { return m.theme.Style(ink).Render(text) }

func (m *model) bold(ink canvas.Ink, text string) string {
	return m.theme.Style(ink).Bold(true).Render(text)
}

// fitWidth cuts or pads a line to exactly a width.
func fitWidth(line string, width int) string {
	line = ansi.Truncate(line, max(0, width), "…")
	return line + strings.Repeat(" ", max(0, width-ansi.StringWidth(line)))
}

// spread sets two texts at the two ends of a line, cutting the left one first.
func spread(left, right string, width int) string {
	return fitWidth(fitWidth(left, width-ansi.StringWidth(right))+right, width)
}

// box frames lines, with a title in its top edge. The width includes the frame.
func (m *model) box(title string, lines []string, width int, ink canvas.Ink) []string {
	border := lipgloss.RoundedBorder()
	if title != "" {
		title = " " + ansi.Truncate(title, max(0, width-6), "…") + " "
	}
	rule := func(n int) string { return strings.Repeat(border.Top, max(0, n)) }
	side := m.styled(ink, border.Left)
	boxed := []string{m.styled(ink, border.TopLeft+rule(1)) + m.bold(ink, title) + m.styled(ink, rule(width-3-ansi.StringWidth(title))+border.TopRight)}
	for _, line := range lines {
		boxed = append(boxed, side+" "+fitWidth(line, width-4)+" "+side)
	}
	return append(boxed, m.styled(ink, border.BottomLeft+rule(width-2)+border.BottomRight))
}

func wrap(text string, width int) []string {
	return strings.Split(ansi.Wrap(text, max(1, width), ""), "\n")
}

// overlay lays lines of one width over rows, centred from side to side.
func (m *model) overlay(rows, lines []string, top int) {
	for i, line := range lines {
		if y := top + i; y >= 0 && y < len(rows) {
			width := min(ansi.StringWidth(line), m.size.X)
			left := (m.size.X - width) / 2
			rows[y] = fitWidth(ansi.Truncate(rows[y], left, ""), left) + ansi.Truncate(line, width, "") +
				ansi.Truncate(ansi.TruncateLeft(rows[y], left+width, ""), m.size.X-left-width, "")
		}
	}
}

func (m *model) overlayCentred(rows, lines []string) {
	m.overlay(rows, lines, max(0, len(rows)-len(lines))/2)
}

func (m *model) drawLongMessage(rows []string) {
	width := min(m.size.X-2, ansi.StringWidth(m.message.text)+4, 100)
	lines := m.box("", wrap(m.message.text, width-4), width, m.message.ink)
	m.overlay(rows, lines, max(0, len(rows)-len(lines)))
}
