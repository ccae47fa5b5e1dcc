package model

import (
	"image"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
)

// The bars, in the order in which they come as the screen gets taller.
const (
	withStatus = 1 + iota
	withTitle
	withHints
)

// bars is how many there is room for.
func (m *model) bars() int { return min(withHints, m.size.Y-1) }

// bodyTop is the first row between the bars.
func (m *model) bodyTop() int {
	if m.bars() >= withTitle {
		return 1
	}
	return 0
}

// bodySize is the room between the bars.
func (m *model) bodySize() image.Point { return image.Pt(m.size.X, m.size.Y-m.bars()) }

// view gives exactly the terminal's height, since Bubble Tea drops surplus lines from the top.
func (m *model) view() string {
	body, picture := m.session.View(m.theme())
	var covered []image.Rectangle
	if dialog := m.desk.Dialog(); dialog != nil {
		covered = append(covered, m.drawPanel(body, dialog.View()))
	}
	bars := m.newBars()
	status, messageShown := bars.statusLine()
	if !messageShown {
		covered = append(covered, m.drawLongMessage(body))
	}

	rows := make([]string, 0, m.size.Y)
	if m.bars() >= withTitle {
		rows = append(rows, bars.titleLine())
	}
	rows = append(rows, body...)
	if m.bars() >= withStatus {
		rows = append(rows, status)
	}
	if m.bars() >= withHints {
		rows = append(rows, m.hintLine())
	}
	if picture != nil {
		m.place(picture, covered)
	}
	m.terminal.Attach(rows, picture)
	view := strings.Join(rows, "\n")
	if m.theme().ASCII {
		return ui.ToASCII(view)
	}
	return view
}

// place lays a picture over the body, less what covers that.
func (m *model) place(picture *terminal.Picture, covered []image.Rectangle) {
	down := image.Pt(0, m.bodyTop())
	picture.Chars, picture.Holes = picture.Chars.Add(down), append(picture.Holes, covered...)
	for i, hole := range picture.Holes {
		picture.Holes[i] = hole.Add(down)
	}
}

func (m *model) newBars() bars {
	b := bars{
		theme:     m.theme(),
		width:     m.size.X,
		tabs:      m.strip(),
		frame:     &m.session.Frame,
		editor:    m.session.Editor().Status(),
		following: m.session.Following,
		count:     m.count,
		message:   m.desk.Message(),
		sideline:  m.session.Sideline(),
		danger:    m.session.Danger(),
	}
	if m.isFirstStart {
		b.invitation = m.desk.Keys().Highlight(m.theme(), "New here? Type {tutorial}")
	}
	b.progress, b.working = m.progress()
	return b
}

func (m *model) drawPanel(body []string, panel ui.Panel) (covered image.Rectangle) {
	top := max(0, len(body)-len(panel.Lines))
	switch {
	case len(panel.Lines) == 0:
		return covered
	case panel.AtTop:
		top = 0
	case !panel.AtBottom:
		top /= 2
	}
	return ui.Overlay(body, m.size.X, panel.Lines, top)
}

// drawLongMessage puts a message that is too long for the status in a box above that.
func (m *model) drawLongMessage(body []string) (covered image.Rectangle) {
	const widest = 100
	message := m.desk.Message()
	width := min(m.size.X-2, ansi.StringWidth(message.Text)+ui.BoxPadding, widest)
	lines := m.theme().Box("", ui.Wrap(message.Text, width-ui.BoxPadding), width, message.Ink)
	return ui.Overlay(body, m.size.X, lines, max(0, len(body)-len(lines)))
}

func (m *model) hints() []ui.Hint {
	if _, working := m.progress(); working {
		return []ui.Hint{ui.HintFor("cancel", "cancel", 0)}
	}
	if dialog := m.desk.Dialog(); dialog != nil {
		return dialog.Hints()
	}
	hints := m.session.Editor().Hints()
	// Tools have no help among their hints, and no room for this one.
	if help := slices.IndexFunc(hints, func(h ui.Hint) bool { return h.Actions == "help" }); help >= 0 && m.Len() > 1 {
		return slices.Insert(hints, help, ui.HintFor("previous-tab next-tab", "boards", 1))
	}
	return hints
}

func (m *model) hintLine() string {
	return ui.Fit(" "+ui.HintLine(m.theme(), m.desk.Keys(), m.hints(), m.size.X-1), m.size.X)
}
