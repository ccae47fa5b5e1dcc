package analysis

import (
	"fmt"
	"image"
	"slices"
	"strings"
)

// maxCoded is the longest side that gets an apgcode.
const maxCoded = 400

// apgcode is Catagolue's name for an object, from all its phases. One too large for that is "ov_" and its kind.
func apgcode(phases []shape, moves bool) string {
	var kind string
	switch {
	case moves:
		kind = fmt.Sprint("q", len(phases))
	case len(phases) == 1:
		kind = fmt.Sprint("s", len(phases[0]))
	default:
		kind = fmt.Sprint("p", len(phases))
	}
	if text := canonical(phases...); text != "" {
		return "x" + kind + "_" + text
	}
	return "ov_" + kind
}

// canonical is the shortest, and then the first, spelling of some shapes in
// their eight orientations. It is empty if one is too large.
func canonical(shapes ...shape) (best string) {
	const orientations = 8
	for _, s := range shapes {
		if bounds := s.bounds(); max(bounds.Dx(), bounds.Dy()) > maxCoded {
			return ""
		}
		turned := slices.Clone(s)
		// Two mirrors by turns lead through all of them.
		for orientation := range orientations {
			if orientation%2 == 0 {
				turned.flip()
			} else {
				turned.transpose()
			}
			text := turned.wechsler()
			if best == "" || len(text) < len(best) || len(text) == len(best) && text < best {
				best = text
			}
		}
	}
	return best
}

func (s shape) flip() {
	for i, at := range s {
		s[i].X = -at.X
	}
}

func (s shape) transpose() {
	for i, at := range s {
		s[i] = image.Pt(at.Y, at.X)
	}
}

const (
	stripHeight    = 5
	wechslerDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
)

// wechsler spells a shape in strips five rows high, a symbol a column.
func (s shape) wechsler() string {
	bounds := s.bounds()
	strips := make([][]byte, (bounds.Dy()+stripHeight-1)/stripHeight)
	for _, at := range s {
		at = at.Sub(bounds.Min)
		columns := strips[at.Y/stripHeight]
		if missing := at.X + 1 - len(columns); missing > 0 {
			columns = append(columns, make([]byte, missing)...)
		}
		columns[at.X] |= 1 << (at.Y % stripHeight)
		strips[at.Y/stripHeight] = columns
	}
	texts := make([]string, len(strips))
	for i, columns := range strips {
		texts[i] = spellStrip(columns)
	}
	return strings.Join(texts, "z")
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
