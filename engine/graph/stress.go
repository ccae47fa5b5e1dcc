package graph

import (
	"math"
	"math/rand/v2"
)

const (
	// Every node of a small graph is a pivot. In a large one, the pivots stand in for their surroundings.
	leastPivots, mostPivots = 12, 250
	// fewestPivots still span a plane, where memory is short.
	fewestPivots = 4
	// distanceBudget bounds the pivots times the nodes.
	distanceBudget = 1_500_000
	// projectingPivots are enough for the first sketch.
	projectingPivots = 40

	leastRounds, mostRounds = 4, 60
	// pullBudget bounds the pulls of all rounds.
	pullBudget = 40_000_000
	// The rate of descent falls from at least leastFirstRate to lastRate.
	leastFirstRate, lastRate = 2, 0.02
	// strongestPull is the most of its way that a node goes at once.
	strongestPull = 0.8
	// crowdSamples is how many of its neighbours' neighbours a node looks at in a round.
	crowdSamples = 4

	// negligible is a length too small to divide by.
	negligible = 1e-9
)

// embed lays out a connected graph so that distances in the drawing follow
// distances along edges: by pivot MDS (Brandes and Pich), and then by
// stochastic descent on the stress (Zheng, Pawar and Goodman). It is that part of the whole task.
func (t *task) embed(near *adjacency, random *rand.Rand, part float64) []Point {
	count := near.nodes()
	t.part = min(1, t.part+part/2)
	switch count {
	case 1:
		return []Point{{}}
	case 2:
		return []Point{{}, {X: 1}}
	}
	wanted := min(count, mostPivots, max(leastPivots, distanceBudget/count))
	affordable := max(fewestPivots, t.memory/(count*indexBytes))
	pivots := t.choosePivots(near, min(wanted, affordable))
	if t.err != nil {
		return make([]Point, count)
	}
	points := t.project(pivots[:min(len(pivots), projectingPivots)], random)
	d := descent{task: t, points: points, near: near, pivots: pivots, random: random}
	d.run(part / 2)
	level(points)
	return points
}

// descent moves points until their distances are about right.
type descent struct {
	*task
	points []Point
	near   *adjacency
	pivots []pivot
	random *rand.Rand
}

func (d *descent) run(part float64) {
	pullsPerRound := len(d.points)*len(d.pivots) + 2*len(d.near.others)
	rounds := max(leastRounds, min(mostRounds, pullBudget/pullsPerRound))
	span := diameter(d.pivots)
	firstRate := max(leastFirstRate, span*span/float64(len(d.pivots)))
	for round := 0; round < rounds && d.err == nil; round++ {
		d.part = min(1, d.part+part/float64(rounds))
		rate := firstRate * math.Pow(lastRate/firstRate, float64(round)/float64(rounds-1))
		d.pullToPivots(rate)
		d.pullToNeighbours(rate)
	}
}

// pull moves a point some part of the way to where it lies at a distance from another.
// It spells out the coordinates so as to be small enough to inline.
func pull(point *Point, other Point, distance, part float64) {
	dx, dy := point.X-other.X, point.Y-other.Y
	if length := math.Sqrt(dx*dx + dy*dy); length > negligible {
		stretch := min(strongestPull, part) * (distance - length) / length
		point.X += dx * stretch
		point.Y += dy * stretch
	}
}

func (d *descent) pullToPivots(rate float64) {
	points := d.points
	for _, j := range d.random.Perm(len(d.pivots)) {
		if !d.proceed(len(points)) {
			return
		}
		p := d.pivots[j]
		for node, edges := range p.distances {
			if node == p.node {
				continue
			}
			distance := float64(edges)
			squared := distance * distance
			weight := min(float64(p.share), squared)
			pull(&points[node], points[p.node], distance, rate*weight/squared)
		}
	}
}

func (d *descent) pullToNeighbours(rate float64) {
	points := d.points
	allArePivots := len(d.pivots) == len(points)
	for _, node := range d.random.Perm(len(points)) {
		others := d.near.of(node)
		if !d.proceed(1 + len(others)) {
			return
		}
		for _, other := range others {
			pull(&points[node], points[other], 1, rate)
		}
		// Neighbours' neighbours keep their distance, which the pivots are too far away to see to.
		for range min(len(others), crowdSamples) {
			neighbour := d.pick(others)
			other := d.pick(d.near.of(neighbour))
			if !allArePivots && points[node].Sub(points[other]).Length() < 1 {
				pull(&points[node], points[other], 1, rate)
			}
		}
	}
}

func (d *descent) pick(nodes []int32) int { return int(nodes[d.random.IntN(len(nodes))]) }

// level turns a drawing so that it is wider than tall, like a screen.
func level(points []Point) {
	var mean Point
	for _, p := range points {
		mean = mean.Add(p.Mul(1 / float64(len(points))))
	}
	// These second moments give twice the angle of the long axis.
	var mixed, wider float64
	for _, p := range points {
		p = p.Sub(mean)
		mixed += 2 * p.X * p.Y
		wider = wider + p.X*p.X - p.Y*p.Y
	}
	sin, cos := math.Sincos(math.Atan2(mixed, wider) / 2)
	for i, p := range points {
		points[i] = Point{p.X*cos + p.Y*sin, p.Y*cos - p.X*sin}
	}
}
