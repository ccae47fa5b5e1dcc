package model

import (
	"fmt"
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/canvas"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/session"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
	"cellwire/patterns/palette"
)

// looks is how the boards are drawn.
type looks struct {
	// own is the theme that suits the terminal, and chosen nil unless the user wants another.
	own    *ui.Theme
	chosen *palette.Theme
	// shown is the chosen one, but for a preview.
	shown    *palette.Theme
	choice   terminal.Protocol
	graphics terminal.Graphics
}

// CheckGraphics says what is wrong with a Config.Graphics, if anything is.
func CheckGraphics(name string) error {
	_, err := terminal.ParseProtocol(name)
	return err
}

func (m *model) layout() ui.Layout {
	layout := ui.Layout{Theme: m.looks.own, Size: m.bodySize()}
	if m.looks.shown != nil {
		layout.Theme = layout.Theme.With(*m.looks.shown)
	}
	// A Sixel picture on the last row would scroll the screen.
	if m.looks.graphics.Protocol != "" && m.bars() >= withTitle {
		layout.Char = m.looks.graphics.Char
	}
	return layout
}

func (m *model) lay() {
	layout := m.layout()
	m.desk.SetLayout(layout)
	m.session.Lay(layout)
}

func (m *model) greetTerminal() {
	isPlain := m.theme().Colourless() || m.theme().ASCII
	if isPlain && m.looks.choice == terminal.Auto {
		m.looks.choice = terminal.Off
	}
	m.looks.graphics = m.terminal.Greet(m.looks.choice, !m.theme().Colourless())
	m.recolourTerminal()
	m.lay()
	if m.looks.choice == terminal.Kitty && terminal.IsMultiplexed() {
		m.session.Warn(noKittyInTmux)
	}
}

const noKittyInTmux = "Kitty graphics do not pass through tmux or screen; boards stay in glyphs"

// considerGraphics asks first where the pictures might hide any later advice.
func (m *model) considerGraphics(choice terminal.Protocol) {
	if !m.terminal.Doubts(choice) {
		m.chooseGraphics(choice)
		return
	}
	const risk = "If you insist, the board may go blank or the screen be garbled. Typing {graphics} auto restores it."
	dialog.Ask(m.session, fmt.Sprintf("This terminal does not offer %s graphics", choice),
		m.desk.Keys().Expand(risk),
		dialog.Answer{Action: dialog.Yes, Label: "insist", Then: func() { m.chooseGraphics(choice) }})
}

func (m *model) chooseGraphics(choice terminal.Protocol) {
	wasOff := m.looks.choice == terminal.Off
	m.looks.choice, m.looks.graphics = choice, m.terminal.Choose(choice)
	m.lay()
	// Some terminals print a question that they do not know.
	m.later(tea.ClearScreen)
	switch protocol := m.looks.graphics.Protocol; {
	case choice == terminal.Off:
		m.session.Inform("Boards are drawn in glyphs")
	case protocol != "":
		m.session.Inform("Zoomed out, boards are drawn in pixels (%s)", protocol)
	case choice == terminal.Kitty:
		m.session.Warn(noKittyInTmux)
	case terminal.IsMultiplexed():
		m.session.Inform("In tmux or screen, boards stay in glyphs; {graphics} sixel insists")
	case wasOff:
		m.session.Inform("Boards are drawn in pixels if the terminal can")
	default:
		m.session.Inform("This terminal offers no pixels, so boards stay in glyphs")
	}
}

// pointerOf takes a report of the mouse, in whichever unit the terminal uses now.
func (m *model) pointerOf(event tea.MouseMsg) ui.Pointer {
	g, char := m.looks.graphics, m.desk.Layout().Char
	p := ui.Pointer{MouseEvent: tea.MouseEvent(event), At: image.Pt(event.X, event.Y-m.bodyTop())}
	p.Pixel = canvas.PointerOn(p.At, char)
	if !g.HasPixelMouse {
		return p
	}
	pixel := image.Pt(max(0, event.X-g.MouseOrigin.X), max(0, event.Y-g.MouseOrigin.Y))
	p.At = image.Pt(pixel.X/g.Char.X, pixel.Y/g.Char.Y-m.bodyTop())
	p.Pixel = p.At
	if char != (image.Point{}) {
		p.Pixel = pixel.Sub(image.Pt(0, m.bodyTop()*char.Y))
	}
	return p
}

var graphicsSuggestions = []dialog.Suggestion{
	{Text: string(terminal.Auto), Remark: "pixels, if the terminal offers them"},
	{Text: string(terminal.Off), Remark: "glyphs alone, which suits a slow link"},
	{Text: string(terminal.Kitty), Remark: "pixels by Kitty graphics, whatever the terminal says"},
	{Text: string(terminal.Sixel), Remark: "pixels by Sixel, whatever the terminal says"},
}

func setGraphics(s *session.Session, name string) error {
	choice, err := terminal.ParseProtocol(name)
	if err == nil {
		s.Request(ui.Graphics{Choice: choice})
	}
	return err
}
