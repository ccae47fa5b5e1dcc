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
func (g Graph) Layout(ctx context.Context) ([]Point, error) { return unlimited.Layout(ctx, g) }

// Layout is Graph.Layout, within the budget. It refuses nothing: it must have about as much memory again as the graph's
// nodes take, and where the limit leaves too little beyond that, it makes a rougher drawing.
func (b Budget) Layout(ctx context.Context, g Graph) ([]Point, error) {
	l := layout{
		task:      b.start(ctx),
		near:      g.sees,
		positions: make([]Point, g.Len()),
		settled:   make([]bool, g.Len()),
		random:    rand.New(rand.NewPCG(1, 1)),
		unit:      Unit,
	}
	unplaced := g.Len()
	for i, node := range g.structure.Nodes {
		if node.Place != nil {
			l.positions[i] = node.Place.At
			l.settled[i] = true
			unplaced--
		}
	}
	if unplaced == 0 {
		return l.positions, nil
	}
	if g.structure.Directed {
		l.near = l.adjacency(g.structure, false, 0.05)
	}
	var corner Point
	if unplaced < g.Len() {
		corner = l.gatherAround(l.settledNodes())
	}
	l.pack(l.components(), corner)
	return l.positions, ctx.Err()
}

type layout struct {
	*task
	// near holds the neighbours, whichever way their edges point.
	near      *adjacency
	positions []Point
	settled   []bool
	random    *rand.Rand
	// unit is the length of an edge.
	unit float64
}

func (l *layout) settledNodes() (nodes []int32) {
	for node, settled := range l.settled {
		if settled {
			nodes = append(nodes, int32(node))
		}
	}
	return nodes
}

// spread settles all that can be reached from some settled nodes, and lists them all.
func (l *layout) spread(queue []int32, reach func(from, to int32)) []int32 {
	for i := 0; i < len(queue) && l.err == nil; i++ {
		others := l.near.of(int(queue[i]))
		l.proceed(1 + len(others))
		for _, other := range others {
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
func (l *layout) components() (all []component) {
	numbers := make([]int32, len(l.positions))
	perNode := (1 - l.part) / float64(len(l.positions))
	for start := 0; start < len(l.positions) && l.err == nil; start++ {
		if l.settled[start] {
			continue
		}
		l.settled[start] = true
		nodes := l.spread([]int32{int32(start)}, func(_, _ int32) {})
		near := l.among(nodes, numbers)
		if l.err != nil {
			return nil
		}
		points := l.embed(near, l.random, perNode*float64(len(nodes)))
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
func (l *layout) among(nodes, numbers []int32) *adjacency {
	views := 0
	for i, node := range nodes {
		numbers[node] = int32(i)
		views += len(l.near.of(int(node)))
	}
	part := &adjacency{starts: make([]int32, 1, len(nodes)+1), others: make([]int32, 0, views)}
	for _, node := range nodes {
		others := l.near.of(int(node))
		if !l.proceed(1 + len(others)) {
			break
		}
		for _, other := range others {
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
	if l.err != nil {
		return
	}
	slices.SortStableFunc(all, func(a, b component) int { return cmp.Compare(b.size.Y, a.size.Y) })
	area := 0.0
	for _, c := range all {
		area += c.size.X * c.size.Y
	}
	rowWidth := screenWidth * math.Sqrt(area)
	rowHeight := 0.0
	var at Point
	for _, c := range all {
		if !l.proceed(len(c.nodes)) {
			return
		}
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
