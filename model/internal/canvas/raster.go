package canvas

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// raster is the dots in view, row by row.
type raster struct {
	width  int
	states []engine.State
	// layers is nil while all dots are on the board, which is the usual case and the fast one.
	layers []layer
	// tones is empty while all are full.
	tones []paint.Tone
}

func (c Camera) rasterOf(grid engine.Grid) raster {
	return c.sample(new(paint.Painter), paint.Scene{Board: grid})
}

func (c Camera) sample(painter *paint.Painter, board paint.Scene) raster {
	board.View = c.sceneView()
	r := raster{width: board.View.Size.X}
	r.states, r.tones = painter.Sample(board)
	r.addGlow(board.Colouring)
	return r
}

// addGlow shows the empty cells that have been busy.
func (r *raster) addGlow(colouring paint.Colouring) {
	for i := 0; i < len(r.tones) && colouring == paint.ByHeat; i++ {
		if r.states[i] == engine.Empty && r.tones[i] > 0 {
			r.set(i, dot{state: 1, layer: glow})
		}
	}
}

func (r *raster) at(i int) dot {
	d := dot{state: r.states[i], layer: onBoard}
	if r.layers != nil {
		d.layer = r.layers[i]
	}
	if len(r.tones) > 0 && !d.isEmpty() && (d.layer == onBoard || d.layer == glow) {
		d.fading = paint.FullTone - r.tones[i]
	}
	return d
}

func (r *raster) set(i int, d dot) {
	if r.layers == nil {
		r.layers = make([]layer, len(r.states))
		for j := range r.layers {
			r.layers[j] = onBoard
		}
	}
	r.states[i] = d.state
	r.layers[i] = d.layer
}

// addTrail shows an earlier generation where nothing else is.
func (r *raster) addTrail(earlier raster, age layer) {
	for i, state := range earlier.states {
		if state != engine.Empty && r.states[i] == engine.Empty {
			r.set(i, dot{state: state, layer: age})
		}
	}
}

// addGhost shows a later generation where the board is empty, and its electrons on bare wire. The dots of a char
// of some packing may have one colour, so there the ghost keeps out of any char that has something to show.
func (r *raster) addGhost(later raster, packing image.Point, isCircuit bool) {
	charOf := func(i int) image.Point { return image.Pt(i%r.width/packing.X, i/r.width/packing.Y) }
	isBackdrop := func(state engine.State) bool { return state == engine.Empty || isCircuit && state == engine.Wire }
	taken := map[image.Point]bool{}
	for i, state := range r.states {
		if !isBackdrop(state) && r.at(i).layer >= onBoard {
			taken[charOf(i)] = true
		}
	}
	for i, state := range later.states {
		if !isBackdrop(state) && !taken[charOf(i)] {
			r.set(i, dot{state: state, layer: ghost})
		}
	}
}

// addFloating lays cells over the board. Stamped gives the state that each would have there.
func (r *raster) addFloating(cells raster, stamped func(engine.State) engine.State) {
	for i, state := range cells.states {
		if state == engine.Empty || stamped(state) == engine.Empty {
			continue
		}
		if under := r.at(i); under.isOnBoard() && !under.isEmpty() {
			r.set(i, dot{state: stamped(state), layer: clash})
		} else {
			r.set(i, dot{state: stamped(state), layer: floating})
		}
	}
}

// eachDotOf visits those in view that show an area of cells, by their column and row in the view.
func (c Camera) eachDotOf(grid engine.Grid, area image.Rectangle, visit func(image.Point)) {
	upright, view := c, c.view()
	upright.Sheared = false
	dots := upright.dots(grid, area.Min).Union(upright.dots(grid, LastCell(area)))
	for y := max(dots.Min.Y, view.Min.Y); y < min(dots.Max.Y, view.Max.Y); y++ {
		lean := 0
		if c.Sheared {
			lean = y >> 1
		}
		for x := max(dots.Min.X-lean, view.Min.X); x < min(dots.Max.X-lean, view.Max.X); x++ {
			visit(image.Pt(x, y).Sub(view.Min))
		}
	}
}

// drawRaster draws empty cells only within the chars of board.
func (s *Screen) drawRaster(c Camera, r raster, st *style, board outline) {
	switch {
	case c.Zoom >= Braille:
		s.drawBraille(r, st)
	case c.Zoom == HalfBlocks:
		s.drawHalfBlocks(r, st)
	default:
		s.drawCells(c, r, st, board)
	}
}

func (s *Screen) drawCells(c Camera, r raster, st *style, board outline) {
	columns := c.columns()
	for y := range len(r.states) / r.width {
		left := c.indent(c.view().Min.Y + y)
		onBoard := board.row(y).Intersect(board.chars)
		for column := range r.width {
			x := left + column*columns
			d := r.at(y*r.width + column)
			if d.isEmpty() && !image.Pt(x, y).In(onBoard) {
				continue
			}
			cell := st.of(d)
			s.put(x+1, y, cell.glyph, cell.ink)
			switch {
			case c.Zoom == Bracketed && !d.isEmpty():
				// Around each empty cell too, they would drown the pattern.
				s.put(x, y, '[', ui.Faint)
				s.put(x+2, y, ']', ui.Faint)
			case c.Zoom == Bracketed && st.blocks:
				s.put(x+1, y, s.glyphsFor(false).empty, ui.Grid)
			case c.Zoom == Normal && st.blocks:
				s.put(x, y, cell.glyph, cell.ink)
			}
		}
		if !s.theme.Colourless() && r.layers != nil {
			s.fillBehind(c, r, st, y)
		}
	}
}

// fillBehind gives a row's floating round cells a square, and its busy empty cells a glow.
// A small glyph says too little.
func (s *Screen) fillBehind(c Camera, r raster, st *style, y int) {
	for column := range r.width {
		x, d := c.indent(c.view().Min.Y+y)+column*c.columns(), r.at(y*r.width+column)
		switch ink := st.of(d).ink; {
		case d.isEmpty():
		case d.layer == glow && s.theme.KnowsBackground():
			s.fill(image.Rect(x, y, x+c.columns(), y+1), look{glyph: ' '})
			s.tint(image.Rect(x, y, x+c.columns(), y+1), ink)
		case d.layer == onBoard && st.mixer.Colouring == paint.ByHeat && d.tone() > 0 && s.theme.KnowsBackground():
			s.tint(image.Rect(x, y, x+c.columns(), y+1), st.of(dot{state: 1, layer: glow, fading: d.fading}).ink)
		case d.layer == floating && !st.blocks && !s.theme.ASCII:
			*s.at(x+1, y) = char{glyph: st.of(d).glyph, fore: ui.Paper, back: ink}
			left := '▐'
			if s.at(x, y).glyph == '▌' {
				left = '█'
			}
			s.put(x, y, left, ink)
			s.put(x+2, y, '▌', ink)
		}
	}
}
