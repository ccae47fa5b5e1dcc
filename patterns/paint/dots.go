package paint

import (
	"image"
	"math"
	"runtime"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// dots holds a board's cells, or its pixels where cells share those, or its nodes.
type dots struct {
	// area counts from the view's anchor, and has no shear.
	area   image.Rectangle
	states []engine.State
	// tones is empty where each state has its full colour.
	tones []Tone
	// prints differ where the cells do, nearly always. They are empty where the states say all.
	prints []engine.State
	// strips is room for some rows of densities, for each thread.
	strips []engine.Density
}

func resized[T any](items []T, length int) []T { return slices.Grow(items[:0], length)[:length] }

// take reads a board. It makes prints only on request.
func (d *dots) take(board engine.Board, v View, withPrints bool) {
	d.tones, d.prints = d.tones[:0], d.prints[:0]
	switch board := board.(type) {
	case graph.Graph:
		d.states = resized(d.states, board.Len())
		for node := range d.states {
			d.states[node] = board.At(node)
		}
	case engine.Grid:
		d.area = v.dotArea()
		d.states = resized(d.states, d.area.Dx()*d.area.Dy())
		if v.grain().isFar() {
			d.takeDensities(board, v, withPrints)
		} else {
			board.Raster(d.states, d.area, v.Anchor, 0)
		}
	}
}

func (v View) dotArea() image.Rectangle {
	g := v.grain()
	area := image.Rectangle{Max: v.Size}.Sub(v.At)
	if g.isFar() {
		g = grain{step: onePixel}
	}
	top, bottom := g.square(area.Min.Y), g.square(area.Max.Y-1)
	left, right := g.square(area.Min.X+v.lean(g.pixel(top))), g.square(area.Max.X-1+v.lean(g.pixel(bottom)))
	return image.Rect(left, top, right+1, bottom+1)
}

// edges gives the first square of each of some pixels, and of the one after.
func (g grain) edges(first, end int) []int {
	edges := make([]int, end-first+1)
	for i := range edges {
		edges[i] = g.square(first + i)
	}
	return edges
}

func (d *dots) takeDensities(grid engine.Grid, v View, withPrints bool) {
	// So many rows stay in the processor's cache.
	const stripHeight = 64
	const mostThreads, dotsPerThread = 4, 1 << 17
	g, width := v.grain(), d.area.Dx()
	d.tones = resized(d.tones, len(d.states))
	if withPrints {
		d.prints = resized(d.prints, len(d.states))
	}
	columns, rows := g.edges(d.area.Min.X, d.area.Max.X), g.edges(d.area.Min.Y, d.area.Max.Y)
	shader := newShader(grid.Rule(), g, columns)
	threads := min(runtime.GOMAXPROCS(0), mostThreads, 1+len(d.states)/dotsPerThread)
	d.strips = resized(d.strips, threads*stripHeight*width)
	onThreads(threads, func(thread int) {
		strip := d.strips[thread*stripHeight*width:][:stripHeight*width]
		for top := thread * stripHeight; top < d.area.Dy(); top += threads * stripHeight {
			edges := rows[top : min(top+stripHeight, d.area.Dy())+1]
			grid.Densities(strip, columns, edges, v.Anchor, g.shift)
			d.shadeStrip(shader, strip, top, edges)
		}
	})
	d.brightenIfSparse()
}

// shadeStrip takes the densities of the rows from top on, which lie between some edges.
func (d *dots) shadeStrip(s *shader, strip []engine.Density, top int, edges []int) {
	width := d.area.Dx()
	for y := range edges[1:] {
		start, line := (top+y)*width, strip[y*width:][:width]
		s.shade(d.states[start:], d.tones[start:], line, edges[y+1]-edges[y])
		if len(d.prints) > 0 {
			fingerprint(d.prints[start:], line)
		}
	}
}

// brightenIfSparse keeps a few lone gliders from passing for an empty view.
func (d *dots) brightenIfSparse() {
	const sparseBelowOneIn, faintest = 200, FullTone - 1
	lit := 0
	for _, tone := range d.tones {
		if tone > 0 {
			lit++
		}
		if lit*sparseBelowOneIn >= len(d.tones) {
			return
		}
	}
	for i, tone := range d.tones {
		if tone > 0 {
			d.tones[i] = max(tone, faintest)
		}
	}
}

func fingerprint(prints []engine.State, line []engine.Density) {
	const odd = 30
	for x, density := range line {
		prints[x] = engine.State(density.Cells + odd*density.First)
	}
}

// A shader gives a density its state and its tone.
type shader struct {
	// toneOf takes the cells that a pixel would have, were it two squares each way.
	toneOf [mostShaded + 1]Tone
	// weights holds, for a row one square high and for a row of two, what makes up for that in each column.
	weights     [2][]uint8
	isWireWorld bool
}

// mostShaded is past the full tone at any scale.
const mostShaded = 1<<13 - 1

func newShader(rule engine.Rule, g grain, columns []int) *shader {
	s := &shader{isWireWorld: rule.SharesStates(engine.WireWorld)}
	for x := range columns[1:] {
		weight := uint8(2 / (columns[x+1] - columns[x]))
		s.weights[0], s.weights[1] = append(s.weights[0], 2*weight), append(s.weights[1], weight)
	}
	sparse, full := toneRange(g, s.isWireWorld)
	cells := 1
	for tone := Tone(1); tone <= FullTone; tone++ {
		next := sparse * math.Pow(min(full, mostShaded)/sparse, (float64(tone)-0.5)/float64(FullTone-1))
		for ; cells <= mostShaded && (float64(cells) < next || tone == FullTone); cells++ {
			s.toneOf[cells] = tone
		}
	}
	return s
}

// toneRange gives the cells, in two squares each way, of the faintest tone and of the full one. The tones go by the
// logarithm. The larger a square, the smaller the part of it that any pattern fills, unless that is wire.
func toneRange(g grain, isWire bool) (sparse, full float64) {
	const mostShift = 7
	side := float64(int(2) << min(g.shift, mostShift))
	switch {
	case g.shift == 0:
		return 0.5, 4
	case isWire:
		return max(1, side*side/24), side * side / 2
	}
	return max(side/8, math.Sqrt(side)), side * math.Sqrt(side)
}

// shade takes a row of pixels that is so many squares high.
func (s *shader) shade(states []engine.State, tones []Tone, line []engine.Density, height int) {
	if others := s.tone(states, tones, line, s.weights[height-1]); others == 0 {
		return
	}
	for x := range line {
		if line[x].Other != 0 {
			states[x] = s.stateOf(&line[x])
		}
	}
}

// tone takes all cells to be in state 1, and is 0 if they are.
func (s *shader) tone(states []engine.State, tones []Tone, line []engine.Density, weights []uint8) (others uint8) {
	states, tones = states[:len(line)], tones[:len(line)]
	weights = weights[:len(line)]
	for x := range line {
		tone := s.toneOf[min(uint(line[x].Cells)*uint(weights[x]), mostShaded)&mostShaded]
		// Adding 7 carries exactly if there is a tone.
		tones[x], states[x] = tone, engine.State(tone+7)>>3
		others |= line[x].Other
	}
	return others
}

// stateOf gives state 1, a head or a live cell, more weight than its number has.
func (s *shader) stateOf(density *engine.Density) engine.State {
	const liveWeight, headWeight = 4, 7
	cells, first := int(density.Cells), int(density.First)
	switch {
	case liveWeight*first >= cells, s.isWireWorld && headWeight*first >= cells:
		return 1
	case s.isWireWorld && cells > 2:
		return engine.Wire
	}
	return engine.State(density.Other)
}

// row gives the dots of a row of pixels, where each pixel has one. It is nil if there are none of that kind.
func row[T any](items []T, area image.Rectangle, v View, y int) []T {
	if len(items) == 0 {
		return nil
	}
	left := v.lean(y-v.At.Y) - v.At.X - area.Min.X
	return items[y*area.Dx()+left:][:v.Size.X]
}
