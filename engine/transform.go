package engine

import "image"

// FlipX mirrors the grid from left to right: column x becomes column -x.
func (g Grid) FlipX() Grid {
	g.cells = g.cells.FlipX().Translate(image.Pt(1, 0))
	if g.topology != Infinite {
		g.area.Min.X, g.area.Max.X = 1-g.area.Max.X, 1-g.area.Min.X
	}
	return g
}

// FlipY mirrors the grid from top to bottom: row y becomes row -y.
func (g Grid) FlipY() Grid {
	g.cells = g.cells.FlipY().Translate(image.Pt(0, 1))
	if g.topology != Infinite {
		g.area.Min.Y, g.area.Max.Y = 1-g.area.Max.Y, 1-g.area.Min.Y
	}
	return g
}

// Rotate turns the grid a quarter clockwise: cell (x, y) becomes cell (-y, x).
func (g Grid) Rotate() Grid {
	g.cells = g.cells.Transpose()
	g.area = image.Rect(g.area.Min.Y, g.area.Min.X, g.area.Max.Y, g.area.Max.X)
	return g.FlipX()
}
