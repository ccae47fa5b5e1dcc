package canvas

import (
	"image/color"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// layer is what a dot shows. Where dots share a char, the higher layer gives it its look.
type layer uint8

const (
	// glow is an empty cell that has been busy.
	glow layer = iota
	longDead
	justDied
	onBoard
	// selected is a cell of the selection, in the state that a drawing is made of.
	selected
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
	// fading is how far it is below the full tone.
	fading paint.Tone
}

func (d dot) tone() paint.Tone { return paint.FullTone - d.fading }

func (d dot) isOnBoard() bool { return d.layer == onBoard || d.layer == selected }

func (d dot) isEmpty() bool { return d.state == engine.Empty }

// outranks reports whether a dot, and not the other, gives a char its look.
// Among states the lowest wins, which keeps electrons visible over wire.
func (d dot) outranks(other dot) bool {
	switch {
	case d.isEmpty() || other.isEmpty():
		return !d.isEmpty()
	case d.layer != other.layer && (!d.isOnBoard() || !other.isOnBoard() || d.state == other.state):
		return d.layer > other.layer
	case d.state == other.state:
		return d.fading < other.fading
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
	empty, clash, glow, justDied, longDead rune
	onBoard, ghost, floating               shades
}

var (
	// A rule of two states is drawn in round cells, and any other in blocks.
	roundGlyphs = glyphs{
		empty: '∙', clash: '×', glow: '•', justDied: '•', longDead: '·',
		onBoard: shades{drawn: '●'}, ghost: shades{drawn: '○'}, floating: shades{drawn: '◆'},
	}
	roundASCII = glyphs{
		empty: '.', clash: 'X', glow: ':', justDied: ':', longDead: ',',
		onBoard: shades{drawn: 'o'}, ghost: shades{drawn: '*'}, floating: shades{drawn: '+'},
	}
	blockGlyphs = glyphs{
		empty: ' ', clash: '×', glow: '·',
		onBoard: shades{'░', '█', '▓'}, ghost: shades{'○', '○', '░'}, floating: shades{'▒', '█', '▓'},
	}
	blockASCII = glyphs{
		empty: ' ', clash: 'X', glow: '.',
		onBoard: shades{'#', '@', '~'}, ghost: shades{'*', '*', '#'}, floating: shades{'+', '%', '-'},
	}
	// packedGlyphs take the place of a char's dots where colour cannot say that it holds more than a drawing.
	packedGlyphs = glyphs{
		clash: 'X', glow: '.', justDied: '.', longDead: '.',
		onBoard: shades{first: '@', later: '~'}, ghost: shades{'*', '*', '*'}, floating: shades{'+', '+', '+'},
	}
)

func (g *glyphs) of(d dot, drawn engine.State) rune {
	switch {
	case d.isEmpty():
		return g.empty
	case d.isOnBoard():
		return g.onBoard.of(d.state, drawn)
	case d.layer == ghost:
		return g.ghost.of(d.state, drawn)
	case d.layer == floating:
		return g.floating.of(d.state, drawn)
	case d.layer == clash:
		return g.clash
	case d.layer == glow:
		return g.glow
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
	// mixer gives the tones their colours.
	mixer       paint.Scene
	isWireWorld bool
	// countsTones is set where digits have to stand for the colours of age or heat.
	countsTones bool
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
	longDead: ui.Warning, justDied: ui.Warning, selected: ui.Accent,
	ghost: ui.Accent, floating: ui.Floating, clash: ui.Danger,
}

func (s *Screen) styleOf(rule engine.Rule) *style { return s.styleWith(rule, paint.ByState) }

func (s *Screen) styleWith(rule engine.Rule, colouring paint.Colouring) *style {
	st := &style{blocks: hasBlocks(rule), drawn: rule.Ink(), looks: make([][layers]look, rule.States())}
	st.keepsShape[st.drawn] = true
	st.isWireWorld = rule.SharesStates(engine.WireWorld)
	st.countsTones = colouring != paint.ByState && s.theme.Colourless()
	st.mixer = paint.Scene{Colouring: colouring, Colours: []color.RGBA{s.backdrop()}}
	glyphs := s.glyphsFor(st.blocks)
	for number := range st.looks {
		state := engine.State(number)
		for l := range layers {
			st.looks[state][l] = look{glyph: glyphs.of(dot{state: state, layer: l}, st.drawn), ink: overlayInks[l]}
		}
		st.looks[state][onBoard].ink = ui.StateInk(rule, state)
		if state != engine.Empty {
			st.mixer.Colours = append(st.mixer.Colours, s.theme.RGB(ui.StateInk(rule, state)))
		}
		if st.blocks && state != engine.Empty && !st.isWireWorld {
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

// backdrop is what faint cells fade into. Where the background is unknown, that is a grey which shows on any.
func (s *Screen) backdrop() color.RGBA {
	if s.theme.KnowsBackground() {
		return s.theme.Palette().Background
	}
	return s.theme.RGB(ui.Faint)
}

func (st *style) of(d dot) look {
	found := st.looks[d.state][d.layer]
	switch {
	case d.layer == glow && !d.isEmpty():
		found.ink = ui.Mixed(st.mixer.Colour(engine.Empty, d.tone()))
	case d.layer != onBoard || d.isEmpty():
	case st.countsTones:
		found.glyph = '0' + rune(d.tone())
	case d.fading > 0 || st.mixer.Colouring != paint.ByState:
		found.ink = ui.Mixed(st.mixer.Colour(d.state, d.tone()))
	}
	return found
}
