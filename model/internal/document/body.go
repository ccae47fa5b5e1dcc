package document

import (
	"image"
	"math/big"

	"cellwire/engine"
)

// leastGap is wider than those within common ash.
const leastGap = 48

// MainBody holds the densest part of a grid and all that lies near it, but not the spaceships that have left.
func MainBody(grid engine.Grid) image.Rectangle {
	body := densest(grid)
	for !body.Empty() {
		gap := max(leastGap, max(body.Dx(), body.Dy())/2)
		wider := grid.Crop(body.Inset(-gap).Intersect(grid.Area())).Bounds()
		if wider == body {
			break
		}
		body = wider
	}
	return body
}

// densest halves a window again and again, each time to the fullest of three overlapping parts.
func densest(grid engine.Grid) image.Rectangle {
	window := grid.Bounds()
	for max(window.Dx(), window.Dy()) > leastGap {
		quarter := image.Pt(window.Dx()/4, 0)
		if window.Dy() > window.Dx() {
			quarter = image.Pt(0, window.Dy()/4)
		}
		first := image.Rectangle{Min: window.Min, Max: window.Max.Sub(quarter.Mul(2))}
		most := new(big.Int)
		for _, part := range []image.Rectangle{first.Add(quarter), first, first.Add(quarter.Mul(2))} {
			if population := grid.CensusIn(part).Population; population.Cmp(most) > 0 {
				window, most = part, population
			}
		}
	}
	return window
}
