package network

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// Pajek has numbered vertices, and then sections of edges, each under a line that starts with a star.
var Pajek = codec.Codec{Name: "pajek", Endings: []string{".net", ".paj"}, Detect: looksLikePajek, Read: readPajek}

func looksLikePajek(s *source.Source) bool {
	for l := range s.FilledLines() {
		if l.Text[0] != '%' {
			return l.StartsWith("*vertices") || l.StartsWith("*network")
		}
	}
	return false
}

type pajekReader struct {
	*draft.Draft
	fields [][]byte
	// readRow reads a line of the present section, and is nil before the first.
	readRow func() error
	// hasArrows is set in a section of arcs.
	hasArrows bool
	// firstMode is how many vertices are of the first kind, in a network of two kinds.
	firstMode   int
	hasVertices bool
	matrixRow   int
	// inExtra is set within a project's partition, vector or the like, which have vertices of their own.
	inExtra bool
}

func readPajek(s *source.Source) (codec.Reading, error) {
	s.KeepQuotedSpaces()
	r := &pajekReader{Draft: draft.New(s)}
	for l := range s.FilledLines() {
		if err := r.readLine(l); err != nil {
			return codec.Reading{}, s.Place(l.Offset, err)
		}
		if err := r.Reached(l.Offset); err != nil {
			return codec.Reading{}, err
		}
	}
	if !r.hasVertices {
		return codec.Reading{}, errors.New("not a pattern: a Pajek file has a line such as *Vertices 34")
	}
	r.dropOnePlace()
	r.SettleDirections(false)
	r.NameByLabels()
	return r.Finish()
}

func (r *pajekReader) readLine(l source.Line) error {
	if l.Text[0] == '%' {
		r.Comment(string(l.Text[1:]))
		return nil
	}
	if err := r.split(l.Text); err != nil {
		return err
	}
	switch {
	case l.Text[0] == '*':
		return r.startSection(l)
	case r.inExtra:
		return nil
	case r.readRow == nil:
		return errors.New("a line such as *Vertices 34 must come first")
	}
	return r.readRow()
}

// split cuts a line at blanks. Quotes hold a field together, and Pajek has no way to escape one.
func (r *pajekReader) split(line []byte) error {
	if len(line) > source.Stride {
		if err := r.Need(workingBytes(line, " \t")); err != nil {
			return err
		}
	}
	r.fields = r.fields[:0]
	for len(line) > 0 {
		var field []byte
		if line[0] == '"' {
			var isClosed bool
			if field, line, isClosed = bytes.Cut(line[1:], []byte(`"`)); !isClosed {
				return errors.New("a quote is left open on this line")
			}
		} else if end := bytes.IndexAny(line, " \t"); end >= 0 {
			field, line = line[:end], line[end:]
		} else {
			field, line = line, nil
		}
		r.fields = append(r.fields, field)
		line = bytes.TrimLeft(line, " \t")
	}
	return nil
}

func (r *pajekReader) startSection(l source.Line) error {
	name := strings.ToLower(string(r.fields[0][1:]))
	r.hasArrows = strings.HasPrefix(name, "arcs")
	switch {
	case name == "network" && r.hasVertices:
		return draft.ErrSeveralGraphs
	case name == "network":
		r.Root.Name = draft.Text(strings.Trim(string(l.Text[len(r.fields[0]):]), " \t\""))
		r.inExtra = false
	case r.inExtra && name == "vertices":
	case name == "vertices":
		r.readRow = r.readVertex
		return r.addVertices()
	case name == "edges" || name == "arcs":
		r.readRow = r.readEdge
	case name == "edgeslist" || name == "arcslist":
		r.readRow = r.readNeighbours
	case name == "matrix":
		r.readRow, r.matrixRow = r.readMatrixRow, 0
	default:
		r.inExtra = true
		r.LeaveOut("the section %.40q is left out", r.fields[0])
	}
	return nil
}

func (r *pajekReader) addVertices() error {
	if r.hasVertices {
		return draft.ErrSeveralGraphs
	}
	r.hasVertices = true
	if len(r.fields) < 2 || !source.IsInteger(r.fields[1]) || r.fields[1][0] == '-' {
		return errors.New("*Vertices needs their number")
	}
	count, err := strconv.Atoi(string(r.fields[1]))
	if err != nil || count > graph.MaxNodes {
		return graph.ErrTooLarge
	}
	if len(r.fields) > 2 {
		first, _ := strconv.Atoi(string(r.fields[2])) // Without it, the network has one kind.
		r.firstMode = max(0, min(first, count))
	}
	for number := 1; number <= count && r.Err() == nil; number++ {
		r.Node([]byte(strconv.Itoa(number)))
	}
	return nil
}

