package graph

import (
	"context"
	"math"
	"math/rand/v2"
)

// embed lays out a connected graph so that distances in the drawing follow
// distances along edges: by pivot MDS (Brandes and Pich), and then by
// stochastic descent on the stress (Zheng, Pawar and Goodman).
func embed(ctx context.Context, near *adjacency, random *rand.Rand) []Point {
	count := len(near.starts) - 1
	if count <= 2 {
		return []Point{{0, 0}, {1, 0}}[:count]
	}
	// Every node of a small graph is a pivot. In a large one, the pivots stand in for their surroundings.
	pivots := choosePivots(ctx, near, min(count, 250, max(12, 1_500_000/count)))
	points := project(pivots[:min(len(pivots), 40)], random)
	descend(ctx, points, near, pivots, random)
	level(points)
	return points
}

type pivot struct {
	node int
	// distances holds the edges from here to each node, and share the nodes for which this pivot is the nearest.
	distances []int32
	share     int
}

// choosePivots takes each as far as it can from those before.
func choosePivots(ctx context.Context, near *adjacency, want int) (pivots []pivot) {
	count := len(near.starts) - 1
	nearest := make([]int32, count)
	queue := make([]int32, 0, count)
	for next := 0; len(pivots) < want && (len(pivots) == 0 || ctx.Err() == nil); {
		p := pivot{node: next, distances: make([]int32, count)}
		queue = append(queue[:0], int32(next))
		for i := 0; i < len(queue); i++ {
			for _, other := range near.of(int(queue[i])) {
				if p.distances[other] == 0 && int(other) != p.node {
					p.distances[other], queue = p.distances[queue[i]]+1, append(queue, other)
				}
			}
		}
		pivots = append(pivots, p)
		furthest := int32(-1)
		for node, distance := range p.distances {
			if distance < pivots[nearest[node]].distances[node] {
				nearest[node] = int32(len(pivots) - 1)
			}
			if gap := pivots[nearest[node]].distances[node]; gap > furthest {
				next, furthest = node, gap
			}
		}
	}
	for _, owner := range nearest {
		pivots[owner].share++
	}
	return pivots
}

// project finds the two main axes of the double-centred squared distances to the pivots.
func project(pivots []pivot, random *rand.Rand) []Point {
	count, k := len(pivots[0].distances), len(pivots)
	means, row := make([]float64, k), make([]float64, k)
	for j, p := range pivots {
		for _, distance := range p.distances {
			means[j] += float64(distance) * float64(distance) / float64(count)
		}
	}
	centred := func(node int) []float64 {
		mean := 0.0
		for j, p := range pivots {
			row[j] = float64(p.distances[node])*float64(p.distances[node]) - means[j]
			mean += row[j] / float64(k)
		}
		for j := range row {
			row[j] -= mean
		}
		return row
	}
	products := make([]float64, k*k)
	for node := range count {
		for i, a := range centred(node) {
			for j, b := range row {
				products[i*k+j] += a * b
			}
		}
	}
	first := mainAxis(products, make([]float64, k), random)
	second := mainAxis(products, first, random)
	points := make([]Point, count)
	for node := range points {
		points[node] = Point{dot(centred(node), first), dot(row, second)}
	}
	// Scale to the graph's own size, and part the nodes that coincide.
	least, most := Extent(points)
	scale := float64(pivots[0].distances[pivots[min(1, k-1)].node]) / max(most.X-least.X, 1e-9)
	for i := range points {
		points[i] = points[i].Mul(scale).Add(Point{random.Float64() / 10, random.Float64() / 10})
	}
	return points
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// mainAxis is the leading eigenvector of a symmetric matrix, at right angles to another, by power iteration.
func mainAxis(matrix, apartFrom []float64, random *rand.Rand) []float64 {
	k := len(apartFrom)
	axis, next := make([]float64, k), make([]float64, k)
	for i := range axis {
		axis[i] = random.Float64() - 0.5
	}
	for range 60 {
		for i := range next {
			next[i] = dot(matrix[i*k:][:k], axis)
		}
		along := dot(next, apartFrom)
		for i := range next {
			next[i] -= along * apartFrom[i]
		}
		length := max(math.Sqrt(dot(next, next)), 1e-300)
		for i := range axis {
			axis[i] = next[i] / length
		}
	}
	return axis
}

func descend(ctx context.Context, points []Point, near *adjacency, pivots []pivot, random *rand.Rand) {
	rounds := max(4, min(60, 40_000_000/(len(points)*len(pivots)+2*len(near.others))))
	span := float64(pivots[0].distances[pivots[min(1, len(pivots)-1)].node])
	firstRate, lastRate := max(2, span*span/float64(len(pivots))), 0.02
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		rate := firstRate * math.Pow(lastRate/firstRate, float64(round)/float64(rounds-1))
		pull := func(node, other int, distance, weight float64) {
			gap := points[node].Sub(points[other])
			if length := gap.Length(); length > 1e-9 {
				points[node] = points[node].Add(gap.Mul(min(0.8, rate*weight/(distance*distance)) * (distance - length) / length))
			}
		}
		for _, j := range random.Perm(len(pivots)) {
			p := pivots[j]
			for node, distance := range p.distances {
				if d := float64(distance); node != p.node {
					pull(node, p.node, d, min(float64(p.share), d*d))
				}
			}
		}
		for _, node := range random.Perm(len(points)) {
			others := near.of(node)
			for _, other := range others {
				pull(node, int(other), 1, 1)
			}
			// Neighbours' neighbours keep their distance, which the pivots are too far away to see to.
			for range min(len(others), 4) {
				beyond := near.of(int(others[random.IntN(len(others))]))
				if other := int(beyond[random.IntN(len(beyond))]); len(pivots) < len(points) && points[node].Sub(points[other]).Length() < 1 {
					pull(node, other, 1, 1)
				}
			}
		}
	}
}

// level turns a drawing so that it is wider than tall, like a screen.
func level(points []Point) {
	var mean Point
	for _, p := range points {
		mean = mean.Add(p.Mul(1 / float64(len(points))))
	}
	var mixed, wider float64
	for _, p := range points {
		p = p.Sub(mean)
		mixed, wider = mixed+2*p.X*p.Y, wider+p.X*p.X-p.Y*p.Y
	}
	sin, cos := math.Sincos(math.Atan2(mixed, wider) / 2)
	for i, p := range points {
		points[i] = Point{p.X*cos + p.Y*sin, p.Y*cos - p.X*sin}
	}
}
