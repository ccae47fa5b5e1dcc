package ui

import (
	"cmp"
	"image/color"
	"strings"
	"sync"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"cellwire/patterns/palette"
)

// Theme is the colours in force on one terminal.
type Theme struct {
	// ASCII restricts all that is drawn to ASCII.
	ASCII bool

	renderer   *lipgloss.Renderer
	colours    inkTable
	background Background
	palette    palette.Theme
	// Styles become escape sequences once, since asking Lip Gloss for each cell or word is too slow.
	fixed [inks]sequences
	// own holds those of the rules' colours, as they come.
	own *sync.Map
}

// sequences start writing in an ink, on it, and in it boldly.
type sequences struct{ fore, back, bold string }

// NewTheme returns the theme for a terminal whose background is not known.
func NewTheme(renderer *lipgloss.Renderer, ascii bool) *Theme {
	blank := Theme{ASCII: ascii, renderer: renderer}
	return blank.on(Unknown, palette.Dark())
}

// On returns the theme for a background.
func (t *Theme) On(background color.RGBA) *Theme {
	colours := palette.Light()
	if palette.IsDark(background) {
		colours = palette.Dark()
	}
	colours.Background = background
	return t.With(colours)
}

// With returns the theme for a terminal that has some colours' background.
func (t *Theme) With(colours palette.Theme) *Theme {
	if palette.IsDark(colours.Background) {
		return t.on(Dark, colours)
	}
	return t.on(Light, colours)
}

// Palette is the colours of pictures. They are dark while the background is not known.
func (t *Theme) Palette() palette.Theme { return t.palette }

// KnowsBackground reports whether the Palette has the terminal's.
func (t *Theme) KnowsBackground() bool { return t.background != Unknown }

func (t *Theme) on(background Background, colours palette.Theme) *Theme {
	next := *t
	next.background, next.palette = background, colours
	next.colours = defaultColours()
	if background != Unknown {
		next.colours = next.colours.following(colours, background)
	}
	next.own = new(sync.Map)
	for ink := range inks {
		next.fixed[ink] = next.prepare(ink)
	}
	if next.Colourless() {
		return &next
	}
	for ink := range inks {
		s := &next.fixed[ink]
		s.fore = cmp.Or(s.fore, ansi.Style{}.ForegroundColor(nil).String())
		s.back = cmp.Or(s.back, ansi.Style{}.BackgroundColor(nil).String())
	}
	return &next
}

func (t *Theme) prepare(ink Ink) sequences {
	return sequences{
		fore: openingSequence(t.style(ink)),
		back: openingSequence(t.renderer.NewStyle().Background(t.colour(ink))),
		bold: openingSequence(t.style(ink).Bold(true)),
	}
}

func (t *Theme) sequences(ink Ink) *sequences {
	if ink < inks {
		return &t.fixed[ink]
	}
	known, isKnown := t.own.Load(ink)
	if !isKnown {
		known, _ = t.own.LoadOrStore(ink, new(t.prepare(ink)))
	}
	return known.(*sequences)
}

func openingSequence(style lipgloss.Style) string {
	const sample = "#"
	sequence, _, _ := strings.Cut(style.Render(sample), sample)
	return sequence
}

func (t *Theme) colour(ink Ink) lipgloss.TerminalColor {
	if ink >= inks {
		return t.complete(ink)
	}
	if colour := t.colours[ink][t.background]; colour.TrueColor != "" {
		return colour
	}
	return lipgloss.NoColor{}
}

func (t *Theme) style(ink Ink) lipgloss.Style { return t.renderer.NewStyle().Foreground(t.colour(ink)) }

// Colourless reports whether only glyphs can tell things apart.
func (t *Theme) Colourless() bool { return t.fixed[Alive].fore == "" }

// Fore is the escape sequence that starts writing in an ink.
func (t *Theme) Fore(ink Ink) string { return t.sequences(ink).fore }

// Back is the escape sequence that starts writing on an ink.
func (t *Theme) Back(ink Ink) string { return t.sequences(ink).back }

// Reset is the escape sequence that ends all inks.
const Reset = "\x1b[0m"

// Styled writes a line in an ink.
func (t *Theme) Styled(ink Ink, line string) string { return enclosed(t.sequences(ink).fore, line) }

// Swatch is a patch of a colour given as #rrggbb, and "" where the terminal cannot show one.
func (t *Theme) Swatch(hex string) string {
	if t.Colourless() {
		return ""
	}
	return t.renderer.NewStyle().Background(lipgloss.Color(hex)).Render("  ")
}

// Bold writes a bold line in an ink.
func (t *Theme) Bold(ink Ink, line string) string { return enclosed(t.sequences(ink).bold, line) }

func enclosed(opening, line string) string {
	if opening == "" {
		return line
	}
	return opening + line + Reset
}
