package canvas

import (
	"image"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/ui"
)

// Scene is a grid and the layers over it. Any of those may be left out.
type Scene struct {
	Grid engine.Grid
	// Trail holds earlier generations, the latest first.
	Trail []engine.Grid
	// Floating holds cells that hover over the grid, and Paste is the frame around them.
	Floating []engine.Grid
	Paste    image.Rectangle
	// Path is highlighted along its wire.
	Path      []image.Point
	Signals   []analysis.Signal
	Selection image.Rectangle
	Cursor    *Cursor
}

// Cursor marks a cell.
type Cursor struct {
	At  image.Point
	Ink ui.Ink
}

// DrawScene draws what a camera sees of a scene.
func (s *Screen) DrawScene(c Camera, scene Scene) {
	grid := scene.Grid
	s.drawRaster(c, c.rasterOfScene(scene), s.styleOf(grid.Rule()), c.outline(grid, grid.Area()))
	s.drawEdges(c, grid)
	s.drawPath(c, grid, scene.Path)
	for _, signal := range scene.Signals {
		s.drawSignal(c, grid, signal)
	}
	if !scene.Paste.Empty() {
		s.frame(c.roomyOutline(grid, scene.Paste), double, ui.Floating)
	}
	if !scene.Selection.Empty() {
		s.tintOutline(c.roomyOutline(grid, scene.Selection), ui.Shade)
		s.frame(c.roomyOutline(grid, scene.Selection), heavy, ui.Accent)
	}
	if scene.Cursor != nil {
		s.drawCursor(c, grid, *scene.Cursor)
	}
}

// DrawFitted fills the screen with a grid, fitted to an area of its cells.
func (s *Screen) DrawFitted(grid engine.Grid, area image.Rectangle) {
	c := Camera{Size: s.size, Sheared: grid.Rule().IsHexagonal()}
	c.Fit(grid, area, 0)
	s.drawRaster(c, c.rasterOf(grid), s.styleOf(grid.Rule()), c.outline(grid, grid.Area()))
}

func (c Camera) rasterOfScene(scene Scene) raster {
	const justDiedFor = 2 // generations
	r := c.rasterOf(scene.Grid)
	for age, earlier := range scene.Trail {
		switch {
		case c.Zoom >= Braille:
			// A braille char has one colour, so a trail there would pass for live cells.
		case age < justDiedFor:
			r.addTrail(c.rasterOf(earlier), justDied)
		default:
			r.addTrail(c.rasterOf(earlier), longDead)
		}
	}
	rule := scene.Grid.Rule()
	for _, cells := range scene.Floating {
		stamped := func(state engine.State) engine.State { return cells.Rule().Converted(state, rule) }
		r.addFloating(c.rasterOf(cells), stamped)
	}
	return r
}

// drawCursor uses brackets where it can, which need neither colour nor reverse video.
func (s *Screen) drawCursor(c Camera, grid engine.Grid, cursor Cursor) {
	chars := c.Chars(grid, Cell(cursor.At))
	y := chars.Min.Y
	under := s.at(chars.Min.X, y)
	showsTint := !s.theme.Colourless() && under.glyph != '█' && under.back == ui.Plain
	switch {
	case c.Zoom == Bracketed:
		s.put(chars.Min.X, y, '>', cursor.Ink)
		s.put(chars.Max.X-1, y, '<', cursor.Ink)
	case c.Zoom >= HalfBlocks && showsTint:
		// Brackets would hide many cells here.
		s.tint(chars, ui.Spot)
	case c.Zoom == Normal && !hasBlocks(grid.Rule()):
		s.put(chars.Min.X, y, '[', cursor.Ink)
		s.put(chars.Max.X, y, ']', cursor.Ink)
	default:
		s.put(chars.Min.X-1, y, '[', cursor.Ink)
		s.put(chars.Max.X, y, ']', cursor.Ink)
	}
}

// signalLook tells inputs from probes.
func signalLook(signal analysis.Signal) look {
	if signal.Role == analysis.Input {
		return look{glyph: '▶', ink: ui.Alive}
	}
	return look{glyph: '◆', ink: ui.Floating}
}

// drawSignal marks a signal's cell, and names it where there is room.
func (s *Screen) drawSignal(c Camera, grid engine.Grid, signal analysis.Signal) {
	chars := c.Chars(grid, Cell(signal.At))
	mark := signalLook(signal)
	if grid.At(signal.At) == engine.Wire {
		s.mark(c, chars, mark)
	}
	width := ansi.StringWidth(signal.Name)
	places := []image.Point{
		{X: chars.Min.X, Y: chars.Min.Y - 1},
		{X: chars.Max.X - width, Y: chars.Min.Y - 1},
		{X: chars.Min.X - width - 2, Y: chars.Min.Y},
		{X: chars.Max.X + 2, Y: chars.Min.Y},
		{X: chars.Min.X, Y: chars.Max.Y},
	}
	for _, at := range places {
		if s.hasRoom(at, width) {
			s.Write(at.X, at.Y, signal.Name, mark.ink)
			return
		}
	}
}

func (s *Screen) hasRoom(at image.Point, width int) bool {
	for x := at.X; x < at.X+width; x++ {
		c := s.at(x, at.Y)
		if !image.Pt(x, at.Y).In(s.bounds()) || !c.isBlank() && !c.isDim() {
			return false
		}
	}
	return true
}

func (s *Screen) drawPath(c Camera, grid engine.Grid, path []image.Point) {
	for _, cell := range path {
		chars := c.Chars(grid, Cell(cell))
		if chars.Min.In(s.bounds()) && grid.At(cell) == engine.Wire {
			s.mark(c, chars, look{glyph: '▒', ink: ui.Accent})
		}
	}
}

// mark draws over one cell, but not over its brackets.
func (s *Screen) mark(c Camera, chars image.Rectangle, mark look) {
	if c.Zoom == Bracketed {
		chars.Min.X++
		chars.Max.X--
	}
	for x := chars.Min.X; x < chars.Max.X; x++ {
		s.put(x, chars.Min.Y, mark.glyph, mark.ink)
	}
}
