package canvas

import (
	"image"
	"math"

	"cellwire/engine/graph"
)

// NoNode stands where there is none.
const NoNode = -1

// Projection is what a camera shows of a drawing, less the states. It serves every frame until the view moves.
type Projection struct {
	*Drawing
	GraphCamera
	// shown holds the nodes in view.
	shown []spot
	// lines holds the edges or the outlines, unless they would be mere noise.
	lines  sketch
	labels []label
	// owners holds, for each half of each char, 1 more than the tile that covers it.
	owners []int32

	// highlight holds the edges of the node highlighted.
	highlighted int
	highlight   []*graph.Edge
}

type spot struct {
	node int32
	// x and y are in braille dots.
	x, y int16
}

func (s spot) char() image.Point { return image.Pt(int(s.x)/2, int(s.y)/4) }

// Project looks at the drawing through a camera.
func (d *Drawing) Project(c GraphCamera) *Projection {
	const charsPerLabel = 20
	p := &Projection{Drawing: d, GraphCamera: c, lines: newSketch(c.Size), highlighted: NoNode}
	width := float64(min(dotsPerChar.X*c.Size.X, math.MaxInt16))
	height := float64(min(dotsPerChar.Y*c.Size.Y, math.MaxInt16))
	for node, position := range d.Positions {
		if at := c.dot(position); at.X >= 0 && at.Y >= 0 && at.X < width && at.Y < height {
			p.shown = append(p.shown, spot{node: int32(node), x: int16(at.X), y: int16(at.Y)})
		}
	}
	if d.IsTiling {
		if !c.InPixels() {
			p.projectTiles()
		}
		return p
	}
	hasLabels := len(p.shown) <= p.chars()/charsPerLabel
	// In a picture, the edges serve only to keep the labels off them.
	if hasLabels || !c.InPixels() {
		p.projectEdges()
	}
	if hasLabels {
		p.placeLabels()
	}
	return p
}

func (p *Projection) chars() int { return p.Size.X * p.Size.Y }

// apart is the usual distance between nodes on screen, in dots.
func (p *Projection) apart() float64 { return p.Spacing * p.Scale }

// isDense holds where so many nodes stand so close that edges would be mere noise.
func (p *Projection) isDense() bool { return p.apart() < 5 && len(p.shown) > 100 }

// end is where a node's edges meet: the middle of its glyph.
func (p *Projection) end(node int32) graph.Point {
	if char := p.CharOf(p.Positions[node]); !p.IsTiling && p.shows(char) && !p.InPixels() {
		return middleOf(char)
	}
	return p.dot(p.Positions[node])
}

// drawEdge tells how many dots it took.
func (p *Projection) drawEdge(k sketch, e *graph.Edge) int {
	const shortestArrow = 12 // dots
	from, to := p.end(e.From), p.end(e.To)
	if length := to.Sub(from).Length(); p.Structure.Directed && length > shortestArrow {
		along := to.Sub(from).Mul(1 / length)
		across := graph.Point{X: -along.Y, Y: along.X}
		tip := to.Sub(along.Mul(4))
		base := tip.Sub(along.Mul(3))
		k.line(tip, base.Add(across.Mul(2)))
		k.line(tip, base.Sub(across.Mul(2)))
	}
	return k.line(from, to)
}

// projectEdges gives up on edges that would set more than two dots in five.
func (p *Projection) projectEdges() {
	if p.isDense() {
		return
	}
	room := p.chars() * dotsPerChar.X * dotsPerChar.Y * 2 / 5
	for i := range p.Structure.Edges {
		room -= p.drawEdge(p.lines, &p.Structure.Edges[i])
		if room < 0 {
			p.lines = newSketch(p.Size)
			return
		}
	}
}

// NodeUnder is the node that the pointer is on, or one close by, or NoNode.
func (p *Projection) NodeUnder(pointer image.Point) int {
	const reach = 6.0 // dots
	if p.InPixels() {
		return p.nodeNear(p.PointUnder(pointer), reach/p.Scale)
	}
	char := pointer
	if tile := p.tileAt(char); tile != NoNode {
		return tile
	}
	nearest, least := NoNode, reach
	for _, s := range p.shown {
		if distance := middleOf(s.char()).Sub(middleOf(char)).Length(); distance < least {
			nearest, least = int(s.node), distance
		}
	}
	return nearest
}

// nodeNear is the tile that covers a point, or else the nearest node within reach that is no tile.
func (p *Projection) nodeNear(point graph.Point, reach float64) int {
	nearest := NoNode
	for node, position := range p.Positions {
		place, distance := p.Structure.Nodes[node].Place, position.Sub(point).Length()
		switch isTile := place != nil && place.Outline != nil; {
		case isTile && place.Covers(point):
			return node
		case !isTile && distance < reach:
			nearest, reach = node, distance
		}
	}
	return nearest
}

// edgesAt gives those of a node, which it remembers until it is asked about another.
func (p *Projection) edgesAt(node int) []*graph.Edge {
	if node == p.highlighted {
		return p.highlight
	}
	p.highlighted, p.highlight = node, nil
	// More of one hub's edges would only cost time.
	const most = 2000
	for i := 0; i < len(p.Structure.Edges) && len(p.highlight) < most; i++ {
		if e := &p.Structure.Edges[i]; int(e.From) == node || int(e.To) == node {
			p.highlight = append(p.highlight, e)
		}
	}
	return p.highlight
}

// edgesOf is a node's edges, or a tile's outline.
func (p *Projection) edgesOf(node int) sketch {
	k := newSketch(p.Size)
	if p.IsTiling {
		p.drawOutline(k, node)
		return k
	}
	for _, e := range p.edgesAt(node) {
		p.drawEdge(k, e)
	}
	return k
}
