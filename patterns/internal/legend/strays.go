package legend

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/symbols"
)

// electronSymbols are rare in any circuit, so that they are the last to be taken for strays.
var electronSymbols = []string{symbols.Marks, "ht", "123"}

// conventionButForStrays looks for one that the common symbols follow, and takes the few others for empty.
func (s *Sheet) conventionButForStrays(found survey) (d dialect, isClear bool) {
	ranked := found.ranked()
	if len(ranked) < 3 || s.Kind == List {
		return dialect{}, false
	}
	for _, common := range s.commonSymbols(ranked) {
		strays := found.others(strings.ToLower(common))
		d, isClear := s.convention(found.without(strays))
		if isClear && strays != "" && s.areStrays(found, strays, d) {
			d.other = engine.Empty
			remark := d.remark
			d.remark = func() {
				if remark != nil {
					remark()
				}
				s.noteStrays(found, strays)
			}
			return d, true
		}
	}
	return dialect{}, false
}

// commonSymbols lists the sets that a grid may be made of, the largest first.
func (s *Sheet) commonSymbols(ranked []rune) (sets []string) {
	two := string(ranked[:2])
	if s.Kind == Picture {
		return []string{string(ranked[:min(4, len(ranked))]), two}
	}
	for _, electrons := range electronSymbols {
		sets = append(sets, two+electrons)
	}
	return append(sets, two)
}

// areStrays is strict with Life, since a circuit with few electrons looks like Life with strays.
func (s *Sheet) areStrays(found survey, strays string, d dialect) bool {
	const cellsPerStrayInACircuit, cellsPerStrayInLife = 10, 100
	count := found.total() - found.without(strays).total()
	cells := found.size.X * found.size.Y
	live := found.total() - count - found.count(strings.ToLower(d.alphabet[engine.Empty]))
	switch {
	case 4*count > live || strings.ContainsAny(strays, "hH23"):
		return false
	case d.rule.States() > 2:
		return count*cellsPerStrayInACircuit <= cells && !s.touch(strays)
	}
	return count*cellsPerStrayInLife <= cells && !s.touch(strays)
}

// touch reports whether the commonest of some symbols lies next to another of them, as a head does to its tail.
func (s *Sheet) touch(strays string) bool {
	first, width := utf8.DecodeRuneInString(strays)
	if width == len(strays) {
		return false
	}
	around := countAround(s.Rows, string(first))
	return strings.ContainsFunc(strays[width:], func(other rune) bool { return around[other] > 0 })
}

func (s *Sheet) noteStrays(found survey, strays string) {
	const mostNamed = 3
	named := []rune(strays)
	for _, stray := range named[:min(len(named), mostNamed)] {
		place, _ := s.locate(string(stray))
		more := ""
		if count := found.counts[stray]; count > 1 {
			more = fmt.Sprintf(", here and in %d more", count-1)
		}
		s.LeaveOutUnless(changing, "%s: %s is read as an empty cell%s", place, s.quoted(string(stray)), more)
	}
	if rest := len(named) - mostNamed; rest > 0 {
		s.LeaveOut("%d more symbols are read as empty cells", rest)
	}
}

// locate words the place of the first of any of some symbols.
func (s *Sheet) locate(anyOf string) (place string, first rune) {
	if s.Find != nil {
		at := s.Find(anyOf)
		line, column := s.Position(at)
		return fmt.Sprintf("line %d, column %d", line, column), s.SymbolAt(at)
	}
	y := 0
	for row := range s.Rows {
		y++
		if i := bytes.IndexAny(row, anyOf); i >= 0 {
			first, _ = utf8.DecodeRune(row[i:])
			x := 1 + utf8.RuneCount(row[:i])
			if s.Kind == List {
				return fmt.Sprintf("point %d", x), first
			}
			return fmt.Sprintf("row %d, column %d", y, x), first
		}
	}
	return "", first
}

// errorAt places a fault at the first of any of some symbols, if the sheet is a text's.
func (s *Sheet) errorAt(anyOf, format string, args ...any) error {
	return s.placed(anyOf, fmt.Errorf(format, args...))
}

func (s *Sheet) placed(anyOf string, err error) error {
	if s.Find == nil {
		return err
	}
	return s.Place(s.Find(anyOf), err)
}
