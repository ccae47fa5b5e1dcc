package canvas

import (
	"cellwire/engine"
	"cellwire/model/internal/ui"
)

// layer is what a dot shows. Where dots share a char, the higher layer gives it its look.
type layer uint8

const (
	longDead layer = iota
	justDied
	onBoard
	// ghost is a cell of a later generation.
	ghost
	floating
	// clash is a floating cell over a cell of the board.
	clash
	layers
)

// dot is one cell on screen or, zoomed out, a square of them.
type dot struct {
	state engine.State
	layer layer
}

func (d dot) isEmpty() bool { return d.state == engine.Empty }

// outranks reports whether a dot, and not the other, gives a char its look.
// Among states the lowest wins, which keeps electrons visible over wire.
func (d dot) outranks(other dot) bool {
	switch {
	case d.isEmpty() || other.isEmpty():
		return !d.isEmpty()
	case d.layer != other.layer:
		return d.layer > other.layer
	}
	return d.state < other.state
}

// shades holds a glyph for the state that a drawing is made of, for state 1 where that is another, and for the rest.
type shades struct{ drawn, first, later rune }

func (s shades) of(state, drawn engine.State) rune {
	switch state {
	case drawn:
		return s.drawn
	case 1:
		return s.first
	default:
		return s.later
	}
}

// glyphs tell everything apart without colour.
type glyphs struct {
	empty, clash, justDied, longDead rune
	onBoard, ghost, floating         shades
}

var (
	// A rule of two states is drawn in round cells, and any other in blocks.
	roundGlyphs = glyphs{
		empty: '∙', clash: '×', justDied: '•', longDead: '·',
		onBoard: shades{drawn: '●'}, ghost: shades{drawn: '○'}, floating: shades{drawn: '◆'},
	}
	roundASCII = glyphs{
		empty: '.', clash: 'X', justDied: ':', longDead: ',',
		onBoard: shades{drawn: 'o'}, ghost: shades{drawn: '*'}, floating: shades{drawn: '+'},
	}
	blockGlyphs = glyphs{
		empty: ' ', clash: '×',
		onBoard: shades{'░', '█', '▓'}, ghost: shades{'○', '○', '░'}, floating: shades{'▒', '█', '▓'},
	}
	blockASCII = glyphs{
		empty: ' ', clash: 'X',
		onBoard: shades{'#', '@', '~'}, ghost: shades{'*', '*', '#'}, floating: shades{'+', '%', '-'},
	}
	// packedGlyphs take the place of a char's dots where colour cannot say that it holds more than a drawing.
	packedGlyphs = glyphs{
		clash: 'X', justDied: '.', longDead: '.',
		onBoard: shades{first: '@', later: '~'}, ghost: shades{'*', '*', '*'}, floating: shades{'+', '+', '+'},
	}
)

func (g *glyphs) of(d dot, drawn engine.State) rune {
	switch {
	case d.isEmpty():
		return g.empty
	case d.layer == onBoard:
		return g.onBoard.of(d.state, drawn)
	case d.layer == ghost:
		return g.ghost.of(d.state, drawn)
	case d.layer == floating:
		return g.floating.of(d.state, drawn)
	case d.layer == clash:
		return g.clash
	case d.layer == justDied:
		return g.justDied
	}
	return g.longDead
}

// style is how the states of a rule are drawn.
type style struct {
	// blocks is set where a cell fills both its columns.
	blocks bool
	// drawn is the state that a drawing is made of.
	drawn engine.State
	// keepsShape is set for drawn and, under a rule of many states, for all but the traces.
	keepsShape [256]bool
	// looks holds one for each state and layer.
	looks [][layers]look
}

type look struct {
	glyph rune
	ink   ui.Ink
}

// HasTrail reports whether cells that have just died can be shown under a rule.
func HasTrail(rule engine.Rule) bool { return !hasBlocks(rule) }

func hasBlocks(rule engine.Rule) bool { return rule.States() > 2 }

func (s *Screen) glyphsFor(blocks bool) *glyphs {
	switch {
	case blocks && s.theme.ASCII:
		return &blockASCII
	case blocks:
		return &blockGlyphs
	case s.theme.ASCII:
		return &roundASCII
	}
	return &roundGlyphs
}

var overlayInks = [layers]ui.Ink{
	longDead: ui.Warning, justDied: ui.Warning, ghost: ui.Accent, floating: ui.Floating, clash: ui.Danger,
}

func (s *Screen) styleOf(rule engine.Rule) *style {
	st := &style{blocks: hasBlocks(rule), drawn: rule.Ink(), looks: make([][layers]look, rule.States())}
	st.keepsShape[st.drawn] = true
	glyphs := s.glyphsFor(st.blocks)
	for number := range st.looks {
		state := engine.State(number)
		for l := range layers {
			st.looks[state][l] = look{glyph: glyphs.of(dot{state, l}, st.drawn), ink: overlayInks[l]}
		}
		st.looks[state][onBoard].ink = ui.StateInk(rule, state)
		if st.blocks && state != engine.Empty && !rule.SharesStates(engine.WireWorld) {
			st.looks[state][onBoard].glyph = s.glyphOfMany(rule, state)
			st.keepsShape[state] = !isTrace(rule, state)
		}
	}
	return st
}

func isTrace(rule engine.Rule, state engine.State) bool {
	return rule.Converted(state, engine.Life) == engine.Empty
}

// glyphOfMany sets traces apart from cells. Without colour, the first few other states differ too.
func (s *Screen) glyphOfMany(rule engine.Rule, state engine.State) rune {
	cells, traces := []rune("█"), []rune("▒")
	switch {
	case s.theme.ASCII:
		cells, traces = []rune("#@%&$OS8"), []rune("~:=")
	case s.theme.Colourless():
		cells, traces = []rune("█▓▚▞▀▄▌▐"), []rune("░▒╬")
	}
	if isTrace(rule, state) {
		return traces[int(state-2)/2%len(traces)]
	}
	return cells[int(state-1)%len(cells)]
}

func (st *style) of(d dot) look { return st.looks[d.state][d.layer] }
