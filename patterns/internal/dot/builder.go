package dot

import (
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// About the memory of what a draft does not count.
const (
	attrBytes  = 40
	groupBytes = 120
)

// scope is the graph or a subgraph.
type scope struct {
	parent                     *scope
	group                      *graph.Group
	nodeDefaults, edgeDefaults []graph.Attr
	members                    map[int32]bool
	// named holds the subgraphs that may be opened again.
	named map[string]*scope
}

// builder is the listener that makes the graph.
type builder struct {
	draft *draft.Draft
	scope *scope
	// extraBytes is the memory of attributes and subgraphs.
	extraBytes   int64
	tooManyEdges bool
}

func newBuilder(s *source.Source) *builder {
	d := draft.New(s)
	return &builder{draft: d, scope: &scope{group: &d.Root}}
}

func (b *builder) reached(offset int) error {
	switch {
	case b.tooManyEdges:
		return graph.ErrTooLarge
	case b.extraBytes > b.draft.Options.Memory:
		return engine.ErrMemory
	}
	return b.draft.Reached(offset)
}

func (b *builder) charge(attrs []graph.Attr) { b.extraBytes += int64(len(attrs)) * attrBytes }

func (b *builder) comment(text []byte) {
	for line := range strings.Lines(string(text)) {
		b.draft.Comment(strings.TrimSuffix(line, "\n"))
	}
}

func (b *builder) openGraph(name string, strict, directed bool) {
	b.draft.Root.Name = name
	b.draft.Strict = strict
	b.draft.Directed = directed
}

func (b *builder) openSubgraph(name string) {
	outer := b.scope
	if inner, known := outer.named[name]; known {
		b.scope = inner
		return
	}
	b.scope = &scope{
		parent:       outer,
		group:        &graph.Group{Name: name},
		nodeDefaults: outer.nodeDefaults,
		edgeDefaults: outer.edgeDefaults,
		members:      map[int32]bool{},
	}
	if name == "" {
		return
	}
	if outer.named == nil {
		outer.named = map[string]*scope{}
	}
	outer.named[name] = b.scope
	b.keep(b.scope)
}

func (b *builder) closeSubgraph() []int32 {
	inner := b.scope
	b.scope = inner.parent
	// Bare braces that only gather nodes need no keeping.
	group := inner.group
	if group.Name == "" && len(group.Attrs)+len(group.LateAttrs)+len(group.Groups) > 0 {
		b.keep(inner)
	}
	return group.Nodes
}

// keep makes a subgraph a part of the graph's structure.
func (b *builder) keep(inner *scope) {
	outer := inner.parent.group
	outer.Groups = append(outer.Groups, inner.group)
	b.extraBytes += groupBytes
}

// defaultLabel is what Graphviz writes into every file, and only states its own default.
var defaultLabel = graph.Attr{Key: "label", Value: `\N`}

func (b *builder) set(subject kind, attrs []graph.Attr) {
	b.charge(attrs)
	s := b.scope
	switch {
	case subject == nodeWord:
		s.nodeDefaults = draft.With(s.nodeDefaults, attrs)
		if slices.Contains(s.nodeDefaults, defaultLabel) {
			s.nodeDefaults = draft.Without(s.nodeDefaults, defaultLabel.Key)
		}
	case subject == edgeWord:
		s.edgeDefaults = draft.With(s.edgeDefaults, attrs)
	case len(s.group.Groups) > 0:
		s.group.LateAttrs = draft.With(s.group.LateAttrs, attrs)
	default:
		s.group.Attrs = draft.With(s.group.Attrs, attrs)
	}
}

// mention makes a node a member of the scope and of those around it. Defaults apply only at its first mention.
func (b *builder) mention(name []byte) int32 {
	node, isNew := b.draft.Node(name)
	if isNew {
		b.draft.Nodes[node].Attrs = b.scope.nodeDefaults
	}
	for s := b.scope; s.parent != nil && !s.members[node]; s = s.parent {
		s.members[node] = true
		s.group.Nodes = append(s.group.Nodes, node)
	}
	return node
}

func (b *builder) describeNodes(nodes []int32, attrs []graph.Attr) {
	b.charge(attrs)
	for _, node := range nodes {
		b.draft.Describe(node, attrs)
	}
}

func (b *builder) join(tail, head end, directed bool) link {
	d := b.draft
	if len(tail.nodes)*len(head.nodes) > graph.MaxEdges-len(d.Edges) {
		b.tooManyEdges = true
		return link{}
	}
	first := len(d.Edges)
	for _, from := range tail.nodes {
		if d.Err() != nil {
			break
		}
		for _, to := range head.nodes {
			d.Edge(from, to, directed, nil)
		}
	}
	return link{first: first, end: len(d.Edges), directed: directed, tailPort: tail.port, headPort: head.port}
}

func (b *builder) describeEdges(links []link, attrs []graph.Attr) {
	b.charge(attrs)
	shared := draft.With(b.scope.edgeDefaults, attrs)
	arrowheads, hasArrowheads := draft.Value(shared, "dir")
	for _, l := range links {
		if hasArrowheads && arrowheads != l.usualArrowheads() {
			b.draft.Notice("the attribute dir only changes Graphviz's arrowheads; who sees whom follows -> and --")
		}
		own := draft.With(shared, l.ports())
		for i := l.first; i < l.end; i++ {
			b.draft.Edges[i].Attrs = own
		}
	}
}

func (l link) usualArrowheads() string {
	if l.directed {
		return "forward"
	}
	return "none"
}

func (l link) ports() (attrs []graph.Attr) {
	if l.tailPort != nil {
		attrs = append(attrs, draft.Attr("tailport", *l.tailPort))
	}
	if l.headPort != nil {
		attrs = append(attrs, draft.Attr("headport", *l.headPort))
	}
	return attrs
}
