package network

import (
	"cmp"
	"encoding/xml"
	"errors"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// GraphML is the XML that NetworkX, Gephi and yEd write.
var GraphML = codec.Codec{Name: "graphml", Endings: []string{".graphml"}, Detect: looksLikeGraphML, Read: readGraphML}

func looksLikeGraphML(s *source.Source) bool { return hasRoot(s, "graphml") }

// element is one that is open.
type element struct {
	xml.StartElement
	// attrs gathers the data of a graph, a node or an edge; text, that of a data element.
	attrs []graph.Attr
	text  []byte
	// group is the innermost graph.
	group *graph.Group
	// arrowByDefault is that graph's.
	arrowByDefault bool
	// held is about the memory of all this.
	held int
}

func (e *element) get(name string) string { return attribute(e.StartElement, name) }

// About the memory of an attribute of a tag, of a key's name, and of a nested graph.
const tagAttrBytes, keyBytes, groupBytes = 128, 96, 144

type graphMLReader struct {
	*draft.Draft
	// open starts with one that stands for the file.
	open     []*element
	keyNames map[string]string
	// defaults is by the kind of element that they are for.
	defaults map[string][]graph.Attr
	// merged holds those together with the ones for all kinds.
	merged map[string][]graph.Attr
	// isDirected is the default of the outermost graph.
	isDirected bool
	hasGraph   bool
}

func readGraphML(s *source.Source) (codec.Reading, error) {
	if err := prepareXML(s); err != nil {
		return codec.Reading{}, err
	}
	r := &graphMLReader{
		Draft:    draft.New(s),
		open:     []*element{{}},
		keyNames: map[string]string{},
		defaults: map[string][]graph.Attr{},
		merged:   map[string][]graph.Attr{},
	}
	if err := readXML(r.Draft, "GraphML", r.take); err != nil {
		return codec.Reading{}, err
	}
	if !r.hasGraph {
		return codec.Reading{}, errNoGraph
	}
	r.SettleDirections(r.isDirected)
	return r.Finish()
}

func (r *graphMLReader) innermost() *element { return r.open[len(r.open)-1] }

// hold counts memory that is given back when an element ends.
func (r *graphMLReader) hold(e *element, bytes int) {
	e.held += bytes
	r.Spend(bytes)
}

func (r *graphMLReader) add(e *element, attrs ...graph.Attr) {
	e.attrs = append(e.attrs, attrs...)
	for _, a := range attrs {
		r.hold(e, draft.GatheringBytes(a))
	}
}

func (r *graphMLReader) take(token xml.Token) error {
	inner := r.innermost()
	switch token := token.(type) {
	case xml.StartElement:
		e := &element{StartElement: token.Copy(), group: inner.group, arrowByDefault: inner.arrowByDefault}
		r.open = append(r.open, e)
		for _, a := range e.Attr {
			r.hold(e, tagAttrBytes+len(a.Value))
		}
		return r.start(e, inner)
	case xml.CharData:
		if name := inner.Name.Local; name == "data" || name == "default" || name == "NodeLabel" {
			inner.text = append(inner.text, token...)
			r.hold(inner, len(token))
			return r.NeedCopies(inner.text)
		}
	case xml.EndElement:
		r.open = r.open[:len(r.open)-1]
		r.Spend(-inner.held)
		r.end(inner, r.innermost())
	}
	return nil
}

func (r *graphMLReader) start(e, parent *element) error {
	switch e.Name.Local {
	case "key":
		r.keyNames[e.get("id")] = cmp.Or(e.get("attr.name"), e.get("id"))
		r.Spend(keyBytes + len(e.get("id")) + len(e.get("attr.name")))
	case "graph":
		return r.startGraph(e, parent)
	case "node":
		if e.get("id") == "" {
			return errNoID
		}
		node := r.nodeIn(e, "id")
		if e.group != nil && e.group != &r.Root {
			e.group.Nodes = source.Append(r.Source, e.group.Nodes, node)
		}
	case "edge":
		if e.get("source") == "" || e.get("target") == "" {
			return errNoEnds
		}
	case "hyperedge":
		return errors.New("hyperedges are not supported; an edge joins two nodes")
	}
	return nil
}

// startGraph makes a cluster of a graph that is nested in another.
func (r *graphMLReader) startGraph(e, parent *element) error {
	if stated := e.get("edgedefault"); stated != "" {
		e.arrowByDefault = stated == "directed"
	}
	switch {
	case parent.group != nil:
		e.group = &graph.Group{Name: draft.Text("cluster_" + parent.get("id"))}
		parent.group.Groups = append(parent.group.Groups, e.group)
		r.Spend(groupBytes + len(e.group.Name))
	case r.hasGraph:
		return draft.ErrSeveralGraphs
	default:
		e.group = &r.Root
		r.hasGraph = true
		r.Root.Name = draft.Text(e.get("id"))
		r.isDirected = e.arrowByDefault
	}
	return nil
}

// nodeIn is the node that an attribute of an element names.
func (r *graphMLReader) nodeIn(e *element, attribute string) int32 {
	node, _ := r.Node([]byte(e.get(attribute)))
	return node
}

// defaultsFor gives one list to all the elements of a kind.
func (r *graphMLReader) defaultsFor(e *element) []graph.Attr {
	kind := e.Name.Local
	defaults, known := r.merged[kind]
	if !known {
		defaults = r.Over(nil, slices.Concat(r.defaults["all"], r.defaults[kind]))
		r.merged[kind] = defaults
	}
	return defaults
}

// attrsOf gives an element's data on top of the defaults for its kind.
func (r *graphMLReader) attrsOf(e *element) []graph.Attr {
	r.SpendText(e.attrs)
	return r.Over(r.defaultsFor(e), e.attrs)
}

func (r *graphMLReader) end(e, parent *element) {
	text := strings.TrimSpace(string(e.text))
	switch e.Name.Local {
	case "default":
		kind := cmp.Or(parent.get("for"), "all")
		attr := draft.Attr(r.keyNames[parent.get("id")], text)
		r.Spend(draft.GatheringBytes(attr))
		r.defaults[kind] = append(r.defaults[kind], attr)
		clear(r.merged)
	case "data":
		r.add(parent, e.attrs...)
		if text != "" {
			r.add(parent, draft.Attr(cmp.Or(r.keyNames[e.get("key")], e.get("key")), text))
		}
	case "graph":
		e.group.Attrs = r.attrsOf(e)
	case "node":
		node := r.nodeIn(e, "id")
		r.Inherit(node, r.defaultsFor(e))
		r.SpendText(e.attrs)
		r.Describe(node, e.attrs)
	case "edge":
		from := r.nodeIn(e, "source")
		to := r.nodeIn(e, "target")
		if id := e.get("id"); id != "" {
			e.attrs = slices.Insert(e.attrs, 0, draft.Attr("id", id))
		}
		hasArrow, err := strconv.ParseBool(strings.TrimSpace(e.get("directed")))
		if err != nil {
			hasArrow = e.arrowByDefault
		}
		r.MixedEdge(from, to, hasArrow, r.attrsOf(e))
	// The rest is yEd's, whose y grows downward.
	case "Geometry":
		r.add(parent, draft.Attr(draft.PositionKey, e.get("x")+","+negated(e.get("y"))))
	case "NodeLabel":
		r.add(parent, draft.Attr("label", text))
	case "ShapeNode", "GenericNode":
		r.add(parent, e.attrs...)
	}
}

// negated keeps a number's digits as they are.
func negated(number string) string {
	if positive, negative := strings.CutPrefix(number, "-"); negative {
		return positive
	}
	return "-" + number
}
