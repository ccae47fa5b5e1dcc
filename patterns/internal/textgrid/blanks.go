package textgrid

import (
	"bytes"
	"cmp"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// hasBlankCells finds a table with no symbol for a dead cell.
func (f *gridFile) hasBlankCells() (found bool) {
	const separators = ",;"
	for l := range f.FilledLines() {
		if l.Text[0] == '!' || symbols.IsTitle(l.Text) {
			continue
		}
		if !source.ContainsAny(l.Text, separators) || source.ContainsAny(l.Text, symbols.Dead) {
			return false
		}
		// Several symbols in one field are a row of a grid that a spreadsheet has padded.
		filled := bytes.Trim(l.Text, separators)
		if len(filled) > 1 && !source.ContainsAny(filled, separators) {
			return false
		}
		found = true
	}
	return found
}

// unquoted spares a row of blank cells, which looks like a spreadsheet's padding.
func (f *gridFile) unquoted(l source.Line) source.Line {
	if f.isTabbed {
		return source.Line{Text: bytes.TrimRight(l.Text, " "), Offset: l.Offset}
	}
	if f.blankIsDead && source.Only(l.Text, " \t,;") {
		return source.Line{Text: bytes.TrimRight(l.Text, " \t"), Offset: l.Offset}
	}
	return l.Unquoted()
}

// hasBlankCellsBetweenTabs finds what a spreadsheet writes: as many tabs on each line, of which some end one.
func (f *gridFile) hasBlankCellsBetweenTabs() (found bool) {
	tabs := 0
	for l := range f.Lines() {
		text := bytes.Trim(l.Text, " ")
		if len(text) == 0 || text[0] == '!' {
			continue
		}
		count := bytes.Count(text, []byte("\t"))
		tabs = cmp.Or(tabs, count)
		isSingle := len(text)-count <= count+1 && !source.ContainsAny(text, symbols.Dead+",; ")
		if count != tabs || count < 2 || !isSingle {
			return false
		}
		found = found || text[len(text)-1] == '\t'
	}
	return found
}
