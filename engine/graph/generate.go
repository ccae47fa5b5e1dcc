package graph

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
)

// IsRecipe reports whether a name is meant for Generate.
func IsRecipe(name string) bool {
	kind, _, found := strings.Cut(strings.ToLower(name), ":")
	return found && slices.Contains([]string{"grid", "torus", "hex", "triangle", "penrose"}, kind)
}

// Generate returns an empty graph under Conway's rule, from a recipe:
//
//	grid:WxH, torus:WxH   squares, with eight neighbours
//	hex:WxH               hexagons, with six
//	triangle:WxH          triangles, with twelve
//	penrose:N             rhombs after N subdivisions; those that share a corner are neighbours
func Generate(recipe string) (Graph, error) {
	kind, argument, _ := strings.Cut(strings.ToLower(recipe), ":")
	var numbers []int
	for text := range strings.SplitSeq(argument, "x") {
		number, err := strconv.Atoi(text)
		if number > MaxNodes {
			return Graph{}, ErrTooLarge
		} else if err != nil {
			number = -1
		}
		numbers = append(numbers, number)
	}
	var structure *Structure
	var err error
	switch size := image.Pt(numbers[0], numbers[len(numbers)-1]); {
	case kind == "penrose" && len(numbers) == 1 && size.X >= 0:
		structure, err = penrose(size.X)
	case kind == "penrose" || !IsRecipe(recipe) || len(numbers) != 2 || min(size.X, size.Y) < 1:
		err = fmt.Errorf("%.40q is no graph; write grid:WxH, torus:WxH, hex:WxH, triangle:WxH or penrose:N", recipe)
	case kind == "hex":
		structure, err = regularTiling(size, 3, Point{Unit / 2, -Unit / math.Sqrt(12)}, hexagon)
	case kind == "triangle":
		structure, err = regularTiling(size, 6, Point{Unit * math.Sqrt(3) / 2, -Unit * 1.5}, triangle)
	default:
		structure, err = lattice(size, kind == "torus")
	}
	if err != nil {
		return Graph{}, err
	}
	return New(structure, nil, engine.Life)
}

func hexagon(at image.Point) []image.Point {
	x, y := 2*at.X+at.Y%2, 3*at.Y
	return []image.Point{{x + 1, y}, {x + 2, y + 1}, {x + 2, y + 3}, {x + 1, y + 4}, {x, y + 3}, {x, y + 1}}
}

func triangle(at image.Point) []image.Point {
	down := (at.X + at.Y) % 2
	return []image.Point{{at.X + 1, at.Y + down}, {at.X + 2, at.Y + 1 - down}, {at.X, at.Y + 1 - down}}
}

// regularTiling lays out tiles whose corners lie on a lattice with the given steps.
func regularTiling(size image.Point, edgesPerTile int, step Point, corners func(image.Point) []image.Point) (*Structure, error) {
	if size.X*size.Y > min(MaxNodes, MaxEdges/edgesPerTile) {
		return nil, ErrTooLarge
	}
	t := newTiler(func(corner image.Point) Point { return Point{float64(corner.X) * step.X, float64(corner.Y) * step.Y} })
	for i := range size.X * size.Y {
		at := image.Pt(i%size.X, i/size.X)
		t.add(cellName(at), corners(at))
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
	return tiler[Corner]{&Structure{}, locate, map[Corner][]int32{}}
}

func (t tiler[Corner]) add(name string, corners []Corner) {
	s, place := t.structure, &Place{Outline: make([]Point, len(corners))}
	tile := int32(len(s.Nodes))
	var earlier []int32
	for i, corner := range corners {
		at := t.locate(corner)
		place.Outline[i], place.At = at.rounded(), place.At.Add(at.Mul(1/float64(len(corners))))
		earlier = append(earlier, t.tilesAt[corner]...)
		t.tilesAt[corner] = append(t.tilesAt[corner], tile)
	}
	place.At = place.At.rounded()
	s.Nodes = append(s.Nodes, Node{Name: name, Place: place})
	slices.Sort(earlier)
	for _, other := range slices.Compact(earlier) {
		s.Edges = append(s.Edges, Edge{From: other, To: tile})
	}
}
