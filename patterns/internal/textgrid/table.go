package textgrid

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/symbols"
)

// cellRows yields the rows with one symbol a cell: without the separators of
// a table, the brackets of a screen, or a leading size.
func (f *gridFile) cellRows() (iter.Seq[[]byte], error) {
	if !f.size.isRow {
		f.separator = f.findSeparator()
	}
	if f.separator != "" {
		return f.tableRows()
	}
	return f.plainRows, nil
}

func (f *gridFile) findSeparator() string {
	if f.isTabbed {
		return "\t"
	}
	for _, separator := range symbols.Separators {
		isCell := slices.Contains(slices.Concat(f.Options.Symbols...), separator)
		if !isCell && f.uses(separator) && f.partedBy(separator) {
			return separator
		}
	}
	if copyOfScreen := f.uses("[") && f.uses("●∙"); copyOfScreen {
		return " "
	}
	return ""
}

func (f *gridFile) plainRows(yield func([]byte) bool) {
	hasSize := f.size.isRow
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
	length := len(markedSize().Find(row))
	blanks := bytes.Repeat([]byte(" "), length)
	return bytes.TrimRight(slices.Concat(blanks, row[length:]), " ")
}

// partedBy tells a table from a grid in which the separator is a cell or a slip.
func (f *gridFile) partedBy(separator string) bool {
	spaced := separator == " "
	spellsDead, mayBeRosetta := false, spaced && f.uses("H")
	// Ones are a picture on spaces, but between tabs they are a spreadsheet's.
	dead := symbols.Dead + "1"
	if spaced {
		dead = symbols.Dead
	}
	if given := f.Options.Symbols; given != nil {
		dead = strings.Join(given[engine.Empty], "")
	}
	for l := range f.rows() {
		for field := range symbols.Fields(l, separator) {
			symbol, isCell := symbols.OfField(field.Text)
			if !isCell {
				return !spaced && symbols.MostlyCells(l.Text, separator)
			}
			mayBeRosetta = mayBeRosetta && strings.ContainsRune("HhTt.", symbol)
			spellsDead = spellsDead || strings.ContainsRune(dead, symbol)
		}
		// Rosetta Code's wire has gaps of any width; a table of symbols has single spaces.
		if spaced && bytes.Contains(l.Text, []byte(".  ")) {
			return false
		}
	}
	// Without a symbol for dead cells, spaces and tabs are the dead cells themselves.
	return spellsDead && !mayBeRosetta || separator == "," || separator == ";"
}

func (f *gridFile) tableRows() (iter.Seq[[]byte], error) {
	// A cell and its separator mostly take two bytes.
	usualSize := (f.end - f.start) / 2
	if err := f.Need(usualSize); err != nil {
		return nil, err
	}
	packed := make([]byte, 0, f.end-f.start+1)
	hasBlankRow := false
	for l := range f.rows() {
		if len(l.Text) == 0 && !f.blankIsDead && !hasBlankRow {
			hasBlankRow = true
			line, _ := f.Position(l.Offset)
			f.Notice("line %d is blank, and is read as an empty row", line)
		}
		for field := range symbols.Fields(l, f.separator) {
			symbol, isCell := symbols.OfField(field.Text)
			if !isCell {
				return nil, f.ErrorAt(field.Offset,
					"not a pattern: %.20q is no cell; a table holds one symbol a cell, such as 0 or 1", field.Text)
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
