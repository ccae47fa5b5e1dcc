package analysis

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"

	"cellwire/engine"
)

// shape is the cells of something small that are not empty.
type shape []cell

type cell struct {
	image.Point
	state engine.State
}

// isFree reports whether a rule's patterns can move and come apart. Those of WireWorld keep to their wire.
func isFree(rule engine.Rule) bool { return !rule.IsWireWorld() }

func (s shape) bounds() (bounds image.Rectangle) {
	for _, at := range s {
		bounds = bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	return bounds
}

func inReadingOrder(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

func (s shape) sort() {
	slices.SortFunc(s, func(a, b cell) int { return inReadingOrder(a.Point, b.Point) })
}

func (s shape) turned(symmetry engine.Symmetry) shape {
	turned := slices.Clone(s)
	for i, at := range s {
		turned[i].Point = symmetry.Apply(at.Point)
	}
	return turned
}

// key is the same for two shapes only if one is the other, moved.
func (s shape) key() string {
	corner := s.bounds().Min
	sorted := slices.Clone(s)
	sorted.sort()
	var key []byte
	for _, at := range sorted {
		key = binary.AppendUvarint(key, uint64(at.X-corner.X))
		key = binary.AppendUvarint(key, uint64(at.Y-corner.Y))
		key = append(key, byte(at.state))
	}
	return string(key)
}

// touchingGap is the furthest apart that two cells have a neighbour in common.
func touchingGap(rule engine.Rule) int { return 2 * rule.Reach() }

// clusters parts a shape into groups, each further than reach from the others.
func (s shape) clusters(guard engine.Guard, reach int) (groups []shape) {
	left := buckets{}
	for _, at := range s {
		guard.Poll()
		left[bucketOf(at.Point)] = append(left[bucketOf(at.Point)], at)
	}
	for _, start := range s {
		guard.Poll()
		group := left.take(nil, start.Point, 0)
		for i := 0; i < len(group); i++ {
			guard.Poll()
			group = left.take(group, group[i].Point, reach)
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

// buckets holds cells by the square of 16×16 that they lie in.
type buckets map[image.Point]shape

func bucketOf(at image.Point) image.Point {
	const level = 4
	return image.Pt(at.X>>level, at.Y>>level)
}

// take moves the cells within reach of one from their buckets to a group.
func (b buckets) take(group shape, at image.Point, reach int) shape {
	near := image.Rect(at.X-reach, at.Y-reach, at.X+reach+1, at.Y+reach+1)
	first, last := bucketOf(near.Min), bucketOf(near.Max.Sub(image.Pt(1, 1)))
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			bucket := b[image.Pt(x, y)]
			kept := bucket[:0]
			for _, cell := range bucket {
				if cell.In(near) {
					group = append(group, cell)
				} else {
					kept = append(kept, cell)
				}
			}
			if len(kept) < len(bucket) {
				b[image.Pt(x, y)] = kept
			}
		}
	}
	return group
}
