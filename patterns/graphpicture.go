package patterns

import (
	"context"
	"image"
	"math"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// graphPainter draws the lines once, and finds once which pixels each node colours.
func graphPainter(ctx context.Context, g graph.Graph, frames int) (func(engine.Board) *image.Paletted, error) {
	positions, err := g.Layout(ctx)
	if err != nil {
		return nil, err
	}
	nodes, extremes := g.Structure().Nodes, slices.Clone(positions)
	for _, node := range nodes {
		if node.Place != nil {
			extremes = append(extremes, node.Place.Outline...)
		}
	}
	const margin = 16
	least, most := graph.Extent(extremes)
	extent, side := most.Sub(least), min(pictureSide, math.Sqrt(maxGridCells/float64(frames)))
	scale := side / max(extent.X, extent.Y, 1e-300)
	pixel := func(p graph.Point) graph.Point {
		return graph.Point{X: margin + (p.X-least.X)*scale, Y: margin + (most.Y-p.Y)*scale}
	}
	area := image.Rect(0, 0, int(extent.X*scale)+2*margin, int(extent.Y*scale)+2*margin)
	base := image.NewPaletted(area, picturePalette(g.Rule()))
	line := func(from, to graph.Point) {
		steps := math.Ceil(to.Sub(from).Length()) + 1
		for step := 0.0; step <= steps; step++ {
			at := from.Add(to.Sub(from).Mul(step / steps))
			base.SetColorIndex(int(at.X), int(at.Y), faintIndex)
		}
	}
	for i := 0; len(extremes) == len(nodes) && i < len(g.Structure().Edges) && len(g.Structure().Edges) < 200_000; i++ {
		line(pixel(positions[g.Structure().Edges[i].From]), pixel(positions[g.Structure().Edges[i].To]))
	}

	radius := max(0.8, min(9, side/math.Sqrt(float64(len(nodes)+1))/5))
	pixels := make([][]int32, len(nodes))
	for i, node := range nodes {
		var tile graph.Place
		if node.Place != nil {
			for _, corner := range node.Place.Outline {
				tile.Outline = append(tile.Outline, pixel(corner))
			}
		}
		for j, corner := range tile.Outline {
			line(corner, tile.Outline[(j+1)%len(tile.Outline)])
		}
		pixels[i] = coveredPixels(base, tile, pixel(positions[i]), radius)
	}
	return func(board engine.Board) *image.Paletted {
		picture, g := *base, board.(graph.Graph)
		picture.Pix = slices.Clone(base.Pix)
		// Heads and live cells come last, so that they win a shared pixel.
		for state := engine.Wire; state > engine.Empty; state-- {
			for node, own := range pixels {
				for i := 0; g.At(node) == state && i < len(own); i++ {
					picture.Pix[own[i]] = uint8(state)
				}
			}
		}
		return &picture
	}, ctx.Err()
}

// coveredPixels gives the inside of a tile or, for a plain node, a disc that it also draws faintly.
func coveredPixels(base *image.Paletted, tile graph.Place, centre graph.Point, radius float64) []int32 {
	reach := graph.Point{X: radius, Y: radius}
	least, most := graph.Extent(append([]graph.Point{centre.Sub(reach), centre.Add(reach)}, tile.Outline...))
	covered := []int32{int32(base.PixOffset(int(centre.X), int(centre.Y)))}
	for y := int(least.Y); y <= int(most.Y); y++ {
		for x := int(least.X); x <= int(most.X); x++ {
			at := graph.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}
			if tile.Outline == nil && at.Sub(centre).Length() <= radius {
				base.SetColorIndex(x, y, faintIndex)
			} else if !tile.Covers(at) || base.ColorIndexAt(x, y) == faintIndex {
				continue
			}
			covered = append(covered, int32(base.PixOffset(x, y)))
		}
	}
	return covered
}
