package canvas

import (
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
)

// Picture is what a lens shows of a drawing, less the states. It serves every frame until the view moves.
type Picture struct {
	*Drawing
	Lens
	// shown holds the nodes in view.
	shown []spot
	// lines holds the edges or the outlines, unless they would be mere noise.
	lines  Sketch
	labels []label
	// owners holds, for each half of each char, 1 more than the tile that covers it.
	owners []int32

	// highlight holds the edges of the node highlighted.
	highlighted int
	highlight   Sketch
}

type spot struct {
	node int32
	// x and y are in braille dots.
	x, y int16
}

func (s spot) char() image.Point { return image.Pt(int(s.x)/2, int(s.y)/4) }

type label struct {
	at   image.Point
	text string
}

// Picture projects the drawing.
func (d *Drawing) Picture(l Lens) *Picture {
	p := &Picture{Drawing: d, Lens: l, lines: NewSketch(l.Size), highlighted: -1}
	for node, position := range d.Positions {
		if at := l.dot(position); at.X >= 0 && at.Y >= 0 && at.X < float64(min(2*l.Size.X, 1<<15)) && at.Y < float64(min(4*l.Size.Y, 1<<15)) {
			p.shown = append(p.shown, spot{int32(node), int16(at.X), int16(at.Y)})
		}
	}
	if d.tiling {
		p.projectTiles()
	} else if p.projectEdges(); len(p.shown) <= l.Size.X*l.Size.Y/20 {
		p.placeLabels()
	}
	return p
}

// apart is the usual distance between nodes on screen, in dots.
func (p *Picture) apart() float64 { return p.Spacing * p.Scale }

// end is where a node's edges meet: the middle of its glyph.
func (p *Picture) end(node int32) graph.Point {
	if char := p.Char(p.Positions[node]); !p.tiling && char.In(image.Rectangle{Max: p.Size}) {
		return middleOf(char)
	}
	return p.dot(p.Positions[node])
}

func (p *Picture) drawEdge(k Sketch, e *graph.Edge) int {
	from, to := p.end(e.From), p.end(e.To)
	if length := to.Sub(from).Length(); p.Structure.Directed && length > 12 {
		along := to.Sub(from).Mul(1 / length)
		tip, across := to.Sub(along.Mul(4)), graph.Point{X: -along.Y, Y: along.X}
		k.Line(tip, tip.Sub(along.Mul(3)).Add(across.Mul(2)))
		k.Line(tip, tip.Sub(along.Mul(3)).Sub(across.Mul(2)))
	}
	return k.Line(from, to)
}

func (p *Picture) projectEdges() {
	room := 8 * p.Size.X * p.Size.Y * 2 / 5
	if p.apart() < 5 && len(p.shown) > 100 {
		return
	}
	for i := range p.Structure.Edges {
		if room -= p.drawEdge(p.lines, &p.Structure.Edges[i]); room < 0 {
			p.lines = NewSketch(p.Size)
			return
		}
	}
}

// recordMarks are the ports and dividers in the label of a Graphviz record.
var recordMarks = regexp.MustCompile(`<[^>]*>|[{}|]`)

// Label is what a node is called on screen.
func Label(node graph.Node) string {
	text := node.Name
	if i := slices.IndexFunc(node.Attrs, func(a graph.Attr) bool { return a.Key == "label" }); i >= 0 && !node.Attrs[i].HTML {
		text = strings.NewReplacer(`\N`, node.Name, `\n`, " ", `\l`, " ").Replace(node.Attrs[i].Value)
		if slices.ContainsFunc(node.Attrs, func(a graph.Attr) bool { return a.Key == "shape" && strings.HasSuffix(a.Value, "record") }) {
			text = strings.Join(strings.Fields(recordMarks.ReplaceAllString(text, " ")), " ")
		}
	}
	return ansi.Truncate(patterns.Printable(text[:min(len(text), 200)]), 20, "…")
}

// placeLabels puts each beside its node, where it hides no other and the fewest edges.
func (p *Picture) placeLabels() {
	taken := map[image.Point]bool{}
	for _, s := range p.shown {
		for x := -1; x <= 1; x++ {
			taken[s.char().Add(image.Pt(x, 0))] = true
		}
	}
	for _, s := range p.shown {
		text := Label(p.Structure.Nodes[s.node])
		width := ansi.StringWidth(text)
		// A lattice's names say nothing that the picture does not.
		if strings.Contains(text, ",") && p.apart() < 32 {
			continue
		}
		best, least := image.Point{}, width+1
		for _, offset := range []image.Point{{2, 0}, {-width - 1, 0}, {-width / 2, -1}, {-width / 2, 1}} {
			at, hidden := s.char().Add(offset), 0
			for x := at.X; x < at.X+width; x++ {
				if char := image.Pt(x, at.Y); taken[char] || !char.In(image.Rectangle{Max: p.Size}) {
					hidden += width + 1
				} else if p.lines.patterns[at.Y*p.Size.X+x] != 0 {
					hidden++
				}
			}
			if hidden < least {
				best, least = at, hidden
			}
		}
		if least <= width {
			p.labels = append(p.labels, label{best, text})
			for x := -1; x <= width; x++ {
				taken[best.Add(image.Pt(x, 0))] = true
			}
		}
	}
}

