// Package draft builds a graph as a file of any format describes it, and gives its attributes their meaning.
package draft

import (
	"errors"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// MaxNesting is how deep a file may nest.
const MaxNesting = 1000

// ErrSeveralGraphs refuses a file that has more than one.
var ErrSeveralGraphs = errors.New("the file holds several graphs, and a board is one; put each in a file of its own")

// Draft is a graph being read. Past a limit it stops growing, and Err says so.
type Draft struct {
	*source.Source
	graph.Structure
	// These hold 1 more than the index of each node, so that 0 means none.
	byName   map[string]int32
	byNumber []int32
	tooLarge bool
}

// New starts an empty graph.
func New(s *source.Source) *Draft { return &Draft{Source: s, byName: map[string]int32{}} }

// SmallNumber reads a name that is a plain number below 2^22, as most are in a large list.
func SmallNumber(name []byte) (number int, ok bool) {
	const limit, mostDigits = 1 << 22, 7
	if len(name) == 0 || len(name) > mostDigits || len(name) > 1 && name[0] == '0' {
		return 0, false
	}
	for _, b := range name {
		if !source.IsDigit(b) {
			return 0, false
		}
		number = 10*number + int(b-'0')
	}
	return number, number < limit
}

// Lookup gives a node by its name, or -1.
func (d *Draft) Lookup(name []byte) int32 {
	number, numbered := SmallNumber(name)
	switch {
	case !numbered:
		return d.byName[string(name)] - 1
	case number < len(d.byNumber):
		return d.byNumber[number] - 1
	}
	return -1
}

// Node finds a node by its name, or adds it.
func (d *Draft) Node(name []byte) (node int32, isNew bool) {
	if known := d.Lookup(name); known >= 0 {
		return known, false
	}
	if len(d.Nodes) == graph.MaxNodes {
		d.tooLarge = true
		return 0, false
	}
	if len(d.Nodes) == cap(d.Nodes) {
		d.Nodes = slices.Grow(d.Nodes, len(d.Nodes)) // append alone grows a long list in too many steps.
	}
	node = int32(len(d.Nodes))
	key := string(name)
	d.Nodes = append(d.Nodes, graph.Node{Name: Text(key)})
	if number, numbered := SmallNumber(name); numbered {
		missing := max(0, number+1-len(d.byNumber))
		d.byNumber = append(d.byNumber, make([]int32, missing)...)
		d.byNumber[number] = node + 1
	} else {
		d.byName[key] = node + 1
	}
	return node, true
}

// Describe sets attributes of a node.
func (d *Draft) Describe(node int32, attrs []graph.Attr) {
	d.Nodes[node].Attrs = With(d.Nodes[node].Attrs, attrs)
}

// Edge adds an edge. In a directed graph, one without a direction goes both ways.
func (d *Draft) Edge(from, to int32, directed bool, attrs []graph.Attr) {
	if len(d.Edges) >= graph.MaxEdges {
		d.tooLarge = true
		return
	}
	d.Edges = append(d.Edges, graph.Edge{From: from, To: to, Attrs: attrs})
	if d.Directed && !directed && from != to {
		d.Edge(to, from, true, attrs)
	}
}

// Err is the reason to stop reading, if there is one.
func (d *Draft) Err() error {
	const nodeBytes, edgeBytes = 150, 50
	switch {
	case d.tooLarge:
		return graph.ErrTooLarge
	case int64(len(d.Nodes)*nodeBytes+len(d.Edges)*edgeBytes) > d.Options.Memory:
		return engine.ErrMemory
	}
	return d.Cancelled()
}

// Reached reports progress, and returns Err.
func (d *Draft) Reached(offset int) error {
	if err := d.Proceed(offset); err != nil {
		return err
	}
	return d.Err()
}

// Finish gives the attributes their meaning, and makes the board.
func (d *Draft) Finish() (codec.Reading, error) {
	if err := d.Err(); err != nil {
		return codec.Reading{}, err
	}
	states, numbered, err := d.takeStates()
	if err != nil {
		return codec.Reading{}, err
	}
	rule, err := d.takeRule(states, numbered)
	if err != nil {
		return codec.Reading{}, err
	}
	d.takePlaces()
	structure := d.Structure // A copy, so that the graph does not keep the input alive.
	board, err := graph.New(&structure, states, rule)
	return codec.Reading{Board: board}, err
}
