package paint

import (
	"image"
	"image/color"
	"math"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// lineShades is the colours that smooth a line.
const lineShades = 3

// A network is what a view shows of a graph, less the states. It serves every picture until the view moves.
type network struct {
	of     networkKey
	bounds image.Rectangle
	// lines holds how much of each pixel the edges or outlines cover, up to lineShades.
	lines []uint8
	// owners holds 1 more than the node of each pixel, negative on the rim of a disc.
	owners []int32
	// middles holds the pixel of each node, or -1.
	middles []int32
}

type networkKey struct {
	structure *graph.Structure
	positions *graph.Point
	anchor    graph.Point
	view      View
}

func (n *network) paint(s *sheet, scene Scene, g graph.Graph, d *dots) {
	if g.Len() == 0 {
		clear(s.Pix)
		return
	}
	if key := (networkKey{g.Structure(), &scene.Layout.Positions[0], scene.Layout.Anchor, scene.View}); key != n.of {
		n.of = key
		n.draw(&scene, g.Structure())
	}
	var shades [lineShades + 1]uint8
	for shade := 1; shade <= lineShades; shade++ {
		shades[shade] = s.number(blend(scene.Colours[0], scene.Lines, float64(shade)/lineShades))
	}
	well := &inkwell{sheet: s, scene: &scene}
	// Rims holds, for the ink of a node, that of its rim. It is 0 until that is needed.
	var rims [256]uint8
	for i, owner := range n.owners {
		var ink uint8
		if owner != 0 {
			ink = well.ink(d, int(max(owner, -owner))-1)
		}
		switch {
		case ink == 0:
			ink = shades[n.lines[i]&lineShades]
		case owner < 0:
			if rims[ink] == 0 {
				rims[ink] = s.number(blend(scene.Colours[0], s.Palette[ink].(color.RGBA), 0.5))
			}
			ink = rims[ink]
		}
		s.Pix[i] = ink
	}
	// A node that shares its pixel still shows. The lowest state wins, which keeps electrons visible over wire.
	for node, middle := range n.middles {
		state := d.states[node]
		if middle < 0 || state == engine.Empty {
			continue
		}
		if under := s.Pix[middle]; !s.isCell[under] || uint8(state) < under {
			s.Pix[middle] = well.ink(d, node)
		}
	}
}

func (n *network) draw(scene *Scene, structure *graph.Structure) {
	// Below this distance between tiles, in pixels, their outlines would hide them.
	const outlineFrom = 4
	size := scene.View.Size
	n.bounds = image.Rectangle{Max: size}
	n.lines, n.owners = resized(n.lines, size.X*size.Y), resized(n.owners, size.X*size.Y)
	n.middles = resized(n.middles, len(structure.Nodes))
	clear(n.lines)
	clear(n.owners)
	if !scene.Layout.IsTiling {
		n.drawEdges(scene, structure)
	}
	radius, hasOutlines := scene.Radius(), scene.Layout.Spacing*scene.View.Scale >= outlineFrom
	var tile []graph.Point
	for node, position := range scene.Layout.Positions {
		at := pixelOf(position, scene.Layout.Anchor, scene.View)
		n.middles[node] = -1
		if at.X >= 0 && at.Y >= 0 && at.X < float64(size.X) && at.Y < float64(size.Y) {
			n.middles[node] = int32(int(at.Y)*size.X + int(at.X))
		}
		tile = scene.appendTile(tile[:0], structure.Nodes[node])
		if len(tile) == 0 {
			n.drawDisc(int32(node)+1, at, radius)
		} else {
			n.drawTile(int32(node)+1, tile, hasOutlines)
		}
	}
	for i := 0; i < len(n.lines) && scene.Layout.IsTiling && hasOutlines; i++ {
		if n.lines[i] > 1 {
			n.owners[i] = 0
		}
	}
}

// drawEdges gives up on edges that would fill the picture.
func (n *network) drawEdges(scene *Scene, structure *graph.Structure) {
	room := float64(len(n.lines))
	for i := range structure.Edges {
		edge, l := &structure.Edges[i], &scene.Layout
		from := pixelOf(l.Positions[edge.From], l.Anchor, scene.View)
		to := pixelOf(l.Positions[edge.To], l.Anchor, scene.View)
		room -= n.drawLine(from, to)
		if room < 0 {
			clear(n.lines)
			return
		}
		if structure.Directed {
			scan(scene.Arrowhead(from, to), n.bounds, n.cover)
		}
	}
}

func (n *network) cover(y, start, end int) { fill(n.lines[y*n.bounds.Dx():], start, end, lineShades) }

// drawLine shares each step between the two pixels that it passes, and tells how long the part in view is.
func (n *network) drawLine(from, to graph.Point) float64 {
	from, to, isVisible := clip(from, to, n.bounds)
	if !isVisible {
		return 0
	}
	way := to.Sub(from)
	isSteep := math.Abs(way.Y) > math.Abs(way.X)
	if isSteep {
		from, to = graph.Point{X: from.Y, Y: from.X}, graph.Point{X: to.Y, Y: to.X}
	}
	shade := func(along, across int, part float64) {
		at := image.Pt(along, across)
		if isSteep {
			at = image.Pt(across, along)
		}
		if at.In(n.bounds) {
			pixel := &n.lines[at.Y*n.bounds.Dx()+at.X]
			*pixel = max(*pixel, uint8(min(part*(lineShades+1), lineShades)))
		}
	}
	slope := (to.Y - from.Y) / (to.X - from.X)
	for along := int(min(from.X, to.X) + 0.5); along < int(max(from.X, to.X)+0.5); along++ {
		across := from.Y + (float64(along)+0.5-from.X)*slope - 0.5
		first := math.Floor(across)
		shade(along, int(first), 1-(across-first))
		shade(along, int(first)+1, across-first)
	}
	return way.Length()
}

func (n *network) drawTile(owner int32, corners []graph.Point, hasOutline bool) {
	scan(corners, n.bounds, func(y, start, end int) {
		for i := y*n.bounds.Dx() + start; i < y*n.bounds.Dx()+end; i++ {
			n.owners[i] = owner
			if !hasOutline {
				n.lines[i] = 1
			}
		}
	})
	for i := 0; i < len(corners) && hasOutline; i++ {
		n.drawLine(corners[i], corners[(i+1)%len(corners)])
	}
}

// drawDisc gives a node its pixels, and the smaller disc that shows while it is empty.
func (n *network) drawDisc(owner int32, middle graph.Point, radius float64) {
	const emptyPart = 0.6
	reach, size := radius+1, pointAt(n.bounds.Max)
	for y := int(max(0, min(middle.Y-reach, size.Y))); float64(y) < min(middle.Y+reach, size.Y); y++ {
		for x := int(max(0, min(middle.X-reach, size.X))); float64(x) < min(middle.X+reach, size.X); x++ {
			dx, dy := float64(x)+0.5-middle.X, float64(y)+0.5-middle.Y
			distance, i := math.Sqrt(dx*dx+dy*dy), y*n.bounds.Dx()+x
			switch {
			case distance < radius-0.25:
				n.owners[i] = owner
			case distance < radius+0.3 && n.owners[i] == 0:
				n.owners[i] = -owner
			}
			n.lines[i] = max(n.lines[i], uint8(max(0, min((emptyPart*radius+0.5-distance)*lineShades, lineShades))))
		}
	}
}
