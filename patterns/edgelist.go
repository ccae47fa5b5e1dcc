package patterns

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cellwire/engine/graph"
)

func looksLikeEdgeList(s *source) bool {
	ending := extension(s.name)
	if ending == ".edgelist" || ending == ".edges" {
		return true
	}
	named, separator := ending == ".csv" || ending == ".tsv", listSeparator(s)
	// A circuit's rows may all start with #, like comments, under its size.
	if !named && containsAny(s.text, "@~") && len(bytes.Trim(s.text[s.lineEndAt(s.firstLine().offset):], "@~# \t\n")) == 0 {
		return false
	}
	var fields [][]byte
	rows, cells, others, widest := 0, 0, 0, 0
	for l := range listLines(s, nil) {
		if !named && !isInteger(l.text[:1]) && l.text[0] != '-' && l.text[0] != '"' {
			return false
		}
		fields, _ = splitRow(fields[:0], l.text, separator)
		if !named && (len(fields) < 2 || !isInteger(fields[0]) || !isInteger(fields[1]) || rows == 0 && bytes.ContainsAny(l.text, "@~")) {
			return false
		}
		if rows++; rows > listSample && others > 0 {
			// A bad line further on is better reported by the list's reader.
			break
		}
		if len(fields) == 1 && isTitle(l.text) {
			continue
		}
		for _, field := range fields {
			if symbol, ok := cellOf(field); ok && strings.ContainsRune(deadSymbols+liveSymbols+"*ht\x00", unicode.ToLower(symbol)) {
				cells++
			} else {
				others++
			}
		}
		widest = max(widest, len(fields))
	}
	// A table of cells is a grid, and a wide one with a slip in it is a grid's fault to report.
	return widest > 1 && others > 0 && (widest < 4 || others > cells/2)
}

var (
	tailHeadings = []string{"source", "from", "src", "node1", "fromnodeid", "fromnode", "sourceid", "id1", "start", "origin", "tail", "parent"}
	headHeadings = []string{"target", "to", "dst", "dest", "node2", "tonodeid", "tonode", "targetid", "id2", "end", "destination", "head", "child"}
)

type listReader struct {
	*draft
	separator byte
	// from and to are the columns of the two ends.
	from, to int
	headings []string
	// seen holds attributes by their text, since most edges repeat a few.
	seen map[string][]graph.Attr
}

func readEdgeList(s *source) error {
	r := &listReader{draft: newDraft(s), separator: listSeparator(s), to: 1, seen: map[string][]graph.Attr{}}
	rows := 0
	for l := range s.lines() {
		// Counting first makes the refusal quick. One row may be a header.
		if len(l.text) > 2 && l.text[0] != '#' && l.text[0] != '%' && bytes.IndexByte(l.text[1:len(l.text)-1], r.separator) >= 0 {
			rows++
		}
	}
	if rows > graph.MaxEdges+1 {
		return graph.ErrTooLarge
	}
	r.Edges = make([]graph.Edge, 0, min(rows, 1<<21))
	start := r.skipHeader()
	if 2*rows > graph.MaxNodes && r.namesTooMany(func(fields [][]byte) [][]byte {
		if len(fields) <= max(r.from, r.to) {
			return nil
		}
		fields[0], fields[1] = fields[r.from], fields[r.to]
		return fields[:2]
	}) {
		return graph.ErrTooLarge
	}
	return r.readRows(func(l line, fields [][]byte) error {
		if l.offset < start {
			return nil
		}
		return r.readEdge(fields)
	})
}

// namesTooMany counts the names that pick finds in each row.
func (r *listReader) namesTooMany(pick func(fields [][]byte) [][]byte) bool {
	var tally nameTally
	var fields [][]byte
	for l := range listLines(r.source, nil) {
		fields, _ = splitRow(fields[:0], l.text, r.separator)
		for _, name := range pick(fields) {
			if !tally.add(name) {
				return true
			}
		}
	}
	return false
}

// named is the node of a field. An accent may be typed with its letter or after it.
func (r *listReader) named(field []byte) int32 {
	node, _ := r.node(norm.NFC.Bytes(field))
	return node
}

func (r *listReader) readRows(read func(line, [][]byte) error) error {
	if err := r.eachRow(read); err != nil {
		return err
	}
	r.noteOddNames()
	return r.finish()
}

func (r *listReader) eachRow(read func(line, [][]byte) error) error {
	var fields [][]byte
	for l := range listLines(r.source, r.comment) {
		var closed bool
		if fields, closed = splitRow(fields[:0], l.text, r.separator); !closed {
			return r.errorAt(l.offset, "a quote or a bracket is left open on this line")
		}
		if err := read(l, fields); err != nil {
			return r.errorAt(l.offset, "%w", err)
		}
		if r.proceed(l.offset); r.check() != nil {
			break
		}
	}
	if len(r.Nodes) == 0 && r.check() == nil {
		return errors.New("not a pattern: the list has no nodes")
	}
	return nil
}

