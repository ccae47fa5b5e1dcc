package graph

import (
	"context"
	"fmt"
	"image"
	"strconv"
	"strings"

	"cellwire/engine"
)

// A generator makes one kind of graph from so many numbers, none of them below least.
type generator struct {
	numbers, least int
	build          func(t *task, numbers []int) (*Structure, error)
}

var generators = map[string]generator{
	"grid":     bySize(squares(engine.Bounded)),
	"torus":    bySize(squares(engine.Torus)),
	"hex":      bySize(hexagons.lay),
	"hextorus": bySize(hexagonalTorus),
	"triangle": bySize(triangles.lay),
	"penrose":  {numbers: 1, build: func(t *task, n []int) (*Structure, error) { return t.penrose(n[0]) }},
}

func bySize(build func(t *task, size image.Point) (*Structure, error)) generator {
	fromNumbers := func(t *task, n []int) (*Structure, error) { return build(t, image.Pt(n[0], n[1])) }
	return generator{numbers: 2, least: 1, build: fromNumbers}
}

func squares(topology engine.Topology) func(t *task, size image.Point) (*Structure, error) {
	return func(t *task, size image.Point) (*Structure, error) {
		return t.lattice(size, topology, engine.Life.Neighbourhood())
	}
}

// IsRecipe reports whether a name is meant for Generate.
func IsRecipe(name string) bool {
	kind, _, found := strings.Cut(strings.ToLower(name), ":")
	_, known := generators[kind]
	return found && known
}

// Generate returns an empty graph under Conway's rule, from a recipe:
//
//	grid:WxH, torus:WxH   squares, with eight neighbours
//	hex:WxH               hexagons, with six
//	hextorus:WxH          those with opposite edges joined; H is even
//	triangle:WxH          triangles, with twelve
//	penrose:N             rhombs after N subdivisions; those that share a corner are neighbours
func Generate(recipe string) (Graph, error) { return unlimited.Generate(context.Background(), recipe) }

// Generate is the function Generate, within the budget.
func (b Budget) Generate(ctx context.Context, recipe string) (Graph, error) {
	kind, argument, _ := strings.Cut(strings.ToLower(recipe), ":")
	g, wellFormed := generators[kind]
	var numbers []int
	for text := range strings.SplitSeq(argument, "x") {
		// For a number too large for an int, Atoi gives the largest one.
		number, err := strconv.Atoi(text)
		if number > MaxNodes {
			return Graph{}, ErrTooLarge
		}
		wellFormed = wellFormed && err == nil && number >= g.least
		numbers = append(numbers, number)
	}
	if !wellFormed || len(numbers) != g.numbers {
		const recipes = "grid:WxH, torus:WxH, hex:WxH, hextorus:WxH, triangle:WxH or penrose:N"
		return Graph{}, fmt.Errorf("%.40q is no graph; write %s", recipe, recipes)
	}
	t := b.start(ctx)
	structure, err := g.build(t, numbers)
	if err != nil {
		return Graph{}, err
	}
	return t.wire(structure, nil, engine.Life)
}
