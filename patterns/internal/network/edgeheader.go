package network

import (
	"bytes"
	"slices"
	"strings"

	"cellwire/patterns/internal/source"
	"cellwire/patterns/internal/symbols"
)

// What people call the columns of an edge's two ends, in lower case and without punctuation.
var (
	tailHeadings = []string{
		"source", "from", "src", "node1", "fromnodeid", "fromnode", "sourceid", "id1", "start", "origin",
		"tail", "parent",
	}
	headHeadings = []string{
		"target", "to", "dst", "dest", "node2", "tonodeid", "tonode", "targetid", "id2", "end", "destination",
		"head", "child",
	}
	headingPunctuation = strings.NewReplacer(" ", "", "_", "", "-", "")
)

// splitRow is a row with its fields.
type splitRow struct {
	source.Line
	fields [][]byte
}

// firstRows gives enough to tell a title and a header from edges.
func (l *edgeList) firstRows() (rows []splitRow) {
	const enough = 50
	for row := range rowsOf(l.Source) {
		fields, _ := l.splitter.split(row.Text)
		rows = append(rows, splitRow{Line: row, fields: slices.Clone(fields)})
		if len(rows) == enough {
			break
		}
	}
	return rows
}

// readHeader finds where the edges start, after any titles and a header, and which columns hold their ends.
func (l *edgeList) readHeader() {
	rows := l.firstRows()
	if l.FirstLine().StartsWith("%%MatrixMarket") && len(rows) > 0 {
		l.start = rows[0].End() // That row is the matrix's size.
		return
	}
	delimited := l.splitter.separator != ' '
	for delimited && len(rows) > 1 && len(rows[0].fields) == 1 && symbols.IsTitle(rows[0].Text) {
		l.Comment(" " + string(rows[0].fields[0]))
		l.start = rows[0].End()
		rows = rows[1:]
	}
	if len(rows) == 0 || len(rows[0].fields) < 2 {
		return
	}
	first, others := rows[0], rows[1:]
	l.isCSV = delimited && isTable(l.Source)
	if l.isCSV {
		l.start = first.Offset
	}
	from, to := first.column(tailHeadings), first.column(headHeadings)
	// In an edge list of the nodes "start" and "end", those names come again.
	repeated := len(others) > 0 && first.sharesField(others[0])
	isNamed := from >= 0 && to >= 0 && !repeated
	switch {
	case l.Ending == ".edgelist" && isNamed:
		l.Notice("the first row is read as an edge, since an .edgelist has no header; a .csv has")
	case l.Ending == ".edgelist":
	case isNamed:
		l.from, l.to = from, to
		l.takeHeadings(first)
	case len(first.fields) > 2 && len(first.fields[0]) == 0 && first.hasWord(1): // R and pandas number the rows.
		l.from, l.to = 1, 2
		l.takeHeadings(first)
	case first.headsNumbers(others) && !slices.ContainsFunc(others, first.sharesEnd):
		l.takeHeadings(first)
		l.Notice("the first row is read as a header; if it is an edge, put source and target above it")
	case delimited && !first.startsWithNumbers():
		l.noteCommentedEdge(first)
		l.Notice("the first row is read as an edge; if it is a header, name its columns source and target")
	}
}

func (l *edgeList) takeHeadings(header splitRow) {
	for _, field := range header.fields {
		l.headings = append(l.headings, string(field))
	}
	l.start = header.End()
	if l.splitter.separator != ' ' {
		l.isCSV = true
		l.columns = len(header.fields)
		l.splitter.columns = l.columns
	}
}

// noteCommentedEdge points out a line such as #go,#rust above the first row of a CSV that has no header.
func (l *edgeList) noteCommentedEdge(first splitRow) {
	for line := range l.LinesIn(0, first.Offset) {
		line = line.Trimmed()
		isMarked := len(line.Text) > 1 && isComment(line) && line.Text[1] != ' '
		if isMarked && bytes.Count(line.Text, []byte{l.splitter.separator}) == len(first.fields)-1 {
			l.Notice("%.40q is read as a comment; if it is an edge, put the header source,target above it", line.Text)
			return
		}
	}
}

// column is the first that has one of some headings, or -1.
func (r splitRow) column(headings []string) int {
	return slices.IndexFunc(r.fields, func(field []byte) bool {
		return slices.Contains(headings, headingPunctuation.Replace(strings.ToLower(string(field))))
	})
}

func (r splitRow) sharesField(other splitRow) bool {
	return slices.ContainsFunc(r.fields, func(field []byte) bool {
		return slices.ContainsFunc(other.fields, func(its []byte) bool { return bytes.Equal(field, its) })
	})
}

// sharesEnd takes the first two fields for an edge's ends.
func (r splitRow) sharesEnd(other splitRow) bool {
	r.fields, other.fields = r.fields[:2], other.fields[:min(2, len(other.fields))]
	return r.sharesField(other)
}

func (r splitRow) hasNumber(column int) bool {
	return column < len(r.fields) && source.IsNumber(r.fields[column])
}

func (r splitRow) hasWord(column int) bool { return column < len(r.fields) && !r.hasNumber(column) }

func (r splitRow) startsWithNumbers() bool { return r.hasNumber(0) && r.hasNumber(1) }

// headsNumbers reports whether a row has words above a column of weights, or above nodes that are all numbers.
func (r splitRow) headsNumbers(below []splitRow) bool {
	if len(below) == 0 {
		return false
	}
	if !r.startsWithNumbers() && r.hasWord(weightColumn) && below[0].hasNumber(weightColumn) {
		return true
	}
	namesBelow := slices.ContainsFunc(below, func(row splitRow) bool { return !row.startsWithNumbers() })
	return r.hasWord(0) && r.hasWord(1) && !namesBelow
}
