package canvas

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/model/internal/ui"
)

// A Palette is a row of a rule's states, each with its colour and name, around the one that is being drawn.
type Palette struct {
	Rule   engine.Rule
	Chosen engine.State
	// Keys, which choose, lead the row.
	Keys  string
	Width int
}

// swatch is a state's place in a palette.
type swatch struct {
	state       engine.State
	left, width int
	label       string
}

// swatchMargin is the columns of a swatch besides its label: brackets, its colour and a space.
const swatchMargin = 5

// swatches names every state if all fit. Else it names only the chosen one, and shows those nearest to it.
func (p Palette) swatches() []swatch {
	start := ansi.StringWidth(p.Keys) + 2
	last := p.Rule.States() - 1
	if named := p.lay(1, last, start, true); p.fits(named) {
		return named
	}
	first, end := int(p.Chosen), int(p.Chosen)
	for grew := true; grew; {
		grew = false
		if end < last && p.fits(p.lay(first, end+1, start, false)) {
			end, grew = end+1, true
		}
		if first > 1 && p.fits(p.lay(first-1, end, start, false)) {
			first, grew = first-1, true
		}
	}
	return p.lay(first, end, start, false)
}

func (p Palette) fits(swatches []swatch) bool {
	last := swatches[len(swatches)-1]
	return last.left+last.width < p.Width
}

func (p Palette) lay(first, last, left int, allNamed bool) (swatches []swatch) {
	for number := first; number <= last; number++ {
		state := engine.State(number)
		s := swatch{state: state, left: left, label: fmt.Sprint(number)}
		switch name := p.Rule.StateName(state); {
		case name == "state "+s.label:
		case allNamed:
			s.label = name
		case state == p.Chosen:
			s.label += " " + name
		}
		s.width = ansi.StringWidth(s.label) + swatchMargin
		left += s.width
		swatches = append(swatches, s)
	}
	return swatches
}

// StateAt is false for a column that shows none.
func (p Palette) StateAt(x int) (engine.State, bool) {
	for _, s := range p.swatches() {
		if x >= s.left && x < s.left+s.width {
			return s.state, true
		}
	}
	return engine.Empty, false
}

// DrawPalette fills the screen's first row.
func (s *Screen) DrawPalette(p Palette) {
	s.Write(1, 0, p.Keys, ui.Accent)
	st := s.styleOf(p.Rule)
	swatches := p.swatches()
	for _, swatch := range swatches {
		look, ink := st.of(dot{state: swatch.state, layer: onBoard}), ui.Muted
		if swatch.state == p.Chosen {
			ink = ui.Plain
			s.put(swatch.left, 0, '[', ui.Accent)
			s.put(swatch.left+swatch.width-1, 0, ']', ui.Accent)
		}
		s.put(swatch.left+1, 0, look.glyph, look.ink)
		s.put(swatch.left+2, 0, look.glyph, look.ink)
		s.Write(swatch.left+swatchMargin-1, 0, swatch.label, ink)
	}
	if last := swatches[len(swatches)-1]; int(last.state) < p.Rule.States()-1 {
		s.put(last.left+last.width, 0, '…', ui.Muted)
	}
}
