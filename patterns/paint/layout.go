package paint

import (
	"math"
	"slices"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

// Layout says where the nodes of a graph are drawn.
type Layout struct {
	Positions []graph.Point
	// Spacing is the usual distance from a node to the nearest other.
	Spacing float64
	// Least and Most are the corners of all that is drawn.
	Least, Most graph.Point
	// IsTiling is set if nodes have outlines, which take the place of the edges.
	IsTiling bool
	// Anchor is the place that lies at the view's pixel At.
	Anchor graph.Point
}

// NewLayout takes a position for each node.
func NewLayout(structure *graph.Structure, positions []graph.Point) Layout {
	l := Layout{Positions: positions, Spacing: spacing(positions)}
	l.Least, l.Most = graph.Extent(positions)
	for _, node := range structure.Nodes {
		if node.Place != nil && node.Place.Outline != nil {
			least, most := graph.Extent(node.Place.Outline)
			l.Least, l.Most = graph.Extent([]graph.Point{l.Least, l.Most, least, most})
			l.IsTiling = true
		}
	}
	return l
}

func spacing(positions []graph.Point) float64 {
	const sampled = 21
	var gaps []float64
	for i := 0; i < len(positions); i += 1 + len(positions)/sampled {
		gap := math.Inf(1)
		for _, other := range positions {
			if distance := other.Sub(positions[i]).Length(); distance > 0 && distance < gap {
				gap = distance
			}
		}
		if !math.IsInf(gap, 1) {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return graph.Unit
	}
	slices.Sort(gaps)
	return gaps[len(gaps)/2]
}

// Pixel is where a place of the layout, whose y grows upward, lies in the picture.
func (s Scene) Pixel(place graph.Point) graph.Point { return pixelOf(place, s.Layout.Anchor, s.View) }

func pixelOf(place, anchor graph.Point, v View) graph.Point {
	return pointAt(v.At).Add(graph.Point{X: place.X - anchor.X, Y: anchor.Y - place.Y}.Mul(v.Scale))
}

// Tile gives the corners of a node in pixels, or nil if it has none.
func (s Scene) Tile(node int) []graph.Point {
	return s.appendTile(nil, s.Board.(graph.Graph).Structure().Nodes[node])
}

func (s *Scene) appendTile(corners []graph.Point, node graph.Node) []graph.Point {
	if node.Place != nil {
		for _, corner := range node.Place.Outline {
			corners = append(corners, pixelOf(corner, s.Layout.Anchor, s.View))
		}
	}
	return corners
}

// Radius is that of a node, in pixels.
func (s Scene) Radius() float64 {
	const partOfSpacing, least, most = 0.3, 0.7, 8.5
	return max(least, min(partOfSpacing*s.Layout.Spacing*s.View.Scale, most))
}

// Arrowhead gives the corners of one for an edge between two pixels, or nil if that is too short for it.
func (s Scene) Arrowhead(from, to graph.Point) []graph.Point {
	radius, distance := s.Radius(), to.Sub(from).Length()
	length := 4 + 0.7*radius
	if distance < 2*radius+1.5*length {
		return nil
	}
	along := to.Sub(from).Mul(1 / distance)
	tip := to.Sub(along.Mul(radius + 1))
	base, aside := tip.Sub(along.Mul(length)), graph.Point{X: -along.Y, Y: along.X}.Mul(0.4*length)
	return []graph.Point{tip, base.Add(aside), base.Sub(aside)}
}

// recordMarks are the ports and dividers in the label of a Graphviz record.
var recordMarks = source.Regexp(`<[^>]*>|[{}|]`)

func isRecordShape(a graph.Attr) bool {
	return a.Key == "shape" && strings.HasSuffix(a.Value, "record")
}

// Label is what a node is called in a picture: printable text, from the first 200 bytes of its label or name.
func Label(node graph.Node) string {
	const mostBytes = 200
	text := node.Name
	i := slices.IndexFunc(node.Attrs, func(a graph.Attr) bool { return a.Key == "label" })
	if i >= 0 && !node.Attrs[i].HTML {
		text = strings.NewReplacer(`\N`, node.Name, `\n`, " ", `\l`, " ").Replace(node.Attrs[i].Value)
		if slices.ContainsFunc(node.Attrs, isRecordShape) {
			text = strings.Join(strings.Fields(recordMarks().ReplaceAllString(text, " ")), " ")
		}
	}
	return source.Printable(text[:min(len(text), mostBytes)])
}
