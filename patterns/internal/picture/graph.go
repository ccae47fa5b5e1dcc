package picture

import (
	"image"
	"math"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/paint"
)

func (p *poster) layGraph(out *codec.Output, g graph.Graph, content codec.Content, frames int) error {
	// The layout may take a quarter of the memory. The least extent keeps the scale of a single point finite.
	const parts, margin, widestApart, leastExtent = 4, 16, 160, 1e-300
	positions, err := graph.Budget{Memory: content.Memory / parts}.Layout(out.Context(), g)
	if err != nil {
		return err
	}
	layout := paint.NewLayout(g.Structure(), positions)
	layout.Anchor = graph.Point{X: layout.Least.X, Y: layout.Most.Y}
	extent := layout.Most.Sub(layout.Least)
	side := min(longerSide, math.Sqrt(codec.MaxCells/float64(frames)))
	scale := min(side/max(extent.X, extent.Y, leastExtent), widestApart/layout.Spacing)
	if content.Look.Scale != 0 {
		scale = content.Look.Scale / layout.Spacing
	}
	size := extent.Mul(scale).Add(graph.Point{X: 2 * margin, Y: 2 * margin})
	if size.X*size.Y > codec.MaxCells {
		return errManyPixels
	}
	p.scene.Layout, p.scene.Lines = layout, p.theme.Faint
	p.scene.View = paint.View{Size: image.Pt(int(size.X), int(size.Y)), At: image.Pt(margin, margin), Scale: scale}
	p.extent = image.Rectangle{Max: p.scene.View.Size}
	p.nameNodes(g.Structure(), content.Callouts)
	return nil
}

func (p *poster) nameNodes(structure *graph.Structure, callouts []codec.Callout) {
	// Closer than this, in pixels, there is no room; and a lattice's names say nothing that the picture does not.
	const mostNamed, namedFrom, latticeNamedFrom = 2000, 14, 100
	apart, reach := p.scene.Layout.Spacing*p.scene.View.Scale, int(p.scene.Radius())+2
	around := func(node, reach int) image.Rectangle {
		at := p.scene.Pixel(p.scene.Layout.Positions[node])
		return image.Rectangle{}.Add(image.Pt(int(at.X), int(at.Y))).Inset(-reach)
	}
	hasNames := len(structure.Nodes) <= mostNamed && apart >= namedFrom && !p.scene.Layout.IsTiling
	for node := 0; node < len(structure.Nodes) && hasNames; node++ {
		p.room.take(around(node, reach-2))
	}
	crossings := p.edgeCounter(structure, hasNames)
	isNamed := map[int]bool{}
	for _, callout := range callouts {
		if node := structure.Find(callout.Node); node >= 0 && callout.Node != "" {
			p.pin(callout, p.scene.Pixel(p.scene.Layout.Positions[node]), 1.7*p.scene.Radius())
			p.placeBeside(p.textOf(callout), around(node, 2*reach+2), sidesFor(callout.Kind), 2, crossings)
			isNamed[node] = callout.Text == callout.Node
		}
	}
	for node := 0; node < len(structure.Nodes) && hasNames; node++ {
		name := paint.Label(structure.Nodes[node])
		if !isNamed[node] && (apart >= latticeNamedFrom || !strings.Contains(name, ",")) {
			label := newText(name, smallType, p.theme.Text)
			p.placeBeside(label, around(node, reach), sidesFor(codec.Probe), 1, crossings)
		}
	}
}

// edgeCounter gives a function that tells about how much of the edges lies in a place.
func (p *poster) edgeCounter(structure *graph.Structure, matters bool) func(image.Rectangle) float64 {
	const mostEdges, mostSteps = 20_000, 400
	passes := map[image.Point]float64{}
	for i := 0; i < len(structure.Edges) && matters && len(structure.Edges) <= mostEdges; i++ {
		edge, positions := &structure.Edges[i], p.scene.Layout.Positions
		from := p.scene.Pixel(positions[edge.From])
		way := p.scene.Pixel(positions[edge.To]).Sub(from)
		steps := min(math.Ceil(way.Length()/plotSide), mostSteps)
		for step := 1.0; step < steps; step++ {
			at := from.Add(way.Mul(step / steps))
			passes[image.Pt(int(at.X)>>plotBits, int(at.Y)>>plotBits)]++
		}
	}
	return func(place image.Rectangle) (count float64) {
		for plot := range plotsOf(place) {
			count += passes[plot]
		}
		return count
	}
}
