package network

import (
	"bytes"
	"cmp"
	"html"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// GML is Himsolt's Graph Modelling Language: keys with values, and a value may be a [list] of more.
var GML = codec.Codec{Name: "gml", Endings: []string{gmlEnding}, Detect: looksLikeGML, Read: readGML}

const gmlEnding = ".gml"

var gmlOpening = source.Regexp(`^(?:\s|#[^\n]*\n|(?:[A-Z]\w*|comment)\s+(?:"[^"]*"|[\w.]+))*graph\s*\[`)

func looksLikeGML(s *source.Source) bool {
	const enough = 1 << 14
	head := source.Head(s.Text, enough)
	return s.Ending == gmlEnding && !s.FirstLine().StartsWith("<") ||
		bytes.Contains(head, []byte("graph")) && gmlOpening().Match(head)
}

// gmlReader descends through the lists. After a fault it sees only the end of the text.
type gmlReader struct {
	*draft.Draft
	offset, depth int
	err           error
	hasGraph      bool
	// declared tells for each node whether it has had its own list, and not only an edge.
	declared map[int32]bool
}

func readGML(s *source.Source) (codec.Reading, error) {
	s.KeepQuotedSpaces()
	if err := countAhead(s, "node [", "edge ["); err != nil {
		return codec.Reading{}, err
	}
	r := &gmlReader{Draft: draft.New(s), declared: map[int32]bool{}}
	r.members(r.readTop)
	switch {
	case r.err != nil:
		return codec.Reading{}, r.err
	case !r.hasGraph:
		return codec.Reading{}, r.ErrorAt(0, "not a pattern: GML has a list that starts with graph [")
	case len(r.declared) < len(r.Nodes):
		r.Notice("some edges name nodes that the file does not list; those are added")
	}
	r.NameByLabels()
	return r.Finish()
}

func (r *gmlReader) check(err error) {
	if r.err == nil && err != nil {
		r.err = err
	}
}

func (r *gmlReader) invalid(offset int, fault string) {
	r.check(r.ErrorAt(offset, "this is not valid GML: %s", fault))
}

// next gives a bracket, a word, or a string with its quotes. It is empty at the end.
func (r *gmlReader) next() source.Line {
	r.skipBlanks()
	r.check(r.Reached(r.offset))
	rest := r.Text[r.offset:]
	length := 0
	switch {
	case len(rest) == 0 || r.err != nil:
	case rest[0] == '[' || rest[0] == ']':
		length = 1
	case rest[0] == '"':
		length = bytes.IndexByte(rest[1:], '"') + len(`""`)
		if length == 1 {
			r.invalid(r.offset, "this string is never closed")
			length = 0
		}
	default:
		for length < len(rest) && strings.IndexByte(" \t\n[]\"", rest[length]) < 0 {
			length++
		}
	}
	token := source.Line{Text: rest[:length], Offset: r.offset}
	r.offset += length
	if length > source.Stride {
		r.check(r.NeedCopies(token.Text))
	}
	return token
}

func (r *gmlReader) skipBlanks() {
	for r.offset < len(r.Text) {
		switch r.Text[r.offset] {
		case ' ', '\t', '\n':
			r.offset++
		case '#':
			comment := r.RestOfLine(r.offset)
			r.check(r.NeedCopies(comment.Text))
			if r.err == nil {
				r.Comment(string(comment.Text[1:]))
			}
			r.offset = comment.End()
		default:
			return
		}
	}
}

func isList(value source.Line) bool { return string(value.Text) == "[" }

// members visits those of the list that has just been opened, or of the file. A visit must read all of a list.
func (r *gmlReader) members(visit func(key string, value source.Line)) {
	r.depth++
	if r.depth > draft.MaxNesting {
		r.check(r.ErrorAt(r.offset, "lists nest past the limit of 1,000"))
	}
	for r.err == nil {
		key := r.next()
		isEnd, isClosed := len(key.Text) == 0, string(key.Text) == "]"
		if isEnd && r.depth == 1 || isClosed && r.depth > 1 {
			break
		}
		value := r.next()
		switch {
		case isEnd || len(value.Text) == 0 && !isClosed:
			r.invalid(key.Offset, "a [ is left open or a value is missing, so the file may be cut short")
		case isClosed || isList(key) || key.Text[0] == '"' || source.IsDigit(key.Text[0]):
			r.invalid(key.Offset, "a key, such as node or id, should stand here")
		case string(value.Text) == "]":
			r.invalid(key.Offset, "this key has no value")
		default:
			visit(string(key.Text), value)
		}
	}
	r.depth--
}

// gmlText is a value without its quotes. What is not ASCII, and a quote, is written as in HTML.
func gmlText(value source.Line) string {
	if value.Text[0] != '"' {
		return string(value.Text)
	}
	return gmlEntity().ReplaceAllStringFunc(string(value.Text[1:len(value.Text)-1]), html.UnescapeString)
}

// gmlEntity needs its semicolon, since old files have a bare & in names such as Texas A&M.
var gmlEntity = source.Regexp(`&#?\w+;`)

func (r *gmlReader) readTop(key string, value source.Line) {
	switch {
	case key == "graph" && isList(value) && r.hasGraph:
		r.check(r.Place(value.Offset, draft.ErrSeveralGraphs))
	case key == "graph" && isList(value):
		r.hasGraph = true
		r.readGraph()
	case isList(value):
		r.attrsOf(key, value, nil)
	case key != "Version":
		r.Comment(" " + key + ": " + gmlText(value))
	}
}

func (r *gmlReader) readGraph() {
	isDirected := false
	r.members(func(key string, value source.Line) {
		switch {
		case key == "node" && isList(value):
			r.readNode(value)
		case key == "edge" && isList(value):
			r.readEdge(value)
		case key == "directed" && !isList(value):
			isDirected = gmlText(value) == "1"
		default:
			if attrs := r.Keep(r.attrsOf(key, value, nil)); key != "multigraph" {
				r.Root.Attrs = r.Amend(r.Root.Attrs, attrs)
			}
		}
	})
	r.Directed = isDirected
}

// attrsOf adds a member to a list of attributes. The members of a list get its key before their own.
func (r *gmlReader) attrsOf(key string, value source.Line, attrs []graph.Attr) []graph.Attr {
	const longestKey = 200
	if isList(value) {
		r.members(func(inner string, value source.Line) {
			attrs = r.attrsOf(key[:min(len(key), longestKey)]+"_"+inner, value, attrs)
		})
		return attrs
	}
	attr := draft.Attr(key, gmlText(value))
	r.check(r.Need(len(attrs) * draft.GatheringBytes(attr)))
	// NetworkX writes a pair, such as a position, as one key twice.
	if last := len(attrs) - 1; last >= 0 && attrs[last].Key == attr.Key && len(attrs[last].Value) < longestKey {
		attrs[last].Value += "," + attr.Value
		return attrs
	}
	return append(attrs, attr)
}

// item reads a node's or an edge's list, and takes some keys out of it.
func (r *gmlReader) item(keys ...string) (values [2]string, attrs []graph.Attr) {
	r.members(func(key string, value source.Line) {
		for i, wanted := range keys {
			if key == wanted && !isList(value) {
				values[i] = gmlText(value)
				return
			}
		}
		attrs = r.attrsOf(key, value, attrs)
	})
	return values, attrs
}

func (r *gmlReader) readNode(opening source.Line) {
	const declaredBytes = 16
	values, attrs := r.item("id")
	label, _ := draft.Value(attrs, "label")
	id := cmp.Or(values[0], label)
	if id == "" {
		r.check(r.Place(opening.Offset, errNoID))
		return
	}
	node, _ := r.Node([]byte(id))
	if r.declared[node] && r.Err() == nil {
		r.check(r.ErrorAt(opening.Offset, "two nodes have the id %.40q", id))
	}
	r.declared[node] = true
	r.Spend(declaredBytes)
	// In yEd and Gephi, y grows downward.
	if x, isPlaced := draft.Value(attrs, "graphics_x"); isPlaced && !draft.Has(attrs, draft.PositionKey) {
		y, _ := draft.Value(attrs, "graphics_y")
		attrs = draft.Without(draft.Without(attrs, "graphics_x"), "graphics_y")
		attrs = append(attrs, draft.Attr(draft.PositionKey, x+","+negated(y)))
	}
	r.SpendText(attrs)
	r.Describe(node, attrs)
}

func (r *gmlReader) readEdge(opening source.Line) {
	ends, attrs := r.item("source", "target")
	if ends[0] == "" || ends[1] == "" {
		r.check(r.Place(opening.Offset, errNoEnds))
		return
	}
	from, _ := r.Node([]byte(ends[0]))
	to, _ := r.Node([]byte(ends[1]))
	r.SpendText(attrs)
	r.Edge(from, to, true, r.Over(nil, attrs))
}
