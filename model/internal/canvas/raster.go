package canvas

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/ui"
)

// raster is the dots in view, row by row.
type raster struct {
	width  int
	states []engine.State
	// layers is nil while all dots are on the board, which is the usual case and the fast one.
	layers []layer
}

func (c Camera) rasterOf(grid engine.Grid) raster {
	view := c.view()
	states := make([]engine.State, view.Dx()*view.Dy())
	if c.Sheared {
		// Each pair of rows begins a dot further to the right than the one above.
		for y := view.Min.Y; y < view.Max.Y; y++ {
			row := image.Rect(view.Min.X, y, view.Max.X, y+1).Add(image.Pt(y>>1, 0))
			grid.Raster(states[(y-view.Min.Y)*view.Dx():], row, c.Centre, c.Zoom.shift())
		}
	} else {
		grid.Raster(states, view, c.Centre, c.Zoom.shift())
	}
	return raster{width: view.Dx(), states: states}
}

func (r *raster) at(i int) dot {
	if r.layers == nil {
		return dot{r.states[i], onBoard}
	}
	return dot{r.states[i], r.layers[i]}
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
			r.set(i, dot{state, age})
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
			r.set(i, dot{state, ghost})
		}
	}
}

// addFloating lays cells over the board. Stamped gives the state that each would have there.
func (r *raster) addFloating(cells raster, stamped func(engine.State) engine.State) {
	for i, state := range cells.states {
		if state == engine.Empty || stamped(state) == engine.Empty {
			continue
		}
		if under := r.at(i); under.layer == onBoard && !under.isEmpty() {
			r.set(i, dot{stamped(state), clash})
		} else {
			r.set(i, dot{stamped(state), floating})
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
	columns := c.Zoom.columns()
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
			if c.Zoom == Bracketed {
				s.put(x, y, '[', ui.Faint)
				s.put(x+2, y, ']', ui.Faint)
			} else if st.blocks {
				s.put(x, y, cell.glyph, cell.ink)
			}
		}
	}
}
