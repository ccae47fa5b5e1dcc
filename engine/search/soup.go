package search

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
)

// seedSide is the side of the square that a hash fills.
const seedSide = 16

// Symmetry is one of Catagolue's ways to make a soup of a hash. The zero value is C1, which has none.
type Symmetry struct{ index int }

// A recipe places the cells of the hash in the south-east quarter, and copies them about the centre.
type recipe struct {
	name   string
	copies []engine.Symmetry
	// between is 1 on an axis whose centre lies between two cells, and 0 where it lies on one.
	between image.Point
	part    part
}

// part says how the hash's square is used.
type part int

const (
	whole part = iota
	transposed
	// upperHalf is the diagonal and what lies above it.
	upperHalf
	// bothHalves has the lower half too, mirrored into the south-west quarter.
	bothHalves
)

var (
	same         = engine.Symmetry{X: image.Pt(1, 0), Y: image.Pt(0, 1)}
	halfTurn     = engine.Symmetry{X: image.Pt(-1, 0), Y: image.Pt(0, -1)}
	rightTurn    = engine.Symmetry{X: image.Pt(0, 1), Y: image.Pt(-1, 0)}
	leftTurn     = engine.Symmetry{X: image.Pt(0, -1), Y: image.Pt(1, 0)}
	flipX        = engine.Symmetry{X: image.Pt(-1, 0), Y: image.Pt(0, 1)}
	flipY        = engine.Symmetry{X: image.Pt(1, 0), Y: image.Pt(0, -1)}
	diagonal     = engine.Symmetry{X: image.Pt(0, 1), Y: image.Pt(1, 0)}
	antidiagonal = engine.Symmetry{X: image.Pt(0, -1), Y: image.Pt(-1, 0)}

	halfTurns     = []engine.Symmetry{same, halfTurn}
	quarterTurns  = []engine.Symmetry{same, rightTurn, halfTurn, leftTurn}
	bothAxes      = []engine.Symmetry{same, flipX, flipY, halfTurn}
	bothDiagonals = []engine.Symmetry{same, diagonal, antidiagonal, halfTurn}
	allEight      = []engine.Symmetry{same, rightTurn, halfTurn, leftTurn, flipX, flipY, diagonal, antidiagonal}

	onCorner = image.Pt(1, 1)
)

var recipes = []recipe{
	{name: "C1", copies: []engine.Symmetry{same}},
	{name: "C2_1", copies: halfTurns},
	{name: "C2_2", copies: halfTurns, between: image.Pt(1, 0), part: transposed},
	{name: "C2_4", copies: halfTurns, between: onCorner},
	{name: "C4_1", copies: quarterTurns},
	{name: "C4_4", copies: quarterTurns, between: onCorner},
	{name: "D2_+1", copies: []engine.Symmetry{same, flipY}},
	{name: "D2_+2", copies: []engine.Symmetry{same, flipY}, between: image.Pt(0, 1)},
	{name: "D2_x", copies: []engine.Symmetry{same, diagonal}, part: upperHalf},
	{name: "D4_+1", copies: bothAxes},
	{name: "D4_+2", copies: bothAxes, between: image.Pt(1, 0)},
	{name: "D4_+4", copies: bothAxes, between: onCorner},
	{name: "D4_x1", copies: bothDiagonals, part: bothHalves},
	{name: "D4_x4", copies: bothDiagonals, between: onCorner, part: bothHalves},
	{name: "D8_1", copies: allEight, part: upperHalf},
	{name: "D8_4", copies: allEight, between: onCorner, part: upperHalf},
}

// Symmetries lists all sixteen, C1 first.
func Symmetries() []Symmetry {
	all := make([]Symmetry, len(recipes))
	for i := range all {
		all[i].index = i
	}
	return all
}

// ParseSymmetry reads a name such as C1 or D8_1, in any letter case.
func ParseSymmetry(text string) (Symmetry, error) {
	var names []string
	for i, r := range recipes {
		if strings.EqualFold(text, r.name) {
			return Symmetry{index: i}, nil
		}
		names = append(names, r.name)
	}
	return Symmetry{}, fmt.Errorf("%q is no symmetry; there are %s", text, strings.Join(names, ", "))
}

func (s Symmetry) String() string { return recipes[s.index].name }

// MarshalText gives the name.
func (s Symmetry) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is ParseSymmetry.
func (s *Symmetry) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSymmetry(string(text))
	return err
}

// Soup is one of Catagolue's soups.
type Soup struct {
	// Seed is a root followed by the soup's number.
	Seed     string
	Symmetry Symmetry
}

// ParseSoup reads a seed, or a symmetry, a colon and a seed.
func ParseSoup(text string) (soup Soup, err error) {
	soup.Seed = text
	if symmetry, seed, isGiven := strings.Cut(text, ":"); isGiven {
		soup.Seed = seed
		soup.Symmetry, err = ParseSymmetry(symmetry)
	}
	if err == nil && soup.Seed == "" {
		err = errors.New("a soup needs a root and a number")
	}
	return soup, err
}

// String is what ParseSoup reads.
func (s Soup) String() string {
	if s.Symmetry == (Symmetry{}) && !strings.Contains(s.Seed, ":") {
		return s.Seed
	}
	return s.Symmetry.String() + ":" + s.Seed
}

func soupOf(root string, number int64, symmetry Symmetry) Soup {
	return Soup{Seed: root + strconv.FormatInt(number, 10), Symmetry: symmetry}
}

// Grid gives the soup on the infinite plane. One with no symmetry begins at the origin; the others lie about it.
func (s Soup) Grid(rule engine.Rule) (engine.Grid, error) { return gridOf(s.appendCells(nil), rule) }

// appendCells may give a cell more than once.
func (s Soup) appendCells(cells []image.Point) []image.Point {
	r := &recipes[s.Symmetry.index]
	hash := sha256.Sum256([]byte(s.Seed))
	for i, cellsOfByte := range hash {
		for rest := cellsOfByte; rest != 0; rest &= rest - 1 {
			bit := 8*i + 7 - bits.TrailingZeros8(rest)
			cells = r.appendCell(cells, image.Pt(bit%seedSide, bit/seedSide))
		}
	}
	return cells
}

func (r *recipe) appendCell(cells []image.Point, at image.Point) []image.Point {
	if r.part == transposed {
		at = diagonal.Apply(at)
	}
	// In halves of cells, every centre is the origin.
	halves := at.Mul(2).Add(r.between)
	if r.part == bothHalves && at.X <= at.Y {
		cells = r.appendCopies(cells, flipX.Apply(halves))
	}
	if r.part == whole || r.part == transposed || at.X >= at.Y {
		cells = r.appendCopies(cells, halves)
	}
	return cells
}

func (r *recipe) appendCopies(cells []image.Point, halves image.Point) []image.Point {
	for _, symmetry := range r.copies {
		at := symmetry.Apply(halves)
		cells = append(cells, image.Pt(at.X>>1, at.Y>>1))
	}
	return cells
}

func inReadingOrder(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// gridOf sorts the cells.
func gridOf(cells []image.Point, rule engine.Rule) (engine.Grid, error) {
	slices.SortFunc(cells, inReadingOrder)
	var builder engine.Builder
	for _, at := range slices.Compact(cells) {
		builder.Run(at, 1, engine.Alive)
	}
	return builder.Grid(rule)
}
