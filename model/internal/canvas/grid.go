package canvas

import (
	"image"

	"cellwire/engine"
)

// Look is how the states of a rule are drawn.
type Look struct {
	wireWorld bool
	// drawn is the state that a drawing is made of.
	drawn  engine.State
	glyphs [dotKinds]rune
	inks   [dotKinds]Ink
}

// Besides the four states, a dot may show these.
const (
	// floating is added to the state of a cell of a floating paste.
	floating engine.State = 4
	// clash is a floating cell over a cell of the board.
	clash    engine.State = 8
	justDied engine.State = 9
	longDead engine.State = 10
	dotKinds              = 16
)

// Look is how a rule is drawn in this theme.
func (t *Theme) Look(rule engine.Rule) Look {
	glyphs, inks := "∙●   ◆  ×•·", []Ink{Faint, Alive, 5: Floating, 8: Danger, Warning, Warning}
	switch {
	case rule.IsWireWorld() && t.ASCII:
		glyphs = " @~# %-+X"
	case rule.IsWireWorld():
		glyphs = " █▓░ █▓▒×"
	case t.ASCII:
		glyphs = ".o   +  X:,"
	}
	if rule.IsWireWorld() {
		inks = []Ink{Faint, Head, Tail, Wire, 5: Floating, Floating, Floating, Danger}
	}
	look := Look{wireWorld: rule.IsWireWorld(), drawn: rule.Ink()}
	copy(look.glyphs[:], []rune(glyphs))
	copy(look.inks[:], inks)
	return look
}

// Glyph is the glyph and the ink of a state.
func (l Look) Glyph(state engine.State) (rune, Ink) { return l.glyphs[state], l.inks[state] }

func (c Camera) raster(grid engine.Grid) []engine.State {
	view := c.view()
	dots := make([]engine.State, view.Dx()*view.Dy())
	grid.Raster(dots, view, c.Centre, c.Zoom.shift())
	return dots
}

// Scene is a grid and what is drawn with it.
type Scene struct {
	Grid engine.Grid
	// Trail holds earlier generations, the latest first.
	Trail []engine.Grid
	// Floating holds cells that hover over the grid.
	Floating []engine.Grid
}

func (c Camera) sceneDots(scene Scene) []engine.State {
	dots := c.raster(scene.Grid)
	// A braille char has one colour, so a trail there would pass for live cells.
	for age := 0; age < len(scene.Trail) && c.Zoom < Braille; age++ {
		for i, state := range c.raster(scene.Trail[age]) {
			if state != engine.Empty && dots[i] == engine.Empty {
				dots[i] = min(justDied+engine.State(age/2), longDead)
			}
		}
	}
	rule := scene.Grid.Rule()
	for _, cells := range scene.Floating {
		for i, state := range c.raster(cells) {
			switch {
			case state == engine.Empty:
			case dots[i] != engine.Empty && dots[i] < floating:
				dots[i] = clash
			case cells.Rule().IsWireWorld() != rule.IsWireWorld():
				dots[i] = floating + rule.Ink()
			default:
				dots[i] = floating + state
			}
		}
	}
	return dots
}

// DrawGrid draws the cells in view, and the frame of a finite board.
func (s *Screen) DrawGrid(c Camera, scene Scene) {
	grid := scene.Grid
	s.drawDots(c, c.sceneDots(scene), s.theme.Look(grid.Rule()), c.Chars(grid, grid.Area()))
	switch grid.Topology() {
	case engine.Bounded:
		s.FrameCells(c, grid, grid.Area(), Solid, Muted)
	case engine.Torus:
		s.FrameCells(c, grid, grid.Area(), Dashed, Muted)
	case engine.Infinite:
	}
}

// CellChars is like Camera.Chars, but with room on both sides of a Life cell.
func CellChars(c Camera, grid engine.Grid, area image.Rectangle) image.Rectangle {
	chars := c.Chars(grid, area)
	if c.Zoom == Normal && !grid.Rule().IsWireWorld() {
		chars.Max.X++
	}
	return chars
}

// FrameCells draws a border around an area of cells.
func (s *Screen) FrameCells(c Camera, grid engine.Grid, area image.Rectangle, border Border, ink Ink) {
	s.Frame(CellChars(c, grid, area), border, ink)
}

// drawDots draws a raster. Empty cells are drawn only within the chars of board.
func (s *Screen) drawDots(c Camera, dots []engine.State, look Look, board image.Rectangle) {
	if c.Zoom >= HalfBlocks {
		s.drawPacked(c, dots, look)
		return
	}
	width, columns := c.view().Dx(), c.Zoom.columns()
	x, y := c.margin()-columns, 0
	for _, state := range dots {
		if x += columns; x == c.margin()+width*columns {
			x, y = c.margin(), y+1
		}
		if state == engine.Empty && !image.Pt(x, y).In(board) {
			continue
		}
		glyph, ink := look.Glyph(state)
		s.Put(x+1, y, glyph, ink)
		if c.Zoom == Bracketed {
			s.Put(x, y, '[', Faint)
			s.Put(x+2, y, ']', Faint)
		} else if look.wireWorld {
			s.Put(x, y, glyph, ink)
		}
	}
}

// DrawCursor marks a cell with brackets, which need neither colour nor reverse video.
func (s *Screen) DrawCursor(c Camera, grid engine.Grid, cell image.Point, ink Ink) {
	chars := c.Chars(grid, Cell(cell))
	left, right, y := chars.Min.X-1, chars.Max.X, chars.Min.Y
	switch {
	case c.Zoom == Bracketed:
		s.Put(left+1, y, '>', ink)
		s.Put(right-1, y, '<', ink)
		return
	case c.Zoom >= HalfBlocks && !s.theme.Colourless() && s.at(chars.Min.X, y).glyph != '█' && s.at(chars.Min.X, y).back == Plain:
		// Brackets would hide many cells here.
		s.Tint(chars, Spot)
		return
	case c.Zoom == Normal && !grid.Rule().IsWireWorld():
		left++
	}
	s.Put(left, y, '[', ink)
	s.Put(right, y, ']', ink)
}

// DrawFitted fills the screen with a grid, fitted to an area of its cells.
func (s *Screen) DrawFitted(grid engine.Grid, area image.Rectangle) {
	camera := Camera{Size: s.size}
	camera.Fit(grid, area, 0)
	s.drawDots(camera, camera.raster(grid), s.theme.Look(grid.Rule()), camera.Chars(grid, grid.Area()))
}
