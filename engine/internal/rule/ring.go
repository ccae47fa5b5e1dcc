package rule

import (
	"image"
	"slices"
	"strconv"
	"strings"
)

// A ring is a neighbourhood of a @TABLE, in the order of its transitions.
type ring struct {
	offsets []image.Point
	// symmetries are those that it has besides none and permute.
	symmetries []string
}

var rings = map[string]ring{
	"moore": {
		offsets:    clockwise,
		symmetries: []string{"rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"},
	},
	"vonneumann": {
		offsets:    []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}},
		symmetries: []string{"rotate4", "rotate4reflect", "reflect_horizontal"},
	},
	"hexagonal": {
		offsets:    []image.Point{{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}},
		symmetries: []string{"rotate2", "rotate3", "rotate6", "rotate6reflect"},
	},
	"onedimensional": {offsets: []image.Point{{-1, 0}, {1, 0}}, symmetries: []string{"reflect"}},
}

const permute = "permute"

func (r ring) check(symmetry line) error {
	all := append([]string{"none", permute}, r.symmetries...)
	if !slices.Contains(all, strings.ToLower(symmetry.text)) {
		const format = "the symmetries of this neighborhood are %s, not %.30q"
		return symmetry.errorf(format, enumerate(all, "or"), symmetry.text)
	}
	return nil
}

// orders lists the orders of the neighbours that a symmetry other than permute allows.
func (r ring) orders(symmetry string) (orders [][]int) {
	count := len(r.offsets)
	if symmetry == "reflect" {
		return [][]int{{0, 1}, {1, 0}}
	}
	turns := 1
	if digit, rotates := strings.CutPrefix(symmetry, "rotate"); rotates {
		turns, _ = strconv.Atoi(digit[:1])
	}
	for shift := 0; shift < count; shift += count / turns {
		turned, mirrored := make([]int, count), make([]int, count)
		for i := range count {
			turned[i] = (shift + i) % count
			mirrored[i] = (shift + count - i) % count
		}
		orders = append(orders, turned)
		if strings.Contains(symmetry, "reflect") {
			orders = append(orders, mirrored)
		}
	}
	return orders
}

// allows reports whether a named symmetry takes in a turn or reflection of the plane.
func (r ring) allows(symmetry string, s Symmetry) bool {
	var order []int
	for _, offset := range r.offsets {
		order = append(order, slices.Index(r.offsets, s.Apply(offset)))
	}
	if slices.Contains(order, -1) {
		return false
	}
	isOrder := func(other []int) bool { return slices.Equal(other, order) }
	return symmetry == permute || slices.ContainsFunc(r.orders(symmetry), isOrder)
}

// arrangement holds for each neighbour which of a transition's items it must match.
type arrangement [8]uint8

// arrangements lists the distinct ones of some items under a symmetry. Items that are alike have the same number.
func (r ring) arrangements(symmetry string, items arrangement) (all []arrangement) {
	if symmetry == permute {
		return permutations(items, len(r.offsets))
	}
	for _, order := range r.orders(symmetry) {
		var moved arrangement
		for i, from := range order {
			moved[i] = items[from]
		}
		if !slices.Contains(all, moved) {
			all = append(all, moved)
		}
	}
	return all
}

// permutations gives the distinct orders of the first few items, each the next in the dictionary.
func permutations(items arrangement, count int) (all []arrangement) {
	order := items[:count]
	slices.Sort(order)
	for {
		all = append(all, items)
		rise := count - 2
		for rise >= 0 && order[rise] >= order[rise+1] {
			rise--
		}
		if rise < 0 {
			return all
		}
		larger := count - 1
		for order[larger] <= order[rise] {
			larger--
		}
		order[rise], order[larger] = order[larger], order[rise]
		slices.Reverse(order[rise+1:])
	}
}
