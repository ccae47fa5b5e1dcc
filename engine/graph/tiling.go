package graph

import (
	"image"
	"math"
	"slices"
)

// regularTiling is rows of tiles whose corners lie on a lattice.
type regularTiling struct {
	// edgesPerTile is half of a tile's neighbours.
	edgesPerTile int
	// step is the lattice's, across and down.
	step    Point
	corners func(tile image.Point) []image.Point
}

var (
	hexagons  = regularTiling{edgesPerTile: 3, step: Point{X: Unit / 2, Y: -Unit / math.Sqrt(12)}, corners: hexagon}
	triangles = regularTiling{
		edgesPerTile: 6, step: Point{X: Unit * math.Sqrt(3) / 2, Y: -Unit * 1.5}, corners: triangle,
	}
)

// hexagon has a corner at the top. Odd rows lie half a tile to the right.
func hexagon(at image.Point) []image.Point {
	x, y := 2*at.X+at.Y%2, 3*at.Y
	return []image.Point{{x + 1, y}, {x + 2, y + 1}, {x + 2, y + 3}, {x + 1, y + 4}, {x, y + 3}, {x, y + 1}}
}

// triangle points up and down by turns.
func triangle(at image.Point) []image.Point {
	apex, base := at.Y, at.Y+1
	if (at.X+at.Y)%2 == 1 {
		apex, base = base, apex
	}
	return []image.Point{{at.X + 1, apex}, {at.X + 2, base}, {at.X, base}}
}

func (r regularTiling) lay(size image.Point) (*Structure, error) {
	if size.X*size.Y > min(MaxNodes, MaxEdges/r.edgesPerTile) {
		return nil, ErrTooLarge
	}
	t := newTiler(func(corner image.Point) Point {
		return Point{X: float64(corner.X) * r.step.X, Y: float64(corner.Y) * r.step.Y}
	})
	for y := range size.Y {
		for x := range size.X {
			at := image.Pt(x, y)
			t.add(cellName(at), r.corners(at))
		}
	}
	return t.structure, nil
}

// A tiler joins the tiles that share a corner. Corners are exact, so that sharing never depends on rounding.
type tiler[Corner comparable] struct {
	structure *Structure
	locate    func(Corner) Point
	tilesAt   map[Corner][]int32
}

func newTiler[Corner comparable](locate func(Corner) Point) tiler[Corner] {
	return tiler[Corner]{structure: &Structure{}, locate: locate, tilesAt: map[Corner][]int32{}}
}

func (t tiler[Corner]) add(name string, corners []Corner) {
	s := t.structure
	tile := int32(len(s.Nodes))
	s.Nodes = append(s.Nodes, Node{Name: name, Place: t.place(corners)})
	var touching []int32
	for _, corner := range corners {
		touching = append(touching, t.tilesAt[corner]...)
		t.tilesAt[corner] = append(t.tilesAt[corner], tile)
	}
	slices.Sort(touching)
	for _, other := range slices.Compact(touching) {
		s.Edges = append(s.Edges, Edge{From: other, To: tile})
	}
}

func (t tiler[Corner]) place(corners []Corner) *Place {
	outline := make([]Point, len(corners))
	var middle Point
	for i, corner := range corners {
		at := t.locate(corner)
		outline[i] = at.rounded()
		middle = middle.Add(at.Mul(1 / float64(len(corners))))
	}
	return &Place{At: middle.rounded(), Outline: outline}
}
