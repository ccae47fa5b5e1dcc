package engine

import "image"

// FlipX mirrors the grid from left to right: column x becomes column -x.
func (g Grid) FlipX() Grid {
	g.cells = g.cells.FlipX().Translate(image.Pt(1, 0))
	g.shape = g.shape.FlippedX()
	return g
}

// FlipY mirrors the grid from top to bottom: row y becomes row -y.
func (g Grid) FlipY() Grid {
	g.cells = g.cells.FlipY().Translate(image.Pt(0, 1))
	g.shape = g.shape.Transposed().FlippedX().Transposed()
	return g
}

// Rotate turns the grid a quarter clockwise: cell (x, y) becomes cell (-y, x).
func (g Grid) Rotate() Grid {
	g.cells = g.cells.Transpose()
	g.shape = g.shape.Transposed()
	return g.FlipX()
}
