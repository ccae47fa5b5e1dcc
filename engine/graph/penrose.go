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

func (h halfRhomb) subdivide(depth int, visit func(halfRhomb)) {
	switch {
	case depth == 0:
		visit(h)
	case h.thick:
		onSide, onBase := h.left.towards(h.apex), h.left.towards(h.right)
		halfRhomb{thick: true, apex: onBase, left: h.right, right: h.apex}.subdivide(depth-1, visit)
		halfRhomb{thick: true, apex: onSide, left: onBase, right: h.left}.subdivide(depth-1, visit)
		halfRhomb{apex: onBase, left: onSide, right: h.apex}.subdivide(depth-1, visit)
	default:
		onSide := h.apex.towards(h.left)
		halfRhomb{apex: h.right, left: onSide, right: h.left}.subdivide(depth-1, visit)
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

// penrose subdivides a wheel of thin half rhombs.
func penrose(subdivisions int) (*Structure, error) {
	if subdivisions > maxSubdivisions {
		return nil, ErrTooLarge
	}
	t := newTiler(vertexLocator(Unit * math.Pow(math.Phi, float64(subdivisions))))
	// Both halves of a rhomb have the same base, and so the same sum of its ends.
	seen := map[vertex]bool{}
	addRhomb := func(h halfRhomb) {
		base := h.left.plus(h.right, 1)
		if !seen[base] {
			seen[base] = true
			mirroredApex := base.plus(h.apex, -1)
			t.add(strconv.Itoa(len(t.structure.Nodes)), []vertex{h.apex, h.left, mirroredApex, h.right})
		}
	}
	for k := range wheelSpokes {
		h := halfRhomb{left: spoke(k), right: spoke(k + 1)}
		// Neighbours in the wheel mirror each other.
		if k%2 == 1 {
			h.left, h.right = h.right, h.left
		}
		h.subdivide(subdivisions, addRhomb)
	}
	return t.structure, nil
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
