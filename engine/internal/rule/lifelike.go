package rule

import (
	"errors"
	"image"
	"math/bits"

	"cellwire/engine/internal/kernel"
)

// Life is Conway's rule, B3/S23.
var Life = from(lifeLike{birth: "0001", survival: "0011"})

// lifeLike holds the numbers of live neighbours with which a dead cell is born, and a live one survives.
type lifeLike struct{ birth, survival counts }

const mooreCount = 8

var errTooFewNeighbours = errors.New("a cell has 8 neighbours")

func parseLifeLike(birthText, survivalText string) (lifeLike, error) {
	birth, err := parseCounts(birthText)
	if err != nil {
		return lifeLike{}, err
	}
	survival, err := parseCounts(survivalText)
	return lifeLike{birth: birth, survival: survival}, err
}

func (l lifeLike) spelling() spelling {
	return spelling{birth: l.birth.String(), survival: l.survival.String()}
}

func (l lifeLike) String() string { return l.spelling().String() }

func (lifeLike) States() *States { return lifeLikeStates }

func (l lifeLike) Traits() Traits {
	t := Traits{Family: TwoStateFamily, Reach: 1}
	if l.largest() > mooreCount {
		t.NotOnGrid = errTooFewNeighbours
	}
	if l.birth.has(0) {
		t.NotOnGraph = errB0OnGraph
		t.Alternates = !l.survival.has(mooreCount)
	}
	return t
}

func (l lifeLike) largest() int { return max(l.birth.largest(), l.survival.largest()) }

func (lifeLike) neighbours() places { return moore }

func (lifeLike) Neighbourhood() []image.Point { return moore.offsets() }

func (l lifeLike) Next(state uint8, live, _ int) uint8 {
	living := l.survival
	if state == dead {
		living = l.birth
	}
	if living.has(live) {
		return alive
	}
	return dead
}

func (lifeLike) Keeps(s Symmetry) bool { return s.move(moore) == moore }

func (l lifeLike) table() table { return countingTable(l, moore) }

// countingTable is that of a rule which only counts some neighbours.
func countingTable(d Definition, neighbours places) table {
	return tabulate(func(live places) bool {
		count := bits.OnesCount16(uint16(live & neighbours))
		return d.Next(uint8(live&centre/centre), count, bits.OnesCount16(uint16(neighbours))) == alive
	})
}

func (l lifeLike) compile() Program {
	if l.birth.has(0) {
		return l.table().compile()
	}
	return Program{Kernel: kernel.New(kernel.Rule{Birth: l.birth.mask(), Survival: l.survival.mask()})}
}
