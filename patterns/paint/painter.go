package paint

import (
	"image"
	"image/color"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// Painter paints the scenes of one board, and keeps what serves the next. The zero value is ready to use.
type Painter struct {
	dots, layer dots
	memory      memory
	network     network
	// base is the picture of the board alone, as the scene painted had it.
	base, picture sheet
	painted       Scene
}

// Paint gives a picture that is valid until the next call. Its palette begins with a colour for each state,
// and holds a colour only once after those. Where it is full, the nearest colour stands in.
func (p *Painter) Paint(s Scene) *image.Paletted {
	if !p.hasPainted(s) {
		p.take(s)
		p.base.reset(s)
		if g, isGraph := s.Board.(graph.Graph); isGraph {
			p.network.paint(&p.base, s, g, &p.dots)
		} else {
			p.base.paintGrid(s, &p.dots)
		}
		p.painted = s
	}
	if len(s.Layers) == 0 && len(s.Shapes) == 0 {
		return &p.base.Paletted
	}
	p.picture.copy(&p.base)
	for _, layer := range s.Layers {
		p.layer.take(layer.Grid, s.View, false)
		p.picture.paintLayer(layer, s.View, &p.layer, &p.dots)
	}
	for _, shape := range s.Shapes {
		p.picture.paintShape(shape)
	}
	return &p.picture.Paletted
}

// hasPainted holds if the board is as it was, as while only the cursor moves.
func (p *Painter) hasPainted(s Scene) bool {
	last := p.painted
	grid, isGrid := s.Board.(engine.Grid)
	lastGrid, wasGrid := last.Board.(engine.Grid)
	looksAlike := s.View == last.View && s.Lines == last.Lines && slices.Equal(s.Colours, last.Colours)
	return isGrid && wasGrid && grid == lastGrid && looksAlike && s.Colouring == last.Colouring &&
		len(s.Past) == len(last.Past)
}

func (p *Painter) take(s Scene) {
	if s.Colouring == ByState {
		p.dots.take(s.Board, s.View, false)
	} else {
		p.memory.take(&p.dots, s)
	}
}

// Sample gives the state and the tone of each pixel, row by row, for a grid at a scale of 1 or less;
// or of each node of a graph. The tones are empty where all are full.
func (p *Painter) Sample(s Scene) (states []engine.State, tones []Tone) {
	p.painted = Scene{}
	p.take(s)
	if _, isGraph := s.Board.(graph.Graph); isGraph {
		return slices.Clone(p.dots.states), slices.Clone(p.dots.tones)
	}
	states = make([]engine.State, 0, s.View.Size.X*s.View.Size.Y)
	for y := range s.View.Size.Y {
		states = append(states, row(p.dots.states, p.dots.area, s.View, y)...)
		tones = append(tones, row(p.dots.tones, p.dots.area, s.View, y)...)
	}
	return states, tones
}

// A sheet is a picture whose palette grows as it is painted.
type sheet struct {
	image.Paletted
	// states is how many colours are those of states.
	states int
	// isCell is set for the colours of cells, as against those of the background and of lines.
	isCell [256]bool
}

func (s *sheet) reset(scene Scene) {
	size := scene.View.Size
	s.Rect, s.Stride = image.Rectangle{Max: size}, size.X
	s.Pix = resized(s.Pix, size.X*size.Y)
	s.Palette, s.states, s.isCell = s.Palette[:0], len(scene.Colours), [256]bool{}
	for state := range scene.Colours {
		s.Palette = append(s.Palette, scene.ownColour(engine.State(state)))
		s.isCell[state] = state > 0
	}
}

func (s *sheet) copy(from *sheet) {
	pixels, colours := append(s.Pix[:0], from.Pix...), append(s.Palette[:0], from.Palette...)
	*s = *from
	s.Pix, s.Palette = pixels, colours
}

// number finds a colour a place in the palette, apart from those of the states.
func (s *sheet) number(colour color.RGBA) uint8 {
	if known := slices.Index(s.Palette[s.states:], color.Color(colour)); known >= 0 {
		return uint8(s.states + known)
	}
	if len(s.Palette) == len(s.isCell) {
		return uint8(s.Palette.Index(colour))
	}
	s.Palette = append(s.Palette, colour)
	return uint8(len(s.Palette) - 1)
}

func (s *sheet) row(y int) []uint8 { return s.Pix[y*s.Stride:][:s.Stride] }

// An inkwell gives each state in each tone its number in a sheet's palette, once that is needed.
type inkwell struct {
	sheet *sheet
	scene *Scene
	// known holds each number with the bit isKnown, or 0.
	known [256][8]uint16
}

const isKnown = 1 << 8

func (w *inkwell) of(state engine.State, tone Tone) uint8 {
	if known := w.known[state][tone&7]; known != 0 {
		return uint8(known)
	}
	return w.mix(state, tone)
}

func (w *inkwell) mix(state engine.State, tone Tone) uint8 {
	ink := uint8(state)
	if colour := w.scene.Colour(state, tone); colour != w.sheet.Palette[state] {
		ink = w.sheet.number(colour)
		w.sheet.isCell[ink] = state != engine.Empty
	}
	w.known[state][tone&7] = uint16(ink) | isKnown
	return ink
}

// ink is the number of a dot.
func (w *inkwell) ink(d *dots, i int) uint8 {
	if len(d.tones) == 0 {
		return uint8(d.states[i])
	}
	return w.of(d.states[i], d.tones[i])
}
