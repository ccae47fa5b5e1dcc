package ui

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
)

// Theme is the colours in force on one terminal.
type Theme struct {
	// ASCII restricts all that is drawn to ASCII.
	ASCII bool

	renderer   *lipgloss.Renderer
	colours    Colours
	background Background
	// Styles become escape sequences once, since asking Lip Gloss for each cell or word is too slow.
	fore, back, bold [inks]string
}

// NewTheme returns the theme for a terminal whose background is not known.
func NewTheme(renderer *lipgloss.Renderer, colours Colours, ascii bool) *Theme {
	blank := Theme{ASCII: ascii, renderer: renderer, colours: colours}
	return blank.On(Unknown)
}

// On returns the theme for a background.
func (t *Theme) On(background Background) *Theme {
	next := *t
	next.background = background
	for ink := range inks {
		next.fore[ink] = openingSequence(next.style(ink))
		next.bold[ink] = openingSequence(next.style(ink).Bold(true))
		next.back[ink] = openingSequence(next.renderer.NewStyle().Background(next.colour(ink)))
	}
	if next.Colourless() {
		return &next
	}
	for ink := range inks {
		next.fore[ink] = cmp.Or(next.fore[ink], ansi.Style{}.ForegroundColor(nil).String())
		next.back[ink] = cmp.Or(next.back[ink], ansi.Style{}.BackgroundColor(nil).String())
	}
	return &next
}

func openingSequence(style lipgloss.Style) string {
	const sample = "#"
	sequence, _, _ := strings.Cut(style.Render(sample), sample)
	return sequence
}

func (t *Theme) colour(ink Ink) lipgloss.TerminalColor {
	if colour := t.colours[ink][t.background]; colour.TrueColor != "" {
		return colour
	}
	return lipgloss.NoColor{}
}

func (t *Theme) style(ink Ink) lipgloss.Style { return t.renderer.NewStyle().Foreground(t.colour(ink)) }

// Colourless reports whether only glyphs can tell things apart.
func (t *Theme) Colourless() bool { return t.fore[Alive] == "" }

// Fore is the escape sequence that starts writing in an ink.
func (t *Theme) Fore(ink Ink) string { return t.fore[ink] }

// Back is the escape sequence that starts writing on an ink.
func (t *Theme) Back(ink Ink) string { return t.back[ink] }

// Reset is the escape sequence that ends all inks.
const Reset = "\x1b[0m"

// Styled writes a line in an ink.
func (t *Theme) Styled(ink Ink, line string) string { return enclosed(t.fore[ink], line) }

// Bold writes a bold line in an ink.
func (t *Theme) Bold(ink Ink, line string) string { return enclosed(t.bold[ink], line) }

func enclosed(opening, line string) string {
	if opening == "" {
		return line
	}
	return opening + line + Reset
}
