package analysis

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"strings"

	"cellwire/engine"
)

// shape is the live cells of something small.
type shape []image.Point

func shapeOf(grid engine.Grid) (cells shape) {
	for at := range grid.Cells() {
		cells = append(cells, at)
	}
	return cells
}

func (s shape) bounds() (bounds image.Rectangle) {
	for _, at := range s {
		bounds = bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	return bounds
}

func (s shape) grid(rule engine.Rule) (engine.Grid, error) {
	var builder engine.Builder
	for _, at := range s {
		builder.Run(at, 1, engine.Alive)
	}
	return builder.Grid(rule)
}

// key is the same for two shapes only if one is the other, moved.
func (s shape) key() string {
	corner, sorted := s.bounds().Min, slices.Clone(s)
	slices.SortFunc(sorted, func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	var key []byte
	for _, at := range sorted {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(at.X-corner.X)), uint64(at.Y-corner.Y))
	}
	return string(key)
}

// clusters parts a shape into groups, each further than reach from the others.
func (s shape) clusters(reach int) (groups []shape) {
	bucketOf := func(at image.Point) image.Point { return image.Pt(at.X>>4, at.Y>>4) }
	buckets := map[image.Point]shape{}
	for _, at := range s {
		buckets[bucketOf(at)] = append(buckets[bucketOf(at)], at)
	}
	// take moves the cells near one from their buckets to the group.
	take := func(group shape, at image.Point, reach int) shape {
		near := image.Rect(at.X-reach, at.Y-reach, at.X+reach+1, at.Y+reach+1)
		for y := near.Min.Y >> 4; y <= (near.Max.Y-1)>>4; y++ {
			for x := near.Min.X >> 4; x <= (near.Max.X-1)>>4; x++ {
				if bucket := buckets[image.Pt(x, y)]; len(bucket) > 0 {
					buckets[image.Pt(x, y)] = slices.DeleteFunc(bucket, func(other image.Point) bool {
						if other.In(near) {
							group = append(group, other)
						}
						return other.In(near)
					})
				}
			}
		}
		return group
	}
	for _, start := range s {
		group := take(nil, start, 0)
		for i := 0; i < len(group); i++ {
			group = take(group, group[i], reach)
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

// maxCoded is the longest side that gets an apgcode.
const maxCoded = 400

// wechsler spells a shape in strips five rows high, a symbol a column.
func (s shape) wechsler() string {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	bounds := s.bounds()
	strips := make([][]byte, (bounds.Dy()+4)/5)
	for _, at := range s {
		at = at.Sub(bounds.Min)
		strip := &strips[at.Y/5]
		*strip = append(*strip, make([]byte, max(0, at.X+1-len(*strip)))...)
		(*strip)[at.X] |= 1 << (at.Y % 5)
	}
	texts := make([]string, len(strips))
	for i, strip := range strips {
		var text []byte
		for blanks := 0; len(strip) > 0; strip = strip[1:] {
			if strip[0] == 0 {
				blanks++
				continue
			}
			for ; blanks >= 4; blanks -= min(blanks, 39) {
				text = append(text, 'y', digits[min(blanks, 39)-4])
			}
			text, blanks = append(append(text, []string{"", "0", "w", "x"}[blanks]...), digits[strip[0]]), 0
		}
		texts[i] = string(text)
	}
	return strings.Join(texts, "z")
}

// canonical is the shortest, and then the first, spelling of some shapes in
// their eight orientations. It is empty if one is too large.
func canonical(shapes ...shape) (best string) {
	for _, s := range shapes {
		if bounds := s.bounds(); max(bounds.Dx(), bounds.Dy()) > maxCoded {
			return ""
		}
		turned := slices.Clone(s)
		for orientation := range 8 {
			for i, at := range turned {
				if turned[i] = image.Pt(at.Y, at.X); orientation%2 == 0 {
					turned[i] = image.Pt(-at.X, at.Y)
				}
			}
			if text := turned.wechsler(); best == "" || cmp.Or(len(text)-len(best), strings.Compare(text, best)) < 0 {
				best = text
			}
		}
	}
	return best
}

// apgcode is Catagolue's name for an object, from all its phases. One too large for that is "ov_" and its kind.
func apgcode(phases []shape, moves bool) string {
	kind := fmt.Sprint("p", len(phases))
	if moves {
		kind = fmt.Sprint("q", len(phases))
	} else if len(phases) == 1 {
		kind = fmt.Sprint("s", len(phases[0]))
	}
	if text := canonical(phases...); text != "" {
		return "x" + kind + "_" + text
	}
	return "ov_" + kind
}
