package canvas

import (
	"image"
	"math"

	"cellwire/engine"
	"cellwire/model/internal/ui"
)

// drawLane draws the line from the middle of an area in a direction, wherever it hides nothing.
func (s *Screen) drawLane(c Camera, grid engine.Grid, from image.Rectangle, direction image.Point) {
	longer := float64(max(direction.X, -direction.X, direction.Y, -direction.Y))
	if longer == 0 {
		return
	}
	glyph, view, own := laneGlyph(direction), c.view(), c.Chars(grid, from).Inset(-1)
	// Far enough for a paste whose middle is as much as a screen away.
	for step := range 2 * max(view.Dx(), view.Dy()) {
		along := func(component int) int { return int(math.Round(float64(step*component) / longer)) }
		cell := c.Moved(Middle(from), image.Pt(along(direction.X), along(direction.Y)))
		at := c.inBrackets(c.Chars(grid, Cell(cell))).Min.Add(image.Pt(c.glyphColumn(grid.Rule()), 0))
		if cell.In(grid.Area()) && !at.In(own) && s.hasRoom(at, 1) {
			s.put(at.X, at.Y, glyph, ui.Floating)
		}
	}
}

func laneGlyph(direction image.Point) rune {
	switch {
	case direction.Y == 0:
		return '╌'
	case direction.X == 0:
		return '╎'
	case direction.X == direction.Y:
		return '╲'
	case direction.X == -direction.Y:
		return '╱'
	}
	return '·'
}
