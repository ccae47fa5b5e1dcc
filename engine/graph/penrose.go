package graph

import (
	"math"
	"strconv"
)

// maxSubdivisions gives a million rhombs; one more would pass MaxNodes.
const maxSubdivisions = 13

// vertex is an exact point: whole multiples of the fifth roots of unity. They sum to zero, so the last is kept 0.
type vertex [5]int32

func (v vertex) plus(w vertex, times int32) vertex {
	last := v[4] + times*w[4]
	for i := range v {
		v[i] += times*w[i] - last
	}
	return v
}

// towards is the point that divides the way to w in the golden ratio. 1/φ is the sum of the two roots beside 1.
func (v vertex) towards(w vertex) vertex {
	way := w.plus(v, -1)
	var part vertex
	for i := range part {
		part[i] = way[(i+1)%5] + way[(i+4)%5]
	}
	return v.plus(part, 1)
}

// halfRhomb is a Robinson triangle. Its mirror image across left–right completes the rhomb.
type halfRhomb struct {
	thick             bool
	apex, left, right vertex
}

// subdivide stops, and returns false, as soon as visit does.
func (h halfRhomb) subdivide(depth int, visit func(halfRhomb) bool) bool {
	switch {
	case depth == 0:
		return visit(h)
	case h.thick:
		onSide, onBase := h.left.towards(h.apex), h.left.towards(h.right)
		return halfRhomb{thick: true, apex: onBase, left: h.right, right: h.apex}.subdivide(depth-1, visit) &&
			halfRhomb{thick: true, apex: onSide, left: onBase, right: h.left}.subdivide(depth-1, visit) &&
			halfRhomb{apex: onBase, left: onSide, right: h.apex}.subdivide(depth-1, visit)
	default:
		onSide := h.apex.towards(h.left)
		return halfRhomb{apex: h.right, left: onSide, right: h.left}.subdivide(depth-1, visit) &&
			halfRhomb{thick: true, apex: onSide, left: h.right, right: h.apex}.subdivide(depth-1, visit)
	}
}

// wheelSpokes parts a circle into thin half rhombs.
const wheelSpokes = 10

// spoke k points at k·36°. That is root 3k, which lies at k·216°, or for an odd k its opposite.
func spoke(k int) vertex {
	var root vertex
	root[3*k%len(root)] = 1
	if k%2 == 1 {
		return vertex{}.plus(root, -1)
	}
	return vertex{}.plus(root, 1)
}

// penrosePlan allows for the rhombs on the rim, of which only one half lies in the wheel.
func penrosePlan(subdivisions int) tilingPlan {
	// edgesPerTile is a little over half the mean number of neighbours.
	const edgesPerTile = 4.75
	thin, thick := wheelSpokes, 0
	for range subdivisions {
		thin, thick = thin+thick, thin+2*thick
	}
	rim := int(wheelSpokes * math.Pow(math.Phi, float64(subdivisions)))
	tiles := (thin + thick + rim) / 2
	return tilingPlan{tiles: tiles, sides: 4, edges: int(edgesPerTile * float64(tiles)), corners: tiles + rim}
}

// penrose subdivides a wheel of thin half rhombs.
func (t *task) penrose(subdivisions int) (*Structure, error) {
	if subdivisions > maxSubdivisions {
		return nil, ErrTooLarge
	}
	plan := penrosePlan(subdivisions)
	if err := t.afford(plan.bytes()); err != nil {
		return nil, err
	}
	tiles := newTiler(plan, vertexLocator(Unit*math.Pow(math.Phi, float64(subdivisions))))
	// Both halves of a rhomb have the same base, and so the same sum of its ends.
	awaited := map[vertex]bool{}
	addRhomb := func(h halfRhomb) bool {
		base := h.left.plus(h.right, 1)
		if awaited[base] {
			delete(awaited, base)
			return true
		}
		awaited[base] = true
		mirroredApex := base.plus(h.apex, -1)
		number := len(tiles.structure.Nodes)
		tiles.add(strconv.Itoa(number), []vertex{h.apex, h.left, mirroredApex, h.right})
		t.part = tilingShare * float64(number) / float64(plan.tiles)
		return t.proceed(plan.sides)
	}
	for k := range wheelSpokes {
		h := halfRhomb{left: spoke(k), right: spoke(k + 1)}
		// Neighbours in the wheel mirror each other.
		if k%2 == 1 {
			h.left, h.right = h.right, h.left
		}
		if !h.subdivide(subdivisions, addRhomb) {
			break
		}
	}
	return tiles.structure, t.err
}

// vertexLocator places vertices so that a root is so long.
func vertexLocator(scale float64) func(vertex) Point {
	var roots [len(vertex{})]Point
	for i := range roots {
		roots[i].X, roots[i].Y = math.Sincos(2 * math.Pi * float64(i) / float64(len(roots)))
	}
	return func(v vertex) (at Point) {
		for i, times := range v {
			at = at.Add(roots[i].Mul(scale * float64(times)))
		}
		return at
	}
}
