package legend

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// survey is what a grid's rows are made of.
type survey struct {
	size   image.Point
	counts map[rune]int
}

func surveyRows(rows iter.Seq[[]byte]) survey {
	found := survey{counts: map[rune]int{}}
	// Several tallies keep a run of one symbol from waiting on one counter.
	var tallies [4][256]int
	for row := range rows {
		var allBits byte
		for i, b := range row {
			tallies[i%len(tallies)][b]++
			allBits |= b
		}
		width := len(row)
		if allBits >= utf8.RuneSelf {
			width = found.countBeyondASCII(row)
		}
		found.size.X = max(found.size.X, width)
		found.size.Y++
	}
	for symbol := range rune(utf8.RuneSelf) {
		for i := range tallies {
			if count := tallies[i][symbol]; count > 0 && symbol != symbols.Blank {
				found.counts[symbol] += count
			}
		}
	}
	return found
}

// countBeyondASCII also gives the row's width.
func (s survey) countBeyondASCII(row []byte) (width int) {
	for _, symbol := range string(row) {
		width++
		if symbol >= utf8.RuneSelf {
			s.counts[symbol]++
		}
	}
	return width
}

// total is the number of cells that have a symbol.
func (s survey) total() (total int) {
	for _, count := range s.counts {
		total += count
	}
	return total
}

// count adds up the uses, in either letter case, of some symbols in lower case.
func (s survey) count(anyOf string) (total int) {
	for symbol, count := range s.counts {
		if strings.ContainsRune(anyOf, unicode.ToLower(symbol)) {
			total += count
		}
	}
	return total
}

func (s survey) has(anyOf string) bool { return s.count(anyOf) > 0 }

func (s survey) only(anyOf string) bool { return s.count(anyOf) == s.total() }

// ranked lists the symbols, the commonest first.
func (s survey) ranked() []rune {
	return slices.SortedFunc(maps.Keys(s.counts), func(a, b rune) int {
		return cmp.Or(s.counts[b]-s.counts[a], cmp.Compare(a, b))
	})
}

// without is the survey of the same grid, less some symbols.
func (s survey) without(anyOf string) survey {
	s.counts = maps.Clone(s.counts)
	for _, symbol := range anyOf {
		delete(s.counts, symbol)
	}
	return s
}

// others lists the symbols in use that count leaves out, the commonest first.
func (s survey) others(anyOf string) string {
	var others []rune
	for _, symbol := range s.ranked() {
		if !strings.ContainsRune(anyOf, unicode.ToLower(symbol)) {
			others = append(others, symbol)
		}
	}
	return string(others)
}

// commonest is the most used of some symbols, as the file spells it, or "".
func (s survey) commonest(anyOf string) (best string) {
	most := 0
	for _, symbol := range anyOf + strings.ToUpper(anyOf) {
		if s.counts[symbol] > most {
			best = string(symbol)
			most = s.counts[symbol]
		}
	}
	return best
}

// countAround counts, by symbol, the neighbours of the cells that have any of some symbols.
func countAround(rows iter.Seq[[]byte], anyOf string) map[rune]int {
	// So many cells and columns tell, and keep the work small in a wide grid.
	const enough, widest = 1000, 1 << 16
	around := map[rune]int{}
	var above, row, below []byte
	var visited int
	visit := func() {
		x := 0
		for _, symbol := range string(row) {
			if visited < enough && x < widest && strings.ContainsRune(anyOf, symbol) {
				visited++
				around[symbol]--
				for _, line := range [][]byte{above, row, below} {
					countBeside(around, line, x)
				}
			}
			x++
		}
	}
	for next := range rows {
		above, row, below = row, below, next
		if source.ContainsAny(row, anyOf) {
			visit()
		}
	}
	above, row, below = row, below, nil
	visit()
	return around
}

// countBeside counts the symbols of a row in a column and the two next to it.
func countBeside(counts map[rune]int, row []byte, column int) {
	for x := 0; x <= column+1 && len(row) > 0; x++ {
		symbol, width := utf8.DecodeRune(row)
		if x >= column-1 {
			counts[symbol]++
		}
		row = row[width:]
	}
}
