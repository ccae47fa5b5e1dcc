// Package points reads cells that are listed by their coordinates, and the bracketed lists and matrices
// of JSON, Python and C.
package points

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"

	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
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
	const sampleLines, mostTitles = 200, 10
	if slices.Contains(listEndings, s.Ending) {
		return false
	}
	isSigned := source.ContainsAny(s.Text, "-")
	var layout layout
	hasSign, rows, titles := false, 0, 0
	for l := range s.FilledLines() {
		if isRemark(l) {
			continue
		}
		if !layout.isKnown() && layout.learn(l) != pointLine {
			titles++
			if titles > mostTitles {
				return false
			}
			continue
		}
		at, _, err := layout.read(s, l)
		if layout.hasHeader || err != nil {
			return err == nil || source.IsNumber(layout.fields[0].Text) && layout.hasHeader
		}
		rows++
		// A table of cells has one digit a field.
		isFar := max(at.X, at.Y) > 9 && rows > 1
		hasSign = hasSign || min(at.X, at.Y) < 0 || s.Options.Symbols != nil && isFar
		if rows > sampleLines && (hasSign || !isSigned) {
			break
		}
	}
	return hasSign
}

func isComment(l source.Line) bool {
	return source.ContainsAny(l.Text[:1], "#!%") && !source.StartsWithSpreadsheetError(l.Text)
}

func isRemark(l source.Line) bool {
	isMarkup := l.StartsWith("//") || l.StartsWith("```") || l.StartsWith("sep=")
	return isComment(l) || isMarkup || source.Only(l.Text, gaps)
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

func readLines(s *source.Source) (codec.Reading, error) {
	if startsWithBracket(s) {
		return readArray(s)
	}
	points := newList(s)
	var layout layout
	for l := range s.FilledLines() {
		if err := readLine(points, &layout, l); err != nil {
			return codec.Reading{}, err
		}
		if err := s.Proceed(l.Offset); err != nil {
			return codec.Reading{}, err
		}
	}
	if len(points.points) == 0 {
		return codec.Reading{}, errors.New("not a pattern: it has no line of x and y")
	}
	if !layout.hasHeader && points.startsWithSize() {
		first := points.points[0].at
		s.Notice("the first line is read as the cell %d,%d; if it is the board's size, remove it", first.X, first.Y)
	}
	return points.finish(nil)
}

func noteUnused(s *source.Source, name string) {
	s.Notice("%.20q is passed over, and every point is alive; if it holds the states, call it state", name)
}

func readLine(points *list, layout *layout, l source.Line) error {
	if isComment(l) {
		points.Comment(string(l.Text[1:]))
	}
	if isRemark(l) {
		return nil
	}
	// The number of the points follows the board's size.
	if len(points.points) == 1 && !layout.hasHeader && source.IsInteger(l.Text) {
		points.points, layout.width = nil, 0
	}
	if !layout.isKnown() {
		kind := layout.learn(l)
		if kind == titleLine {
			points.Comment(" " + string(source.Head(l.Text, source.Stride)))
		}
		if name := layout.unusedColumn(); kind == headerLine && name != "" {
			noteUnused(points.Source, name)
		}
		if kind != pointLine {
			return nil
		}
	}
	at, state, err := layout.read(points.Source, l)
	if err != nil {
		return err
	}
	symbol := alive
	if layout.state >= 0 {
		symbol, err = points.symbolOf(string(state.Text))
	}
	points.add(at, symbol)
	return points.Place(state.Offset, err)
}
