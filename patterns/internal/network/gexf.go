package network

import (
	"cmp"
	"encoding/xml"
	"errors"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// GEXF is Gephi's XML.
var GEXF = codec.Codec{
	Name:    "gexf",
	Endings: []string{".gexf"},
	Detect:  func(s *source.Source) bool { return hasRoot(s, "gexf") },
	Read:    readGEXF,
}

// gexfColumn names an attribute of nodes, or of edges.
type gexfColumn struct{ class, id string }

// gexfItem is a node or an edge that is open.
type gexfItem struct {
	xml.StartElement
	attrs []graph.Attr
}

type gexfReader struct {
	*draft.Draft
	titles   map[gexfColumn]string
	defaults map[string][]graph.Attr
	// column is the latest that was declared.
	column gexfColumn
	// open holds more than one item in a hierarchy of nodes.
	open []gexfItem
	// text gathers that of the innermost element.
	text           []byte
	arrowByDefault bool
	hasGraph       bool
}

func readGEXF(s *source.Source) (codec.Reading, error) {
	if err := prepareXML(s); err != nil {
		return codec.Reading{}, err
	}
	r := &gexfReader{Draft: draft.New(s), titles: map[gexfColumn]string{}, defaults: map[string][]graph.Attr{}}
	if err := readXML(r.Draft, "GEXF", r.take); err != nil {
		return codec.Reading{}, err
	}
	if !r.hasGraph {
		return codec.Reading{}, errNoGraph
	}
	r.SettleDirections(r.arrowByDefault)
	return r.Finish()
}

func (r *gexfReader) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		r.text = r.text[:0]
		return r.start(token)
	case xml.CharData:
		r.text = append(r.text, token...)
		return r.NeedCopies(r.text)
	case xml.EndElement:
		r.end(token.Name.Local)
	}
	return nil
}

func (r *gexfReader) start(e xml.StartElement) error {
	switch e.Name.Local {
	case "graph":
		if r.hasGraph {
			return draft.ErrSeveralGraphs
		}
		r.hasGraph = true
		r.arrowByDefault = attribute(e, "defaultedgetype") == "directed"
		if attribute(e, "mode") == "dynamic" {
			r.Notice("the graph changes over time; all the nodes and edges that it ever has are opened")
		}
	case "attributes":
		r.column.class = attribute(e, "class")
	case "attribute":
		r.column.id = attribute(e, "id")
		r.titles[r.column] = cmp.Or(attribute(e, "title"), r.column.id)
		r.Spend(keyBytes + len(r.column.id) + len(r.titles[r.column]))
	case "node", "edge":
		return r.startItem(e)
	case "attvalue":
		if len(r.open) > 0 {
			// Version 1.0 says id where the later ones say for.
			column := gexfColumn{class: r.item().Name.Local, id: cmp.Or(attribute(e, "for"), attribute(e, "id"))}
			r.add(cmp.Or(r.titles[column], column.id), attribute(e, "value"))
		}
	case "position":
		r.add(draft.PositionKey, attribute(e, "x")+","+attribute(e, "y"))
	}
	return nil
}

func (r *gexfReader) item() *gexfItem { return &r.open[len(r.open)-1] }

func (r *gexfReader) add(key, value string) {
	if len(r.open) > 0 && value != "" {
		attr := draft.Attr(key, value)
		r.item().attrs = append(r.item().attrs, attr)
		r.Spend(draft.GatheringBytes(attr))
	}
}

func (r *gexfReader) startItem(e xml.StartElement) error {
	r.open = append(r.open, gexfItem{StartElement: e.Copy()})
	id, label := attribute(e, "id"), attribute(e, "label")
	if e.Name.Local == "edge" {
		if attribute(e, "source") == "" || attribute(e, "target") == "" {
			return errNoEnds
		}
		r.add("label", label)
		r.add(weightKey, attribute(e, weightKey))
		return nil
	}
	if id == "" {
		return errNoID
	}
	r.Node([]byte(id))
	if label != id {
		r.add("label", label)
	}
	return nil
}

func (r *gexfReader) end(name string) {
	switch text := strings.TrimSpace(string(r.text)); name {
	case "default":
		r.setDefault(draft.Attr(r.titles[r.column], text))
	case "description":
		for line := range strings.Lines(text) {
			r.Comment(" " + strings.TrimSpace(line))
		}
	case "node", "edge":
		r.endItem(*r.item())
		r.open = r.open[:len(r.open)-1]
	}
	r.text = r.text[:0]
}

func (r *gexfReader) setDefault(attr graph.Attr) {
	class, set := r.column.class, r.Keep([]graph.Attr{attr})
	if isShared := len(r.Nodes) > 0; isShared {
		r.defaults[class] = r.Over(r.defaults[class], set)
	} else {
		r.defaults[class] = r.Amend(r.defaults[class], set)
	}
}

func (r *gexfReader) endItem(item gexfItem) {
	nodeIn := func(name string) int32 {
		node, _ := r.Node([]byte(attribute(item.StartElement, name)))
		return node
	}
	for _, attr := range item.attrs {
		r.Spend(-draft.GatheringBytes(attr))
	}
	r.SpendText(item.attrs)
	if item.Name.Local == "node" {
		node := nodeIn("id")
		r.Inherit(node, r.defaults["node"])
		r.Describe(node, item.attrs)
		return
	}
	from, to := nodeIn("source"), nodeIn("target")
	kind := attribute(item.StartElement, "type")
	r.MixedEdge(from, to, kind == "directed" || kind == "" && r.arrowByDefault, r.Over(r.defaults["edge"], item.attrs))
}

var (
	errNoGraph = errors.New("not a pattern: the file has no <graph>")
	errNoID    = errors.New("a node needs an id")
	errNoEnds  = errors.New("an edge needs a source and a target")
)
