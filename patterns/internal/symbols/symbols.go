// Package symbols tells the cells of a typed grid from words and names, for every reader that must.
package symbols

import (
	"bytes"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"cellwire/patterns/internal/source"
)

// The symbols that people use for cells, in lower case.
const (
	Dead = ".-_∙·0"
	Live = "ox#█●■@+1"
	// Marks are head, tail and wire in a circuit on spaces.
	Marks = "@~#"
)

// Blank stands for a table's empty field, which is a dead cell in any dialect.
const Blank = '\x00'

// Separators may part the cells of a table. The least ambiguous comes first.
var Separators = []string{";", ",", "\t", " "}

// Fields yields the fields of a table's row. Where spaces part them, so do tabs and the brackets of a screen.
func Fields(row source.Line, separator string) iter.Seq[source.Line] {
	if separator == " " {
		return row.Words(" \t[]")
	}
	return row.Fields(separator)
}

// OfField reads one field of a table: a symbol, nothing, or 0 or 1 in any spelling.
func OfField(field []byte) (symbol rune, isCell bool) {
	const longestNumber = 40
	symbol, width := utf8.DecodeRune(field)
	switch {
	case len(field) == 0:
		return Blank, true
	case width == len(field):
		return symbol, true
	case bytes.EqualFold(field, []byte("true")):
		return '1', true
	case bytes.EqualFold(field, []byte("false")):
		return '0', true
	case len(field) > longestNumber || !strings.ContainsRune(".,eE", rune(field[1])):
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.Replace(string(field), ",", ".", 1), 64)
	if err != nil || number != 0 && number != 1 {
		return 0, false
	}
	return '0' + rune(number), true
}

// MostlyCells reports whether a line is a row of a table, though some field may be faulty.
func MostlyCells(text []byte, separator string) bool {
	cells, others := 0, 0
	for field := range Fields(source.Line{Text: text}, separator) {
		symbol, isCell := OfField(field.Text)
		switch {
		case isCell && strings.ContainsRune(Dead+"1o", symbol):
			cells++
		case len(field.Text) > 0:
			others++
		}
	}
	if separator == " " {
		return cells > others
	}
	return cells >= max(1, others)
}
