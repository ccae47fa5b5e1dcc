package ui

import (
	"fmt"
	"image/color"

	"github.com/charmbracelet/lipgloss"

	"cellwire/patterns/palette"
)

// Ink is a colour by its purpose, or else one that StateInk gives.
type Ink uint32

// Plain is the terminal's own colour. Shade and Spot are for backgrounds.
const (
	Plain Ink = iota
	Alive
	Head
	Tail
	Wire
	Grid
	Faint
	Muted
	Accent
	Floating
	Warning
	Danger
	Shade
	Spot
	// Paper is for a glyph on one of the other inks.
	Paper
	inks
)

// IsBackground reports whether an ink is meant to lie behind a glyph.
func (i Ink) IsBackground() bool { return i == Shade || i == Spot }

// Background is what is known of the terminal's.
type Background int

// Many terminals never tell, so the colours for Unknown read on both kinds.
const (
	Unknown Background = iota
	Dark
	Light
	backgrounds
)

// inkTable gives each ink its colour on each background. One that is left out is the terminal's own.
type inkTable [inks][backgrounds]lipgloss.CompleteColor

// defaultColours gives each kind of terminal a colour of its own, since a converted one may come out black.
func defaultColours() inkTable {
	c := func(trueColour, of256, of16 string) lipgloss.CompleteColor {
		return lipgloss.CompleteColor{TrueColor: trueColour, ANSI256: of256, ANSI: of16}
	}
	of := func(colour color.RGBA, of256, of16 string) lipgloss.CompleteColor {
		return c(hexOf(colour), of256, of16)
	}
	dark, light := palette.Dark(), palette.Light()
	return inkTable{
		Alive:    {c("#12ad56", "35", "2"), of(dark.Alive, "84", "10"), of(light.Alive, "29", "2")},
		Head:     {c("#2f7fff", "33", "12"), of(dark.Head, "39", "12"), of(light.Head, "26", "4")},
		Tail:     {c("#ee4444", "196", "9"), of(dark.Tail, "203", "9"), of(light.Tail, "160", "1")},
		Wire:     {c("#c99700", "178", "3"), of(dark.Wire, "220", "11"), of(light.Wire, "136", "3")},
		Grid:     {c("#737a87", "243", "8"), of(dark.Grid, "238", "8"), of(light.Grid, "253", "7")},
		Faint:    {c("#737a87", "243", "8"), of(dark.Faint, "240", "8"), of(light.Faint, "249", "7")},
		Muted:    {c("#7a808c", "244", "8"), of(dark.Muted, "247", "7"), of(light.Muted, "241", "8")},
		Accent:   {c("#1499b5", "37", "6"), of(dark.Accent, "81", "14"), of(light.Accent, "30", "6")},
		Floating: {c("#b45cf0", "135", "13"), of(dark.Floating, "177", "13"), of(light.Floating, "92", "5")},
		Warning:  {c("#d97a12", "172", "3"), of(dark.Warning, "215", "11"), of(light.Warning, "130", "3")},
		Danger:   {c("#ee4444", "196", "9"), of(dark.Danger, "203", "9"), of(light.Danger, "160", "1")},
		Shade:    {Dark: of(dark.Shade, "236", ""), Light: of(light.Shade, "195", "")},
		Spot:     {c("#1499b5", "37", "6"), of(dark.Spot, "24", "6"), of(light.Spot, "117", "6")},
		Paper:    {c("#ffffff", "231", "15"), of(dark.Background, "233", "0"), of(light.Background, "231", "15")},
	}
}

// inksOf gives the colours of a palette that the screen has inks for.
func inksOf(p palette.Theme) map[Ink]color.RGBA {
	return map[Ink]color.RGBA{
		Alive: p.Alive, Head: p.Head, Tail: p.Tail, Wire: p.Wire, Grid: p.Grid, Faint: p.Faint, Muted: p.Muted,
		Accent: p.Accent, Floating: p.Floating, Warning: p.Warning, Danger: p.Danger,
		Shade: p.Shade, Spot: p.Spot, Paper: p.Background,
	}
}

// following takes on the inks in which a palette differs, each converted for 256 colours.
// Sixteen colours are the terminal's own choice, so there only the cells follow.
func (c inkTable) following(p palette.Theme, background Background) inkTable {
	for ink, colour := range inksOf(p) {
		known := &c[ink][background]
		if known.TrueColor == hexOf(colour) {
			continue
		}
		known.TrueColor, known.ANSI256 = hexOf(colour), nearestOf256(colour)
		if ink >= Alive && ink <= Wire || ink == Floating {
			known.ANSI = nearestOf16(colour, background)
		}
	}
	return c
}

func hexOf(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
