package graph

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Layout gives each node a position, the same on every call. A node that has
// a place keeps it, and the others then gather around those.
func (g Graph) Layout(ctx context.Context) ([]Point, error) {
	l := layout{
		near:      g.sees,
		positions: make([]Point, g.Len()),
		settled:   make([]bool, g.Len()),
		random:    rand.New(rand.NewPCG(1, 1)),
		unit:      Unit,
	}
	var placed []int32
	for i, node := range g.structure.Nodes {
		if node.Place != nil {
			l.positions[i] = node.Place.At
			l.settled[i] = true
			placed = append(placed, int32(i))
		}
	}
	if len(placed) == g.Len() {
		return l.positions, nil
	}
	if g.structure.Directed {
		l.near = newAdjacency(g.structure, false)
	}
	var corner Point
	if len(placed) > 0 {
		corner = l.gatherAround(placed)
	}
	l.pack(l.components(ctx), corner)
	return l.positions, ctx.Err()
}

type layout struct {
	// near holds the neighbours, whichever way their edges point.
	near      *adjacency
	positions []Point
	settled   []bool
	random    *rand.Rand
	// unit is the length of an edge.
	unit float64
}

// spread settles all that can be reached from some settled nodes, and lists them all.
func (l *layout) spread(queue []int32, reach func(from, to int32)) []int32 {
	for i := 0; i < len(queue); i++ {
		for _, other := range l.near.of(int(queue[i])) {
			if !l.settled[other] {
				reach(queue[i], other)
				l.settled[other] = true
				queue = append(queue, other)
			}
		}
	}
	return queue
}

func (l *layout) extentOf(nodes []int32) (least, most Point) {
	points := make([]Point, len(nodes))
	for i, node := range nodes {
		points[i] = l.positions[node]
	}
	return Extent(points)
}

const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)

// gatherAround puts nodes beside their placed neighbours, and returns a free corner for the rest.
func (l *layout) gatherAround(placed []int32) Point {
	if least, most := l.extentOf(placed); least != most {
		// This is their spacing, if they filled a square.
		l.unit = most.Sub(least).Length() / math.Sqrt(2*float64(len(placed)))
	}
	turn := 0.0
	gathered := l.spread(placed, func(from, to int32) {
		turn += goldenAngle
		direction := Point{X: math.Cos(turn), Y: math.Sin(turn)}
		distance := l.unit * (0.5 + l.random.Float64()/2)
		l.positions[to] = l.positions[from].Add(direction.Mul(distance))
	})
	_, most := l.extentOf(gathered)
	return most.Add(Point{X: l.unit})
}

// component is a connected part, laid out in edge lengths from its own top left.
type component struct {
	nodes  []int32
	points []Point
	// size includes a gap to the next.
	size Point
}

// components lays out each connected part of the nodes that are not settled.
func (l *layout) components(ctx context.Context) (all []component) {
	numbers := make([]int32, len(l.positions))
	for start := 0; start < len(l.positions) && ctx.Err() == nil; start++ {
		if l.settled[start] {
			continue
		}
		l.settled[start] = true
		nodes := l.spread([]int32{int32(start)}, func(_, _ int32) {})
		points := embed(ctx, l.near.among(nodes, numbers), l.random)
		least, most := Extent(points)
		topLeft := Point{X: least.X, Y: most.Y}
		for i := range points {
			points[i] = points[i].Sub(topLeft)
		}
		size := most.Sub(least).Add(Point{X: 1, Y: 1})
		all = append(all, component{nodes: nodes, points: points, size: size})
	}
	return all
}

// among renumbers a connected part from 0. It overwrites numbers, which has a place for every node of the whole.
func (a *adjacency) among(nodes, numbers []int32) *adjacency {
	for i, node := range nodes {
		numbers[node] = int32(i)
	}
	part := &adjacency{starts: make([]int32, 1, len(nodes)+1)}
	for _, node := range nodes {
		for _, other := range a.of(int(node)) {
			part.others = append(part.others, numbers[other])
		}
		part.starts = append(part.starts, int32(len(part.others)))
	}
	return part
}

// screenWidth is a row's width, in sides of a square with the area of all components.
const screenWidth = 1.6

// pack sets components in rows, the tallest first, in about the shape of a screen.
func (l *layout) pack(all []component, corner Point) {
	slices.SortStableFunc(all, func(a, b component) int { return cmp.Compare(b.size.Y, a.size.Y) })
	area := 0.0
	for _, c := range all {
		area += c.size.X * c.size.Y
	}
	rowWidth := screenWidth * math.Sqrt(area)
	rowHeight := 0.0
	var at Point
	for _, c := range all {
		if at.X > 0 && at.X+c.size.X > rowWidth {
			at = Point{Y: at.Y - rowHeight}
			rowHeight = 0
		}
		for i, node := range c.nodes {
			l.positions[node] = corner.Add(at.Add(c.points[i]).Mul(l.unit))
			// At a file's own scale, rounding might merge nodes.
			if l.unit == Unit {
				l.positions[node] = l.positions[node].rounded()
			}
		}
		at.X += c.size.X
		rowHeight = max(rowHeight, c.size.Y)
	}
}
