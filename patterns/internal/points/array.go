package points

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/legend"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// Array is a bracketed text that holds one matrix of cells, or one list of points.
var Array = codec.Codec{Name: "array", Detect: looksLikeArray, Read: readArray}

// assignment is "name = [" or "array([", up to that last bracket.
var assignment = source.Regexp(`^(?:[A-Za-z_][\w \[\]]*= *)?[A-Za-z][\w.]+\(\[|^[A-Za-z_][\w \[\]]*= *[\[({]`)

// openingBracket is the offset of the one that the text starts with, past comments, titles and "name =", or -1.
func openingBracket(s *source.Source) int {
	const longestName = 100
	const longestPreamble = 1 << 16
	for l := range s.FilledLines() {
		if l.Offset > longestPreamble {
			break
		}
		switch name := assignment().Find(source.Head(l.Text, longestName)); {
		case source.ContainsAny(l.Text[:1], "[({"):
			return l.Offset
		case name != nil:
			return l.Offset + len(name) - 1
		case !isRemark(l) && !symbols.IsTitle(l.Text):
			return -1
		}
	}
	return -1
}

func startsWithBracket(s *source.Source) bool { return openingBracket(s) >= 0 }

// looksLikeArray leaves alone a grid under its size, a copy of the screen, and edges between tuples.
func looksLikeArray(s *source.Source) bool {
	start := openingBracket(s)
	if start < 0 || slices.Contains(listEndings, s.Ending) {
		return false
	}
	first := s.RestOfLine(start).Trimmed()
	if s.Ending == ".json" || first.Text[0] == '{' {
		return true
	}
	groups, isOpen := countGroups(first.Text)
	isTable := s.Ending == ".csv" || s.Ending == ".tsv"
	if !source.ContainsAny(s.Text, ",;") || isTable && (groups != 1 || isOpen) {
		return false
	}
	for l := range s.LinesIn(first.End(), len(s.Text)) {
		if l = l.Trimmed(); len(l.Text) > 0 && !l.StartsWith("```") && !l.StartsWith("# ") {
			return isOpen || groups != 2 && source.ContainsAny(l.Text[:1], "[({,")
		}
	}
	return true
}

// countGroups counts the outermost brackets of a line, and whatever else stands between them as one more.
func countGroups(line []byte) (groups int, isOpen bool) {
	depth := 0
	for _, b := range bytes.TrimRight(line, gaps) {
		switch {
		case b == '[' || b == '(' || b == '{':
			depth++
		case b == ']' || b == ')' || b == '}':
			depth--
			if depth == 0 {
				groups++
			}
		case depth == 0 && strings.IndexByte(gaps, b) < 0:
			return groups + 1, false
		}
	}
	return groups, depth > 0
}

var errNoCells = errors.New(`not a pattern: it holds no matrix of cells, no list of [x, y], and no graph's "nodes"`)

func readArray(s *source.Source) (codec.Reading, error) {
	if !startsWithBracket(s) {
		return codec.Reading{}, errNoCells
	}
	d, err := parse(s)
	if err != nil {
		return codec.Reading{}, err
	}
	rule, err := d.rule()
	if err != nil {
		return codec.Reading{}, err
	}
	switch {
	case len(d.tables) > 1:
		return codec.Reading{}, d.ErrorAt(int(d.tables[1].rows[0].offset),
			"the file holds %d lists of cells%s, and a board is one; keep one of them", len(d.tables), d.tableKeys())
	case len(d.tables) == 0:
		return d.readLoneRow(rule)
	case d.arePoints(d.tables[0]):
		return d.readPoints(d.tables[0], rule)
	}
	return d.readMatrix(d.tables[0].rows, rule)
}

func (d *document) tableKeys() string {
	if first, second := d.tables[0].key, d.tables[1].key; first != second {
		return fmt.Sprintf(", such as %.20q and %.20q", first, second)
	}
	return ""
}

// rule is nil unless the file states one.
func (d *document) rule() (*engine.Rule, error) {
	stated, isStated := d.settings["rule"]
	if !isStated {
		return nil, nil
	}
	rule, err := engine.ParseRule(d.text(stated))
	if err == nil {
		_, err = engine.NewGrid(rule)
	}
	return &rule, d.Place(int(stated.start), err)
}

