package ui

import (
	"image/color"
	"strconv"

	"github.com/charmbracelet/lipgloss"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"cellwire/engine"
)

// These mark an ink that holds a colour in its lower 24 bits: a rule's, or one made for the background.
const (
	ownColour   Ink = 1 << 24
	exactColour Ink = 1 << 25
)

func inkOf(c color.RGBA) Ink { return Ink(c.R)<<16 | Ink(c.G)<<8 | Ink(c.B) }

func (i Ink) rgb() color.RGBA {
	return color.RGBA{R: uint8(i >> 16), G: uint8(i >> 8), B: uint8(i), A: 0xff}
}

// Mixed is the ink of a colour that was mixed from those of a theme.
func Mixed(c color.RGBA) Ink { return exactColour | inkOf(c) }

var wireWorldInks = [...]Ink{engine.Head: Head, engine.Tail: Tail, engine.Wire: Wire}

// StateInk is the ink of a state: one of the theme's under Life and WireWorld, and else the rule's own colour.
func StateInk(rule engine.Rule, state engine.State) Ink {
	switch {
	case state == engine.Empty:
		return Grid
	case rule.SharesStates(engine.Life):
		return Alive
	case rule.SharesStates(engine.WireWorld):
		return wireWorldInks[min(state, engine.Wire)]
	}
	return ownColour | inkOf(rule.Colour(state))
}

// trueColour is that of an ink that holds one. Where the background is unknown, it is a mid-tone.
func (t *Theme) trueColour(ink Ink) color.RGBA {
	switch {
	case t.background == Unknown:
		made, _ := colorful.MakeColor(ink.rgb())
		lightness, chroma, hue := made.OkLch()
		if ink&ownColour != 0 {
			lightness = 0.44 + 0.32*lightness
		}
		r, g, b := colorful.OkLch(min(lightness, 0.78), chroma, hue).Clamped().RGB255()
		return color.RGBA{R: r, G: g, B: b, A: 0xff}
	case ink&ownColour != 0:
		return t.palette.Legible(ink.rgb())
	}
	return ink.rgb()
}

func (t *Theme) complete(ink Ink) lipgloss.CompleteColor {
	colour := t.trueColour(ink)
	return lipgloss.CompleteColor{
		TrueColor: hexOf(colour),
		ANSI256:   nearestOf256(colour),
		ANSI:      nearestOf16(ink.rgb(), t.background),
	}
}

func nearestOf256(c color.RGBA) string {
	number, _ := termenv.ANSI256.Color(hexOf(c)).(termenv.ANSI256Color)
	return strconv.Itoa(int(number))
}

// RGB is the colour that an ink has as a glyph.
func (t *Theme) RGB(ink Ink) color.RGBA {
	if ink >= inks {
		return t.trueColour(ink)
	}
	parsed, err := colorful.Hex(t.colours[ink][t.background].TrueColor)
	if err != nil {
		return t.palette.Text // The ink is the terminal's own.
	}
	r, g, b := parsed.RGB255()
	return color.RGBA{R: r, G: g, B: b, A: 0xff}
}

// nearestOf16 goes by hue, since the nearest colour may be the background's own.
func nearestOf16(c color.RGBA, background Background) string {
	const grey, white, brighter = 8, 15, 8
	made, _ := colorful.MakeColor(c)
	hue, saturation, value := made.Hsv()
	switch isGrey := saturation < 0.1; {
	case isGrey && background == Dark && value > 0.9:
		return strconv.Itoa(white)
	case isGrey:
		return strconv.Itoa(grey)
	}
	// These are red, yellow, green, cyan, blue and magenta.
	number := [...]int{1, 3, 2, 6, 4, 5}[int(hue+30)/60%6]
	if background == Dark && value > 0.7 {
		number += brighter
	}
	return strconv.Itoa(number)
}
