// Package graph holds boards whose neighbourhoods are edges.
//
// A node counts its live neighbours, or in WireWorld its neighbouring heads.
// A repeated edge counts once, and a self-loop not at all. Along a directed
// edge, To sees From.
package graph

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"

	"cellwire/engine"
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

// Graph is an immutable board. It implements engine.Board.
type Graph struct {
	structure  *Structure
	sees       *adjacency
	states     []engine.State
	rule       engine.Rule
	generation int64
}

// New returns a graph at generation 0. It takes over states, which has one for each node, or is nil for all empty.
func New(structure *Structure, states []engine.State, rule engine.Rule) (Graph, error) {
	count := len(structure.Nodes)
	if count > MaxNodes || len(structure.Edges) > MaxEdges {
		return Graph{}, ErrTooLarge
	}
	if states == nil {
		states = make([]engine.State, count)
	}
	if len(states) != count || slices.ContainsFunc(states, func(s engine.State) bool { return s > rule.Ink() }) {
		return Graph{}, errors.New("each node needs one state that the rule has")
	}
	if slices.ContainsFunc(structure.Edges, func(e Edge) bool { return min(e.From, e.To) < 0 || int(max(e.From, e.To)) >= count }) {
		return Graph{}, errors.New("an edge ends at no node")
	}
	return Graph{structure: structure, sees: newAdjacency(structure, structure.Directed), states: states, rule: rule}, nil
}

// Structure is the same pointer for as long as only states and rule change. It must not be modified.
func (g Graph) Structure() *Structure { return g.structure }

// Rule implements engine.Board.
func (g Graph) Rule() engine.Rule { return g.rule }

// Generation implements engine.Board.
func (g Graph) Generation() int64 { return g.generation }

// Len is the number of nodes.
func (g Graph) Len() int { return len(g.states) }

// Pairs is the number of distinct pairs of neighbours.
func (g Graph) Pairs() int { return g.sees.pairs }

// At is the state of a node.
func (g Graph) At(node int) engine.State { return g.states[node] }

// Sees reports whether a node counts another.
func (g Graph) Sees(node, other int) bool {
	_, found := slices.BinarySearch(g.sees.of(node), int32(other))
	return found
}

// SameCells reports whether two graphs have the very same structure, and equal states.
func (g Graph) SameCells(other Graph) bool {
	return g.structure == other.structure && slices.Equal(g.states, other.states)
}

// Census implements engine.Board.
func (g Graph) Census() engine.Census {
	var counts [4]int64
	for _, state := range g.states {
		counts[state&3]++
	}
	if !g.rule.IsWireWorld() {
		counts[engine.Head] = 0
	}
	return engine.Census{
		Population: big.NewInt(int64(len(g.states)) - counts[engine.Empty]),
		Heads:      big.NewInt(counts[engine.Head]), Tails: big.NewInt(counts[engine.Tail]),
	}
}

// Convert implements engine.Board. The result is a Graph.
func (g Graph) Convert(rule engine.Rule, states [4]engine.State) (engine.Board, error) {
	states[engine.Empty] = engine.Empty
	g.rule, g.states = rule, slices.Clone(g.states)
	for i, state := range g.states {
		g.states[i] = min(states[state], rule.Ink())
	}
	return g, nil
}

// WithGeneration returns the same cells at another age.
func (g Graph) WithGeneration(generation int64) (Graph, error) {
	if generation < -engine.Limit || generation > engine.Limit {
		return g, engine.ErrRange
	}
	g.generation = generation
	return g, nil
}

// Set returns the graph with one node in another state.
func (g Graph) Set(node int, state engine.State) Graph {
	g.states = slices.Clone(g.states)
	g.states[node] = min(state, g.rule.Ink())
	return g
}

// Randomise gives each node ink with a probability, and empties the others.
func (g Graph) Randomise(density float64, seed uint64) Graph {
	random := rand.New(rand.NewPCG(seed, 0))
	g.states = make([]engine.State, len(g.states))
	for i := range g.states {
		if random.Float64() < density {
			g.states[i] = g.rule.Ink()
		}
	}
	return g
}
