package picture

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strconv"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/paint"
)

// drawing writes a poster as SVG.
type drawing struct {
	*poster
	out *codec.Output
}

func writeSVG(out *codec.Output, content codec.Content) error {
	p, err := newPoster(out, content, []engine.Board{content.Board})
	if err != nil {
		return err
	}
	d, size := drawing{p, out}, p.scene.View.Size
	out.Printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n",
		size.X, size.Y)
	out.Printf(`<rect width="%d" height="%d" fill="%s"/>`+"\n", size.X, size.Y, hexOf(p.scene.Colours[0]))
	for _, shape := range p.scene.Shapes {
		d.shape(shape)
	}
	if g, isGraph := content.Board.(graph.Graph); isGraph {
		d.graph(g)
	} else if err := d.grid(content.Grid(), content.Memory); err != nil {
		return err
	}
	for _, t := range p.texts {
		out.Printf(`<text x="%d" y="%d" font-family="monospace" font-size="%d" fill="%s" xml:space="preserve">`,
			t.baseline().X, t.baseline().Y, t.size, hexOf(t.colour))
		d.escape(t.words)
		out.Printf("</text>\n")
	}
	out.Printf("</svg>\n")
	return nil
}

func hexOf(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (d drawing) escape(text string) { _ = xml.EscapeText(d.out, []byte(text)) } // The output keeps its error.

func number(x float64) string { return strconv.FormatFloat(float64(int64(x*100+0.5))/100, 'f', -1, 64) }

func pointsOf(corners []graph.Point) (points string) {
	var spelled []byte
	for _, corner := range corners {
		spelled = fmt.Appendf(spelled, " %s,%s", number(corner.X), number(corner.Y))
	}
	return string(spelled[1:])
}

func (d drawing) shape(shape paint.Shape) {
	switch {
	case len(shape.Corners) == 0:
	case shape.Width == 0:
		d.out.Printf(`<polygon points="%s" fill="%s"/>`+"\n", pointsOf(shape.Corners), hexOf(shape.Colour))
	default:
		d.out.Printf(`<polyline points="%s" fill="none" stroke="%s" stroke-width="%s"/>`+"\n",
			pointsOf(shape.Corners), hexOf(shape.Colour), number(shape.Width))
	}
}

// grid draws each run of cells as a line as wide as they are, with a dash for each.
func (d drawing) grid(grid engine.Grid, memory int64) error {
	const bytesPerDot, rowsPerPath = 7, 64
	v, dots := d.scene.View, d.scene
	step := max(1, int(v.Scale))
	if step > 1 {
		dots.View = paint.View{Size: d.area.Size(), Anchor: d.area.Min, Scale: 1}
	}
	size := dots.View.Size
	if bytesPerDot*codec.Cells(image.Rectangle{Max: size}) > float64(memory) {
		return engine.ErrMemory
	}
	states, tones := d.painter.Sample(dots)
	if len(tones) == 0 {
		tones = slices.Repeat([]paint.Tone{paint.FullTone}, len(states))
	}
	side := step - v.Gap()
	d.out.Printf(`<g fill="none" stroke-width="%d" stroke-dasharray="%[1]d %d" shape-rendering="crispEdges">`+"\n",
		side, v.Gap())
	paths := map[string][]byte{}
	for y := 0; y < size.Y && d.out.Proceed(float64(y)/float64(size.Y)) == nil; y++ {
		start := image.Pt(0, y)
		if step > 1 {
			start = v.Box(grid, d.area.Min.Add(start)).Min
		}
		middle := pointAt(start).Add(graph.Point{Y: float64(side) / 2})
		d.addRuns(paths, states[y*size.X:][:size.X], tones[y*size.X:], middle)
		if (y+1)%rowsPerPath == 0 || y == size.Y-1 {
			for _, colour := range slices.Sorted(maps.Keys(paths)) {
				d.out.Printf(`<path stroke="%s" d="%s"/>`+"\n", colour, paths[colour])
			}
			clear(paths)
		}
	}
	d.out.Printf("</g>\n")
	return d.out.Context().Err()
}

// addRuns adds a row of dots, whose line starts at a point, to the path of each colour.
func (d drawing) addRuns(paths map[string][]byte, states []engine.State, tones []paint.Tone, start graph.Point) {
	step := max(1, int(d.scene.View.Scale))
	for x := 0; x < len(states); {
		first := x
		for x < len(states) && states[x] == states[first] && tones[x] == tones[first] {
			x++
		}
		if colour := d.scene.Colour(states[first], tones[first]); colour != d.scene.Colours[0] {
			key, left := hexOf(colour), int(start.X)+first*step
			paths[key] = fmt.Appendf(paths[key], "M%d %sh%d", left, number(start.Y), (x-first)*step-d.scene.View.Gap())
		}
	}
}

// graph gives each node its name as a title, which a browser shows under the pointer.
func (d drawing) graph(g graph.Graph) {
	const emptyPart = 0.6
	scene, structure, lines := &d.scene, g.Structure(), hexOf(d.scene.Lines)
	d.out.Printf(`<g stroke="%s" fill="%[1]s" stroke-linejoin="round">`+"\n", lines)
	for i := 0; i < len(structure.Edges) && !scene.Layout.IsTiling && d.out.Err() == nil; i++ {
		from := scene.Pixel(scene.Layout.Positions[structure.Edges[i].From])
		to := scene.Pixel(scene.Layout.Positions[structure.Edges[i].To])
		d.out.Printf(`<path d="M%s"/>`+"\n", pointsOf([]graph.Point{from, to}))
		if head := scene.Arrowhead(from, to); structure.Directed && head != nil {
			d.out.Printf(`<polygon points="%s"/>`+"\n", pointsOf(head))
		}
	}
	states, tones := d.painter.Sample(*scene)
	for node := 0; node < len(states) && d.out.Err() == nil; node++ {
		tone, radius, element := paint.FullTone, scene.Radius(), "circle"
		if len(tones) > 0 {
			tone = tones[node]
		}
		fill, tile := scene.Colour(states[node], tone), scene.Tile(node)
		if fill == scene.Colours[0] && tile == nil {
			fill, radius = scene.Lines, emptyPart*radius
		}
		if at := scene.Pixel(scene.Layout.Positions[node]); tile == nil {
			d.out.Printf(`<circle cx="%s" cy="%s" r="%s" stroke="none"`, number(at.X), number(at.Y), number(radius))
		} else {
			element = "polygon"
			d.out.Printf(`<polygon points="%s"`, pointsOf(tile))
		}
		d.out.Printf(` fill="%s"><title>`, hexOf(fill))
		d.escape(paint.Label(structure.Nodes[node]))
		d.out.Printf("</title></%s>\n", element)
	}
	d.out.Printf("</g>\n")
}
