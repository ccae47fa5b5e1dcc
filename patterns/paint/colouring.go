package paint

import (
	"image/color"
	"slices"

	"cellwire/engine"
	"cellwire/patterns/palette"
)

// Colouring is what gives a cell its colour.
type Colouring int

// ByState shades by density where cells share a pixel. The others count the boards shown, and not generations.
const (
	ByState Colouring = iota
	// ByAge goes by how long ago a cell changed.
	ByAge
	// ByHeat goes by how often it has changed of late, and colours empty cells too.
	ByHeat
)

// Tone is how dense, young or hot a dot is, from 0 to FullTone.
type Tone uint8

// FullTone is the highest.
const FullTone Tone = 5

// Colour is that of a state in a tone.
func (s Scene) Colour(state engine.State, tone Tone) color.RGBA {
	const faintest, cold, glow = 0.35, 0.8, 0.42
	background, ramps := s.Colours[0], &lightRamps
	if palette.IsDark(background) {
		ramps = &darkRamps
	}
	switch {
	case s.Colouring == ByHeat && tone > 0 && state == engine.Empty:
		return blend(background, ramps.heat[tone-1], glow)
	case state == engine.Empty:
		return background
	case s.Colouring == ByHeat && tone > 0:
		return ramps.heat[tone-1]
	case s.Colouring == ByHeat:
		return blend(background, grey, cold)
	case s.Colouring == ByAge:
		return ramps.age[tone]
	}
	return blend(background, s.ownColour(state), faintest+(1-faintest)*(float64(tone)-1)/float64(FullTone-1))
}

func (s Scene) ownColour(state engine.State) color.RGBA {
	const smallBelow, wirePart, shine = 3, 0.42, 0.35
	grid, isGrid := s.Board.(engine.Grid)
	colour := s.Colours[state]
	switch {
	case !s.DimsWire || !isGrid || s.View.Scale >= smallBelow || !grid.Rule().SharesStates(engine.WireWorld):
	case state == engine.Wire:
		return blend(s.Colours[0], colour, wirePart)
	case state != engine.Empty && palette.IsDark(s.Colours[0]):
		return blend(colour, hex(0xffffff), shine)
	}
	return colour
}

type ramps struct {
	age  [FullTone + 1]color.RGBA
	heat [FullTone]color.RGBA
}

// Each ramp runs through the hues, and gains contrast with its background all the way.
var (
	grey      = hex(0x8a90a0)
	darkRamps = ramps{
		age:  [...]color.RGBA{hex(0x5560c8), hex(0x3f8fd6), hex(0x2fbfb0), hex(0x6ee07a), hex(0xd0ec55), hex(0xfffbd6)},
		heat: [...]color.RGBA{hex(0x8a4fd8), hex(0xd6409f), hex(0xff5f45), hex(0xffa52f), hex(0xffee80)},
	}
	lightRamps = ramps{
		age:  [...]color.RGBA{hex(0xa9b2ea), hex(0x62a8e0), hex(0x19a999), hex(0x2f8f2f), hex(0x8a5a00), hex(0xb0121f)},
		heat: [...]color.RGBA{hex(0xe8b820), hex(0xf08018), hex(0xdd3a22), hex(0xa8126a), hex(0x520f8a)},
	}
)

func hex(rgb uint32) color.RGBA {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}

// blend goes a part of the way from one colour to another.
func blend(from, to color.RGBA, part float64) color.RGBA {
	between := func(a, b uint8) uint8 { return uint8(float64(a) + part*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{R: between(from.R, to.R), G: between(from.G, to.G), B: between(from.B, to.B), A: 0xff}
}

// A memory follows each dot through the boards that are shown.
type memory struct {
	colouring Colouring
	view      View
	// generation is that of the last board, and prints tell its dots.
	generation int64
	prints     []engine.State
	// warmth rises when a dot changes, and falls while it does not.
	warmth []uint8
}

// A climate gives the warmth that follows each, without a change and with one, and its tone.
type climate struct {
	next   [2][256]uint8
	toneOf [256]Tone
}

func newClimate(colouring Colouring) *climate {
	const hottest = 255
	// Age counts down from the hottest: the tones begin at 31, 15, 7, 3 and 0 boards ago.
	thresholds := []int{hottest - 31, hottest - 15, hottest - 7, hottest - 3, hottest}
	if colouring == ByHeat {
		thresholds = []int{6, 40, 85, 140, 200}
	}
	c := new(climate)
	for warmth := range hottest + 1 {
		cooled, warmed := max(0, warmth-1), hottest
		if colouring == ByHeat {
			cooled, warmed = max(0, warmth-1-warmth/32), warmth+(hottest-warmth)/8
		}
		c.next[0][warmth], c.next[1][warmth] = uint8(cooled), uint8(warmed)
		passed, _ := slices.BinarySearch(thresholds, warmth+1)
		c.toneOf[warmth] = Tone(passed)
	}
	return c
}

// take reads the scene's board into some dots, with the tones that its past gives them.
func (m *memory) take(d *dots, s Scene) {
	c := newClimate(s.Colouring)
	unseen := m.catchUp(s)
	for _, board := range slices.Backward(unseen) {
		d.take(board, s.View, true)
		m.follow(d, board.Generation(), c)
	}
	d.take(s.Board, s.View, true)
	m.follow(d, s.Board.Generation(), c)
	d.tones = resized(d.tones, len(d.states))
	for i, warmth := range m.warmth {
		d.tones[i] = c.toneOf[warmth]
	}
}

// catchUp gives the part of the past that is still to be followed. After a change of view, that is as much as is quick.
func (m *memory) catchUp(s Scene) []engine.Board {
	const mostDots, leastBoards = 16 << 20, 2
	isLast := func(board engine.Board) bool { return board.Generation() == m.generation }
	if m.colouring == s.Colouring && m.view == s.View && len(s.Past) > 0 && len(m.prints) > 0 {
		if isLast(s.Board) {
			return nil
		}
		if last := slices.IndexFunc(s.Past, isLast); last >= 0 {
			return s.Past[:last]
		}
	}
	m.colouring, m.view, m.prints = s.Colouring, s.View, m.prints[:0]
	area := s.View.dotArea()
	return s.Past[:min(len(s.Past), max(leastBoards, mostDots/max(1, area.Dx()*area.Dy())))]
}

func (m *memory) follow(d *dots, generation int64, c *climate) {
	prints := d.prints
	if len(prints) == 0 {
		prints = d.states
	}
	switch {
	case len(m.prints) != len(prints):
		m.warmth = resized(m.warmth, len(prints))
		clear(m.warmth)
	case generation != m.generation:
		for i, print := range prints {
			m.warmth[i] = c.next[min(print^m.prints[i], 1)][m.warmth[i]]
		}
	}
	m.prints, m.generation = append(m.prints[:0], prints...), generation
}
