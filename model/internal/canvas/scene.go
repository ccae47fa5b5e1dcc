package canvas

import (
	"image"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
	"cellwire/patterns/paint"
)

// Scene is a grid and the layers over it. Any of those may be left out.
type Scene struct {
	Grid engine.Grid
	Colouring
	// Trail holds earlier generations, the latest first.
	Trail []engine.Grid
	// Floating holds cells that hover over the grid, and Paste is the frame around them.
	Floating []engine.Grid
	Paste    image.Rectangle
	// Lane is the way that the floating cells would fly, as any step along it, or zero.
	Lane image.Point
	// Ghost is a later generation, or nil.
	Ghost *engine.Grid
	// Path is highlighted along its wire.
	Path    []image.Point
	Signals []analysis.Signal
	// Pins are the signals of the floating cells.
	Pins    []analysis.Signal
	Marks   []patterns.Mark
	Periods PeriodMap
	// Gone holds wire that is about to be taken up.
	Gone []image.Point
	// Touches are the places where wires meet by their sides.
	Touches   []image.Point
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
	if c.InPixels() {
		s.drawInPixels(c, scene)
	} else {
		s.drawInGlyphs(c, scene)
	}
	s.drawLegend(scene.Grid.Rule(), scene.By)
}

func (s *Screen) drawInGlyphs(c Camera, scene Scene) {
	grid := scene.Grid
	s.drawRaster(c, s.rasterOfScene(c, scene), s.styleWith(grid.Rule(), scene.By), c.outline(grid, grid.Area()))
	s.drawEdges(c, grid)
	s.drawPeriods(c, grid, scene.Periods)
	s.drawPath(c, grid, scene.Path)
	for _, cell := range scene.Gone {
		// Further out, a char has other cells too.
		if c.Zoom < HalfBlocks {
			s.mark(c, c.Chars(grid, Cell(cell)), look{glyph: '░', ink: ui.Muted})
		}
	}
	if !scene.Paste.Empty() {
		s.frame(c.roomyOutline(grid, scene.Paste), double, ui.Floating)
		s.drawLane(c, grid, scene.Paste, scene.Lane)
	}
	s.drawSignals(c, grid, slices.Concat(scene.Signals, scene.Pins))
	s.drawMarks(c, grid, scene.Marks)
	for _, cell := range scene.Touches {
		s.mark(c, c.Chars(grid, Cell(cell)), look{glyph: '✗', ink: ui.Danger})
	}
	if !scene.Selection.Empty() {
		s.drawSelection(c, grid, scene.Selection)
	}
	if scene.Cursor != nil {
		s.drawCursor(c, grid, *scene.Cursor)
	}
}

// DrawFitted fills the screen with a grid, fitted to an area of its cells.
func (s *Screen) DrawFitted(grid engine.Grid, area image.Rectangle) {
	s.DrawSceneFitted(Scene{Grid: grid}, area)
}

// DrawSceneFitted does so with the cells of a scene, and gives the camera that it used.
func (s *Screen) DrawSceneFitted(scene Scene, area image.Rectangle) Camera {
	grid := scene.Grid
	c := Camera{Size: s.size, Sheared: grid.Rule().IsHexagonal()}
	c.Fit(grid, area, 0)
	s.drawRaster(c, s.rasterOfScene(c, scene), s.styleOf(grid.Rule()), c.outline(grid, grid.Area()))
	return c
}

// justDiedFor is the generations of a trail that are drawn the stronger.
const justDiedFor = 2

func (s *Screen) rasterOfScene(c Camera, scene Scene) raster {
	r := c.sample(&s.ownPainters().glyphs, paint.Scene{Board: scene.Grid, Colouring: scene.By, Past: scene.Past})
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
	hasColourToSpare := scene.By == paint.ByState && (!hasBlocks(rule) || rule.IsWireWorld())
	if !scene.Selection.Empty() && hasColourToSpare {
		c.eachDotOf(scene.Grid, scene.Selection, func(at image.Point) {
			if i := at.Y*r.width + at.X; r.at(i).layer == onBoard && r.states[i] == rule.Ink() {
				r.set(i, dot{state: rule.Ink(), layer: selected})
			}
		})
	}
	for _, cells := range scene.Floating {
		stamped := func(state engine.State) engine.State { return cells.Rule().Converted(state, rule) }
		r.addFloating(c.rasterOf(cells), stamped)
	}
	if scene.Ghost != nil {
		packing := image.Pt(1, 1)
		if c.Zoom >= Braille {
			packing = c.packing()
		}
		r.addGhost(c.rasterOf(*scene.Ghost), packing, rule.IsWireWorld())
	}
	return r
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
func (s *Screen) mark(c Camera, chars image.Rectangle, mark look) { s.fill(c.inBrackets(chars), mark) }

func (c Camera) inBrackets(chars image.Rectangle) image.Rectangle {
	if c.Zoom == Bracketed {
		chars.Min.X++
		chars.Max.X--
	}
	return chars
}

func (s *Screen) fill(chars image.Rectangle, mark look) {
	for x := chars.Min.X; x < chars.Max.X; x++ {
		s.put(x, chars.Min.Y, mark.glyph, mark.ink)
	}
}
