package analysis

import (
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strings"

	"cellwire/engine"
)

const (
	// These are Catagolue's limits on an object's box, with a margin of one cell, and on its code.
	maxCodedArea, maxCodeLength = 40_000, 1280
	// maxSpelledArea is that of the largest shape that is spelled to be compared.
	maxSpelledArea = 402 * 402
)

func areaWithMargin(box image.Rectangle) float64 { return float64(box.Dx()+2) * float64(box.Dy()+2) }

// apgcode is Catagolue's name for an object, from all its phases. One too large for that is "ov_" and its kind.
func apgcode(phases []shape, moves bool, symmetries []engine.Symmetry) string {
	var kind string
	switch {
	case moves:
		kind = fmt.Sprint("q", len(phases))
	case len(phases) == 1:
		kind = fmt.Sprint("s", len(phases[0]))
	default:
		kind = fmt.Sprint("p", len(phases))
	}
	isLarge := func(s shape) bool { return areaWithMargin(s.bounds()) > maxCodedArea }
	small := slices.DeleteFunc(slices.Clone(phases), isLarge)
	if text := canonical(symmetries, small...); text != "" && len(text) <= maxCodeLength {
		return "x" + kind + "_" + text
	}
	return "ov_" + kind
}

// canonical is the shortest, and then the first, spelling of some shapes in
// the orientations that their rule cannot tell apart. It is empty if one is too large.
func canonical(symmetries []engine.Symmetry, shapes ...shape) (best string) {
	for _, s := range shapes {
		if areaWithMargin(s.bounds()) > maxSpelledArea {
			return ""
		}
		for _, symmetry := range symmetries {
			text := s.turned(symmetry).layers()
			if best == "" || len(text) < len(best) || len(text) == len(best) && text < best {
				best = text
			}
		}
	}
	return best
}

// layers spells each bit of the states, the lowest first.
func (s shape) layers() string {
	var used engine.State
	for _, at := range s {
		used |= at.state
	}
	var layers []string
	for bit := range bits.Len8(uint8(used)) {
		layers = append(layers, s.wechsler(bit))
	}
	return strings.Join(layers, "_")
}

const (
	stripHeight    = 5
	wechslerDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
)

// wechsler spells one bit of a shape's states in strips five rows high, a symbol a column.
func (s shape) wechsler(bit int) string {
	bounds := s.bounds()
	strips := make([][]byte, (bounds.Dy()+stripHeight-1)/stripHeight)
	for _, c := range s {
		at := c.Sub(bounds.Min)
		columns := strips[at.Y/stripHeight]
		if missing := at.X + 1 - len(columns); missing > 0 {
			columns = append(columns, make([]byte, missing)...)
		}
		columns[at.X] |= byte(c.state>>bit&1) << (at.Y % stripHeight)
		strips[at.Y/stripHeight] = columns
	}
	texts := make([]string, len(strips))
	for i, columns := range strips {
		texts[i] = spellStrip(columns)
	}
	// A layer need not reach down as far as its shape.
	return strings.TrimRight(strings.Join(texts, "z"), "z")
}

func spellStrip(columns []byte) string {
	var text []byte
	blanks := 0
	for _, column := range columns {
		if column == 0 {
			blanks++
			continue
		}
		text = appendBlanks(text, blanks)
		text = append(text, wechslerDigits[column])
		blanks = 0
	}
	return string(text)
}

// shortBlanks spells up to three empty columns. More are "y" and a digit, which counts from four.
var shortBlanks = [...]string{"", "0", "w", "x"}

func appendBlanks(text []byte, blanks int) []byte {
	const shortest = len(shortBlanks)
	const longest = shortest + len(wechslerDigits) - 1
	for blanks >= shortest {
		run := min(blanks, longest)
		text = append(text, 'y', wechslerDigits[run-shortest])
		blanks -= run
	}
	return append(text, shortBlanks[blanks]...)
}

func isShipCode(code string) bool {
	return strings.HasPrefix(code, "xq") || strings.HasPrefix(code, "ov_q")
}
