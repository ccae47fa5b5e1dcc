package layout

import (
	"image"
	"slices"
	"strings"

	"cellwire/engine/internal/logic"
)

// part is a small circuit. A head that enters on its left leaves on its right as early as on a plain wire,
// and the next may follow 6 generations later.
type part struct {
	cells []image.Point
	size  image.Point
	// inputs and outputs are the rows of the cells in its first and last column.
	inputs, outputs []int
	// sources holds the cell at which each of its clock loops is tapped.
	sources []image.Point
}

func partOf(rows ...string) *part {
	p := &part{size: image.Pt(len(rows[0]), len(rows))}
	for y, row := range rows {
		for x, symbol := range row {
			if symbol != '.' {
				p.cells = append(p.cells, image.Pt(x, y))
			}
			if symbol == 'o' {
				p.sources = append(p.sources, image.Pt(x, y))
			}
		}
		if strings.HasPrefix(row, "*") {
			p.inputs = append(p.inputs, y)
		}
		if strings.HasSuffix(row, "*") {
			p.outputs = append(p.outputs, y)
		}
	}
	return p
}

func upsideDown(rows []string) []string {
	rows = slices.Clone(rows)
	slices.Reverse(rows)
	return rows
}

// A SAT solver found the AND gate and the crossing. The library's own are wider, or too slow for that pace.
var (
	wire    = partOf("*")
	stub    = partOf("*.")
	silence = partOf("..*")
	or      = partOf(
		"**..",
		"..*.",
		".***",
		"..*.",
		"**..")
	xor = partOf(
		"**....",
		"..*...",
		".****.",
		".*..**",
		".****.",
		"..*...",
		"**....")
	upperUnlessLower = []string{
		"**....",
		"..*...",
		".***..",
		".*..*.",
		".*****",
		"..*.*.",
		"**...."}
	andNot = partOf(upperUnlessLower...)
	notAnd = partOf(upsideDown(upperUnlessLower)...)
	and    = partOf(
		".....**...",
		"....*..**.",
		"**.*...***",
		"..*...***.",
		".***...*..",
		".*..*.*...",
		".*****....",
		"..*.*.....",
		"**........")
	crossing = partOf(
		"....**....",
		"...*..*...",
		"..*..****.",
		"**...*..**",
		"..*...***.",
		".****..*..",
		".*..***...",
		".****..*..",
		"..*...***.",
		"**...*..**",
		"..*..****.",
		"...*..*...",
		"....**....")
	ones = partOf(
		"..**..",
		".*..o*",
		"..**..")
	inverter = partOf(
		"..**.......",
		".*..o**....",
		"..**...*...",
		"......***..",
		"......*..*.",
		"......*****",
		".......*.*.",
		"*******....")
)

// clockLoop has the cells of a source in the order that its electron takes, from the one that is tapped.
var clockLoop = [fastestClock]image.Point{{0, 0}, {-1, -1}, {-2, -1}, {-3, 0}, {-2, 1}, {-1, 1}}

const fastestClock = 6

func gatePart(op logic.Op, firstIsUpper bool) *part {
	switch {
	case op == logic.And:
		return and
	case op == logic.Or:
		return or
	case op == logic.Xor:
		return xor
	case firstIsUpper:
		return andNot
	}
	return notAnd
}

// lastPart makes an output of what the gates give.
func lastPart(bit logic.Bit) *part {
	switch {
	case bit == logic.False:
		return silence
	case bit == logic.True:
		return ones
	case bit.IsNegated():
		return inverter
	}
	return wire
}
