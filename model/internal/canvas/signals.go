package canvas

import (
	"image"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/ui"
)

// signalLook tells inputs from probes.
func signalLook(signal analysis.Signal) look {
	if signal.Role == analysis.Input {
		return look{glyph: '▶', ink: ui.Alive}
	}
	return look{glyph: '◆', ink: ui.Floating}
}

func (s *Screen) drawSignals(c Camera, grid engine.Grid, signals []analysis.Signal) {
	for _, signal := range signals {
		s.drawMarker(c.inBrackets(c.Chars(grid, Cell(signal.At))), signal, grid.At(signal.At))
	}
	for _, signal := range signals {
		s.nameSignal(c.Chars(grid, Cell(signal.At)), signal)
	}
}

// drawMarker shares the cell with an electron where that has two chars, and else takes its colour.
func (s *Screen) drawMarker(chars image.Rectangle, signal analysis.Signal, state engine.State) {
	mark := signalLook(signal)
	switch {
	case state != engine.Head && state != engine.Tail:
	case chars.Dx() > 1:
		chars.Max.X = chars.Min.X + 1
	default:
		mark.ink = ui.StateInk(engine.WireWorld, state)
	}
	s.fill(chars, mark)
}

// nameSignal writes a name beside some chars, where there is room.
func (s *Screen) nameSignal(chars image.Rectangle, signal analysis.Signal) {
	width := ansi.StringWidth(signal.Name)
	// The cursor's brackets need a char on each side.
	left, right := image.Pt(chars.Min.X-width-2, chars.Min.Y), image.Pt(chars.Max.X+2, chars.Min.Y)
	outward, inward := left, right
	if signal.Role == analysis.Probe {
		outward, inward = right, left
	}
	places := []image.Point{
		outward,
		{X: chars.Min.X, Y: chars.Min.Y - 1},
		{X: chars.Max.X - width, Y: chars.Min.Y - 1},
		{X: chars.Min.X, Y: chars.Max.Y},
		{X: chars.Max.X - width, Y: chars.Max.Y},
		inward,
	}
	if chars.Min.In(s.bounds()) {
		s.writeWhereRoom(places, signal.Name, signalLook(signal).ink)
	}
}

func (s *Screen) hasRoom(at image.Point, width int) bool {
	for x := at.X; x < at.X+width; x++ {
		if !image.Pt(x, at.Y).In(s.bounds()) || !s.at(x, at.Y).isFree() {
			return false
		}
	}
	return true
}
