// Package points reads cells that are listed by their coordinates, and the bracketed lists and matrices
// of JSON, Python and C.
package points

import (
	"bytes"
	"errors"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// Lines has a cell a line: x and y, and perhaps its state.
var Lines = codec.Codec{Name: LinesName, Detect: looksLikeLines, Read: readLines}

// LinesName is the name of that format.
const LinesName = "points"

const gaps = " \t,;"

// listEndings promise a graph.
var listEndings = []string{".edgelist", ".edges", ".adjlist"}

// looksLikeLines wants a sign that two numbers a line are no edge: a negative one, a header, or given symbols.
func looksLikeLines(s *source.Source) bool {
	const sampleLines = 200
	if slices.Contains(listEndings, s.Ending) {
		return false
	}
	signed := source.ContainsAny(s.Text, "-")
	hasSign, rows := false, 0
	var fields []source.Line
	for l := range s.FilledLines() {
		if isRemark(l) {
			continue
		}
		fields = fieldsOf(l, fields)
		_, isHeader := columnsIn(fields)
		switch {
		case rows == 0 && isHeader:
			return true
		case rows == 0 && isPreamble(l, fields):
			continue
		case !isPoint(fields):
			return false
		}
		rows++
		hasSign = hasSign || fields[0].Text[0] == '-' || fields[1].Text[0] == '-'
		hasSign = hasSign || s.Options.Symbols != nil && len(fields[0].Text)+len(fields[1].Text) > 2 && rows > 1
		if rows > sampleLines && (hasSign || !signed) {
			break
		}
	}
	return hasSign
}

func isRemark(l source.Line) bool {
	return source.ContainsAny(l.Text[:1], "#!%") || l.StartsWith("//") || l.StartsWith("```") || l.StartsWith("sep=") ||
		source.Only(l.Text, gaps)
}

// isPreamble finds a title, or the number of the points.
func isPreamble(l source.Line, fields []source.Line) bool {
	return len(fields) == 1 && source.IsInteger(fields[0].Text) || symbols.IsTitle(l.Text) && !isPoint(fields)
}

// fieldsOf reuses a list. It stops once there are too many fields, or at a comment.
func fieldsOf(l source.Line, fields []source.Line) []source.Line {
	const tooMany = 5
	fields = fields[:0]
	for field := range l.Words(gaps) {
		if len(fields) == tooMany || len(fields) >= 2 && len(field.Text) > 0 && field.StartsWith("# ") {
			break
		}
		fields = append(fields, field)
	}
	return fields
}

func isPoint(fields []source.Line) bool {
	if len(fields) < 2 || len(fields) > 3 {
		return false
	}
	_, errX := wholeNumber(fields[0].Text)
	_, errY := wholeNumber(fields[1].Text)
	return errX == nil && errY == nil
}

// wholeNumber also reads 3.0 and 3.000e+00, as NumPy and spreadsheets write them.
func wholeNumber(text []byte) (int, error) {
	const largestExact = 1 << 53
	if bytes.ContainsAny(text, ".eE") {
		number, err := strconv.ParseFloat(string(text), 64)
		if err == nil && number == math.Trunc(number) && math.Abs(number) < largestExact {
			return int(number), nil
		}
	}
	return source.ParseCoordinate(string(text))
}

// columns holds the places of x, y and the state among the fields of a row.
type columns struct{ x, y, state int }

var (
	xNames     = []string{"x", "col", "column"}
	yNames     = []string{"y", "row"}
	stateNames = []string{"state", "alive", "value", "type", "status"}
)

func isAmong(names []string, name string) bool { return slices.Contains(names, strings.ToLower(name)) }

// columnsIn reads a header such as x,y. The state is -1 if it has none.
func columnsIn(header []source.Line) (c columns, isHeader bool) {
	find := func(names []string) int {
		return slices.IndexFunc(header, func(field source.Line) bool {
			return len(field.Text) <= len("column") && isAmong(names, string(field.Text))
		})
	}
	c = columns{x: find(xNames), y: find(yNames), state: find(stateNames)}
	return c, c.x >= 0 && c.y >= 0 && (len(header) == 2 || len(header) == 3 && c.state >= 0)
}

func readLines(s *source.Source) (codec.Reading, error) {
	if startsWithBracket(s) {
		return readArray(s)
	}
	r := lineReader{list: newList(s), columns: columns{x: 0, y: 1, state: 2}}
	for l := range s.FilledLines() {
		if err := r.read(l); err != nil {
			return codec.Reading{}, err
		}
		if err := s.Proceed(l.Offset); err != nil {
			return codec.Reading{}, err
		}
	}
	if r.width == 0 {
		return codec.Reading{}, errors.New("not a pattern: it has no line of x and y")
	}
	return r.finish(nil)
}

type lineReader struct {
	*list
	columns columns
	fields  []source.Line
	// width is how many fields a row has, once the first has shown that.
	width int
}

func (r *lineReader) read(l source.Line) error {
	if isRemark(l) {
		if source.ContainsAny(l.Text[:1], "#!%") {
			r.Comment(string(l.Text[1:]))
		}
		return nil
	}
	r.fields = fieldsOf(l, r.fields)
	if r.width > 0 {
		return r.readPoint(l)
	}
	if c, isHeader := columnsIn(r.fields); isHeader {
		r.columns, r.width = c, len(r.fields)
		return nil
	}
	if isPreamble(l, r.fields) {
		r.Comment(" " + string(source.Head(l.Text, source.Stride)))
		return nil
	}
	r.width = len(r.fields)
	return r.readPoint(l)
}

func (r *lineReader) readPoint(l source.Line) (err error) {
	switch {
	case len(r.fields) < 2 || len(r.fields) > 3:
		return r.ErrorAt(l.Offset, "a point is two whole numbers, x and y, and perhaps its state")
	case len(r.fields) != r.width:
		return r.ErrorAt(l.Offset, "this line has %d fields, and those above have %d", len(r.fields), r.width)
	}
	var at image.Point
	x, y := r.fields[r.columns.x], r.fields[r.columns.y]
	if at.X, err = wholeNumber(x.Text); err != nil {
		return r.Place(x.Offset, err)
	}
	if at.Y, err = wholeNumber(y.Text); err != nil {
		return r.Place(y.Offset, err)
	}
	if r.width == 2 {
		r.add(at, alive)
		return nil
	}
	state := r.fields[r.columns.state]
	symbol, err := r.symbolOf(string(state.Text))
	r.add(at, symbol)
	return r.Place(state.Offset, err)
}
