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
		q, r := h.left.towards(h.apex), h.left.towards(h.right)
		halfRhomb{true, r, h.right, h.apex}.subdivide(depth-1, visit)
		halfRhomb{true, q, r, h.left}.subdivide(depth-1, visit)
		halfRhomb{false, r, q, h.apex}.subdivide(depth-1, visit)
	default:
		p := h.apex.towards(h.left)
		halfRhomb{false, h.right, p, h.left}.subdivide(depth-1, visit)
		halfRhomb{true, p, h.right, h.apex}.subdivide(depth-1, visit)
	}
}

// penrose subdivides a wheel of ten thin half rhombs.
func penrose(subdivisions int) (*Structure, error) {
	if subdivisions > maxSubdivisions {
		return nil, ErrTooLarge
	}
	scale := Unit * math.Pow(math.Phi, float64(subdivisions))
	var roots [5]Point
	for i := range roots {
		roots[i].X, roots[i].Y = math.Sincos(2 * math.Pi * float64(i) / 5)
	}
	t := newTiler(func(v vertex) (at Point) {
		for i, times := range v {
			at = at.Add(roots[i].Mul(scale * float64(times)))
		}
		return at
	})
	// Spoke k points at k·36°, which is a root or the opposite of one.
	spoke := func(k int) vertex {
		var root vertex
		root[3*k%5] = 1
		return vertex{}.plus(root, int32(1-k%2*2))
	}
	seen := map[vertex]bool{}
	for k := range 10 {
		halfRhomb{left: spoke(k + k%2), right: spoke(k + 1 - k%2)}.subdivide(subdivisions, func(h halfRhomb) {
			if middle := h.left.plus(h.right, 1); !seen[middle] {
				seen[middle] = true
				t.add(strconv.Itoa(len(t.structure.Nodes)), []vertex{h.apex, h.left, middle.plus(h.apex, -1), h.right})
			}
		})
	}
	return t.structure, nil
}
