package rule

import (
	"image"

	"cellwire/engine/internal/kernel"
)

// places is a set of the 3×3 around a cell. From the highest bit they are NW N NE W C E SW S SE, as in MAP.
type places uint16

const (
	centre     places = 0b000_010_000
	moore      places = 0b111_101_111
	hexagonal  places = 0b110_101_011
	vonNeumann places = 0b010_101_010
	everyPlace        = moore | centre
)

// placeOf is the set of one offset. It is empty for one that is not among the 3×3.
func placeOf(offset image.Point) places {
	if !offset.In(image.Rect(-1, -1, 2, 2)) {
		return 0
	}
	return 1 << (8 - indexOf(offset))
}

// indexOf is the place of an offset in a kernel.Cell.
func indexOf(offset image.Point) int { return kernel.Middle + 3*offset.Y + offset.X }

// offsets lists the set in reading order.
func (p places) offsets() (offsets []image.Point) {
	for i := range 9 {
		if offset := image.Pt(i%3-1, i/3-1); p&placeOf(offset) != 0 {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

// firstAlive is a cell whose first few neighbours are in state 1.
func (p places) firstAlive(state uint8, live int) *kernel.Cell {
	cell := &kernel.Cell{kernel.Middle: state}
	for i, offset := range p.offsets() {
		if i < live {
			cell[indexOf(offset)] = alive
		}
	}
	return cell
}

// where gives the places of a cell whose states pass a test.
func where(cell *kernel.Cell, test func(state uint8) bool) (set places) {
	for _, state := range cell {
		set <<= 1
		if test(state) {
			set |= 1
		}
	}
	return set
}

// Symmetry is a turn or a reflection about the origin, as where it takes the points (1, 0) and (0, 1).
type Symmetry struct{ X, Y image.Point }

// Apply moves a point.
func (s Symmetry) Apply(p image.Point) image.Point { return s.X.Mul(p.X).Add(s.Y.Mul(p.Y)) }

func (s Symmetry) then(next Symmetry) Symmetry {
	return Symmetry{X: next.Apply(s.X), Y: next.Apply(s.Y)}
}

func (s Symmetry) move(set places) (moved places) {
	for _, offset := range set.offsets() {
		moved |= placeOf(s.Apply(offset))
	}
	return moved
}

var (
	identity    = Symmetry{X: image.Pt(1, 0), Y: image.Pt(0, 1)}
	transposing = Symmetry{X: image.Pt(0, 1), Y: image.Pt(1, 0)}
)

// These are all the symmetries that each lattice has, the identity first.
var (
	SquareSymmetries    = withReflections(Symmetry{X: image.Pt(0, 1), Y: image.Pt(-1, 0)}, 4)
	HexagonalSymmetries = withReflections(Symmetry{X: image.Pt(1, 1), Y: image.Pt(-1, 0)}, 6)
)

func withReflections(turn Symmetry, turns int) (all []Symmetry) {
	turned := identity
	for range turns {
		all = append(all, turned, turned.then(transposing))
		turned = turned.then(turn)
	}
	return all
}
