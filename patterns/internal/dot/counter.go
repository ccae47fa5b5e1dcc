package dot

import (
	"cellwire/engine/graph"
	"cellwire/patterns/internal/draft"
	"cellwire/patterns/internal/source"
)

// counter is the listener that refuses too large a graph without building it.
// It leaves the edges of subgraphs to the builder, so it may count short, but never over.
type counter struct {
	source *source.Source
	names  *draft.Tally
	edges  int
}

func newCounter(s *source.Source) *counter { return &counter{source: s, names: draft.NewTally()} }

func (c *counter) reached(int) error {
	if c.names.TooMany() || c.edges > graph.MaxEdges {
		return graph.ErrTooLarge
	}
	return c.source.Poll()
}

// mention numbers no node.
func (c *counter) mention(name []byte) int32 {
	c.names.Add(name)
	return 0
}

func (c *counter) join(tail, head end, _ bool) link {
	c.edges += len(tail.nodes) * len(head.nodes)
	return link{}
}

func (*counter) comment([]byte)                      {}
func (*counter) openGraph(string, bool, bool)        {}
func (*counter) openSubgraph(string)                 {}
func (*counter) closeSubgraph() []int32              { return nil }
func (*counter) set(kind, []graph.Attr)              {}
func (*counter) describeNodes([]int32, []graph.Attr) {}
func (*counter) describeEdges([]link, []graph.Attr)  {}
