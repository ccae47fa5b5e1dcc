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
	positions := make([]Point, g.Len())
	settled := make([]bool, g.Len())
	var placed []int32
	for i, node := range g.structure.Nodes {
		if node.Place != nil {
			positions[i], settled[i], placed = node.Place.At, true, append(placed, int32(i))
		}
	}
	if len(placed) == g.Len() {
		return positions, nil
	}
	l := layout{ctx: ctx, near: g.sees, positions: positions, settled: settled, random: rand.New(rand.NewPCG(1, 1)), unit: Unit}
	if g.structure.Directed {
		l.near = newAdjacency(g.structure, false)
	}
	var corner Point
	if len(placed) > 0 {
		corner = l.gatherAround(placed)
	}
	l.pack(l.components(), corner)
	return positions, ctx.Err()
}

type layout struct {
	ctx       context.Context
	near      *adjacency
	positions []Point
	settled   []bool
	random    *rand.Rand
	unit      float64
}

// spread settles all that can be reached from some settled nodes, and lists them all.
func (l *layout) spread(queue []int32, reach func(from, to int32)) []int32 {
	for i := 0; i < len(queue); i++ {
		for _, other := range l.near.of(int(queue[i])) {
			if !l.settled[other] {
				reach(queue[i], other)
				l.settled[other], queue = true, append(queue, other)
			}
		}
	}
	return queue
}

const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)

// gatherAround puts nodes beside their placed neighbours, and returns a free corner for the rest.
func (l *layout) gatherAround(placed []int32) Point {
	extent := func(nodes []int32) (Point, Point) {
		points := make([]Point, len(nodes))
		for i, node := range nodes {
			points[i] = l.positions[node]
		}
		return Extent(points)
	}
	if least, most := extent(placed); least != most {
		l.unit = most.Sub(least).Length() / math.Sqrt(2*float64(len(placed)))
	}
	turn := 0.0
	_, most := extent(l.spread(placed, func(from, to int32) {
		turn += goldenAngle
		l.positions[to] = l.positions[from].Add(Point{math.Cos(turn), math.Sin(turn)}.Mul(l.unit * (0.5 + l.random.Float64()/2)))
	}))
	return most.Add(Point{l.unit, 0})
}

// component is a connected part, laid out in edge lengths from its own top left.
type component struct {
	nodes  []int32
	points []Point
	size   Point
}

func (l *layout) components() (all []component) {
	local := make([]int32, len(l.positions))
	for start := 0; start < len(l.positions) && l.ctx.Err() == nil; start++ {
		if l.settled[start] {
			continue
		}
		l.settled[start] = true
		nodes := l.spread([]int32{int32(start)}, func(_, _ int32) {})
		for i, node := range nodes {
			local[node] = int32(i)
		}
		near := &adjacency{starts: make([]int32, 1, len(nodes)+1)}
		for _, node := range nodes {
			for _, other := range l.near.of(int(node)) {
				near.others = append(near.others, local[other])
			}
			near.starts = append(near.starts, int32(len(near.others)))
		}
		points := embed(l.ctx, near, l.random)
		least, most := Extent(points)
		for i := range points {
			points[i] = Point{points[i].X - least.X, points[i].Y - most.Y}
		}
		all = append(all, component{nodes, points, most.Sub(least).Add(Point{1, 1})})
	}
	return all
}

// pack sets components on shelves, the tallest first, in about the shape of a screen.
func (l *layout) pack(all []component, corner Point) {
	slices.SortStableFunc(all, func(a, b component) int { return cmp.Compare(b.size.Y, a.size.Y) })
	area := 0.0
	for _, c := range all {
		area += c.size.X * c.size.Y
	}
	var at Point
	shelf := 0.0
	for _, c := range all {
		if at.X > 0 && at.X+c.size.X > 1.6*math.Sqrt(area) {
			at, shelf = Point{0, at.Y - shelf}, 0
		}
		for i, node := range c.nodes {
			l.positions[node] = corner.Add(at.Add(c.points[i]).Mul(l.unit))
			if l.unit == Unit {
				l.positions[node] = l.positions[node].rounded()
			}
		}
		at.X, shelf = at.X+c.size.X, max(shelf, c.size.Y)
	}
}
