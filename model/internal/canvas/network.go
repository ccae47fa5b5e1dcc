package canvas

import (
	"image"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// GraphScene is a graph and the marks on it.
type GraphScene struct {
	Graph graph.Graph
	Colouring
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
	if p.InPixels() {
		s.paintGraph(p, scene)
	} else {
		s.drawGraphInGlyphs(p, scene)
	}
	s.drawLegend(scene.Graph.Rule(), scene.By)
}

func (s *Screen) drawGraphInGlyphs(p *Projection, scene GraphScene) {
	g := scene.Graph
	var nodes raster
	coloured := paint.Scene{Board: g, Colouring: scene.By, Past: scene.Past}
	nodes.states, nodes.tones = s.ownPainters().glyphs.Sample(coloured)
	nodes.addGlow(scene.By)
	st := s.styleWith(g.Rule(), scene.By)
	s.drawSketch(p.lines, image.Point{}, ui.Faint)
	if scene.Cursor != NoNode {
		s.drawSketch(p.edgesOf(scene.Cursor), image.Point{}, ui.Accent)
	}
	for _, l := range p.labels {
		s.Write(l.at.X, l.at.Y, l.text, ui.Plain)
	}
	if p.IsTiling {
		s.fillTiles(p, nodes, st)
	} else {
		s.drawNodes(p, nodes, st, p.hasWideNodes(g.Rule()))
	}
	for _, signal := range scene.Signals {
		at := p.CharOf(p.Positions[signal.Index])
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
	return hasBlocks(rule) && !p.IsTiling && p.apart() >= 4
}

// nodeChar sums up the nodes in one char.
type nodeChar struct {
	occupied bool
	foremost dot
}

func (s *Screen) drawNodes(p *Projection, nodes raster, st *style, wide bool) {
	// Many nodes to a char say more as braille dots.
	crowded := len(p.shown) > 4*p.chars()
	chars := make([]nodeChar, p.chars())
	live := newSketch(p.Size)
	for _, spot := range p.shown {
		node := nodes.at(int(spot.node))
		c := &chars[spot.char().Y*p.Size.X+spot.char().X]
		c.occupied = true
		if node.outranks(c.foremost) {
			c.foremost = node
		}
		if crowded && !node.isEmpty() {
			live.dot(int(spot.x), int(spot.y))
		}
	}

	dead := s.deadNode(p)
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
	at := p.CharOf(p.Positions[node])
	right := at.X + 1
	if p.hasWideNodes(g.Rule()) {
		if g.At(node) == engine.Empty {
			s.put(right, at.Y, ' ', ink)
		}
		right++
	}
	for x, glyph := range map[int]rune{at.X - 1: '[', right: ']'} {
		if fill := s.at(x, at.Y).back; p.IsTiling && fill != ui.Plain {
			*s.at(x, at.Y) = char{glyph: glyph, fore: ui.Paper, back: fill}
		} else {
			s.put(x, at.Y, glyph, ink)
		}
	}
}

// drawTie draws a line between two nodes, which hides neither.
func (s *Screen) drawTie(p *Projection, from, to int) {
	k := newSketch(p.Size)
	k.line(p.end(int32(from)), p.end(int32(to)))
	for _, node := range []int{from, to} {
		if char := p.CharOf(p.Positions[node]); p.shows(char) {
			*k.at(char) = 0
		}
	}
	s.drawSketch(k, image.Point{}, ui.Floating)
}
