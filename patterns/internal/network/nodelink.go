package network

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/points"
	"cellwire/patterns/internal/source"
)

// NodeLink is the JSON that NetworkX and D3 write. Without "nodes", JSON is read as cells.
var NodeLink = codec.Codec{Name: "json", Endings: []string{jsonEnding}, Detect: looksLikeNodeLink, Read: readNodeLink}

const jsonEnding = ".json"

func looksLikeNodeLink(s *source.Source) bool {
	isObject := s.FirstLine().StartsWith("{") && containsText(s, `":`)
	return isObject || s.Ending == jsonEnding && (containsText(s, `"nodes"`) || points.Array.Detect(s))
}

type jsonObject map[string]json.RawMessage

// decode gives a value as some type. It is false if the value is of another.
func decode[T string | jsonObject | []json.RawMessage](value json.RawMessage) (decoded T, ok bool) {
	err := json.Unmarshal(value, &decoded)
	return decoded, err == nil
}

// jsonText is a value as DOT would hold it. A list becomes a tuple, as NetworkX names such a node.
func jsonText(value json.RawMessage) string {
	// Each level of a tuple is decoded anew, so a deep one stays JSON.
	const tooManyLists = 20
	if text, isText := decode[string](value); isText || len(value) == 0 {
		return text
	}
	if value[0] == '[' && bytes.Count(value, []byte("[")) < tooManyLists {
		items, _ := decode[[]json.RawMessage](value)
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = jsonText(item)
		}
		return "(" + strings.Join(texts, ", ") + ")"
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // It has been parsed already.
	return compact.String()
}

// attrs gives an object's members, but for some.
func (o jsonObject) attrs(except ...string) (attrs []graph.Attr) {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if inner, nested := o.nestedAttrs(key); nested {
			attrs = append(attrs, inner.attrs()...)
		} else if !slices.Contains(except, key) {
			attrs = append(attrs, draft.Attr(key, jsonText(o[key])))
		}
	}
	return attrs
}

// nestedAttrs finds the attributes that Graphology and Gephi keep a level down.
func (o jsonObject) nestedAttrs(key string) (inner jsonObject, nested bool) {
	if key != "attributes" || bytes.Count(o[key], []byte("{")) != 1 {
		return nil, false
	}
	return decode[jsonObject](o[key])
}

type nodeLinkReader struct {
	*draft.Draft
	// Links give names or, as D3 and NetworkX 1 write them, places in the list of nodes.
	linksByName bool
	// numbered is set if some node's name is a number, so that a number in a link is a name too.
	numbered bool
	// listed is how many nodes the list of nodes has.
	listed int
}

var namedEnd = source.Regexp(`^[^}]{0,500}"source"\s*:\s*"`)

func readNodeLink(s *source.Source) (codec.Reading, error) {
	if !containsText(s, `"nodes"`) {
		return points.Array.Read(s)
	}
	s.KeepQuotedSpaces()
	top, err := parseJSON(s)
	if err != nil {
		return codec.Reading{}, err
	}
	links, edges := top["links"], top["edges"]
	if links == nil && edges == nil {
		return codec.Reading{}, errors.New(`not a pattern: node-link JSON has "nodes", and "links" or "edges"`)
	}
	r := &nodeLinkReader{Draft: draft.New(s), linksByName: namedEnd().Match(links) || namedEnd().Match(edges)}
	r.Directed = string(top["directed"]) == "true"
	if err := s.Need(workingBytes(top["graph"], ",")); err != nil {
		return codec.Reading{}, err
	}
	if settings, isObject := decode[jsonObject](top["graph"]); isObject {
		r.Root.Attrs = r.Keep(settings.attrs())
	}
	if err := r.eachObject(top["nodes"], r.addNode); err != nil {
		return codec.Reading{}, err
	}
	r.listed = len(r.Nodes)
	for _, list := range []json.RawMessage{links, edges} {
		if err := r.eachObject(list, r.addLink); err != nil {
			return codec.Reading{}, err
		}
	}
	return r.Finish()
}

// nameKey is the member that links would know a node by.
func (r *nodeLinkReader) nameKey(o jsonObject) string {
	switch {
	case o["id"] != nil || !r.linksByName:
		return "id"
	case o["key"] != nil:
		return "key"
	}
	return "name"
}

func (r *nodeLinkReader) addNode(o jsonObject) error {
	key := r.nameKey(o)
	name := strconv.Itoa(len(r.Nodes))
	if o[key] != nil {
		name = jsonText(o[key])
	}
	r.numbered = r.numbered || source.IsInteger([]byte(name))
	node, isNew := r.Node([]byte(name))
	attrs := o.attrs(key)
	r.SpendText(attrs)
	r.Describe(node, attrs)
	if !isNew {
		r.Notice("the node %.40q is listed twice, and is read as one", name)
	}
	return nil
}

func (r *nodeLinkReader) addLink(o jsonObject) error {
	if o["source"] == nil || o["target"] == nil {
		return errors.New(`a link needs a "source" and a "target"`)
	}
	from := r.end(o["source"])
	to := r.end(o["target"])
	r.Edge(from, to, true, r.Keep(o.attrs("source", "target")))
	return nil
}

func (r *nodeLinkReader) end(value json.RawMessage) int32 {
	if place, isNumber := draft.SmallNumber(value); isNumber && !r.numbered && place < r.listed {
		return int32(place)
	}
	node, isNew := r.Node([]byte(jsonText(value)))
	if isNew {
		r.Notice("some links name nodes that are not in the list of nodes; those are added")
	}
	return node
}

// eachObject decodes one object of a list at a time, and places the errors of visit.
func (r *nodeLinkReader) eachObject(list json.RawMessage, visit func(jsonObject) error) error {
	if list == nil {
		return nil
	}
	start := bytes.Index(r.Text, list)
	meter := newMeter(r.Source, list, ",")
	decoder := json.NewDecoder(meter)
	opening, _ := decoder.Token()
	if opening != json.Delim('[') {
		return r.ErrorAt(start, "nodes and links must be lists")
	}
	for decoder.More() {
		rest := bytes.TrimLeft(r.Text[start+int(decoder.InputOffset()):], ", \t\n")
		at := len(r.Text) - len(rest)
		meter.nextToken()
		var o jsonObject
		if err := decoder.Decode(&o); err != nil {
			return r.ErrorAt(at, `each node and link must be an object, such as {"id": 1}`)
		}
		if err := visit(o); err != nil {
			return r.Place(at, err)
		}
		if err := r.Reached(at); err != nil {
			return err
		}
	}
	return nil
}
