package network

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/points"
	"cellwire/patterns/internal/source"
)

// EdgeList has an edge a row.
var EdgeList = codec.Codec{
	Name:    "edgelist",
	Endings: []string{".edgelist", ".edges", ".csv", ".tsv"},
	Detect:  looksLikeEdgeList,
	Read:    readEdgeList,
}

type edgeList struct {
	*list
	// from and to are the columns of the two ends.
	from, to int
	// headings is nil for a list without a header.
	headings []string
	// seen holds attributes by their text, since most edges repeat a few.
	seen map[string][]graph.Attr
}

func readEdgeList(s *source.Source) (codec.Reading, error) {
	l := &edgeList{list: newList(s), to: 1, seen: map[string][]graph.Attr{}}
	// Counting first makes the refusal quick. One row may be a header.
	rows := l.countRows()
	if rows > graph.MaxEdges+1 {
		return codec.Reading{}, graph.ErrTooLarge
	}
	l.readHeader()
	if 2*rows > graph.MaxNodes && l.tooManyNames(l.ends) {
		return codec.Reading{}, graph.ErrTooLarge
	}
	l.Edges = source.Grow(s, l.Edges, rows)
	l.notePoints()
	return l.readNames(l.readEdge)
}

// notePoints offers the other reading of a file that holds numbers, and nothing to show that they are edges.
func (l *edgeList) notePoints() {
	if l.headings != nil || l.start > 0 && !l.isCSV || l.Options.Format != "" || hasListEnding(l.Source) {
		return
	}
	isNoInteger := func(field []byte) bool { return !source.IsInteger(field) }
	widths := map[int]bool{}
	for _, row := range l.firstRows() {
		if slices.ContainsFunc(row.fields, isNoInteger) {
			return
		}
		widths[len(row.fields)] = true
	}
	remedy := source.Remedy{Option: source.FromOption, Value: points.LinesName, Effect: "reads them as cells"}
	if len(widths) > 1 {
		remedy = asAdjacencyList
	}
	if len(widths) > 1 || widths[2] || widths[3] {
		l.Advise(remedy, "the first two numbers of each row are read as an edge of a graph")
	}
}

// countRows counts the lines that have a separator inside them.
func (l *edgeList) countRows() (rows int) {
	for line := range l.Lines() {
		text := line.Text
		if len(text) <= 2 || text[0] == '#' || text[0] == '%' {
			continue
		}
		if inside := text[1 : len(text)-1]; bytes.IndexByte(inside, l.splitter.separator) >= 0 {
			rows++
		}
	}
	return rows
}

// ends cuts a row down to its two names, in place.
func (l *edgeList) ends(fields [][]byte) [][]byte {
	if len(fields) <= max(l.from, l.to) {
		return nil
	}
	return append(fields[:0], fields[l.from], fields[l.to])
}

func (l *edgeList) readEdge(fields [][]byte) error {
	if len(fields) > 2 && string(fields[1]) == "--" {
		fields = slices.Delete(fields, 1, 2)
	}
	switch {
	case len(fields) > 2 && string(fields[1]) == "->":
		return errors.New("an edge list has no directions; for those, write DOT: digraph { a -> b }")
	case len(fields) == l.from+1 && l.from < l.to && len(fields[l.from]) > 0:
		l.named(fields[l.from])
		l.Notice("a row with one name is read as a node without an edge")
		return nil
	case len(fields) <= max(l.from, l.to) || len(fields[l.from]) == 0 || len(fields[l.to]) == 0:
		return errors.New("an edge needs the names of two nodes; if this row is no edge, remove it")
	case source.StartsWithSpreadsheetError(fields[l.from]) || source.StartsWithSpreadsheetError(fields[l.to]):
		return errors.New("a spreadsheet's error stands in place of a name")
	}
	from := l.named(fields[l.from])
	to := l.named(fields[l.to])
	l.Edge(from, to, false, l.attrsOf(fields))
	return nil
}

// attrsOf reads a row's other fields. It blanks the two names.
func (l *edgeList) attrsOf(fields [][]byte) []graph.Attr {
	const mostSeen = 1 << 12
	if len(fields) == 2 {
		return nil
	}
	fields[l.from], fields[l.to] = nil, nil
	key := bytes.Join(fields, []byte{0})
	if attrs, known := l.seen[string(key)]; known {
		return attrs
	}
	var attrs []graph.Attr
	for column, field := range fields {
		attrs = l.appendAttrs(attrs, column, field)
	}
	if len(l.seen) < mostSeen {
		l.Spend(len(key))
		l.seen[string(key)] = attrs
	}
	return l.Keep(attrs)
}

var pythonItem = source.Regexp(`['"]([^'"]*)['"]\s*:\s*('[^']*'|"[^"]*"|\([^)]*\)|\[[^\]]*\]|[^,}]*)`)

func (l *edgeList) appendAttrs(attrs []graph.Attr, column int, field []byte) []graph.Attr {
	switch {
	case len(field) == 0:
	case field[0] == '{':
		for _, item := range pythonItem().FindAllSubmatch(field, -1) {
			key, value := string(item[1]), string(item[2])
			attrs = append(attrs, draft.Attr(key, strings.Trim(value, `'" `)))
		}
	case column < len(l.headings) && l.headings[column] != "":
		if bytes.EqualFold(field, []byte("directed")) {
			l.Notice("the edges marked Directed go both ways, as all in an edge list do; " +
				"for directions, export GraphML or DOT")
		}
		attrs = append(attrs, draft.Attr(l.headings[column], string(field)))
	case column == 0 && l.headings != nil: // The row numbers that pandas and R write.
	case column == weightColumn && source.IsNumber(field):
		attrs = append(attrs, draft.Attr(weightKey, string(field)))
	default:
		l.Advise(asAdjacencyList, "only the first two names of a row make an edge; quote a name with a space in it")
		attrs = append(attrs, draft.Attr("column"+strconv.Itoa(column+1), string(field)))
	}
	return attrs
}

const (
	weightColumn = 2
	weightKey    = "weight"
)

var asAdjacencyList = source.Remedy{
	Option: source.FromOption,
	Value:  adjacencyListName,
	Effect: "reads the others as neighbours too",
}
