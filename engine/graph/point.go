package graph

import "math"

// Point is a place in a drawing, with y growing upward as in Graphviz.
type Point struct{ X, Y float64 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Length is the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// rounded keeps saved files short. Adding zero turns -0 into 0.
func (p Point) rounded() Point {
	return Point{math.Round(p.X*100)/100 + 0, math.Round(p.Y*100)/100 + 0}
}

// Extent is the corners of the smallest rectangle that holds some points.
func Extent(points []Point) (least, most Point) {
	if len(points) > 0 {
		least, most = points[0], points[0]
	}
	for _, p := range points {
		least = Point{min(least.X, p.X), min(least.Y, p.Y)}
		most = Point{max(most.X, p.X), max(most.Y, p.Y)}
	}
	return least, most
}

// Covers reports whether a point lies inside the outline.
func (p Place) Covers(q Point) (inside bool) {
	// A ray to the right from a point inside crosses an odd number of sides.
	for i, a := range p.Outline {
		b := p.Outline[(i+1)%len(p.Outline)]
		straddles := (a.Y > q.Y) != (b.Y > q.Y)
		if straddles && q.X < a.X+(q.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	return inside
}
