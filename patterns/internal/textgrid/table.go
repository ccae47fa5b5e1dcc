package textgrid

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

var sizePrefix = source.Regexp(`^\d+ +\d+`)

// cellRows yields the rows with one symbol a cell: without the separators of
// a table, the brackets of a screen, or a leading size.
func (f *gridFile) cellRows() (iter.Seq[[]byte], error) {
	f.separator = f.findSeparator()
	if f.separator != "" {
		return f.tableRows()
	}
	const longestSize = 40
	opening := source.Head(f.Text[f.start+f.indent:f.end], longestSize)
	f.sized = f.uses(markSymbols) && sizePrefix().Match(opening)
	return f.plainRows, nil
}

func (f *gridFile) findSeparator() string {
	for _, separator := range symbols.Separators {
		if f.uses(separator) && f.partedBy(separator) {
			return separator
		}
	}
	if copyOfScreen := f.uses("[") && f.uses("●∙"); copyOfScreen {
		return " "
	}
	return ""
}

func (f *gridFile) plainRows(yield func([]byte) bool) {
	hasSize := f.sized
	for l := range f.rows() {
		if hasSize {
			l.Text = withoutSize(l.Text)
			hasSize = false
		}
		if !yield(l.Text) {
			return
		}
	}
}

// withoutSize blanks the size, so that cells beside it stay in their columns.
func withoutSize(row []byte) []byte {
	length := len(sizePrefix().Find(row))
	blanks := bytes.Repeat([]byte(" "), length)
	return bytes.TrimRight(slices.Concat(blanks, row[length:]), " ")
}

// partedBy tells a table from a grid in which the separator is a cell or a slip.
func (f *gridFile) partedBy(separator string) bool {
	spaced := separator == " "
	spellsDead := false
	for l := range f.rows() {
		for field := range symbols.Fields(l, separator) {
			symbol, isCell := symbols.OfField(field.Text)
			if !isCell {
				return !spaced && symbols.MostlyCells(l.Text, separator)
			}
			if spaced && strings.ContainsRune("H@~", symbol) { // These dialects draw circuits on spaces.
				return false
			}
			spellsDead = spellsDead || strings.ContainsRune(symbols.Dead+"1", symbol)
		}
		// Rosetta Code's wire has gaps of any width; a table of symbols has single spaces.
		if spaced && bytes.Contains(l.Text, []byte(".  ")) {
			return false
		}
	}
	// Without a symbol for dead cells, spaces and tabs are the dead cells themselves.
	return spellsDead || separator == "," || separator == ";"
}

func (f *gridFile) tableRows() (iter.Seq[[]byte], error) {
	// A cell and its separator mostly take two bytes.
	usualSize := (f.end - f.start) / 2
	if err := f.Need(usualSize); err != nil {
		return nil, err
	}
	packed := make([]byte, 0, f.end-f.start+1)
	for l := range f.rows() {
		for field := range symbols.Fields(l, f.separator) {
			symbol, isCell := symbols.OfField(field.Text)
			if !isCell {
				return nil, f.ErrorAt(field.Offset,
					"not a pattern: %.20q is no cell; a table holds 0 and 1", field.Text)
			}
			packed = utf8.AppendRune(packed, symbol)
		}
		if f.blankIsDead && bytes.HasSuffix(l.Text, []byte(f.separator)) {
			packed = append(packed, symbols.Blank)
		}
		packed = append(packed, '\n')
	}
	f.Spend(len(packed))
	return func(yield func([]byte) bool) {
		for row := range bytes.Lines(packed) {
			if !yield(row[:len(row)-1]) {
				return
			}
		}
	}, nil
}
