package draft

import (
	"slices"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

// The attributes that carry meaning.
const (
	RuleKey  = "rule"
	StateKey = "state"
	// OwnStateKey serves graphs whose own "state" is something else.
	OwnStateKey = "cellwire_state"
	aliveKey    = "alive"
	PositionKey = "pos"
	OutlineKey  = "cellwire_tile"
)

// Text makes a name or a value printable. It keeps tabs, which may tell
// names apart, and spells a line break as Graphviz does.
func Text(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	parts := strings.Split(strings.ReplaceAll(text, "\n", `\n`), "\t")
	for i := range parts {
		parts[i] = source.Printable(parts[i])
	}
	return strings.Join(parts, "\t")
}

// Attr makes a printable attribute.
func Attr(key, value string) graph.Attr { return graph.Attr{Key: Text(key), Value: Text(value)} }

// Value looks up an attribute.
func Value(attrs []graph.Attr, key string) (value string, found bool) {
	for _, a := range attrs {
		if a.Key == key {
			return a.Value, true
		}
	}
	return "", false
}

// Has reports whether an attribute is set.
func Has(attrs []graph.Attr, key string) bool {
	_, found := Value(attrs, key)
	return found
}

// With returns attributes, which repeat no key, with others set. It changes neither list, since lists are shared.
func With(attrs, set []graph.Attr) []graph.Attr {
	// Up to so many, searching for each is quicker than making an index.
	const few = 16
	if len(set) == 0 {
		return attrs
	}
	all := append(make([]graph.Attr, 0, len(attrs)+len(set)), attrs...)
	if len(set) > few {
		return setIndexed(all, indexOf(all), set)
	}
	for _, a := range set {
		if place := placeOf(all, a.Key); place >= 0 {
			all[place] = a
		} else {
			all = append(all, a)
		}
	}
	return all
}

func placeOf(attrs []graph.Attr, key string) int {
	return slices.IndexFunc(attrs, func(a graph.Attr) bool { return a.Key == key })
}

// An index holds the place of each key in a list of attributes.
type index map[string]int

func indexOf(attrs []graph.Attr) index {
	places := index{}
	for place, a := range attrs {
		places[a.Key] = place
	}
	return places
}

// setIndexed changes a list and its index.
func setIndexed(all []graph.Attr, places index, set []graph.Attr) []graph.Attr {
	for _, a := range set {
		if place, seen := places[a.Key]; seen {
			all[place] = a
			continue
		}
		places[a.Key] = len(all)
		all = append(all, a)
	}
	return all
}

// Without returns attributes less one. It does not change the list either.
func Without(attrs []graph.Attr, key string) []graph.Attr {
	if !Has(attrs, key) {
		return attrs
	}
	return slices.DeleteFunc(slices.Clone(attrs), func(a graph.Attr) bool { return a.Key == key })
}
