package network

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// looksLikeEdgeList tells a list of edges from a table of cells.
// Unless its ending shows it to be one of the two, every row must start with two integers.
func looksLikeEdgeList(s *source.Source) bool {
	if hasListEnding(s) {
		return true
	}
	isTable := isTable(s)
	if s.Options.Symbols != nil || isDrawn(s) {
		return false
	}
	splitter := newSplitter(s, separatorOf(s))
	var seen fieldCensus
	// first may be a grid's size, so it is counted apart.
	var first [][]byte
	rows := 0
	for row := range rowsOf(s) {
		if !isTable && !mayStartInteger(row.Text[0]) {
			return false
		}
		fields, _ := splitter.split(row.Text)
		startsCircuit := rows == 0 && bytes.ContainsAny(row.Text, "@~")
		if !isTable && (!startsWithIntegers(fields) || startsCircuit) {
			return false
		}
		rows++
		if rows > sampleRows && seen.showsList() {
			break // A bad line further on is better reported by the list's reader.
		}
		switch {
		case len(fields) == 1 && symbols.IsTitle(row.Text):
		case first == nil && seen.rows == 0 && symbols.MayBeSize(row.Text):
			first = slices.Clone(fields)
		default:
			seen.add(fields)
		}
	}
	if first != nil && seen.isGridOfSize(first) {
		return false
	}
	seen.add(first)
	return seen.showsList()
}

func hasListEnding(s *source.Source) bool { return s.Ending == ".edgelist" || s.Ending == ".edges" }

func isTable(s *source.Source) bool { return s.Ending == ".csv" || s.Ending == ".tsv" }

// isDrawn finds a picture in ones, and a grid under its size whose rows may all start with #, like comments.
func isDrawn(s *source.Source) bool {
	first := s.FirstLine()
	rest := bytes.TrimSpace(s.Text[first.End():])
	if source.Only(s.Text, "1 \n") {
		return true
	}
	if !symbols.MayBeSize(first.Text) {
		return false
	}
	isName := func(r rune) bool {
		return unicode.IsDigit(r) || unicode.IsLetter(r) && !strings.ContainsRune("oxhtOXHT", r)
	}
	hasRows := bytes.Contains(rest, []byte("\n")) || source.ContainsAny(source.Head(rest, source.Stride), "@~")
	return hasRows && (source.Only(rest, "1 \n") || !bytes.ContainsFunc(rest, isName))
}

func mayStartInteger(b byte) bool { return source.IsDigit(b) || b == '-' || b == '"' }

func startsWithIntegers(fields [][]byte) bool {
	return len(fields) >= 2 && source.IsInteger(fields[0]) && source.IsInteger(fields[1])
}

// fieldCensus counts the fields that could be cells, and those that can only be names.
// The digits 2 and 3 are names, unless the table is too wide for an edge list.
type fieldCensus struct{ cells, digits, names, rows, widest, narrowest int }

func (c *fieldCensus) add(fields [][]byte) {
	const cellSymbols = symbols.Dead + symbols.Live + "*ht" + string(symbols.Blank)
	for _, field := range fields {
		switch symbol, isCell := symbols.OfField(field); {
		case isCell && strings.ContainsRune(cellSymbols, unicode.ToLower(symbol)):
			c.cells++
		case isCell && (symbol == '2' || symbol == '3'):
			c.digits++
		default:
			c.names++
		}
	}
	if len(fields) > 0 {
		c.widest = max(c.widest, len(fields))
		c.narrowest = min(cmp.Or(c.narrowest, len(fields)), len(fields))
		c.rows++
	}
}

const wideTable = 4

// showsList is false for a table of cells, and for a wide one with a slip in it, which is a grid's fault to report.
func (c fieldCensus) showsList() bool {
	if c.widest < wideTable {
		return c.widest > 1 && c.names+c.digits > 0
	}
	const cellsPerStray = 8
	isOfDigits := c.narrowest == c.widest && c.rows > 1 && cellsPerStray*c.names < c.cells+c.digits
	return !isOfDigits && c.names+c.digits > c.cells/2
}

// isGridOfSize reports whether the rows are cells, under a size that they have or that no edge could stand above.
func (c fieldCensus) isGridOfSize(size [][]byte) bool {
	if c.rows < 2 || c.widest == 1 {
		return c.rows > 1 && c.cells+c.digits < c.rows
	}
	width, height := []byte(strconv.Itoa(c.widest)), []byte(strconv.Itoa(c.rows))
	states := func(side []byte) bool {
		return slices.ContainsFunc(size, func(field []byte) bool { return bytes.Equal(field, side) })
	}
	isBinary := c.names+c.digits == 0 && c.widest != len(size)
	return !c.showsList() && (c.widest >= wideTable || isBinary && states(width) && states(height))
}
