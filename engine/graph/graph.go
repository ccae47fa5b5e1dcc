// Package graph holds boards whose neighbourhoods are edges.
//
// A node counts its live neighbours, or in WireWorld its neighbouring heads.
// A repeated edge counts once, and a self-loop not at all. Along a directed
// edge, To sees From.
package graph

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"

	"cellwire/engine"
)

// Graph is an immutable board. It implements engine.Board.
//
// An index that is no node's is like a place off the edge of a grid: it is empty, and stays so.
type Graph struct {
	structure  *Structure
	sees       *adjacency
	states     []engine.State
	rule       engine.Rule
	generation int64
}

// New returns a graph at generation 0. It takes over states, which has one for each node, or is nil for all empty.
func New(structure *Structure, states []engine.State, rule engine.Rule) (Graph, error) {
	return unlimited.New(context.Background(), structure, states, rule)
}

// New is the function New, within the budget.
func (b Budget) New(ctx context.Context, structure *Structure, states []engine.State, rule engine.Rule) (Graph, error) {
	return b.start(ctx).wire(structure, states, rule)
}

// wire is the last step of any task that makes a graph.
func (t *task) wire(structure *Structure, states []engine.State, rule engine.Rule) (Graph, error) {
	if structure == nil {
		return Graph{}, errors.New("a graph needs a structure")
	}
	if err := rule.CheckForGraph(); err != nil {
		return Graph{}, err
	}
	count := len(structure.Nodes)
	if count > MaxNodes || len(structure.Edges) > MaxEdges {
		return Graph{}, ErrTooLarge
	}
	if err := t.afford(wiringBytes(count, len(structure.Edges))); err != nil {
		return Graph{}, err
	}
	if states == nil {
		states = make([]engine.State, count)
	}
	if len(states) != count || count > 0 && int(slices.Max(states)) >= rule.States() {
		return Graph{}, errors.New("each node needs one state that the rule has")
	}
	for start, end := range t.spans(len(structure.Edges), 0.1) {
		if slices.ContainsFunc(structure.Edges[start:end], structure.isLoose) {
			return Graph{}, errLooseEdge
		}
	}
	sees := t.adjacency(structure, structure.Directed, 1)
	if t.err != nil {
		return Graph{}, t.err
	}
	return Graph{structure: structure, sees: sees, states: states, rule: rule}, nil
}

// storedStates is how many states a board can tell apart.
const storedStates = 256

// admit turns a state that a rule does not have into its ink.
func admit(rule engine.Rule, state engine.State) engine.State {
	if int(state) >= rule.States() {
		return rule.Ink()
	}
	return state
}

func (g Graph) has(node int) bool { return node >= 0 && node < len(g.states) }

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
func (g Graph) At(node int) engine.State {
	if node < 0 || node >= len(g.states) {
		return engine.Empty
	}
	return g.states[node]
}

// Sees reports whether a node counts another.
func (g Graph) Sees(node, other int) bool {
	return g.has(node) && g.has(other) && g.sees.sees(node, other)
}

// SameCells reports whether two graphs have the very same structure, and equal states.
func (g Graph) SameCells(other Graph) bool {
	return g.structure == other.structure && slices.Equal(g.states, other.states)
}

// Census implements engine.Board.
func (g Graph) Census() engine.Census {
	var counts [storedStates]int64
	for _, state := range g.states {
		counts[state]++
	}
	census := engine.Census{
		Population: big.NewInt(int64(g.Len()) - counts[engine.Empty]),
		Heads:      new(big.Int),
		Tails:      new(big.Int),
	}
	if g.rule.SharesStates(engine.WireWorld) {
		census.Heads.SetInt64(counts[engine.Head])
		census.Tails.SetInt64(counts[engine.Tail])
	}
	return census
}

// Convert implements engine.Board. The result is a Graph.
func (g Graph) Convert(rule engine.Rule, states [4]engine.State) (engine.Board, error) {
	if err := rule.CheckForGraph(); err != nil {
		return g, err
	}
	var to [storedStates]engine.State
	for old := 1; old < g.rule.States(); old++ {
		to[old] = g.rule.Converted(engine.State(old), rule)
		if old < len(states) {
			to[old] = admit(rule, states[old])
		}
	}
	converted := make([]engine.State, g.Len())
	for node, state := range g.states {
		converted[node] = to[state]
	}
	g.rule = rule
	g.states = converted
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

// Set returns the graph with one node in another state. A state that the rule does not have is its ink.
func (g Graph) Set(node int, state engine.State) Graph {
	if g.has(node) {
		g.states = slices.Clone(g.states)
		g.states[node] = admit(g.rule, state)
	}
	return g
}

// Randomise gives each node ink with a probability, and empties the others.
// Under WireWorld a tenth of that wire are heads, since nothing would move without.
func (g Graph) Randomise(density float64, seed uint64) Graph {
	const wirePerHead = 10
	random, sparks := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 1))
	ink, isCircuit := g.rule.Ink(), g.rule.IsWireWorld()
	g.states = make([]engine.State, len(g.states))
	for i := range g.states {
		if random.Float64() >= density {
			continue
		}
		g.states[i] = ink
		if isCircuit && sparks.IntN(wirePerHead) == 0 {
			g.states[i] = engine.Head
		}
	}
	return g
}

// Undirected returns the graph with every edge counting both ways.
func (g Graph) Undirected() (Graph, error) {
	if !g.structure.Directed {
		return g, nil
	}
	structure := *g.structure
	structure.Directed = false
	undirected, err := New(&structure, g.states, g.rule)
	undirected.generation = g.generation
	return undirected, err
}
