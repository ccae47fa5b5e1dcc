package canvas

import (
	"math"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// outlineFrom is the distance between tiles, in dots, below which outlines would be mere noise.
const outlineFrom = 3.5

func (p *Picture) corners(node int) []graph.Point {
	place := p.Structure.Nodes[node].Place
	if place == nil {
		return nil
	}
	corners := make([]graph.Point, len(place.Outline))
	for i, corner := range place.Outline {
		corners[i] = p.dot(corner)
	}
	return corners
}

func (p *Picture) drawOutline(k Sketch, node int) {
	corners := p.corners(node)
	for i, from := range corners {
		// Two tiles must draw the side that they share in the same direction, or it comes out thick.
		if to := corners[(i+1)%len(corners)]; from.X < to.X || from.X == to.X && from.Y < to.Y {
			k.Line(from, to)
		} else {
			k.Line(to, from)
		}
	}
}

func (p *Picture) projectTiles() {
	p.owners = make([]int32, 2*p.Size.X*p.Size.Y)
	reach := 2*p.apart() + 2
	if p.apart() < 1 {
		// Tiles are smaller than dots, so only the tiling's shape is drawn.
		for _, s := range p.shown {
			p.lines.Dot(int(s.x)&^1, int(s.y)&^3+1)
		}
		return
	}
	for node, position := range p.Positions {
		at := p.dot(position)
		if at.X < -reach || at.Y < -reach || at.X > float64(2*p.Size.X)+reach || at.Y > float64(4*p.Size.Y)+reach {
			continue
		}
		if p.claim(node); p.apart() >= outlineFrom && len(p.corners(node)) > 0 {
			p.drawOutline(p.lines, node)
		} else if p.apart() >= 2 {
			p.lines.Dot(int(at.X), int(at.Y))
		} else {
			p.lines.Dot(int(at.X)&^1, int(at.Y)&^3+1)
		}
	}
}

// claim gives a tile the half chars whose middles it covers.
func (p *Picture) claim(node int) {
	corners := p.corners(node)
	least, most := graph.Extent(corners)
	for y := int(math.Max(0, least.Y/2)); y < 2*p.Size.Y && float64(2*y) < most.Y; y++ {
		for x := int(math.Max(0, least.X/2)); x < p.Size.X && float64(2*x) < most.X; x++ {
			if (graph.Place{Outline: corners}).Covers(graph.Point{X: float64(2*x + 1), Y: float64(2*y + 1)}) {
				p.owners[y*p.Size.X+x] = int32(node) + 1
			}
		}
	}
}

func (s *Screen) fillTiles(p *Picture, g graph.Graph, look Look) {
	halves := make([]engine.State, len(p.owners))
	for i, owner := range p.owners {
		if owner > 0 {
			halves[i] = g.At(int(owner) - 1)
		}
	}
	// A tile too thin to own a half char still shows.
	for _, spot := range p.shown {
		if state, half := g.At(int(spot.node)), &halves[int(spot.y)/2*p.Size.X+int(spot.x)/2]; state != engine.Empty && (*half == engine.Empty || state < *half) {
			*half = state
		}
	}
	s.drawPacked(Camera{Zoom: HalfBlocks, Size: p.Size}, halves, look)
}
