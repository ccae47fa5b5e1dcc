package patterns

import (
	"bytes"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

var separators = []string{";", ",", "\t", " "}

var sizePrefix = lazyRegexp(`^\d+ +\d+`)

// cellRows yields the rows with one symbol a cell: without the separators of
// a table, the brackets of a screen, or a leading size.
func (g *textGrid) cellRows() (iter.Seq[[]byte], error) {
	has := func(symbols string) bool {
		for l := range g.rows() {
			if containsAny(l.text, symbols) {
				return true
			}
		}
		return false
	}
	for _, separator := range separators {
		if has(separator) && g.partedBy(separator) {
			g.separator = separator
			return g.tableRows()
		}
	}
	if has("[") && has("●∙") {
		g.separator = "["
		return g.tableRows()
	}
	g.sized = has("@~#") && sizePrefix().Match(g.text[g.start+g.indent:min(g.end, g.start+g.indent+40)])
	return func(yield func([]byte) bool) {
		blankOut := g.sized
		for l := range g.rows() {
			if blankOut {
				length := len(sizePrefix().Find(l.text))
				l.text, blankOut = bytes.TrimRight(append(bytes.Repeat([]byte(" "), length), l.text[length:]...), " "), false
			}
			if !yield(l.text) {
				return
			}
		}
	}, nil
}

// partedBy tells a table from a grid in which the separator is a cell or a slip.
func (g *textGrid) partedBy(separator string) bool {
	dead := false
	for l := range g.rows() {
		for field := range fields(l, separator) {
			symbol, ok := cellOf(field.text)
			if !ok || separator == " " && (symbol == 'H' || symbol == '@' || symbol == '~') {
				return separator != " " && mostlyCells(l.text, separator)
			}
			dead = dead || bytes.ContainsRune([]byte(deadSymbols+"1"), symbol) && len(field.text) > 0
		}
		// Rosetta Code's wire has gaps of any width; a table of symbols has single spaces.
		if separator == " " && bytes.Contains(l.text, []byte(".  ")) {
			return false
		}
	}
	// Without a symbol for dead cells, spaces and tabs are the dead cells themselves.
	return dead || separator == "," || separator == ";"
}

// mostlyCells reports whether a line is a row of a table, though some field may be faulty.
func mostlyCells(text []byte, separator string) bool {
	cells, others := 0, 0
	for field := range fields(line{text: text}, separator) {
		if symbol, ok := cellOf(field.text); ok && strings.ContainsRune(deadSymbols+"1o", symbol) {
			cells++
		} else if len(field.text) > 0 {
			others++
		}
	}
	return cells >= max(1, others) && (separator != " " || cells > others)
}

func fields(l line, separator string) iter.Seq[line] {
	return func(yield func(line) bool) {
		cuts, loose := separator, separator == " " || separator == "["
		if loose {
			cuts = " \t[]"
		}
		for len(l.text) > 0 {
			length := bytes.IndexAny(l.text, cuts)
			if length < 0 {
				length = len(l.text)
			}
			if (length > 0 || !loose) && !yield(line{bytes.Trim(l.text[:length], " \""), l.offset}) {
				return
			}
			l = l.from(min(length+1, len(l.text)))
		}
	}
}

// cellOf reads one field of a table: a symbol, nothing, or 0 or 1 in any spelling.
func cellOf(field []byte) (rune, bool) {
	symbol, width := utf8.DecodeRune(field)
	switch {
	case len(field) == 0:
		return emptyField, true
	case width == len(field):
		return symbol, true
	case bytes.EqualFold(field, []byte("true")):
		return '1', true
	case bytes.EqualFold(field, []byte("false")):
		return '0', true
	case len(field) > 40 || !strings.ContainsRune(".,eE", rune(field[1])):
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.Replace(string(field), ",", ".", 1), 64)
	return '0' + rune(number), err == nil && (number == 0 || number == 1)
}

// emptyField stands for a table's empty field, which is a dead cell in any dialect.
const emptyField = '\x00'

func (g *textGrid) tableRows() (iter.Seq[[]byte], error) {
	var packed []byte
	for l := range g.rows() {
		for field := range fields(l, g.separator) {
			symbol, ok := cellOf(field.text)
			if !ok {
				return nil, g.errorAt(field.offset, "not a pattern: %.20q is no cell; a table holds 0 and 1", field.text)
			}
			packed = utf8.AppendRune(packed, symbol)
		}
		if g.blankIsDead && bytes.HasSuffix(l.text, []byte(g.separator)) {
			packed = append(packed, emptyField)
		}
		packed = append(packed, '\n')
	}
	return func(yield func([]byte) bool) {
		for row := range bytes.Lines(packed) {
			if !yield(row[:len(row)-1]) {
				return
			}
		}
	}, nil
}
