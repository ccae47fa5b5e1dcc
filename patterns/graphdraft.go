package patterns

import (
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
)

const (
	maxNesting = 1000
	// The attributes that carry meaning. The second state serves graphs whose own "state" is something else.
	ruleAttr, stateAttr, ownStateAttr, aliveAttr = "rule", "state", "cellwire_state", "alive"
	positionAttr, outlineAttr                    = "pos", "cellwire_tile"
)

// draft is a graph being read, in any format.
type draft struct {
	*source
	graph.Structure
	// These hold 1 more than the index of each node.
	byName   map[string]int32
	byNumber []int32
	tooLarge bool
}

func newDraft(s *source) *draft { return &draft{source: s, byName: map[string]int32{}} }

// graphText keeps tabs, which may tell names apart, and spells a line break as Graphviz does.
func graphText(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	parts := strings.Split(strings.ReplaceAll(text, "\n", `\n`), "\t")
	for i := range parts {
		parts[i] = Printable(parts[i])
	}
	return strings.Join(parts, "\t")
}

// smallNumber reads a name that is a plain number below 2^22, as most are in a large list.
func smallNumber(name []byte) (number int, ok bool) {
	if len(name) == 0 || len(name) > 7 || len(name) > 1 && name[0] == '0' {
		return 0, false
	}
	for _, b := range name {
		if b < '0' || b > '9' {
			return 0, false
		}
		number = 10*number + int(b-'0')
	}
	return number, number < 1<<22
}

// find gives a node by its name, or -1.
func (d *draft) find(name []byte) int32 {
	if number, numbered := smallNumber(name); !numbered {
		return d.byName[string(name)] - 1
	} else if number < len(d.byNumber) {
		return d.byNumber[number] - 1
	}
	return -1
}

// node finds a node by its name, or adds it.
func (d *draft) node(name []byte) (node int32, isNew bool) {
	if node = d.find(name); node >= 0 {
		return node, false
	}
	if len(d.Nodes) == graph.MaxNodes {
		d.tooLarge = true
		return 0, false
	}
	key := string(name)
	if len(d.Nodes) == cap(d.Nodes) {
		d.Nodes = slices.Grow(d.Nodes, len(d.Nodes)) // append alone grows a long list in too many steps.
	}
	d.Nodes = append(d.Nodes, graph.Node{Name: graphText(key)})
	if number, numbered := smallNumber(name); numbered {
		d.byNumber = append(d.byNumber, make([]int32, max(0, number+1-len(d.byNumber)))...)
		d.byNumber[number] = int32(len(d.Nodes))
	} else {
		d.byName[key] = int32(len(d.Nodes))
	}
	return int32(len(d.Nodes) - 1), true
}

// edge adds an edge. In a directed graph, one without a direction goes both ways.
func (d *draft) edge(from, to int32, directed bool, attrs []graph.Attr) {
	if d.tooLarge = d.tooLarge || len(d.Edges) >= graph.MaxEdges; d.tooLarge {
		return
	}
	d.Edges = append(d.Edges, graph.Edge{From: from, To: to, Attrs: attrs})
	if d.Directed && !directed && from != to {
		d.edge(to, from, true, attrs)
	}
}

// check is the reason to stop reading, if there is one.
func (d *draft) check() error {
	const nodeBytes, edgeBytes = 150, 50
	switch {
	case d.tooLarge:
		return graph.ErrTooLarge
	case int64(len(d.Nodes)*nodeBytes+len(d.Edges)*edgeBytes) > d.options.memory():
		return engine.ErrMemory
	}
	return d.err
}

func attr(key, value string) graph.Attr {
	return graph.Attr{Key: graphText(key), Value: graphText(value)}
}

func findAttr(attrs []graph.Attr, key string) (value string, found bool) {
	if i := slices.IndexFunc(attrs, func(a graph.Attr) bool { return a.Key == key }); i >= 0 {
		return attrs[i].Value, true
	}
	return "", false
}

// withAttrs returns attributes with others set. It changes neither list, since lists are shared.
func withAttrs(attrs, set []graph.Attr) []graph.Attr {
	if len(set) == 0 {
		return attrs
	}
	all := slices.Concat(attrs, set)
	places := map[string]int{}
	kept := all[:0]
	for _, a := range all {
		if place, seen := places[a.Key]; seen {
			kept[place] = a
		} else {
			places[a.Key], kept = len(kept), append(kept, a)
		}
	}
	return kept
}

func withoutAttr(attrs []graph.Attr, key string) []graph.Attr {
	if _, found := findAttr(attrs, key); !found {
		return attrs
	}
	return slices.DeleteFunc(slices.Clone(attrs), func(a graph.Attr) bool { return a.Key == key })
}
