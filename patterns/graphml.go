package patterns

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"cellwire/engine/graph"
)

func looksLikeGraphML(s *source) bool {
	return s.firstLine().startsWith("<") && bytes.Contains(s.text, []byte("<graphml"))
}

// graphMLElement is an open element.
type graphMLElement struct {
	xml.StartElement
	// attrs gathers the data of a graph, a node or an edge; text, that of a data element.
	attrs []graph.Attr
	text  []byte
	// group is the innermost graph.
	group *graph.Group
}

func (e *graphMLElement) get(name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}

type graphMLReader struct {
	*draft
	open     []*graphMLElement
	keyNames map[string]string
	defaults map[string][]graph.Attr
	// arrows tells for each edge whether it has a direction, which only the end shows to matter.
	arrows         []bool
	arrowByDefault bool
	graphs         int
}

func readGraphML(s *source) error {
	// Counting first makes the refusal quick.
	if bytes.Count(s.text, []byte("<node ")) > graph.MaxNodes || bytes.Count(s.text, []byte("<edge ")) > graph.MaxEdges {
		return graph.ErrTooLarge
	}
	r := &graphMLReader{draft: newDraft(s), keyNames: map[string]string{}, defaults: map[string][]graph.Attr{}}
	r.open = []*graphMLElement{{}}
	decoder := xml.NewDecoder(bytes.NewReader(s.text))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for r.check() == nil {
		at := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return s.errorAt(int(decoder.InputOffset()), "this is not valid GraphML: %s", syntax.Msg)
		} else if err == nil {
			err = r.take(token)
		}
		if err != nil {
			return s.errorAt(at, "%w", err)
		}
		s.proceed(at)
	}
	if r.graphs == 0 && r.check() == nil {
		return errors.New("not a pattern: the file has no <graph>")
	}
	r.Directed = r.arrowByDefault || slices.Contains(r.arrows, true)
	for i, e := range r.Edges {
		if r.Directed && !r.arrows[i] {
			r.edge(e.To, e.From, true, e.Attrs)
		}
	}
	return r.finish()
}

func (r *graphMLReader) take(token xml.Token) error {
	inner := r.open[len(r.open)-1]
	switch token := token.(type) {
	case xml.StartElement:
		if len(r.open) > maxNesting {
			return errors.New("elements nest past the limit of 1,000")
		}
		e := &graphMLElement{StartElement: token.Copy(), group: inner.group}
		r.open = append(r.open, e)
		return r.start(e, inner)
	case xml.CharData:
		if name := inner.Name.Local; name == "data" || name == "default" || name == "NodeLabel" {
			inner.text = append(inner.text, token...)
		}
	case xml.EndElement:
		r.open = r.open[:len(r.open)-1]
		r.end(inner, r.open[len(r.open)-1])
	}
	return nil
}

func (r *graphMLReader) start(e, parent *graphMLElement) error {
	switch e.Name.Local {
	case "key":
		r.keyNames[e.get("id")] = cmp.Or(e.get("attr.name"), e.get("id"))
	case "graph":
		if e.group != nil {
			e.group = &graph.Group{Name: graphText("cluster_" + parent.get("id"))}
			parent.group.Groups = append(parent.group.Groups, e.group)
		} else if r.graphs++; r.graphs > 1 {
			return errors.New("the file holds several graphs, and a board is one; put each in a file of its own")
		} else {
			e.group, r.Root.Name, r.arrowByDefault = &r.Root, graphText(e.get("id")), e.get("edgedefault") == "directed"
		}
	case "node":
		if e.get("id") == "" {
			return errors.New("a node needs an id")
		}
		if node, _ := r.node([]byte(e.get("id"))); e.group != nil && e.group != &r.Root {
			e.group.Nodes = append(e.group.Nodes, node)
		}
	case "edge":
		if e.get("source") == "" || e.get("target") == "" {
			return errors.New("an edge needs a source and a target")
		}
	case "hyperedge":
		return errors.New("hyperedges are not supported; an edge joins two nodes")
	}
	return nil
}

func (r *graphMLReader) end(e, parent *graphMLElement) {
	kind, text := e.Name.Local, strings.TrimSpace(string(e.text))
	attrs := withAttrs(withAttrs(r.defaults["all"], r.defaults[kind]), e.attrs)
	switch kind {
	case "default":
		target := cmp.Or(parent.get("for"), "all")
		r.defaults[target] = append(r.defaults[target], attr(r.keyNames[parent.get("id")], text))
	case "data":
		if parent.attrs = append(parent.attrs, e.attrs...); text != "" {
			parent.attrs = append(parent.attrs, attr(cmp.Or(r.keyNames[e.get("key")], e.get("key")), text))
		}
	case "graph":
		e.group.Attrs = attrs
	case "node":
		if node, _ := r.node([]byte(e.get("id"))); !r.tooLarge {
			r.Nodes[node].Attrs = withAttrs(r.Nodes[node].Attrs, attrs)
		}
	case "edge":
		from, _ := r.node([]byte(e.get("source")))
		to, _ := r.node([]byte(e.get("target")))
		r.edge(from, to, true, attrs)
		r.arrows = append(r.arrows, e.get("directed") == "true" || r.arrowByDefault && e.get("directed") != "false")
	// The rest is yEd's, whose y grows downward.
	case "Geometry":
		parent.attrs = append(parent.attrs, attr(positionAttr, e.get("x")+","+strings.TrimPrefix("-"+e.get("y"), "--")))
	case "NodeLabel":
		parent.attrs = append(parent.attrs, attr("label", text))
	case "ShapeNode", "GenericNode":
		parent.attrs = append(parent.attrs, e.attrs...)
	}
}
