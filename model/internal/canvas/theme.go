package canvas

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"cellwire/patterns/palette"
)

// Ink is a colour by its purpose.
type Ink uint8

// Plain is the terminal's own colour. Those from Shade on are for backgrounds.
const (
	Plain Ink = iota
	Alive
	Head
	Tail
	Wire
	Faint
	Muted
	Accent
	Floating
	Warning
	Danger
	Shade
	Spot
	inks
)

// Background is what is known of the terminal's.
type Background int

// Many terminals never tell, so the colours for Unknown read on both kinds.
const (
	Unknown Background = iota
	Dark
	Light
)

func colour(trueColour, of256, of16 string) lipgloss.CompleteColor {
	return lipgloss.CompleteColor{TrueColor: trueColour, ANSI256: of256, ANSI: of16}
}

var colours = [inks][3]lipgloss.CompleteColor{
	Alive:    {colour("#1db863", "35", "2"), colour(palette.Alive, "84", "10"), colour("#0b7a43", "29", "2")},
	Head:     {colour("#2f7fff", "33", "12"), colour(palette.Head, "39", "12"), colour("#1457e0", "26", "4")},
	Tail:     {colour("#ee4444", "196", "9"), colour(palette.Tail, "203", "9"), colour("#d61f1f", "160", "1")},
	Wire:     {colour("#c99700", "178", "3"), colour(palette.Wire, "220", "11"), colour("#b07d00", "136", "3")},
	Faint:    {colour("#737a87", "243", "8"), colour(palette.Faint, "240", "8"), colour("#b3b9c4", "249", "7")},
	Muted:    {colour("#7a808c", "244", "8"), colour("#949cad", "247", "7"), colour("#5f6673", "241", "8")},
	Accent:   {colour("#1499b5", "37", "6"), colour("#5fd7f0", "81", "14"), colour("#08758f", "30", "6")},
	Floating: {colour("#b45cf0", "135", "13"), colour("#d69cff", "177", "13"), colour("#8f2bd6", "92", "5")},
	Warning:  {colour("#d97a12", "172", "3"), colour("#ffb454", "215", "11"), colour("#b35900", "130", "3")},
	Danger:   {colour("#ee4444", "196", "9"), colour("#ff6b6b", "203", "9"), colour("#c81e1e", "160", "1")},
	Shade:    {Dark: colour("#1f3345", "236", ""), Light: colour("#d9ecf7", "195", "")},
	Spot:     {colour("#1499b5", "37", "6"), colour("#1d6f85", "24", "6"), colour("#8fd8ea", "117", "6")},
}

// Theme turns inks into escape sequences once, since styling each cell with Lip Gloss is too slow.
type Theme struct {
	// ASCII restricts all that is drawn to ASCII.
	ASCII bool

	renderer   *lipgloss.Renderer
	background Background
	fore, back [inks]string
}

// NewTheme returns the theme for a terminal.
func NewTheme(renderer *lipgloss.Renderer, background Background, ascii bool) *Theme {
	t := &Theme{ASCII: ascii, renderer: renderer, background: background}
	for ink := range inks {
		t.fore[ink], _, _ = strings.Cut(t.Style(ink).Render("#"), "#")
		t.back[ink], _, _ = strings.Cut(renderer.NewStyle().Background(t.Colour(ink)).Render("#"), "#")
	}
	if !t.Colourless() {
		for ink := range inks {
			t.fore[ink], t.back[ink] = cmp.Or(t.fore[ink], "\x1b[39m"), cmp.Or(t.back[ink], "\x1b[49m")
		}
	}
	return t
}

// Colour is an ink's colour.
func (t *Theme) Colour(ink Ink) lipgloss.TerminalColor {
	if colours[ink][t.background].TrueColor == "" {
		return lipgloss.NoColor{}
	}
	return colours[ink][t.background]
}

// Style writes text in an ink.
func (t *Theme) Style(ink Ink) lipgloss.Style { return t.renderer.NewStyle().Foreground(t.Colour(ink)) }

// Colourless reports whether only glyphs can tell things apart.
func (t *Theme) Colourless() bool { return t.fore[Alive] == "" }
