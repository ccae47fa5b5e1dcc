package graph

import (
	"errors"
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

// hexagonalTorus joins the hexagons of opposite edges.
func hexagonalTorus(t *task, size image.Point) (*Structure, error) {
	if size.X < 3 || size.Y < 4 || size.Y%2 != 0 {
		return nil, errors.New("hexagons wrap only on a board of at least 3×4 with an even height")
	}
	s, err := hexagons.lay(t, size)
	if err != nil {
		return nil, err
	}
	area := image.Rectangle{Max: size}
	for tile := range s.Nodes {
		at := image.Pt(tile%size.X, tile/size.X)
		// These are the neighbour to the right and the two below.
		for _, offset := range []image.Point{{1, 0}, {at.Y%2 - 1, 1}, {at.Y % 2, 1}} {
			if other := at.Add(offset); !other.In(area) {
				other = other.Mod(area)
				s.Edges = append(s.Edges, Edge{From: int32(tile), To: int32(other.Y*size.X + other.X)})
			}
		}
	}
	return s, nil
}

// triangle points up and down by turns.
func triangle(at image.Point) []image.Point {
	apex, base := at.Y, at.Y+1
	if (at.X+at.Y)%2 == 1 {
		apex, base = base, apex
	}
	return []image.Point{{at.X + 1, apex}, {at.X + 2, base}, {at.X, base}}
}

func (r regularTiling) lay(t *task, size image.Point) (*Structure, error) {
	count := size.X * size.Y
	if count > min(MaxNodes, MaxEdges/r.edgesPerTile) {
		return nil, ErrTooLarge
	}
	sides := len(r.corners(image.Point{}))
	plan := tilingPlan{
		tiles: count,
		sides: sides,
		edges: count * r.edgesPerTile,
		// By Euler's formula, with half a corner more for each side on the rim.
		corners: count*(sides-2)/2 + 2*(size.X+size.Y),
	}
	if err := t.afford(plan.bytes()); err != nil {
		return nil, err
	}
	tiles := newTiler(plan, func(corner image.Point) Point {
		return Point{X: float64(corner.X) * r.step.X, Y: float64(corner.Y) * r.step.Y}
	})
	for tile := range t.each(count, tilingShare) {
		at := image.Pt(tile%size.X, tile/size.X)
		tiles.add(cellName(at), r.corners(at))
	}
	return tiles.structure, t.err
}

// tilingShare is the part of making a tiling's graph that goes into its structure.
const tilingShare = 0.85

// A tilingPlan says how much a tiling has at most, so that nothing grows while it is made.
type tilingPlan struct{ tiles, sides, edges, corners int }

func (p tilingPlan) bytes() int {
	// cornerBytes is an entry in a map that is half full.
	const cornerBytes = 52
	return generatedBytes(p.tiles, p.edges) + p.tiles*p.sides*(pointBytes+indexBytes) + p.corners*cornerBytes
}

// A tiler joins the tiles that share a corner. Corners are exact, so that sharing never depends on rounding.
type tiler[Corner comparable] struct {
	structure *Structure
	locate    func(Corner) Point
	places    []Place
	outlines  []Point
	// The tiles' corners are numbered from 1 as they come. latest holds the last that fell on each point, and
	// earlier, for each, the one that fell there before it. 0 is none.
	latest  map[Corner]int32
	earlier []int32
	// touching is memory for add to work in.
	touching []int32
}

func newTiler[Corner comparable](plan tilingPlan, locate func(Corner) Point) *tiler[Corner] {
	return &tiler[Corner]{
		structure: &Structure{Nodes: make([]Node, 0, plan.tiles), Edges: make([]Edge, 0, plan.edges)},
		locate:    locate,
		places:    make([]Place, 0, plan.tiles),
		outlines:  make([]Point, 0, plan.tiles*plan.sides),
		// A map that is made at its full size would take long with no look at the context.
		latest:  map[Corner]int32{},
		earlier: make([]int32, 1, 1+plan.tiles*plan.sides),
	}
}

// add takes tiles that all have the same number of corners.
func (t *tiler[Corner]) add(name string, corners []Corner) {
	s := t.structure
	tile := int32(len(s.Nodes))
	s.Nodes = append(s.Nodes, Node{Name: name, Place: t.place(corners)})
	t.touching = t.touching[:0]
	for _, corner := range corners {
		latest := t.latest[corner]
		for number := latest; number != 0; number = t.earlier[number] {
			t.touching = append(t.touching, (number-1)/int32(len(corners)))
		}
		t.latest[corner] = int32(len(t.earlier))
		t.earlier = append(t.earlier, latest)
	}
	slices.Sort(t.touching)
	for _, other := range slices.Compact(t.touching) {
		s.Edges = append(s.Edges, Edge{From: other, To: tile})
	}
}

func (t *tiler[Corner]) place(corners []Corner) *Place {
	start := len(t.outlines)
	var middle Point
	for _, corner := range corners {
		at := t.locate(corner)
		t.outlines = append(t.outlines, at.rounded())
		middle = middle.Add(at.Mul(1 / float64(len(corners))))
	}
	t.places = append(t.places, Place{At: middle.rounded(), Outline: slices.Clip(t.outlines[start:])})
	return &t.places[len(t.places)-1]
}
