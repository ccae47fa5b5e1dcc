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

// With returns attributes with others set. It changes neither list, since lists are shared.
func With(attrs, set []graph.Attr) []graph.Attr {
	if len(set) == 0 {
		return attrs
	}
	all := slices.Concat(attrs, set)
	places := map[string]int{}
	kept := all[:0]
	for _, a := range all {
		if place, seen := places[a.Key]; seen {
			kept[place] = a
			continue
		}
		places[a.Key] = len(kept)
		kept = append(kept, a)
	}
	return kept
}

// Without returns attributes less one. It does not change the list either.
func Without(attrs []graph.Attr, key string) []graph.Attr {
	if !Has(attrs, key) {
		return attrs
	}
	return slices.DeleteFunc(slices.Clone(attrs), func(a graph.Attr) bool { return a.Key == key })
}
