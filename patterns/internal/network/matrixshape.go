package network

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// matrixShape is what the names of a table's rows and columns show.
type matrixShape struct {
	// header is the row of the columns' names. Rows above it are titles.
	header source.Line
	// labels has no corner, so that a row's field i+1 is under label i.
	labels    []string
	corner    []byte
	hasCorner bool
	// rowNames has the first field of each row below the header.
	rowNames []string
	// numbers and words count the fields of each column that are not blank.
	numbers, words []int
	// loopless counts the rows of numbers alone that have 0 in their own column.
	loopless int
	// unnamedRows is set where those are all the rows, so that each belongs to the column at its place.
	unnamedRows bool
	// key makes the names alike that stand for one node.
	key func(name string) string
}

func exactName(name string) string { return norm.NFC.String(name) }

func foldedName(name string) string { return strings.ToLower(exactName(name)) }

// summaryNames head a row or a column that is no node.
var summaryNames = []string{"total", "totals", "sum", "grand total", "degree", "row total", "column total"}

func isSummary(name string) bool {
	return slices.Contains(summaryNames, strings.TrimRight(strings.ToLower(name), ":"))
}

// findMatrix looks for one under a few rows of titles. Failing that, it gives the shape of the whole table, or nil.
func findMatrix(s *source.Source, splitter *splitter) (shape *matrixShape, isMatrix bool) {
	const mostTitles = 5
	for titles := range mostTitles + 1 {
		if shape := measureMatrix(s, splitter, titles); shape != nil && shape.isMatrix() {
			return shape, true
		}
	}
	return measureMatrix(s, splitter, 0), false
}

// measureMatrix is nil for a table that has far more rows than columns, as an edge list has,
// or that starts with numbers, as a grid does.
func measureMatrix(s *source.Source, splitter *splitter, titles int) *matrixShape {
	const longestRow, mostExtraRows = 1 << 20, 8
	shape := &matrixShape{}
	var header [][]byte
	widest := 0
	for row := range rowsOf(s) {
		if len(row.Text) > longestRow || len(shape.rowNames) > len(header)+mostExtraRows {
			return nil
		}
		fields, _ := splitter.split(row.Text)
		switch {
		case titles > 0 && !mayBeTitle(row, fields):
			return nil
		case titles > 0:
			titles--
		case header == nil && !mayBeHeader(fields, s.Options.Format == matrixName):
			return nil
		case header == nil:
			header, shape.header = slices.Clone(fields), row
		case len(fields) > 0:
			shape.addRow(fields)
			widest = max(widest, len(fields))
		}
	}
	if len(shape.rowNames) < 2 {
		return nil
	}
	shape.takeHeader(header, widest)
	return shape
}

func areNumbers(fields [][]byte) bool {
	return !slices.ContainsFunc(fields, func(field []byte) bool { return !source.IsNumber(field) })
}

func mayBeTitle(row source.Line, fields [][]byte) bool {
	filled := slices.DeleteFunc(asNames(fields), func(name string) bool { return name == "" })
	return len(filled) < 2 || symbols.IsTitle(row.Text) && !areNumbers(fields)
}

// mayBeHeader takes numbers alone for one only if a matrix was asked for.
func mayBeHeader(fields [][]byte, isAsked bool) bool {
	return len(fields) > 1 && (isAsked || !areNumbers(fields)) && mostlyDiffer(asNames(fields))
}

func asNames(fields [][]byte) (names []string) {
	for _, field := range fields {
		names = append(names, string(field))
	}
	return names
}

func (m *matrixShape) addRow(fields [][]byte) {
	if row := len(m.rowNames); row < len(fields) && areNumbers(fields) {
		if own, _ := source.ParseDecimal(fields[row]); own == 0 {
			m.loopless++
		}
	}
	m.rowNames = append(m.rowNames, string(fields[0]))
	for column, field := range fields[1:] {
		if column == len(m.numbers) {
			m.numbers, m.words = append(m.numbers, 0), append(m.words, 0)
		}
		if source.IsNumber(field) {
			m.numbers[column]++
		} else if len(field) > 0 {
			m.words[column]++
		}
	}
}

// takeHeader finds whether it has a corner: R leaves out the one that pandas leaves blank.
func (m *matrixShape) takeHeader(header [][]byte, widest int) {
	// Two columns, or those that are named for an edge's ends, make an edge list.
	isSquare := len(header) > 2 && len(header) == widest && len(header) == len(m.rowNames) && m.loopless == len(header)
	isList := splitRow{fields: header}.column(tailHeadings) >= 0
	if isSquare && !isList && !slices.ContainsFunc(header, source.IsNumber) && len(header[0]) > 0 {
		m.unnamedRows = true
		m.rowNames = asNames(header)
		m.numbers, m.words = append(m.numbers, len(header)), append(m.words, 0)
		widest++
	}
	first := foldedName(string(header[0]))
	isRowName := slices.ContainsFunc(m.rowNames, func(name string) bool { return foldedName(name) == first })
	if first == "" || !isRowName || widest == len(header) && m.rowNames[0] != string(header[0]) {
		m.corner, m.hasCorner = header[0], true
		header = header[1:]
	}
	m.labels = asNames(header)
	missing := max(0, len(m.labels)-len(m.numbers))
	m.numbers, m.words = append(m.numbers, make([]int, missing)...), append(m.words, make([]int, missing)...)
	m.key = foldedName
	if len(setOf(m.labels, foldedName)) < len(setOf(m.labels, exactName)) {
		m.key = exactName
	}
}

func setOf(names []string, key func(string) string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[key(name)] = true
	}
	return set
}

// isNode tells for each column whether a row has its name. A last row and column of totals are no node.
func (m *matrixShape) isNode() []bool {
	rows := setOf(m.rowNames, m.key)
	isNode := make([]bool, len(m.labels))
	for column, label := range m.labels {
		isNode[column] = label != "" && rows[m.key(label)] && (column < 2 || !isSummary(label))
	}
	return isNode
}

// isMatrix wants most names on both sides, over numbers. A table of numbers under a blank corner is one too,
// if its rows have words for names: it is no edge list, so its reader should say what is wrong.
func (m *matrixShape) isMatrix() bool {
	var shared, numbers, words int
	for column, isNode := range m.isNode() {
		if isNode {
			shared++
			numbers += m.numbers[column]
			words += m.words[column]
		}
	}
	isWord := func(name string) bool { return !source.IsNumber([]byte(name)) }
	isBlankCorner := m.hasCorner && len(m.corner) == 0
	if source.IsNumber(m.corner) { // That row is data.
		return false
	}
	hasOnlyNumbers := slices.Max(m.words) == 0 && slices.Max(m.numbers) > 0
	if isBlankCorner && hasOnlyNumbers && isWord(m.rowNames[0]) && isWord(m.rowNames[1]) && isWord(m.labels[0]) {
		return len(m.labels) > 2 || shared > 0
	}
	isMostlyShared := shared >= 2 && 2*shared >= len(m.labels) && 2*shared >= len(m.rowNames)
	return isMostlyShared && mostlyDiffer(m.rowNames) && (numbers > 2*words || isBlankCorner && numbers > 0)
}

// mostlyDiffer allows a slip among names, and not the repeats of a row of cells.
func mostlyDiffer(names []string) bool {
	filled := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	return len(setOf(filled, exactName)) >= max(2, len(filled)-1, len(names)/2)
}
