package network

import (
	"bytes"
	"strings"
	"unicode"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// looksLikeEdgeList tells a list of edges from a table of cells.
// Unless its ending shows it to be one of the two, every row must start with two integers.
func looksLikeEdgeList(s *source.Source) bool {
	if s.Ending == ".edgelist" || s.Ending == ".edges" {
		return true
	}
	isTable := s.Ending == ".csv" || s.Ending == ".tsv"
	if !isTable && isSizedCircuit(s) {
		return false
	}
	splitter := newSplitter(s, separatorOf(s))
	var seen fieldCensus
	rows := 0
	for row := range rowsOf(s, nil) {
		if !isTable && !mayStartInteger(row.Text[0]) {
			return false
		}
		fields, _ := splitter.split(row.Text)
		startsCircuit := rows == 0 && bytes.ContainsAny(row.Text, "@~")
		if !isTable && (!startsWithIntegers(fields) || startsCircuit) {
			return false
		}
		rows++
		if rows > sampleRows && seen.names > 0 {
			break // A bad line further on is better reported by the list's reader.
		}
		if isTitle := len(fields) == 1 && symbols.IsTitle(row.Text); !isTitle {
			seen.add(fields)
		}
	}
	return seen.showsList()
}

// isSizedCircuit finds a circuit under its size, whose rows may all start with #, like comments.
func isSizedCircuit(s *source.Source) bool {
	afterFirstLine := s.Text[s.EndOfLine(s.FirstLine().Offset):]
	return source.ContainsAny(s.Text, "@~") && source.Only(afterFirstLine, "@~# \t\n")
}

func mayStartInteger(b byte) bool { return source.IsDigit(b) || b == '-' || b == '"' }

func startsWithIntegers(fields [][]byte) bool {
	return len(fields) >= 2 && source.IsInteger(fields[0]) && source.IsInteger(fields[1])
}

// fieldCensus counts the fields that could be cells, and those that can only be names.
type fieldCensus struct{ cells, names, widest int }

func (c *fieldCensus) add(fields [][]byte) {
	const cellSymbols = symbols.Dead + symbols.Live + "*ht" + string(symbols.Blank)
	for _, field := range fields {
		symbol, isCell := symbols.OfField(field)
		if isCell && strings.ContainsRune(cellSymbols, unicode.ToLower(symbol)) {
			c.cells++
		} else {
			c.names++
		}
	}
	c.widest = max(c.widest, len(fields))
}

// showsList is false for a table of cells, and for a wide one with a slip in it, which is a grid's fault to report.
func (c fieldCensus) showsList() bool {
	const wide = 4
	return c.widest > 1 && c.names > 0 && (c.widest < wide || c.names > c.cells/2)
}
