package canvas

import (
	"context"
	"image"
	"math"
	"slices"

	"cellwire/engine/graph"
)

// Drawing is a graph's structure with a position for each node.
type Drawing struct {
	Structure *graph.Structure
	Positions []graph.Point
	// Spacing is the usual distance from a node to the nearest other.
	Spacing float64

	least, most graph.Point
	tiling      bool
}

// NewDrawing lays a graph out, which may take long.
func NewDrawing(ctx context.Context, g graph.Graph) (*Drawing, error) {
	positions, err := g.Layout(ctx)
	if err != nil {
		return nil, err
	}
	d := &Drawing{Structure: g.Structure(), Positions: positions, Spacing: spacing(positions)}
	d.least, d.most = graph.Extent(positions)
	for _, node := range d.Structure.Nodes {
		if node.Place != nil && node.Place.Outline != nil {
			least, most := graph.Extent(node.Place.Outline)
			d.least, d.most = graph.Extent([]graph.Point{d.least, d.most, least, most})
			d.tiling = true
		}
	}
	return d, nil
}

func spacing(positions []graph.Point) float64 {
	var gaps []float64
	for i := 0; i < len(positions); i += 1 + len(positions)/21 {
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

// Lens looks at a drawing through a viewport of Size columns and rows.
type Lens struct {
	Centre graph.Point
	// Scale is in braille dots.
	Scale float64
	Size  image.Point
}

// Fit shows all of the drawing, but spreads a small one only so far.
func (d *Drawing) Fit(size image.Point) Lens {
	extent := d.most.Sub(d.least)
	room := graph.Point{X: float64(max(2, 2*size.X-10)), Y: float64(max(2, 4*size.Y-5))}
	scale := min(room.X/extent.X, room.Y/extent.Y, 24/d.Spacing)
	// At whole rows apart, a lattice looks regular.
	if apart := scale * d.Spacing; !d.tiling && apart > 4 && math.Abs(math.Remainder(extent.Y, d.Spacing)) < d.Spacing/1000 {
		scale = math.Floor(apart/4) * 4 / d.Spacing
	}
	return Lens{d.least.Add(extent.Mul(0.5)), scale, size}
}

// Zoomed doubles or halves the scale so many levels out, and keeps a point where it is on the screen.
func (d *Drawing) Zoomed(l Lens, about graph.Point, levels int) Lens {
	scale := l.Scale * math.Pow(2, float64(-max(-64, min(levels, 64))))
	scale = max(min(l.Scale, d.Fit(l.Size).Scale/16), min(scale, max(l.Scale, 4096/d.Spacing)))
	l.Centre, l.Scale = about.Add(l.Centre.Sub(about).Mul(l.Scale/scale)), scale
	return l
}

func (l Lens) middle() graph.Point {
	// The small offset keeps the nodes of a lattice off the borders between chars.
	return graph.Point{X: float64(l.Size.X) + 0.01, Y: float64(2*l.Size.Y) + 0.01}
}

// dot is where a point of the drawing lies, in braille dots.
func (l Lens) dot(p graph.Point) graph.Point {
	p = p.Sub(l.Centre).Mul(l.Scale)
	return l.middle().Add(graph.Point{X: p.X, Y: -p.Y})
}

// Char is the column and row that show a point. Far away it is only somewhere far away.
func (l Lens) Char(p graph.Point) image.Point {
	const far = 1 << 30
	dot := l.dot(p)
	return image.Pt(int(math.Floor(max(-far, min(dot.X/2, far)))), int(math.Floor(max(-far, min(dot.Y/4, far)))))
}

func middleOf(char image.Point) graph.Point {
	return graph.Point{X: float64(char.X*dotsPerChar.X) + 1, Y: float64(char.Y*dotsPerChar.Y) + 2}
}

// PointAt is the point of the drawing in the middle of a column and row.
func (l Lens) PointAt(char image.Point) graph.Point {
	p := middleOf(char).Sub(l.middle()).Mul(1 / l.Scale)
	return l.Centre.Add(graph.Point{X: p.X, Y: -p.Y})
}

// Pan moves the view so that what lay at one column and row lies at another.
func (l *Lens) Pan(from, to image.Point) { l.Centre = l.Centre.Add(l.PointAt(from).Sub(l.PointAt(to))) }

// Follow moves the view as little as it takes to show a point.
func (l *Lens) Follow(p graph.Point) {
	at := l.Char(p)
	l.Pan(at, Clamp(at, image.Rect(min(1, l.Size.X-1), 0, max(1, l.Size.X-2), l.Size.Y)))
}
