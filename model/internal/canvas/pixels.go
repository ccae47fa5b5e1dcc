package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// drawInPixels makes a picture of a scene. Only names and labels are written.
func (s *Screen) drawInPixels(c Camera, scene Scene) {
	grid := scene.Grid
	p := &Picture{Scene: s.newScene(grid, c.sceneView(), scene.Colouring)}
	p.Layers = s.layersOf(scene)
	s.picture = p
	if !scene.Selection.Empty() {
		p.add(paint.Shape{Corners: p.View.Outline(grid, scene.Selection, 0), Colour: s.pixelInk(ui.Shade), Under: true})
	}
	s.drawEdges(c, grid)
	for _, layer := range scene.Periods {
		p.addCells(layer.Cells, s.pixelInk(layer.Ink))
	}
	isNoWire := func(cell image.Point) bool { return grid.At(cell) != engine.Wire }
	p.addCells(slices.DeleteFunc(slices.Clone(scene.Path), isNoWire), s.pixelInk(ui.Accent))
	p.addCells(scene.Gone, s.pixelInk(ui.Faint))
	if !scene.Paste.Empty() {
		p.addOutline(scene.Paste.Inset(-1), s.pixelInk(ui.Floating), true)
		p.addLane(scene.Paste, scene.Lane, s.pixelInk(ui.Floating))
	}
	s.pinNotes(c, scene)
	for _, cell := range scene.Touches {
		cross := paint.Shape{Colour: s.pixelInk(ui.Danger), Width: 2 * p.lineWidth()}
		p.addRays(p.middleOf(cell), diagonals, 0, max(4, p.View.Scale/2), cross)
	}
	if !scene.Selection.Empty() {
		p.addOutline(scene.Selection, s.pixelInk(ui.Accent), false)
	}
	if scene.Cursor != nil {
		if scene.Selection.Empty() && len(p.Layers) == 0 {
			p.addSpotlight(scene.Cursor.At, s.pixelInk(scene.Cursor.Ink))
		}
		p.addCursor(scene.Cursor.At, s.pixelInk(scene.Cursor.Ink))
	}
}

func (s *Screen) layersOf(scene Scene) (layers []paint.Layer) {
	faded := func(ink ui.Ink, tone paint.Tone) color.RGBA {
		mixer := paint.Scene{Colours: []color.RGBA{s.theme.Palette().Background, s.pixelInk(ink)}}
		return mixer.Colour(1, tone)
	}
	for age, earlier := range slices.Backward(scene.Trail) {
		tone := paint.Tone(1)
		if age < justDiedFor {
			tone = 2
		}
		layers = append(layers, paint.Layer{Grid: earlier, Colour: faded(ui.Warning, tone)})
	}
	if scene.Ghost != nil {
		ghost := paint.Layer{Grid: *scene.Ghost, Colour: faded(ui.Accent, 2)}
		if scene.Grid.Rule().IsWireWorld() {
			ghost.Over, ghost.Without = s.pixelInk(ui.Accent), engine.Wire
		}
		layers = append(layers, ghost)
	}
	for _, cells := range scene.Floating {
		layers = append(layers, paint.Layer{Grid: cells, Colour: s.pixelInk(ui.Floating), Over: s.pixelInk(ui.Danger)})
	}
	return layers
}

// addLane draws the way that an area would fly, from its edge on.
func (p *Picture) addLane(from image.Rectangle, direction image.Point, colour color.RGBA) {
	if direction == (image.Point{}) {
		return
	}
	way := graph.Point{X: float64(direction.X), Y: float64(direction.Y)}
	way = way.Mul(1 / max(math.Abs(way.X), math.Abs(way.Y)))
	if p.View.Sheared {
		way.X -= way.Y / 2
	}
	near := float64(max(from.Dx(), from.Dy())) / 2 * p.View.Scale
	line := paint.Shape{Colour: colour, Width: p.lineWidth(), Dash: 4, Under: true}
	middle := p.middleOf(from.Min).Add(p.middleOf(LastCell(from))).Mul(0.5)
	p.addRays(middle, []graph.Point{way}, near, near+float64(2*(p.View.Size.X+p.View.Size.Y)), line)
}

// pinNotes marks the signals, labels and bookmarks, and writes each beside its cell.
func (s *Screen) pinNotes(c Camera, scene Scene) {
	p, grid, signals := s.picture, scene.Grid, slices.Concat(scene.Signals, scene.Pins)
	if len(signals)+len(scene.Marks) == 0 {
		return
	}
	s.takeCharsOf(c, grid)
	for _, cells := range scene.Floating {
		s.takeCharsOf(c, cells)
	}
	if scene.Cursor != nil {
		s.take(c.Chars(grid, Cell(scene.Cursor.At)))
	}
	for _, signal := range signals {
		if chars := c.Chars(grid, Cell(signal.At)); chars.Overlaps(s.bounds()) {
			s.take(chars)
			colour := s.pixelInk(signalLook(signal).ink)
			p.add(paint.Pin(p.middleOf(signal.At), p.View.Scale, signal.Role == analysis.Input, colour))
		}
	}
	for _, mark := range scene.Marks {
		if chars := c.Chars(grid, Cell(mark.At)); chars.Overlaps(s.bounds()) {
			s.take(chars)
			plus := paint.Shape{Colour: s.pixelInk(markInk(mark)), Width: p.lineWidth(), Under: true}
			p.addRays(p.middleOf(mark.At), sideways, 0, max(4, p.View.Scale*0.7), plus)
		}
	}
	for _, signal := range signals {
		s.nameSignal(c.Chars(grid, Cell(signal.At)), signal)
	}
	s.drawMarks(c, grid, scene.Marks)
}

func (s *Screen) take(chars image.Rectangle) {
	for y := chars.Min.Y; y < chars.Max.Y; y++ {
		for x := chars.Min.X; x < chars.Max.X; x++ {
			s.at(x, y).isTaken = true
		}
	}
}

// takeCharsOf keeps names off a grid's cells. It looks at those in squares of about half a column.
func (s *Screen) takeCharsOf(c Camera, grid engine.Grid) {
	coarse := c.sceneView()
	side := max(float64(c.Char.X)/2, coarse.Scale)
	shrunk := func(p image.Point) image.Point { return image.Pt(int(float64(p.X)/side), int(float64(p.Y)/side)) }
	at := coarse.At
	coarse.Size = shrunk(coarse.Size).Add(image.Pt(2, 2))
	coarse.At = shrunk(at).Add(image.Pt(1, 1))
	coarse.Scale /= side
	states, _ := new(paint.Painter).Sample(paint.Scene{Board: grid, View: coarse})
	for i, state := range states {
		if state == engine.Empty {
			continue
		}
		square := image.Pt(i%coarse.Size.X, i/coarse.Size.X).Sub(coarse.At)
		first := at.Add(image.Pt(int(float64(square.X)*side), int(float64(square.Y)*side)))
		last := first.Add(image.Pt(int(side)-1, int(side)-1))
		s.take(image.Rectangle{Min: c.CharUnder(first), Max: c.CharUnder(last).Add(image.Pt(1, 1))})
	}
}