func (r *pajekReader) vertex(field []byte) (int32, error) {
	number, err := strconv.Atoi(string(field))
	if err != nil || number < 1 || number > len(r.Nodes) {
		return 0, fmt.Errorf("%.40q is no vertex; they are numbered from 1 to %d", field, len(r.Nodes))
	}
	return int32(number - 1), nil
}

var pajekShapes = []string{"ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman"}

// readVertex reads: number [label [x y [z]] [shape] {key value}].
func (r *pajekReader) readVertex() error {
	node, err := r.vertex(r.fields[0])
	if err != nil || len(r.fields) == 1 {
		return err
	}
	attrs := []graph.Attr{draft.Attr("label", string(r.fields[1]))}
	rest := r.fields[2:]
	if len(rest) >= 2 && source.IsNumber(rest[0]) && source.IsNumber(rest[1]) {
		attrs = append(attrs, draft.Attr(draft.PositionKey, string(rest[0])+","+negated(string(rest[1]))))
		rest = rest[2:]
	}
	if len(rest) > 0 && source.IsNumber(rest[0]) {
		rest = rest[1:]
	}
	if len(rest) > 0 && slices.Contains(pajekShapes, strings.ToLower(string(rest[0]))) {
		rest = rest[1:]
	}
	attrs = appendPairs(attrs, rest)
	r.SpendText(attrs)
	r.Describe(node, attrs)
	return nil
}

func appendPairs(attrs []graph.Attr, fields [][]byte) []graph.Attr {
	for i := 1; i < len(fields); i += 2 {
		attrs = append(attrs, draft.Attr(string(fields[i-1]), string(fields[i])))
	}
	return attrs
}

// readEdge reads: from to [weight] {key value}.
func (r *pajekReader) readEdge() error {
	if len(r.fields) < 2 {
		return errNoEnds
	}
	var attrs []graph.Attr
	rest := r.fields[2:]
	if len(rest) > 0 && source.IsNumber(rest[0]) {
		weight, _ := source.ParseDecimal(rest[0])
		attrs, rest = weightAttrs(weight), rest[1:]
	}
	attrs = appendPairs(attrs, rest)
	r.SpendText(attrs)
	return r.join(r.fields[0], r.fields[1], r.Over(nil, attrs))
}

func (r *pajekReader) readNeighbours() error {
	for _, field := range r.fields[1:] {
		if err := r.join(r.fields[0], field, nil); err != nil {
			return err
		}
	}
	return nil
}

func (r *pajekReader) join(tail, head []byte, attrs []graph.Attr) error {
	from, err := r.vertex(tail)
	if err != nil {
		return err
	}
	to, err := r.vertex(head)
	if err == nil {
		r.MixedEdge(from, to, r.hasArrows, attrs)
	}
	return err
}

// readMatrixRow reads arcs or, in a network of two kinds, edges from one of the first kind to those of the second.
func (r *pajekReader) readMatrixRow() error {
	rows, columns := len(r.Nodes), len(r.Nodes)-r.firstMode
	if r.firstMode > 0 {
		rows = r.firstMode
	}
	if r.matrixRow == rows || len(r.fields) != columns {
		return fmt.Errorf("this matrix should have %d rows of %d numbers", rows, columns)
	}
	for column, field := range r.fields {
		weight, isNumber := source.ParseDecimal(field)
		if !isNumber {
			return errNoNumber
		}
		if weight != 0 {
			r.MixedEdge(int32(r.matrixRow), int32(r.firstMode+column), r.firstMode == 0, r.Keep(weightAttrs(weight)))
		}
	}
	r.matrixRow++
	return nil
}

// dropOnePlace removes positions that are all the same, which is how programs write that there are none.
func (r *pajekReader) dropOnePlace() {
	var first string
	for i, node := range r.EachNode() {
		place, _ := draft.Value(node.Attrs, draft.PositionKey)
		if i == 0 {
			first = place
		}
		if place != first {
			return
		}
	}
	for _, node := range r.EachNode() {
		node.Attrs = draft.Without(node.Attrs, draft.PositionKey)
	}
}
