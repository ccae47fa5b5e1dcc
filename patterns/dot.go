package patterns

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"cellwire/engine/graph"
)

var dotOpening = lazyRegexp(`^(?is)(?:\s|//[^\n]*\n|#[^\n]*\n|/\*.*?\*/)*(?:strict\s+)?(di)?graph\s*(?:"(?:[^"\\]|\\.)*"|<[^{]*>|\s[^\s{]+)?(?:\s|//[^\n]*|/\*.*?\*/)*\{`)

func looksLikeDOT(s *source) bool {
	return !s.firstLine().startsWith("!") && (bytes.IndexByte(s.text, '{') >= 0 && dotOpening().Match(s.text) || FormatOf(s.name) == DOT)
}

// dotScope is a graph or a subgraph being walked.
type dotScope struct {
	parent                     *dotScope
	group                      *graph.Group
	nodeDefaults, edgeDefaults []graph.Attr
	members                    map[int32]bool
	inner                      map[string]*dotScope
}

type dotWalker struct{ *draft }

func readDOT(s *source) error {
	text, err := mendDOT(s)
	if err != nil {
		return err
	}
	file, err := parseDOT(s, text)
	if err != nil {
		return err
	}
	if len(file.Graphs) != 1 {
		return errors.New("the file holds several graphs, and a board is one; put each in a file of its own")
	}
	w, g := dotWalker{newDraft(s)}, file.Graphs[0]
	w.Directed, w.Strict, w.Root.Name = g.Directed, g.Strict, graphText(unquoteDOT(g.ID))
	if err := w.walk(&dotScope{group: &w.Root}, g.Stmts); err != nil {
		return err
	}
	return w.finish()
}

func unquoteDOT(id string) string {
	switch {
	case strings.HasPrefix(id, `"`):
		return dotEscapes.Replace(id[1 : len(id)-1])
	case strings.HasPrefix(id, "<"):
		return id[1 : len(id)-1]
	}
	return id
}

var dotEscapes = strings.NewReplacer(`\\`, `\\`, `\"`, `"`)

func dotAttrs(parsed ...*ast.Attr) (attrs []graph.Attr) {
	for _, a := range parsed {
		value, html := unquoteDOT(a.Val), strings.HasPrefix(a.Val, "<")
		if html {
			value = strings.ReplaceAll(value, "\n", " ")
		}
		attrs = append(attrs, graph.Attr{Key: graphText(unquoteDOT(a.Key)), Value: graphText(value), HTML: html})
	}
	return attrs
}

func (w dotWalker) walk(scope *dotScope, statements []ast.Stmt) (err error) {
	for _, statement := range statements {
		switch st := statement.(type) {
		case *ast.NodeStmt:
			if node := w.mention(scope, st.Node); !w.tooLarge {
				w.Nodes[node].Attrs = withAttrs(w.Nodes[node].Attrs, dotAttrs(st.Attrs...))
			}
		case *ast.EdgeStmt:
			err = w.chain(scope, st)
		case *ast.Subgraph:
			_, err = w.vertex(scope, st)
		case *ast.Attr:
			scope.set(ast.GraphKind, dotAttrs(st))
		case *ast.AttrStmt:
			scope.set(st.Kind, dotAttrs(st.Attrs...))
		}
		if err != nil {
			return err
		}
	}
	return w.check()
}

func (s *dotScope) set(kind ast.Kind, attrs []graph.Attr) {
	switch {
	case kind == ast.NodeKind:
		if s.nodeDefaults = withAttrs(s.nodeDefaults, attrs); slices.Contains(s.nodeDefaults, graph.Attr{Key: "label", Value: `\N`}) {
			s.nodeDefaults = withoutAttr(s.nodeDefaults, "label") // It only states Graphviz's default.
		}
	case kind == ast.EdgeKind:
		s.edgeDefaults = withAttrs(s.edgeDefaults, attrs)
	case len(s.group.Groups) > 0:
		s.group.LateAttrs = withAttrs(s.group.LateAttrs, attrs)
	default:
		s.group.Attrs = withAttrs(s.group.Attrs, attrs)
	}
}

