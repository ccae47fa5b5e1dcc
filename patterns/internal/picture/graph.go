package picture

import (
	"image"
	"math"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
)

const (
	margin = 16
	// So many edges would only fill the picture.
	tooManyEdges = 200_000
	// A node's radius is in pixels, and a part of the room that each node has.
	leastRadius, mostRadius, radiiApart = 0.8, 9, 5
	// leastExtent keeps the scale of a single point finite.
	leastExtent = 1e-300
)

// graphPainter draws the lines once, and finds once which pixels each node colours.
type graphPainter struct {
	base  *image.Paletted
	faint uint8
	// topLeft is the place in the layout that lies just inside the margins.
	topLeft graph.Point
	scale   float64
	// pixels holds offsets into a frame, node after node, and ends where each node's part of them ends.
	pixels, ends []int32
	frame        []uint8
}

func newGraphPainter(out *codec.Output, g graph.Graph, frames int, memory int64) (*graphPainter, error) {
	// The layout and the pixels may each take a quarter of the memory.
	const parts, pixelBytes = 4, 4
	ctx := out.Context()
	positions, err := graph.Budget{Memory: memory / parts}.Layout(ctx, g)
	if err != nil {
		return nil, err
	}
	nodes, edges := g.Structure().Nodes, g.Structure().Edges
	least, most, tiled := extentOf(nodes, positions)
	side := min(longerSide, math.Sqrt(codec.MaxCells/float64(frames)))
	p := blankPainter(least, most, side, g.Rule())
	if !tiled && len(edges) < tooManyEdges {
		for i := 0; i < len(edges) && ctx.Err() == nil; i++ {
			p.drawLine(p.pixel(positions[edges[i].From]), p.pixel(positions[edges[i].To]))
		}
	}
	spacing := side / math.Sqrt(float64(len(nodes)+1))
	radius := max(leastRadius, min(mostRadius, spacing/radiiApart))
	p.ends = make([]int32, len(nodes))
	for i := 0; i < len(nodes) && ctx.Err() == nil; i++ {
		p.cover(p.drawTile(outlineOf(nodes[i])), p.pixel(positions[i]), radius)
		p.ends[i] = int32(len(p.pixels))
		if int64(len(p.pixels))*pixelBytes > min(memory/parts, math.MaxInt32) {
			return nil, engine.ErrMemory
		}
	}
	return p, ctx.Err()
}

// extentOf covers the nodes and their outlines, and tells whether any has one.
func extentOf(nodes []graph.Node, positions []graph.Point) (least, most graph.Point, tiled bool) {
	least, most = graph.Extent(positions)
	for _, node := range nodes {
		for _, corner := range outlineOf(node) {
			least, most = graph.Extent([]graph.Point{least, most, corner})
			tiled = true
		}
	}
	return least, most, tiled
}

func outlineOf(node graph.Node) []graph.Point {
	if node.Place == nil {
		return nil
	}
	return node.Place.Outline
}

// blankPainter fits a rectangle into a picture whose longer side is given.
func blankPainter(least, most graph.Point, side float64, rule engine.Rule) *graphPainter {
	extent := most.Sub(least)
	scale := side / max(extent.X, extent.Y, leastExtent)
	area := image.Rect(0, 0, int(extent.X*scale)+2*margin, int(extent.Y*scale)+2*margin)
	return &graphPainter{
		base:    image.NewPaletted(area, colours(rule)),
		faint:   faintIndex(rule),
		topLeft: graph.Point{X: least.X, Y: most.Y},
		scale:   scale,
	}
}

// pixel turns a place in the layout, whose y grows upward, into one in the picture.
func (p *graphPainter) pixel(at graph.Point) graph.Point {
	return graph.Point{X: margin + (at.X-p.topLeft.X)*p.scale, Y: margin + (p.topLeft.Y-at.Y)*p.scale}
}

func (p *graphPainter) drawLine(from, to graph.Point) {
	way := to.Sub(from)
	steps := math.Ceil(way.Length()) + 1
	for step := 0.0; step <= steps; step++ {
		at := from.Add(way.Mul(step / steps))
		p.base.SetColorIndex(int(at.X), int(at.Y), p.faint)
	}
}

// drawTile draws an outline, if there is one, and gives it in pixels.
func (p *graphPainter) drawTile(outline []graph.Point) (tile graph.Place) {
	for _, corner := range outline {
		tile.Outline = append(tile.Outline, p.pixel(corner))
	}
	for i, corner := range tile.Outline {
		next := (i + 1) % len(tile.Outline)
		p.drawLine(corner, tile.Outline[next])
	}
	return tile
}

// cover adds to the pixels the inside of a tile or, for a plain node, a disc that it also draws faintly.
func (p *graphPainter) cover(tile graph.Place, centre graph.Point, radius float64) {
	reach := graph.Point{X: radius, Y: radius}
	least, most := graph.Extent(append([]graph.Point{centre.Sub(reach), centre.Add(reach)}, tile.Outline...))
	p.pixels = append(p.pixels, int32(p.base.PixOffset(int(centre.X), int(centre.Y))))
	for y := int(least.Y); y <= int(most.Y); y++ {
		for x := int(least.X); x <= int(most.X); x++ {
			middle := graph.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}
			inDisc := tile.Outline == nil && middle.Sub(centre).Length() <= radius
			if inDisc {
				p.base.SetColorIndex(x, y, p.faint)
			}
			if inDisc || tile.Covers(middle) && p.base.ColorIndexAt(x, y) != p.faint {
				p.pixels = append(p.pixels, int32(p.base.PixOffset(x, y)))
			}
		}
	}
}

func (p *graphPainter) paint(board engine.Board) *image.Paletted {
	g := board.(graph.Graph)
	picture := *p.base
	p.frame = append(p.frame[:0], p.base.Pix...)
	picture.Pix = p.frame
	// The lowest states, heads and live cells, come last, so that they win a shared pixel.
	for state := engine.State(g.Rule().States() - 1); state > engine.Empty; state-- {
		start := int32(0)
		for node, end := range p.ends {
			pixels := p.pixels[start:end]
			start = end
			if g.At(node) != state {
				continue
			}
			for _, pixel := range pixels {
				picture.Pix[pixel] = uint8(state)
			}
		}
	}
	return &picture
}
