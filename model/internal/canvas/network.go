package canvas

import (
	"image"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/model/internal/ui"
)

// GraphScene is a graph and the marks on it.
type GraphScene struct {
	Graph graph.Graph
	// Cursor is the node whose edges stand out, and Anchor one that a loose line joins to it. Either may be NoNode.
	Cursor, Anchor int
	CursorInk      ui.Ink
	Signals        []NodeSignal
}

// NodeSignal is a signal with the number of its node.
type NodeSignal struct {
	analysis.Signal
	Index int
}

// NewGraphScene returns a scene without marks.
func NewGraphScene(g graph.Graph) GraphScene {
	return GraphScene{Graph: g, Cursor: NoNode, Anchor: NoNode, CursorInk: ui.Accent}
}

// DrawGraph draws a scene as its graph is projected.
func (s *Screen) DrawGraph(p *Projection, scene GraphScene) {
	g := scene.Graph
	s.drawSketch(p.lines, image.Point{}, ui.Faint)
	if scene.Cursor != NoNode {
		s.drawSketch(p.edgesOf(scene.Cursor), image.Point{}, ui.Accent)
	}
	for _, l := range p.labels {
		s.Write(l.at.X, l.at.Y, l.text, ui.Plain)
	}
	if p.tiling {
		s.fillTiles(p, g)
	} else {
		s.drawNodes(p, g)
	}
	for _, signal := range scene.Signals {
		at := p.Char(p.Positions[signal.Index])
		chars := Cell(at)
		if p.hasWideNodes(g.Rule()) {
			chars.Max.X++
		}
		s.drawMarker(chars, signal.Signal, g.At(signal.Index))
		s.nameSignal(chars, signal.Signal)
	}
	if scene.Anchor != NoNode {
		s.drawTie(p, scene.Anchor, scene.Cursor)
		s.bracket(p, g, scene.Anchor, ui.Floating)
	}
	if scene.Cursor != NoNode {
		s.bracket(p, g, scene.Cursor, scene.CursorInk)
	}
}

// hasWideNodes holds where there is room to draw a rule's blocks in two columns.
func (p *Projection) hasWideNodes(rule engine.Rule) bool {
	return hasBlocks(rule) && !p.tiling && p.apart() >= 4
}

// nodeChar sums up the nodes in one char.
type nodeChar struct {
	occupied bool
	foremost dot
}

func (s *Screen) drawNodes(p *Projection, g graph.Graph) {
	// Many nodes to a char say more as braille dots.
	crowded := len(p.shown) > 4*p.chars()
	chars := make([]nodeChar, p.chars())
	live := newSketch(p.Size)
	for _, spot := range p.shown {
		node := dot{g.At(int(spot.node)), onBoard}
		c := &chars[spot.char().Y*p.Size.X+spot.char().X]
		c.occupied = true
		if node.outranks(c.foremost) {
			c.foremost = node
		}
		if crowded && !node.isEmpty() {
			live.dot(int(spot.x), int(spot.y))
		}
	}

	st, dead := s.styleOf(g.Rule()), s.deadNode(p)
	wide := p.hasWideNodes(g.Rule())
	for i, c := range chars {
		x, y := i%p.Size.X, i/p.Size.X
		switch {
		case !c.occupied:
		case c.foremost.isEmpty():
			s.put(x, y, dead.glyph, dead.ink)
		case crowded:
			s.put(x, y, s.braille(live.patterns[i]), st.of(c.foremost).ink)
		default:
			node := st.of(c.foremost)
			s.put(x, y, node.glyph, node.ink)
			if wide {
				s.put(x+1, y, node.glyph, node.ink)
			}
		}
	}
}

// deadNode stands out among edges, and recedes where nodes fill the screen. Under any rule it must show.
func (s *Screen) deadNode(p *Projection) look {
	glyph := s.glyphsFor(false).empty
	switch {
	case p.isDense():
		return look{glyph: glyph, ink: ui.Faint}
	case s.theme.ASCII:
		return look{glyph: '+', ink: ui.Plain} // The edges are made of dots.
	}
	return look{glyph: glyph, ink: ui.Plain}
}

func (s *Screen) bracket(p *Projection, g graph.Graph, node int, ink ui.Ink) {
	at := p.Char(p.Positions[node])
	right := at.X + 1
	if p.hasWideNodes(g.Rule()) {
		if g.At(node) == engine.Empty {
			s.put(right, at.Y, ' ', ink)
		}
		right++
	}
	s.put(at.X-1, at.Y, '[', ink)
	s.put(right, at.Y, ']', ink)
}

// drawTie draws a line between two nodes, which hides neither.
func (s *Screen) drawTie(p *Projection, from, to int) {
	k := newSketch(p.Size)
	k.line(p.end(int32(from)), p.end(int32(to)))
	for _, node := range []int{from, to} {
		if char := p.Char(p.Positions[node]); p.shows(char) {
			*k.at(char) = 0
		}
	}
	s.drawSketch(k, image.Point{}, ui.Floating)
}
