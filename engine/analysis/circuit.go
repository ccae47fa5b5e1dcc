package analysis

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// ErrNoProbe means that a circuit has nothing to be checked at.
var ErrNoProbe = errors.New("the circuit has no probe")

// Circuit is a WireWorld board with its signals and what is expected of them.
type Circuit struct {
	Grid engine.Grid
	// Graph, unless nil, takes the place of Grid.
	Graph        *graph.Graph
	Signals      []Signal
	Expectations []Expectation
	Stimulus     Stimulus
}

func (c Circuit) board() engine.Board {
	if c.Graph != nil {
		return *c.Graph
	}
	return c.Grid
}

// Set gives the board as a row of the truth table starts: with a head on each input that is 1, and wire on the others.
func (c Circuit) Set(inputs map[string]int) (engine.Board, error) {
	if err := c.checkRule(); err != nil {
		return nil, err
	}
	for name := range inputs {
		if _, err := findRole(c.Signals, Input, name); err != nil {
			return nil, err
		}
	}
	return c.set(indexOf(c.board()), inputs), nil
}

func (c Circuit) set(nodes nodeIndex, values map[string]int) engine.Board {
	inputs := withRole(c.Signals, Input)
	board := nodes.set(c.board(), inputs, engine.Wire)
	ones := slices.DeleteFunc(inputs, func(s Signal) bool { return values[s.Name] == 0 })
	return nodes.set(board, ones, engine.Head)
}

// Primed is the board that a run starts from. Where there are sends, they alone decide the inputs at generation 0.
func (c Circuit) Primed() engine.Board {
	board := c.board()
	if len(c.Stimulus.Sends) > 0 && board.Generation() == 0 {
		board = c.set(indexOf(board), nil)
	}
	return c.Stimulus.Apply(board)
}

// AtStart is the same circuit at generation 0, from which windows, sends and streams count.
func (c Circuit) AtStart() Circuit {
	// Only a generation out of range is refused.
	if c.Graph != nil {
		g, _ := c.Graph.WithGeneration(0)
		c.Graph = &g
	} else {
		c.Grid, _ = c.Grid.WithGeneration(0)
	}
	return c
}

func (c Circuit) checkRule() error {
	if rule := c.board().Rule(); !rule.IsWireWorld() {
		return fmt.Errorf("only WireWorld circuits can be checked, and the rule is %v", rule)
	}
	return nil
}

func (c Circuit) validate() error {
	switch err := c.checkRule(); {
	case err != nil:
		return err
	case len(withRole(c.Signals, Probe)) == 0:
		return ErrNoProbe
	case slices.ContainsFunc(c.Expectations, func(e Expectation) bool { return !e.fits(c.Signals) }):
		return errors.New("an expectation was not made for the circuit's signals")
	}
	return nil
}

func (c Circuit) formulas() []Expectation {
	return slices.DeleteFunc(slices.Clone(c.Expectations), Expectation.IsStream)
}

func (c Circuit) streams() []Expectation {
	return slices.DeleteFunc(slices.Clone(c.Expectations), func(e Expectation) bool { return !e.IsStream() })
}

// strays counts the heads that are on no input, if any are, and says where the first is in a small circuit.
func (c Circuit) strays() (count *big.Int, place string) {
	const mostSearched = 1 << 22
	idle := c.set(indexOf(c.board()), nil)
	census := idle.Census()
	if census.Heads.Sign() == 0 {
		return nil, ""
	}
	if census.Population.Cmp(big.NewInt(mostSearched)) > 0 {
		return census.Heads, ""
	}
	return census.Heads, firstHead(idle)
}

func firstHead(board engine.Board) string {
	switch b := board.(type) {
	case engine.Grid:
		for at, state := range b.Cells() {
			if state == engine.Head {
				return fmt.Sprintf("%d,%d", at.X, at.Y)
			}
		}
	case graph.Graph:
		for node := range b.Len() {
			if b.At(node) == engine.Head {
				return fmt.Sprintf("node %.40q", b.Structure().Nodes[node].Name)
			}
		}
	}
	return ""
}
