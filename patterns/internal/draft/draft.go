// Package draft builds a graph as a file of any format describes it, and gives its attributes their meaning.
package draft

import (
	"errors"
	"iter"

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
	// numbered is where byNumber ends at the latest, so that one large number takes little of the memory.
	numbered int
	// ownsAttrs tells for each node whether nothing else uses its list of attributes.
	ownsAttrs []bool
	// indexes are those of long lists of attributes, by their first items.
	indexes  map[*graph.Attr]index
	tooLarge bool
	// arrows tells for each edge whether it has a direction, which only the end shows to matter.
	arrows []bool
}

// New starts an empty graph.
func New(s *source.Source) *Draft {
	const memoryPerNumber = 32
	numbered := min(source.Limit(s.Options.Memory)/memoryPerNumber, smallNumbers)
	return &Draft{Source: s, byName: map[string]int32{}, numbered: int(numbered), indexes: map[*graph.Attr]index{}}
}

const smallNumbers = 1 << 22

// SmallNumber reads a name that is a plain number below 2^22, as most are in a large list.
func SmallNumber(name []byte) (number int, ok bool) {
	const mostDigits = 7
	if len(name) == 0 || len(name) > mostDigits || len(name) > 1 && name[0] == '0' {
		return 0, false
	}
	for _, b := range name {
		if !source.IsDigit(b) {
			return 0, false
		}
		number = 10*number + int(b-'0')
	}
	return number, number < smallNumbers
}

// Lookup gives a node by its name, or -1.
func (d *Draft) Lookup(name []byte) int32 {
	number, isNumber := SmallNumber(name)
	switch {
	case !isNumber || number >= d.numbered:
		return d.byName[string(name)] - 1
	case number < len(d.byNumber):
		return d.byNumber[number] - 1
	}
	return -1
}

// What a node and an edge take beside their places in the lists, here and in the finished graph.
const (
	nodeBytes, edgeBytes = 16, 8
	// These are an entry of byName, which is about half full, and one of byNumber.
	nameBytes, numberBytes = 48, 4
)

// Node finds a node by its name, or adds it. Past a limit it gives the first node.
func (d *Draft) Node(name []byte) (node int32, isNew bool) {
	if known := d.Lookup(name); known >= 0 {
		return known, false
	}
	if len(d.Nodes) == graph.MaxNodes {
		d.tooLarge = true
		return 0, false
	}
	node = int32(len(d.Nodes))
	key := string(name)
	text := Text(key)
	d.Nodes = source.Append(d.Source, d.Nodes, graph.Node{Name: text})
	if len(d.Nodes) == int(node) {
		return 0, false
	}
	d.ownsAttrs = append(d.ownsAttrs, false)
	d.Spend(nodeBytes + source.StringBytes(text))
	if number, isNumber := SmallNumber(name); isNumber && number < d.numbered {
		missing := max(0, number+1-len(d.byNumber))
		d.Spend(missing * numberBytes)
		d.byNumber = append(d.byNumber, make([]int32, missing)...)
		d.byNumber[number] = node + 1
	} else {
		d.Spend(nameBytes)
		d.byName[key] = node + 1
	}
	return node, true
}

// EachNode yields the nodes with their indexes. It ends early once reading has stopped.
func (d *Draft) EachNode() iter.Seq2[int, *graph.Node] {
	const nodesPerLook = 1 << 10
	return func(yield func(int, *graph.Node) bool) {
		for i := range d.Nodes {
			if i%nodesPerLook == 0 {
				_ = d.Poll() // The source keeps the error.
			}
			if d.Stopped() != nil || !yield(i, &d.Nodes[i]) {
				return
			}
		}
	}
}

// Edge adds an edge. In a directed graph, one without a direction goes both ways.
func (d *Draft) Edge(from, to int32, directed bool, attrs []graph.Attr) {
	if len(d.Edges) >= graph.MaxEdges {
		d.tooLarge = true
		return
	}
	d.Spend(edgeBytes)
	d.Edges = source.Append(d.Source, d.Edges, graph.Edge{From: from, To: to, Attrs: attrs})
	if d.Directed && !directed && from != to {
		d.Edge(to, from, true, attrs)
	}
}

// Err is the reason to stop reading, if there is one.
func (d *Draft) Err() error {
	if d.tooLarge {
		return graph.ErrTooLarge
	}
	return d.Stopped()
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
	if err := d.Err(); err != nil {
		return codec.Reading{}, err
	}
	structure := d.Structure // A copy, so that the graph does not keep the input alive.
	board, err := graph.Budget{Memory: d.Options.Memory}.New(d.Context(), &structure, states, rule)
	return codec.Reading{Board: board}, err
}