// arePoints takes pairs for a matrix only if they are 0 and 1 and one comes twice, and threes unless they go beyond
// the states of a circuit.
func (d *document) arePoints(t table) bool {
	width := t.rows[0].width()
	isObjects := t.ofPoints && d.Text[t.rows[0].offset] == '{'
	switch {
	case d.Options.Format == LinesName || isObjects || t.ofPoints && width == 2:
		return true
	case width < 2 || width > 3:
		return false
	}
	states := image.Rect(0, 0, 4, 4)
	if width == 2 {
		states = image.Rect(0, 0, 2, 2)
	}
	seen := map[image.Point]bool{}
	for _, r := range t.rows {
		at, err := d.pointIn(r)
		if err == nil && !at.In(states) {
			return true
		}
		if err == nil && r.width() == width {
			seen[at] = true
		}
	}
	return width == 2 && len(seen) == len(t.rows)
}

func (d *document) pointIn(r row) (at image.Point, err error) {
	if r.width() < 2 || r.width() > 3 {
		return at, d.ErrorAt(int(r.offset), "a point is two whole numbers, x and y, and perhaps its state")
	}
	x, y := d.values[r.first], d.values[r.first+1]
	if at.X, err = wholeNumber([]byte(d.text(x))); err != nil {
		return at, d.Place(int(x.start), err)
	}
	at.Y, err = wholeNumber([]byte(d.text(y)))
	return at, d.Place(int(y.start), err)
}

func (d *document) readPoints(t table, rule *engine.Rule) (codec.Reading, error) {
	l := newList(d.Source)
	for _, r := range t.rows {
		at, err := d.pointIn(r)
		if err != nil {
			return codec.Reading{}, err
		}
		if r.width() != t.rows[0].width() {
			return codec.Reading{}, d.ErrorAt(int(r.offset), "some points have a state, and others have none")
		}
		symbol := alive
		if r.width() == 3 {
			state := d.values[r.first+2]
			if symbol, err = l.symbolOf(d.text(state)); err != nil {
				return codec.Reading{}, d.Place(int(state.start), err)
			}
		}
		l.add(at, symbol)
		if err := d.Proceed(int(r.offset)); err != nil {
			return codec.Reading{}, err
		}
	}
	return l.finish(rule)
}

func (d *document) readMatrix(rows []row, rule *engine.Rule) (codec.Reading, error) {
	v := newValues(d.Source)
	var packed [][]byte
	for _, r := range rows {
		cells := make([]byte, 0, r.width())
		for _, cell := range d.values[r.first:r.end] {
			symbol, err := v.symbolOf(d.text(cell))
			if err != nil {
				return codec.Reading{}, d.Place(int(cell.start), err)
			}
			cells = utf8.AppendRune(cells, symbol)
		}
		d.Spend(cap(cells))
		packed = source.Append(d.Source, packed, cells)
		if err := d.Proceed(int(r.offset)); err != nil {
			return codec.Reading{}, err
		}
	}
	v.Kind, v.Rule, v.Rows = legend.Table, rule, slices.Values(packed)
	return d.readSheet(v.Sheet)
}

func (d *document) readSheet(sheet *legend.Sheet) (codec.Reading, error) {
	if wrap, isSet := d.settings["wrap"]; isSet && strings.EqualFold(d.text(wrap), "true") {
		sheet.Topology = new(engine.Torus)
	}
	key, err := sheet.Decide()
	if err != nil {
		return codec.Reading{}, err
	}
	grid, err := key.Board()
	return codec.Reading{Board: grid, Symbols: key.Uses()}, err
}

// readLoneRow reads a list that has all the cells one after another, or one that has a string for each row.
func (d *document) readLoneRow(rule *engine.Rule) (codec.Reading, error) {
	if len(d.loneRows) == 0 {
		return codec.Reading{}, errNoCells
	}
	longest := slices.MaxFunc(d.loneRows, func(a, b table) int { return a.rows[0].width() - b.rows[0].width() }).rows[0]
	width, height := d.setting("width"), d.setting("height")
	if width > 0 && longest.width()%width == 0 && longest.width()/width == height {
		var rows []row
		for first := longest.first; first < longest.end; first += int32(width) {
			rows = source.Append(d.Source, rows, row{first: first, end: first + int32(width), offset: longest.offset})
		}
		return d.readMatrix(rows, rule)
	}
	var rows [][]byte
	for _, v := range d.values[longest.first:longest.end] {
		if !source.ContainsAny(d.Text[v.start:v.start+1], `"'`) {
			return codec.Reading{}, errNoCells
		}
		d.Spend(int(v.end - v.start))
		rows = source.Append(d.Source, rows, []byte(d.text(v)))
	}
	if len(rows) < 2 {
		return codec.Reading{}, errNoCells
	}
	return d.readSheet(&legend.Sheet{Source: d.Source, Rows: slices.Values(rows), Rule: rule})
}

// setting is 0 unless the file gives it as a number.
func (d *document) setting(key string) int {
	v, isSet := d.settings[key]
	if !isSet {
		return 0
	}
	number, _ := strconv.Atoi(d.text(v))
	return number
}
