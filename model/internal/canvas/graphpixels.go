package canvas

import (
	"image/color"

	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// paintGraph makes a picture of a graph. Only its names are written.
func (s *Screen) paintGraph(projection *Projection, scene GraphScene) {
	c := projection.GraphCamera
	size := PointerArea(c.Size, c.Char).Max
	view := paint.View{Size: size, At: size.Div(2), Scale: c.Scale * float64(c.Char.X) / float64(dotsPerChar.X)}
	p := &Picture{Scene: s.newScene(scene.Graph, view, scene.Colouring)}
	p.Layout, p.Lines = projection.Layout, s.theme.Palette().Faint
	p.Layout.Anchor = c.Centre
	s.picture = p

	for _, l := range projection.labels {
		s.Write(l.at.X, l.at.Y, l.text, ui.Plain)
	}
	for _, signal := range scene.Signals {
		colour := s.pixelInk(signalLook(signal.Signal).ink)
		p.add(paint.Pin(p.pixelOf(signal.Index), 1.7*p.Radius(), signal.Role == analysis.Input, colour))
		s.nameSignal(Cell(c.CharOf(projection.Positions[signal.Index])), signal.Signal)
	}
	if scene.Cursor != NoNode && !projection.IsTiling {
		p.addEdges(projection.edgesAt(scene.Cursor), s.pixelInk(ui.Accent))
	}
	if scene.Anchor != NoNode {
		tie := []graph.Point{p.pixelOf(scene.Anchor), p.pixelOf(scene.Cursor)}
		p.add(paint.Shape{Corners: tie, Colour: s.pixelInk(ui.Floating), Width: 2, Dash: 5, Under: true})
		p.addRing(scene.Anchor, s.pixelInk(ui.Floating))
	}
	if scene.Cursor != NoNode {
		p.addRing(scene.Cursor, s.pixelInk(scene.CursorInk))
	}
}

func (p *Picture) pixelOf(node int) graph.Point { return p.Pixel(p.Layout.Positions[node]) }

func (p *Picture) addEdges(edges []*graph.Edge, colour color.RGBA) {
	isDirected := p.Board.(graph.Graph).Structure().Directed
	for _, edge := range edges {
		from, to := p.pixelOf(int(edge.From)), p.pixelOf(int(edge.To))
		p.add(paint.Shape{Corners: []graph.Point{from, to}, Colour: colour, Width: p.lineWidth(), Under: true})
		if isDirected {
			p.add(paint.Shape{Corners: p.Arrowhead(from, to), Colour: colour, Under: true})
		}
	}
}

// addRing marks a node, or the outline of a tile that is large enough for that to be found.
func (p *Picture) addRing(node int, colour color.RGBA) {
	const room, leastRadius, leastTile = 3.5, 6, 9
	ring := p.Tile(node)
	if ring == nil || p.Layout.Spacing*p.View.Scale < leastTile {
		ring = circle(p.pixelOf(node), max(leastRadius, p.Radius()+room))
	}
	p.add(paint.Shape{Corners: paint.Closed(ring), Colour: colour, Width: 2 * p.lineWidth()})
}
