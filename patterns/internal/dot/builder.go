package dot

import (
	"bytes"
	"slices"
	"strings"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// About the memory of a subgraph with its scope, and of a node's place in those.
const scopeBytes, memberBytes = 400, 24

// defaults are a scope's attributes for nodes, or for edges.
type defaults struct {
	attrs []graph.Attr
	// own is set while nothing else uses the list.
	own bool
	// set holds those that the scope set itself, which win over any that the graph around it sets later.
	set []graph.Attr
}

func (d *defaults) share() []graph.Attr {
	d.own = false
	return d.attrs
}

// scope is the graph or a subgraph.
type scope struct {
	parent                     *scope
	group                      *graph.Group
	nodeDefaults, edgeDefaults defaults
	members                    map[int32]bool
	// named holds the subgraphs that may be opened again.
	named map[string]*scope
}

// builder is the listener that makes the graph.
type builder struct {
	draft        *draft.Draft
	scope        *scope
	tooManyEdges bool
}

func newBuilder(s *source.Source) *builder {
	d := draft.New(s)
	return &builder{draft: d, scope: &scope{group: &d.Root}}
}

func (b *builder) reached(offset int) error {
	if b.tooManyEdges {
		return graph.ErrTooLarge
	}
	return b.draft.Reached(offset)
}

func (b *builder) comment(text []byte) {
	for line := range bytes.Lines(text) {
		if err := b.draft.NeedCopies(line); err != nil {
			return
		}
		b.draft.Comment(strings.TrimSuffix(string(line), "\n"))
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
		b.renew(&inner.nodeDefaults, &outer.nodeDefaults)
		b.renew(&inner.edgeDefaults, &outer.edgeDefaults)
		return
	}
	b.draft.Spend(scopeBytes + source.StringBytes(name))
	b.scope = &scope{
		parent:       outer,
		group:        &graph.Group{Name: name},
		nodeDefaults: defaults{attrs: outer.nodeDefaults.share()},
		edgeDefaults: defaults{attrs: outer.edgeDefaults.share()},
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

// renew gives a subgraph that is opened again the defaults that were set around it since.
func (b *builder) renew(inner, outer *defaults) {
	inner.attrs, inner.own = b.draft.Over(outer.share(), inner.set), false
}

func (b *builder) closeSubgraph() []int32 {
	inner := b.scope
	b.scope = inner.parent
	group := inner.group
	switch {
	case group.Name != "":
	case len(group.Attrs)+len(group.LateAttrs)+len(group.Groups) > 0:
		b.keep(inner)
	default: // Bare braces that only gather nodes need no keeping.
		b.draft.Spend(-scopeBytes - len(group.Nodes)*memberBytes)
	}
	return group.Nodes
}

// keep makes a subgraph a part of the graph's structure.
func (b *builder) keep(inner *scope) {
	outer := inner.parent.group
	outer.Groups = append(outer.Groups, inner.group)
}

// defaultLabel is what Graphviz writes into every file, and only states its own default.
var defaultLabel = graph.Attr{Key: "label", Value: `\N`}

func (b *builder) set(subject kind, attrs []graph.Attr) {
	if subject == graphWord {
		attrs = draft.Without(attrs, charsetKey) // What is saved is UTF-8.
	}
	b.draft.SpendText(attrs)
	s := b.scope
	switch {
	case subject == nodeWord:
		b.setDefaults(&s.nodeDefaults, attrs)
		if list := s.nodeDefaults.attrs; slices.Contains(attrs, defaultLabel) && slices.Contains(list, defaultLabel) {
			s.nodeDefaults.attrs = draft.Without(list, defaultLabel.Key)
			s.nodeDefaults.set = draft.Without(s.nodeDefaults.set, defaultLabel.Key)
		}
	case subject == edgeWord:
		b.setDefaults(&s.edgeDefaults, attrs)
	case len(s.group.Groups) > 0:
		s.group.LateAttrs = b.draft.Amend(s.group.LateAttrs, attrs)
	default:
		s.group.Attrs = b.draft.Amend(s.group.Attrs, attrs)
	}
}

func (b *builder) setDefaults(d *defaults, attrs []graph.Attr) {
	if b.scope.group.Name != "" && b.scope.parent != nil {
		d.set = b.draft.Amend(d.set, attrs)
	}
	if d.own {
		d.attrs = b.draft.Amend(d.attrs, attrs)
		return
	}
	d.attrs = b.draft.Over(d.attrs, attrs)
	d.own = len(attrs) > 0
}

// mention makes a node a member of the scope and of those around it. Defaults apply only at its first mention.
func (b *builder) mention(name []byte) int32 {
	node, isNew := b.draft.Node(name)
	if isNew {
		b.draft.Inherit(node, b.scope.nodeDefaults.share())
	}
	for s := b.scope; s.parent != nil && !s.members[node]; s = s.parent {
		b.draft.Spend(memberBytes)
		s.members[node] = true
		s.group.Nodes = append(s.group.Nodes, node)
	}
	return node
}

func (b *builder) describeNodes(nodes []int32, attrs []graph.Attr) {
	b.draft.SpendText(attrs)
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
	b.draft.SpendText(attrs)
	shared := b.draft.Over(b.scope.edgeDefaults.share(), attrs)
	arrowheads, hasArrowheads := draft.Value(shared, "dir")
	for _, l := range links {
		if hasArrowheads && arrowheads != l.usualArrowheads() {
			b.draft.Notice("the attribute dir only changes Graphviz's arrowheads; who sees whom follows -> and --")
		}
		ports := l.ports()
		b.draft.SpendText(ports)
		own := b.draft.Over(shared, ports)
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
