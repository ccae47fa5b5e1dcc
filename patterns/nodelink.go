package patterns

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/graph"
)

func looksLikeNodeLink(s *source) bool {
	return (s.firstLine().startsWith("{") || FormatOf(s.name) == "json") && bytes.Contains(s.text, []byte(`"nodes"`))
}

type jsonObject map[string]json.RawMessage

// jsonText is a value as DOT would hold it. A list becomes a tuple, as NetworkX names such a node.
func jsonText(value json.RawMessage) string {
	var text string
	var items []json.RawMessage
	switch {
	case len(value) == 0 || json.Unmarshal(value, &text) == nil:
		return text
	case value[0] == '[' && bytes.Count(value, []byte("[")) < 20 && json.Unmarshal(value, &items) == nil:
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

func (o jsonObject) attrs(but ...string) (attrs []graph.Attr) {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		var inner jsonObject
		if key == "attributes" && bytes.Count(o[key], []byte("{")) == 1 && json.Unmarshal(o[key], &inner) == nil {
			attrs = append(attrs, inner.attrs()...) // Graphology and Gephi keep them a level down.
		} else if !slices.Contains(but, key) {
			attrs = append(attrs, attr(key, jsonText(o[key])))
		}
	}
	return attrs
}

// mendJSON enforces the limits ahead of the parser, and blanks what Python and people write and the parser refuses.
func mendJSON(s *source) error {
	text, depth, comma := s.text, 0, -1
	var key []byte
	listed := map[string]int{}
	blank := func(from, to int) int {
		for at := from; at < to; at++ {
			text[at] = ' '
		}
		return to - 1
	}
	for at := 0; at < len(text); at++ {
		before := comma
		switch comma = -1; text[at] {
		case ' ', '\t', '\n':
			comma = before
		case ',':
			comma = at
		case '"':
			start := at
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
			if depth == 1 {
				key = text[start+1 : min(at, len(text))]
			}
		case '/', '`':
			if rest := (line{text: text[at:]}); rest.startsWith("//") || rest.startsWith("```") {
				at, comma = blank(at, s.lineEndAt(at)), before
			}
		case 'N', 'I', '-':
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if bytes.HasPrefix(text[at:], []byte(word)) {
					blank(at, at+len(word))
					at += copy(text[at:], `""`)
				}
			}
		case '{', '[':
			if depth++; depth > maxNesting {
				return s.errorAt(at, "the JSON nests past the limit of 1,000")
			} else if depth == 3 {
				listed[string(key)]++
			}
		case '}', ']':
			if depth--; before >= 0 {
				text[before] = ' '
			}
		}
	}
	if listed["nodes"] > graph.MaxNodes || listed["links"]+listed["edges"] > graph.MaxEdges {
		return graph.ErrTooLarge
	}
	return nil
}

func readNodeLink(s *source) error {
	if err := mendJSON(s); err != nil {
		return err
	}
	var top jsonObject
	if err := json.Unmarshal(s.text, &top); err != nil {
		at := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = max(0, int(syntax.Offset)-1)
		}
		return s.errorAt(at, "this is not valid node-link JSON: %w", err)
	}
	if top["links"] == nil && top["edges"] == nil {
		return errors.New(`not a pattern: node-link JSON has "nodes", and "links" or "edges"`)
	}
	d := newDraft(s)
	d.Directed = string(top["directed"]) == "true"
	var settings jsonObject
	if json.Unmarshal(top["graph"], &settings) == nil {
		d.Root.Attrs = settings.attrs()
	}
	// Links give names or, as D3 and NetworkX 1 write them, places in the list.
	byName, numbered := namedEnd().Match(top["links"]) || namedEnd().Match(top["edges"]), false
	err := d.eachObject(top["nodes"], func(o jsonObject) error {
		key := "id"
		for _, other := range []string{"key", "name"} {
			if o[key] == nil && byName {
				key = other
			}
		}
		name := strconv.Itoa(len(d.Nodes))
		if o[key] != nil {
			name = jsonText(o[key])
		}
		numbered = numbered || isInteger([]byte(name))
		if node, isNew := d.node([]byte(name)); !d.tooLarge {
			if d.Nodes[node].Attrs = withAttrs(d.Nodes[node].Attrs, o.attrs(key)); !isNew {
				d.notice("the node %.40q is listed twice, and is read as one", name)
			}
		}
		return nil
	})
	places := len(d.Nodes)
	if numbered {
		places = 0
	}
	for _, key := range []string{"links", "edges"} {
		if err == nil {
			err = d.eachObject(top[key], func(o jsonObject) error { return d.addLink(o, places) })
		}
	}
	if err != nil {
		return err
	}
	return d.finish()
}

var namedEnd = lazyRegexp(`^[^}]{0,500}"source"\s*:\s*"`)

// addLink takes a number below places for a place in the list of nodes.
func (d *draft) addLink(o jsonObject, places int) error {
	if o["source"] == nil || o["target"] == nil {
		return errors.New(`a link needs a "source" and a "target"`)
	}
	end := func(value json.RawMessage) int32 {
		if place, ok := smallNumber(value); ok && place < places {
			return int32(place)
		}
		node, isNew := d.node([]byte(jsonText(value)))
		if isNew {
			d.notice("some links name nodes that are not in the list of nodes; those are added")
		}
		return node
	}
	d.edge(end(o["source"]), end(o["target"]), true, o.attrs("source", "target"))
	return nil
}

// eachObject decodes one object of a list at a time.
func (d *draft) eachObject(list json.RawMessage, visit func(jsonObject) error) error {
	if list == nil {
		return nil
	}
	start, decoder := bytes.Index(d.text, list), json.NewDecoder(bytes.NewReader(list))
	if opening, _ := decoder.Token(); opening != json.Delim('[') {
		return d.errorAt(start, "nodes and links must be lists")
	}
	for decoder.More() && d.check() == nil {
		at := start + int(decoder.InputOffset())
		at += len(d.text[at:]) - len(bytes.TrimLeft(d.text[at:], ", \t\n"))
		var o jsonObject
		if decoder.Decode(&o) != nil {
			return d.errorAt(at, `each node and link must be an object, such as {"id": 1}`)
		}
		if err := visit(o); err != nil {
			return d.errorAt(at, "%w", err)
		}
		d.proceed(at)
	}
	return d.check()
}
