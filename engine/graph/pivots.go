package graph

import (
	"math"
	"math/rand/v2"
)

// A pivot is a node whose distance to every other is known.
type pivot struct {
	node int
	// distances holds the edges from here to each node, and share the nodes for which this pivot is the nearest.
	distances []int32
	share     int
}

// choosePivots takes each as far as it can from those before.
func (t *task) choosePivots(near *adjacency, want int) (pivots []pivot) {
	// nearest holds for each node the index of its pivot.
	nearest := make([]int32, near.nodes())
	queue := make([]int32, 0, near.nodes())
	next := 0
	for len(pivots) < want {
		distances := t.distancesFrom(near, next, queue)
		if t.err != nil {
			return nil
		}
		pivots = append(pivots, pivot{node: next, distances: distances})
		furthest := int32(-1)
		for node, distance := range distances {
			if distance < pivots[nearest[node]].distances[node] {
				nearest[node] = int32(len(pivots) - 1)
			}
			if gap := pivots[nearest[node]].distances[node]; gap > furthest {
				next = node
				furthest = gap
			}
		}
	}
	for _, owner := range nearest {
		pivots[owner].share++
	}
	return pivots
}

// distancesFrom searches breadth first, in the memory of queue.
func (t *task) distancesFrom(a *adjacency, start int, queue []int32) []int32 {
	distances := make([]int32, a.nodes())
	queue = append(queue[:0], int32(start))
	for i := 0; i < len(queue) && t.err == nil; i++ {
		others := a.of(int(queue[i]))
		t.proceed(1 + len(others))
		for _, other := range others {
			if distances[other] == 0 && int(other) != start {
				distances[other] = distances[queue[i]] + 1
				queue = append(queue, other)
			}
		}
	}
	return distances
}

// diameter is about the longest distance in the graph: the one between the first two pivots.
func diameter(pivots []pivot) float64 {
	second := pivots[min(1, len(pivots)-1)]
	return float64(pivots[0].distances[second.node])
}

// centring gives a node's squared distances to the pivots, less their means over nodes and over pivots.
type centring struct {
	pivots     []pivot
	means, row []float64
}

func newCentring(pivots []pivot) centring {
	c := centring{pivots: pivots, means: make([]float64, len(pivots)), row: make([]float64, len(pivots))}
	for j, p := range pivots {
		for _, distance := range p.distances {
			c.means[j] += float64(distance) * float64(distance) / float64(len(p.distances))
		}
	}
	return c
}

// of is valid until the next call.
func (c *centring) of(node int) []float64 {
	row, means := c.row, c.means
	mean := 0.0
	for j, p := range c.pivots {
		distance := float64(p.distances[node])
		row[j] = distance*distance - means[j]
		mean += row[j] / float64(len(row))
	}
	for j := range row {
		row[j] -= mean
	}
	return row
}

// project finds the two main axes of the centred distances, and puts each node where it lies along them.
func (t *task) project(pivots []pivot, random *rand.Rand) []Point {
	points := make([]Point, len(pivots[0].distances))
	centred := newCentring(pivots)
	k := len(pivots)
	products := make([]float64, k*k)
	for node := range points {
		if !t.proceed(k) {
			return points
		}
		row := centred.of(node)
		for i, a := range row {
			for j, b := range row {
				products[i*k+j] += a * b
			}
		}
	}
	first := mainAxis(products, make([]float64, k), random)
	second := mainAxis(products, first, random)
	for node := range points {
		if !t.proceed(k) {
			return points
		}
		row := centred.of(node)
		points[node] = Point{X: dot(row, first), Y: dot(row, second)}
	}
	// Scale to the graph's own size, and part the nodes that coincide.
	least, most := Extent(points)
	scale := diameter(pivots) / max(most.X-least.X, negligible)
	for i := range points {
		jitter := Point{X: random.Float64() / 10, Y: random.Float64() / 10}
		points[i] = points[i].Mul(scale).Add(jitter)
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
	const iterations, shortest = 60, 1e-300
	k := len(apartFrom)
	axis, next := make([]float64, k), make([]float64, k)
	for i := range axis {
		axis[i] = random.Float64() - 0.5
	}
	for range iterations {
		for i := range next {
			next[i] = dot(matrix[i*k:(i+1)*k], axis)
		}
		along := dot(next, apartFrom)
		for i := range next {
			next[i] -= along * apartFrom[i]
		}
		length := max(math.Sqrt(dot(next, next)), shortest)
		for i := range axis {
			axis[i] = next[i] / length
		}
	}
	return axis
}