// mention makes a node a member of the scope and of those around it. Defaults apply only at its first mention.
func (w dotWalker) mention(scope *dotScope, mentioned *ast.Node) int32 {
	node, isNew := w.node([]byte(unquoteDOT(mentioned.ID)))
	if isNew {
		w.Nodes[node].Attrs = scope.nodeDefaults
	}
	for ; scope.parent != nil && !scope.members[node]; scope = scope.parent {
		scope.members[node], scope.group.Nodes = true, append(scope.group.Nodes, node)
	}
	return node
}

// vertex gives the nodes that one end of an edge stands for.
func (w dotWalker) vertex(scope *dotScope, v ast.Vertex) ([]int32, error) {
	subgraph, isSubgraph := v.(*ast.Subgraph)
	if !isSubgraph {
		return []int32{w.mention(scope, v.(*ast.Node))}, nil
	}
	name := graphText(unquoteDOT(subgraph.ID))
	inner, reopened := scope.inner[name]
	if !reopened {
		inner = &dotScope{scope, &graph.Group{Name: name}, scope.nodeDefaults, scope.edgeDefaults, map[int32]bool{}, nil}
	}
	err := w.walk(inner, subgraph.Stmts)
	// Bare braces only gather nodes, and need no keeping.
	if g := inner.group; !reopened && (name != "" || len(g.Attrs)+len(g.LateAttrs)+len(g.Groups) > 0) {
		scope.group.Groups = append(scope.group.Groups, g)
	}
	if name != "" {
		if scope.inner == nil {
			scope.inner = map[string]*dotScope{}
		}
		scope.inner[name] = inner
	}
	return inner.group.Nodes, err
}

func portAttr(key string, v ast.Vertex) []graph.Attr {
	node, isNode := v.(*ast.Node)
	if !isNode || node.Port == nil {
		return nil
	}
	return []graph.Attr{attr(key, strings.Trim(unquoteDOT(node.Port.ID)+":"+node.Port.CompassPoint.String(), ":"))}
}

// dotEnd is one end of an edge: a node with its port, or the nodes of a subgraph.
type dotEnd struct {
	vertex ast.Vertex
	nodes  []int32
}

// chain walks a statement such as a, b -> c -> {d e}. A list with no arrow gives its attributes to its nodes.
func (w dotWalker) chain(scope *dotScope, st *ast.EdgeStmt) error {
	var tails, heads []dotEnd
	given, directed := dotAttrs(st.Attrs...), false
	shared := withAttrs(scope.edgeDefaults, given)
	for link := (&ast.Edge{Vertex: st.From, To: st.To}); link != nil; link = link.To {
		if isListMark(link.Vertex) {
			continue
		}
		nodes, err := w.vertex(scope, link.Vertex)
		if err != nil {
			return err
		}
		head := dotEnd{link.Vertex, nodes}
		heads = append(heads, head)
		for _, tail := range tails {
			if err := w.join(tail, head, directed, shared); err != nil {
				return err
			}
		}
		if link.To != nil && !isListMark(link.To.Vertex) {
			tails, heads, directed = heads, nil, link.To.Directed
		}
	}
	for i := 0; tails == nil && i < len(heads) && !w.tooLarge; i++ {
		for _, node := range heads[i].nodes {
			w.Nodes[node].Attrs = withAttrs(w.Nodes[node].Attrs, given)
		}
	}
	return nil
}

func isListMark(v ast.Vertex) bool {
	node, isNode := v.(*ast.Node)
	return isNode && node.ID == listMark
}

func (w dotWalker) join(tail, head dotEnd, directed bool, shared []graph.Attr) error {
	if len(tail.nodes)*len(head.nodes) > graph.MaxEdges-len(w.Edges) {
		return graph.ErrTooLarge
	}
	if arrow, found := findAttr(shared, "dir"); found && (directed && arrow != "forward" || !directed && arrow != "none") {
		w.notice("the attribute dir only changes Graphviz's arrowheads; who sees whom follows -> and --")
	}
	attrs := withAttrs(shared, append(portAttr("tailport", tail.vertex), portAttr("headport", head.vertex)...))
	for _, from := range tail.nodes {
		for _, to := range head.nodes {
			w.edge(from, to, directed, attrs)
		}
		if err := w.check(); err != nil {
			return err
		}
	}
	return nil
}
