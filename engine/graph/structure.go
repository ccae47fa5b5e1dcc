package graph

import (
	"errors"
	"slices"
)

// The limits of a graph.
const (
	MaxNodes = 2_000_000
	MaxEdges = 10_000_000
)

// ErrTooLarge means that a graph would pass MaxNodes or MaxEdges.
var ErrTooLarge = errors.New("the graph is past the limit of 2 million nodes and 10 million edges")

// Place is where a node is drawn.
type Place struct {
	At Point
	// Outline holds the corners of a node that is a tile.
	Outline []Point
}

// Attr is an attribute that came with a file. It plays no part in the rules.
type Attr struct {
	Key, Value string
	// HTML marks a value that Graphviz writes in angle brackets.
	HTML bool
}

// Node is one cell of a graph.
type Node struct {
	Name  string
	Attrs []Attr
	// Place is nil until the node has one.
	Place *Place
}

// Edge joins two nodes, by their index.
type Edge struct {
	From, To int32
	Attrs    []Attr
}

// Group is the graph as a whole, or a cluster or other subgraph of it.
type Group struct {
	Name string
	// Inner groups inherit Attrs, but not LateAttrs.
	Attrs, LateAttrs []Attr
	// Nodes is empty for the graph as a whole.
	Nodes  []int32
	Groups []*Group
}

// Structure is all of a graph that play leaves alone. Once a Graph has it, it must not change.
type Structure struct {
	Directed, Strict bool
	Nodes            []Node
	Edges            []Edge
	Root             Group
}

var errLooseEdge = errors.New("an edge ends at no node")

func (s *Structure) has(node int) bool { return node >= 0 && node < len(s.Nodes) }

func (s *Structure) isLoose(e Edge) bool { return !s.has(int(e.From)) || !s.has(int(e.To)) }

// isPlaced reports whether every node has a place.
func (s *Structure) isPlaced() bool {
	return !slices.ContainsFunc(s.Nodes, func(n Node) bool { return n.Place == nil })
}

// Find is the index of the node that has a name, or -1.
func (s *Structure) Find(name string) int {
	return slices.IndexFunc(s.Nodes, func(n Node) bool { return n.Name == name })
}