// skipHeader finds where the edges start, after a title and a header row.
func (r *listReader) skipHeader() (start int) {
	type row struct {
		line
		fields [][]byte
	}
	var rows []row
	for l := range listLines(r.source, nil) {
		fields, _ := splitRow(nil, l.text, r.separator)
		if rows = append(rows, row{l, fields}); len(rows) == 8 {
			break
		}
	}
	if r.firstLine().startsWith("%%MatrixMarket") && len(rows) > 0 {
		return rows[0].offset + 1 // The matrix's size.
	}
	for len(rows) > 1 && r.separator != ' ' && len(rows[0].fields) == 1 && isTitle(rows[0].text) {
		r.comment(" " + string(rows[0].fields[0]))
		start, rows = rows[0].offset+1, rows[1:]
	}
	if len(rows) == 0 || len(rows[0].fields) < 2 {
		return start
	}
	for _, field := range rows[0].fields {
		r.headings = append(r.headings, string(field))
	}
	column := func(names []string) int {
		return slices.IndexFunc(r.headings, func(h string) bool {
			return slices.Contains(names, strings.NewReplacer(" ", "", "_", "", "-", "").Replace(strings.ToLower(h)))
		})
	}
	numeric := func(r row) bool { return len(r.fields) > 1 && isNumber(r.fields[0]) && isNumber(r.fields[1]) }
	weighted := len(rows) > 1 && !numeric(rows[0]) && len(rows[0].fields) > 2 && len(rows[1].fields) > 2 && !isNumber(rows[0].fields[2]) && isNumber(rows[1].fields[2])
	switch from, to := column(tailHeadings), column(headHeadings); {
	case from >= 0 && to >= 0 && (len(rows) == 1 || !mentions(rows[1].fields, rows[0].fields)):
		r.from, r.to = from, to
	case weighted, len(rows) > 1 && !isNumber(rows[0].fields[0]) && !isNumber(rows[0].fields[1]) && !slices.ContainsFunc(rows[1:], func(r row) bool { return !numeric(r) }):
	default:
		if r.headings = nil; r.separator != ' ' && !numeric(rows[0]) {
			r.notice("the first row is read as an edge; if it is a header, name its columns source and target")
		}
		return start
	}
	return rows[0].offset + 1
}

// mentions reports whether two rows share a field.
func mentions(row, other [][]byte) bool {
	return slices.ContainsFunc(row, func(field []byte) bool {
		return slices.ContainsFunc(other, func(o []byte) bool { return bytes.Equal(field, o) })
	})
}

func (r *listReader) readEdge(fields [][]byte) error {
	if len(fields) > 2 && string(fields[1]) == "--" {
		fields = slices.Delete(fields, 1, 2)
	}
	switch {
	case len(fields) > 2 && string(fields[1]) == "->":
		return errors.New("an edge list has no directions; for those, write DOT: digraph { a -> b }")
	case len(fields) == r.from+1 && r.from < r.to && len(fields[r.from]) > 0:
		r.named(fields[r.from])
		r.notice("a row with one name is read as a node without an edge")
		return nil
	case len(fields) <= max(r.from, r.to) || len(fields[r.from]) == 0 || len(fields[r.to]) == 0:
		return errors.New("an edge needs the names of two nodes; if this row is no edge, start it with #")
	case startsWithSpreadsheetError(fields[r.from]) || startsWithSpreadsheetError(fields[r.to]):
		return errors.New("a spreadsheet's error stands in place of a name")
	}
	from, to := r.named(fields[r.from]), r.named(fields[r.to])
	r.edge(from, to, false, r.attrsOf(fields))
	return nil
}

var pythonItem = lazyRegexp(`['"]([^'"]*)['"]\s*:\s*('[^']*'|"[^"]*"|\([^)]*\)|\[[^\]]*\]|[^,}]*)`)

func (r *listReader) attrsOf(fields [][]byte) []graph.Attr {
	if len(fields) == 2 {
		return nil
	}
	fields[r.from], fields[r.to] = nil, nil
	key := bytes.Join(fields, []byte{0})
	attrs, known := r.seen[string(key)]
	if known {
		return attrs
	}
	for i, field := range fields {
		switch {
		case len(field) == 0:
		case field[0] == '{':
			for _, item := range pythonItem().FindAllSubmatch(field, -1) {
				attrs = append(attrs, attr(string(item[1]), strings.Trim(string(item[2]), `'" `)))
			}
		case i < len(r.headings) && r.headings[i] != "":
			if attrs = append(attrs, attr(r.headings[i], string(field))); bytes.EqualFold(field, []byte("directed")) {
				r.notice("the edges marked Directed go both ways, as all in an edge list do; for directions, export GraphML or DOT")
			}
		case i == 0 && r.headings != nil: // The row numbers that pandas and R write.
		case i == 2 && isNumber(field):
			attrs = append(attrs, attr("weight", string(field)))
		default:
			r.advise(Remedy{FromOption, "adjlist", "reads the others as neighbours too"}, "only the first two names of a row make an edge; quote a name with a space in it")
			attrs = append(attrs, attr("column"+strconv.Itoa(i+1), string(field)))
		}
	}
	if len(r.seen) < 1<<12 {
		r.seen[string(key)] = attrs
	}
	return attrs
}
