package patterns

import (
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// asGraph is the board itself, or a finite grid's graph.
func asGraph(board engine.Board) (graph.Graph, error) {
	if grid, isGrid := board.(engine.Grid); isGrid {
		return graph.FromGrid(grid)
	}
	return board.(graph.Graph), nil
}

func dotHolds(p Pattern) error {
	if grid, isGrid := p.Board.(engine.Grid); isGrid {
		return graph.CheckGrid(grid)
	}
	return nil
}

var dotKeywords = []string{"node", "edge", "graph", "digraph", "subgraph", "strict"}

// dotID spells a text so that it stays one word, whatever it holds.
func dotID(text string) string {
	digits := strings.Trim(text, "0123456789") == ""
	word := strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == ""
	if text != "" && (digits || word && text[0] > '9' && !slices.Contains(dotKeywords, strings.ToLower(text))) {
		return text
	}
	quoted, escaping := []byte{'"'}, false
	for _, b := range []byte(graphText(text) + `"`) {
		if b == '"' && escaping {
			quoted = append(quoted, '\\') // A lone backslash would escape the backslash that escapes the quote.
		}
		if b == '"' {
			quoted = append(quoted, '\\')
		}
		quoted, escaping = append(quoted, b), b == '\\' && !escaping
	}
	return string(quoted[:len(quoted)-2]) + `"`
}

func balanced(html string) bool {
	depth := 0
	for _, r := range html {
		if depth += map[rune]int{'<': 1, '>': -1}[r]; depth < 0 {
			return false
		}
	}
	return depth == 0
}

func dotAttr(a graph.Attr) string {
	if a.HTML && balanced(a.Value) {
		return dotID(a.Key) + "=<" + graphText(a.Value) + ">"
	}
	return dotID(a.Key) + "=" + dotID(a.Value)
}

func (o *output) dotStatement(subject string, attrs []graph.Attr) {
	line := append([]byte("  "), subject...)
	for i, a := range attrs {
		line = append(append(line, []string{" [", ", "}[min(i, 1)]...), dotAttr(a)...)
	}
	if len(attrs) > 0 {
		line = append(line, ']')
	}
	o.put(append(line, ";\n"...))
}

func writeDOT(out *output, p Pattern) {
	g, err := asGraph(p.Board)
	if err != nil {
		out.fail(err)
		return
	}
	s := g.Structure()
	for _, comment := range p.commentLines() {
		out.printf("//%s\n", Printable(comment))
	}
	opening, link := "graph ", " -- "
	if s.Directed {
		opening, link = "digraph ", " -> "
	}
	if s.Strict {
		opening = "strict " + opening
	}
	if s.Root.Name != "" {
		opening += dotID(s.Root.Name) + " "
	}
	out.printf("%s{\n  %s;\n", opening, dotAttr(attr(ruleAttr, g.Rule().String())))
	out.dotSettings("  ", s.Root.Attrs)
	names := out.dotNodes(g)
	out.dotGroups("  ", &s.Root, names)
	for i := 0; i < len(s.Edges) && !out.failed(); i++ {
		out.dotStatement(names[s.Edges[i].From]+link+names[s.Edges[i].To], s.Edges[i].Attrs)
	}
	out.printf("}\n")
}

func (o *output) dotSettings(indent string, attrs []graph.Attr) {
	for _, a := range attrs {
		o.printf("%s%s;\n", indent, dotAttr(a))
	}
}

// dotNodes writes every node in order, and gives their names as spelled.
func (o *output) dotNodes(g graph.Graph) []string {
	nodes, key := g.Structure().Nodes, stateAttr
	if slices.ContainsFunc(nodes, func(n graph.Node) bool { _, taken := findAttr(n.Attrs, stateAttr); return taken }) {
		key = ownStateAttr
	}
	// On an empty board, one cellwire_state must still say that state is not ours.
	marked := key == stateAttr || g.Census().Population.Sign() > 0
	names := make([]string, len(nodes))
	var attrs []graph.Attr
	for i, node := range nodes {
		names[i], attrs = dotID(node.Name), attrs[:0]
		if g.At(i) != engine.Empty || !marked {
			attrs, marked = append(attrs, attr(key, strconv.Itoa(int(g.At(i))))), true
		}
		if _, kept := findAttr(node.Attrs, positionAttr); !kept && node.Place != nil {
			attrs = append(attrs, attr(positionAttr, formatPoint(node.Place.At)))
		}
		if node.Place != nil && node.Place.Outline != nil {
			var corners []string
			for _, corner := range node.Place.Outline {
				corners = append(corners, formatPoint(corner))
			}
			attrs = append(attrs, attr(outlineAttr, strings.Join(corners, " ")))
		}
		o.dotStatement(names[i], append(attrs, node.Attrs...))
	}
	return names
}

func (o *output) dotGroups(indent string, outer *graph.Group, names []string) {
	for _, group := range outer.Groups {
		name := ""
		if group.Name != "" {
			name = dotID(group.Name) + " "
		}
		o.printf("%ssubgraph %s{\n", indent, name)
		o.dotSettings(indent+"  ", group.Attrs)
		for _, node := range group.Nodes {
			o.printf("%s  %s;\n", indent, names[node])
		}
		o.dotGroups(indent+"  ", group, names)
		o.printf("%s}\n", indent)
	}
	o.dotSettings(indent, outer.LateAttrs)
}
