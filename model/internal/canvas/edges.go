package canvas

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/ui"
)

var (
	up, down    = image.Pt(0, -1), image.Pt(0, 1)
	left, right = image.Pt(-1, 0), image.Pt(1, 0)
	// arrows holds those of the first and of the second pair of edges, by their direction.
	arrows = [2]map[image.Point]rune{
		{up: '↑', down: '↓', left: '←', right: '→'},
		{up: '⇑', down: '⇓', left: '⇐', right: '⇒'},
	}
)

// drawEdges frames a board. Edges that are glued are dashed, and bear arrows that would lie on each other.
func (s *Screen) drawEdges(c Camera, grid engine.Grid) {
	shape := grid.Shape()
	if shape.Topology() == engine.Infinite {
		return
	}
	board := c.roomyOutline(grid, shape.Area())
	switch {
	case c.InPixels():
		s.picture.addOutline(shape.Area(), s.theme.RGB(ui.Muted), shape.IsGlued())
	case shape.IsGlued():
		s.frame(board, dashed, ui.Muted)
	default:
		s.frame(board, solid, ui.Muted)
	}
	if !shape.IsGlued() {
		return
	}
	endlessX, endlessY := shape.Endless()
	if !endlessY {
		s.markSeam(board, up, arrows[0])
	}
	if !endlessX {
		s.markSeam(board, right, arrows[1])
	}
}

// markSeam puts an arrow on the edge that lies in a direction, and one where that is glued.
func (s *Screen) markSeam(board outline, outward image.Point, arrows map[image.Point]rune) {
	shape := board.grid.Shape()
	middle := Middle(board.area)
	if !shape.IsFinite() {
		middle = board.camera.Centre
	}
	along := image.Pt(-outward.Y, outward.X)
	rim := Clamp(middle.Add(outward.Mul(2*engine.MaxSide)), board.area)
	s.markEdge(board, rim, outward, arrows[along])

	partner, _ := shape.Wrap(rim.Add(outward))
	next, _ := shape.Wrap(rim.Add(outward).Add(along))
	// A step across the seam may itself wrap round, and then looks like a long one the other way.
	direction := next.Sub(partner)
	if max(direction.X, -direction.X, direction.Y, -direction.Y) > 1 {
		direction = direction.Mul(-1)
	}
	partnerOutward := outward.Mul(-1)
	if shape.Topology() == engine.Sphere {
		partnerOutward = image.Pt(outward.Y, outward.X)
	}
	s.markEdge(board, partner, partnerOutward, arrows[Clamp(direction, image.Rect(-1, -1, 2, 2))])
}

func (s *Screen) markEdge(board outline, rim, outward image.Point, arrow rune) {
	at := board.camera.char(board.grid, rim)
	switch outward {
	case left:
		at.X = board.row(at.Y).Min.X - 1
	case right:
		at.X = board.row(at.Y).Max.X
	default:
		at.Y += outward.Y
	}
	if arrow == 0 {
		return
	}
	// Among dashes, a lone arrow would be lost.
	if outward.Y != 0 && board.area.Dx() > 2 {
		s.put(at.X-1, at.Y, arrow, ui.Accent)
		s.put(at.X+1, at.Y, arrow, ui.Accent)
	}
	s.put(at.X, at.Y, arrow, ui.Accent)
}
