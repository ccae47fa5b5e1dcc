package dot

import (
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

const indentStep = "  "

type writer struct {
	*codec.Output
	// names holds each node's, as spelled.
	names []string
	line  []byte
}

// asGraph is the board itself, or a finite grid's graph.
func asGraph(out *codec.Output, content codec.Content) (graph.Graph, error) {
	if grid, isGrid := content.Board.(engine.Grid); isGrid {
		return graph.Budget{Memory: content.Memory}.FromGrid(out.Context(), grid)
	}
	return content.Board.(graph.Graph), nil
}

func write(out *codec.Output, content codec.Content) error {
	g, err := asGraph(out, content)
	if err != nil {
		return err
	}
	for _, comment := range content.Comments {
		out.Printf("//%s\n", source.Printable(comment))
	}
	s := g.Structure()
	keyword, operator := "graph", " -- "
	if s.Directed {
		keyword, operator = "digraph", " -> "
	}
	if s.Strict {
		keyword = "strict " + keyword
	}
	w := &writer{Output: out}
	w.open(keyword, s.Root.Name)
	w.settings(indentStep, []graph.Attr{draft.Attr(draft.RuleKey, g.Rule().String())})
	w.settings(indentStep, draft.Without(s.Root.Attrs, charsetKey))
	w.nodes(g)
	w.subgraphs(indentStep, &s.Root)
	w.edges(s.Edges, operator, len(s.Edges) > manyEdges)
	out.Printf("}\n")
	return out.Err()
}

// manyEdges is the number from which a line for each edge would take half of the largest file.
const manyEdges = 4_000_000

// edges writes one a line or, if compact, each fan as one statement: a -- {b c}.
func (w *writer) edges(edges []graph.Edge, operator string, compact bool) {
	var heads []string
	total := float64(len(edges))
	for len(edges) > 0 && w.Err() == nil {
		w.Reached(1 - float64(len(edges))/total/2)
		first, count := edges[0], 1
		head := w.names[first.To]
		if compact {
			count = fanSize(edges)
		}
		if count > 1 {
			heads = heads[:0]
			for _, edge := range edges[:count] {
				heads = append(heads, w.names[edge.To])
			}
			head = "{" + strings.Join(heads, " ") + "}"
		}
		w.statement(w.names[first.From]+operator+head, first.Attrs)
		edges = edges[count:]
	}
}

// fanSize counts the edges at the start that differ only in their heads.
// Those must rise, since Graphviz takes the nodes in braces in their own order, and each once.
func fanSize(edges []graph.Edge) int {
	first := edges[0]
	for i := 1; i < len(edges); i++ {
		edge := edges[i]
		if edge.From != first.From || edge.To <= edges[i-1].To || !slices.Equal(edge.Attrs, first.Attrs) {
			return i
		}
	}
	return len(edges)
}

// open starts a graph or a subgraph.
func (w *writer) open(keyword, name string) {
	if name == "" {
		w.Printf("%s {\n", keyword)
	} else {
		w.Printf("%s %s {\n", keyword, spellID(name))
	}
}

func (w *writer) settings(indent string, attrs []graph.Attr) {
	for _, a := range attrs {
		w.Printf("%s%s;\n", indent, spellAttr(a))
	}
}

func (w *writer) statement(subject string, attrs []graph.Attr) {
	line := append(w.line[:0], indentStep...)
	line = append(line, subject...)
	before := " ["
	for _, a := range attrs {
		line = append(line, before...)
		line = append(line, spellAttr(a)...)
		before = ", "
	}
	if len(attrs) > 0 {
		line = append(line, ']')
	}
	w.line = append(line, ";\n"...)
	w.Put(w.line)
}

// nodes writes every node, in order.
func (w *writer) nodes(g graph.Graph) {
	nodes := g.Structure().Nodes
	stateKey := draft.StateKey
	if slices.ContainsFunc(nodes, func(n graph.Node) bool { return draft.Has(n.Attrs, draft.StateKey) }) {
		stateKey = draft.OwnStateKey
	}
	// On an empty board, one node must still show that the attribute state is not ours.
	statesFirst := stateKey == draft.OwnStateKey && g.Census().Population.Sign() == 0
	w.names = make([]string, len(nodes))
	names := namer{taken: map[string]bool{}}
	var attrs []graph.Attr
	for i, node := range nodes {
		if w.Err() != nil {
			return
		}
		w.Reached(float64(i) / float64(len(nodes)) / 2)
		attrs = attrs[:0]
		if state := g.At(i); state != engine.Empty || statesFirst && i == 0 {
			attrs = append(attrs, draft.Attr(stateKey, strconv.Itoa(int(state))))
		}
		attrs = appendPlace(attrs, node)
		attrs = append(attrs, node.Attrs...)
		w.names[i] = names.spell(node.Name)
		w.statement(w.names[i], attrs)
	}
}

func appendPlace(attrs []graph.Attr, node graph.Node) []graph.Attr {
	if node.Place == nil {
		return attrs
	}
	if !draft.Has(node.Attrs, draft.PositionKey) {
		attrs = append(attrs, draft.Attr(draft.PositionKey, draft.FormatPoint(node.Place.At)))
	}
	if node.Place.Outline == nil {
		return attrs
	}
	corners := make([]string, len(node.Place.Outline))
	for i, corner := range node.Place.Outline {
		corners[i] = draft.FormatPoint(corner)
	}
	return append(attrs, draft.Attr(draft.OutlineKey, strings.Join(corners, " ")))
}

// subgraphs writes those of a group, and then the attributes that they must not inherit.
func (w *writer) subgraphs(indent string, outer *graph.Group) {
	inside := indent + indentStep
	for _, group := range outer.Groups {
		w.open(indent+"subgraph", group.Name)
		w.settings(inside, group.Attrs)
		for _, node := range group.Nodes {
			w.Printf("%s%s;\n", inside, w.names[node])
		}
		w.subgraphs(inside, group)
		w.Printf("%s}\n", indent)
	}
	w.settings(indent, outer.LateAttrs)
}