// NodeAt is the node that a column and row show, or one close by, or -1.
func (p *Picture) NodeAt(char image.Point) int {
	if at := 2*char.Y*p.Size.X + char.X; p.owners != nil && char.In(image.Rectangle{Max: p.Size}) && max(p.owners[at], p.owners[at+p.Size.X]) > 0 {
		return int(max(p.owners[at], p.owners[at+p.Size.X])) - 1
	}
	nearest, least := -1, 6.0
	for _, s := range p.shown {
		if distance := middleOf(s.char()).Sub(middleOf(char)).Length(); distance < least {
			nearest, least = int(s.node), distance
		}
	}
	return nearest
}

func (p *Picture) edgesOf(node int) Sketch {
	if node != p.highlighted {
		p.highlighted, p.highlight = node, NewSketch(p.Size)
		if p.tiling {
			p.drawOutline(p.highlight, node)
			return p.highlight
		}
		for i := range p.Structure.Edges {
			if e := &p.Structure.Edges[i]; int(e.From) == node || int(e.To) == node {
				p.drawEdge(p.highlight, e)
			}
		}
	}
	return p.highlight
}

// DrawGraph draws a graph, with the edges of one node highlighted unless that is -1.
func (s *Screen) DrawGraph(p *Picture, g graph.Graph, highlighted int) {
	look := s.theme.Look(g.Rule())
	s.DrawSketch(p.lines, image.Point{}, Faint)
	if highlighted >= 0 {
		s.DrawSketch(p.edgesOf(highlighted), image.Point{}, Accent)
	}
	if p.tiling {
		s.fillTiles(p, g, look)
		return
	}
	for _, l := range p.labels {
		s.Write(l.at.X, l.at.Y, l.text, Plain)
	}
	// Many nodes to a char say more as braille dots.
	crowded := len(p.shown) > 4*p.Size.X*p.Size.Y
	dead, _ := s.theme.Look(engine.Life).Glyph(engine.Empty)
	if s.theme.ASCII && p.deadInk() == Plain {
		dead = '+' // The edges are made of dots.
	}
	kinds, live := make([]uint16, p.Size.X*p.Size.Y), NewSketch(p.Size)
	for _, spot := range p.shown {
		state, char := g.At(int(spot.node)), spot.char()
		if kinds[char.Y*p.Size.X+char.X] |= 1 << state; crowded && state != engine.Empty {
			live.Dot(int(spot.x), int(spot.y))
		}
	}
	for i, present := range kinds {
		x, y := i%p.Size.X, i/p.Size.X
		if present == 1 {
			s.Put(x, y, dead, p.deadInk())
		} else if present != 0 {
			glyph, ink := look.Glyph(foremost(present))
			if crowded {
				glyph = s.theme.braille(live.patterns[i])
			}
			if s.Put(x, y, glyph, ink); look.wireWorld && !crowded && p.apart() >= 4 {
				s.Put(x+1, y, glyph, ink)
			}
		}
	}
}

// deadInk makes dead nodes stand out among edges, and recede where they fill the screen.
func (p *Picture) deadInk() Ink {
	if p.apart() >= 5 || len(p.shown) <= 100 {
		return Plain
	}
	return Faint
}

// Bracket marks a node.
func (s *Screen) Bracket(p *Picture, g graph.Graph, node int, ink Ink) {
	at := p.Char(p.Positions[node])
	s.Put(at.X-1, at.Y, '[', ink)
	if g.Rule().IsWireWorld() && !p.tiling && p.apart() >= 4 {
		if at.X++; g.At(node) == engine.Empty {
			s.Put(at.X, at.Y, ' ', ink)
		}
	}
	s.Put(at.X+1, at.Y, ']', ink)
}

// Tie draws a loose line between two nodes.
func (s *Screen) Tie(p *Picture, from, to int, ink Ink) {
	k := NewSketch(p.Size)
	k.Line(p.end(int32(from)), p.end(int32(to)))
	for _, node := range []int{from, to} {
		if at := p.Char(p.Positions[node]); at.In(image.Rectangle{Max: p.Size}) {
			k.patterns[at.Y*p.Size.X+at.X] = 0
		}
	}
	s.DrawSketch(k, image.Point{}, ink)
}
