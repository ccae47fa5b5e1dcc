package ui

import (
	"image/color"
	"strconv"

	"github.com/charmbracelet/lipgloss"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"cellwire/engine"
)

// ownColour marks an ink that is a colour of some rule, held in its lower 24 bits.
const ownColour Ink = 1 << 24

var wireWorldInks = [...]Ink{engine.Head: Head, engine.Tail: Tail, engine.Wire: Wire}

// StateInk is the ink of a state: one of the theme's under Life and WireWorld, and else the rule's own colour.
func StateInk(rule engine.Rule, state engine.State) Ink {
	switch {
	case state == engine.Empty:
		return Faint
	case rule.SharesStates(engine.Life):
		return Alive
	case rule.SharesStates(engine.WireWorld):
		return wireWorldInks[min(state, engine.Wire)]
	}
	c := rule.Colour(state)
	return ownColour | Ink(c.R)<<16 | Ink(c.G)<<8 | Ink(c.B)
}

// legible gives a rule's colour with a lightness that shows on a background. Such colours are made for black,
// where the dim ones matter least; on white those become the pale ones.
func legible(ink Ink, background Background) lipgloss.CompleteColor {
	made, _ := colorful.MakeColor(color.RGBA{R: uint8(ink >> 16), G: uint8(ink >> 8), B: uint8(ink), A: 0xff})
	lightness, chroma, hue := made.OkLch()
	switch background {
	case Dark:
		lightness = max(lightness, 0.5)
	case Light:
		lightness = 0.8 - 0.2*lightness
	default:
		lightness = 0.44 + 0.32*lightness
	}
	hex := colorful.OkLch(lightness, chroma, hue).Clamped().Hex()
	of256, _ := termenv.ANSI256.Color(hex).(termenv.ANSI256Color)
	of16 := nearestOf16(made, background)
	return lipgloss.CompleteColor{TrueColor: hex, ANSI256: strconv.Itoa(int(of256)), ANSI: of16}
}

// nearestOf16 goes by hue, since the nearest colour may be the background's own.
func nearestOf16(c colorful.Color, background Background) string {
	const grey, brighter = 8, 8
	hue, saturation, value := c.Hsv()
	if saturation < 0.1 {
		return strconv.Itoa(grey)
	}
	// These are red, yellow, green, cyan, blue and magenta.
	number := [...]int{1, 3, 2, 6, 4, 5}[int(hue+30)/60%6]
	if background == Dark && value > 0.7 {
		number += brighter
	}
	return strconv.Itoa(number)
}
