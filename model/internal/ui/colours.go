package ui

import (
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

// Colours gives each ink its colour on each background. One that is left out is the terminal's own.
type Colours [inks][backgrounds]lipgloss.CompleteColor

// DefaultColours gives each kind of terminal a colour of its own, since a converted one may come out black.
func DefaultColours() Colours {
	c := func(trueColour, of256, of16 string) lipgloss.CompleteColor {
		return lipgloss.CompleteColor{TrueColor: trueColour, ANSI256: of256, ANSI: of16}
	}
	return Colours{
		Alive:    {c("#1db863", "35", "2"), c(palette.Alive, "84", "10"), c("#0b7a43", "29", "2")},
		Head:     {c("#2f7fff", "33", "12"), c(palette.Head, "39", "12"), c("#1457e0", "26", "4")},
		Tail:     {c("#ee4444", "196", "9"), c(palette.Tail, "203", "9"), c("#d61f1f", "160", "1")},
		Wire:     {c("#c99700", "178", "3"), c(palette.Wire, "220", "11"), c("#b07d00", "136", "3")},
		Faint:    {c("#737a87", "243", "8"), c(palette.Faint, "240", "8"), c("#b3b9c4", "249", "7")},
		Muted:    {c("#7a808c", "244", "8"), c("#949cad", "247", "7"), c("#5f6673", "241", "8")},
		Accent:   {c("#1499b5", "37", "6"), c("#5fd7f0", "81", "14"), c("#08758f", "30", "6")},
		Floating: {c("#b45cf0", "135", "13"), c("#d69cff", "177", "13"), c("#8f2bd6", "92", "5")},
		Warning:  {c("#d97a12", "172", "3"), c("#ffb454", "215", "11"), c("#b35900", "130", "3")},
		Danger:   {c("#ee4444", "196", "9"), c("#ff6b6b", "203", "9"), c("#c81e1e", "160", "1")},
		Shade:    {Dark: c("#1f3345", "236", ""), Light: c("#d9ecf7", "195", "")},
		Spot:     {c("#1499b5", "37", "6"), c("#1d6f85", "24", "6"), c("#8fd8ea", "117", "6")},
	}
}
