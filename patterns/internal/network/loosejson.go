package network

import (
	"bytes"
	"encoding/json"
	"errors"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// parseJSON gives the members of the outermost object.
func parseJSON(s *source.Source) (top jsonObject, err error) {
	mender := jsonMender{Source: s, lastComma: noComma}
	if err := mender.mend(); err != nil {
		return nil, err
	}
	// Each member is a copy of its text, and an entry of a map.
	const memberBytes = 128
	s.Spend(len(s.Text) + mender.members*memberBytes)
	if err := s.Stopped(); err != nil {
		return nil, err
	}
	err = json.Unmarshal(s.Text, &top)
	if err == nil {
		return top, nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, s.ErrorAt(max(0, int(syntax.Offset)-1), "this is not valid node-link JSON: %w", err)
	}
	return nil, s.ErrorAt(0, "this is not valid node-link JSON: it must be an object")
}

const (
	noComma = -1
	// The depths of the outermost object's members, and of the items in those.
	memberDepth, itemDepth = 1, 3
)

// jsonMender enforces the limits ahead of encoding/json, and blanks what Python and people write and that refuses.
// Nothing moves, so errors keep their places.
type jsonMender struct {
	*source.Source
	depth int
	// lastComma is the offset of one that only blanks have followed.
	lastComma int
	// member is the latest key of the outermost object, and members counts those.
	member  []byte
	members int
	// nodes and links count the items of those lists.
	nodes, links int
}

func (m *jsonMender) mend() error {
	for at := 0; at < len(m.Text); {
		width := m.mendToken(at)
		if m.depth > draft.MaxNesting {
			return m.ErrorAt(at, "the JSON nests past the limit of 1,000")
		}
		at += width
	}
	if m.nodes > graph.MaxNodes || m.links > graph.MaxEdges {
		return graph.ErrTooLarge
	}
	return nil
}

// mendToken gives the width of what it has dealt with.
func (m *jsonMender) mendToken(at int) (width int) {
	rest := m.Text[at:]
	width = 1
	switch rest[0] {
	case ' ', '\t', '\n':
		return width
	case ',':
		m.lastComma = at
		return width
	case ':':
		if m.depth == memberDepth {
			m.members++
		}
	case '/', '`':
		if bytes.HasPrefix(rest, []byte("//")) || bytes.HasPrefix(rest, []byte("```")) {
			comment := m.RestOfLine(at).Text
			blank(comment)
			return len(comment)
		}
	case '"':
		content := stringContent(rest)
		if m.depth == memberDepth {
			m.member = content
		}
		width = len(content) + len(`""`)
	case 'N', 'I', '-':
		width = emptyNonNumber(rest)
	case '{', '[':
		m.depth++
		if m.depth == itemDepth {
			m.countItem()
		}
	case '}', ']':
		m.depth--
		if m.lastComma != noComma {
			m.Text[m.lastComma] = ' '
		}
	}
	m.lastComma = noComma
	return width
}

func (m *jsonMender) countItem() {
	switch string(m.member) {
	case "nodes":
		m.nodes++
	case "links", "edges":
		m.links++
	}
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

// stringContent is the inside of the string that a text starts with.
func stringContent(text []byte) []byte {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return text[1:i]
		}
	}
	return text[1:]
}

// emptyNonNumber turns Python's word for a float that JSON lacks into an empty string, and gives its width.
// If the text starts with no such word, it gives 1.
func emptyNonNumber(text []byte) (width int) {
	for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
		if bytes.HasPrefix(text, []byte(word)) {
			blank(text[:len(word)])
			copy(text, `""`)
			return len(word)
		}
	}
	return 1
}
