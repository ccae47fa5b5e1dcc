package document

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// Signal lists are shared with history, so each of these makes a new one.

// WithoutSignals leaves out those that a test picks.
func WithoutSignals(signals []analysis.Signal, drop func(analysis.Signal) bool) []analysis.Signal {
	return slices.DeleteFunc(slices.Clone(signals), drop)
}

func moved(signals []analysis.Signal, to func(image.Point) image.Point) []analysis.Signal {
	signals = slices.Clone(signals)
	for i := range signals {
		signals[i].At = to(signals[i].At)
	}
	return signals
}

// OnNodes moves a grid's signals to the nodes that its cells become, which are named by their place from a corner.
func OnNodes(signals []analysis.Signal, corner image.Point) []analysis.Signal {
	signals = slices.Clone(signals)
	for i, s := range signals {
		at := s.At.Sub(corner)
		signals[i].At, signals[i].Node = image.Point{}, strconv.Itoa(at.X)+","+strconv.Itoa(at.Y)
	}
	return signals
}

// FreeName is a name itself or, if a signal has it, that name with a number.
func FreeName(signals []analysis.Signal, name string) string {
	stem := name
	if strings.TrimRight(name, "0123456789") != name {
		stem += "_" // S02 would pass for a bit of S.
	}
	free := name
	for number := 2; analysis.FindSignal(signals, free) >= 0; number++ {
		free = stem + strconv.Itoa(number)
	}
	return free
}

// withSignal adds one, in place of any of its role on its cell.
func withSignal(signals []analysis.Signal, added analysis.Signal) []analysis.Signal {
	signals = WithoutSignals(signals, func(s analysis.Signal) bool { return s.At == added.At && s.Role == added.Role })
	added.Name = FreeName(signals, added.Name)
	return append(signals, added)
}

// inOrderOf sorts signals as another list has their names.
func inOrderOf(model, signals []analysis.Signal) []analysis.Signal {
	return slices.SortedStableFunc(slices.Values(signals), func(a, b analysis.Signal) int {
		return analysis.FindSignal(model, a.Name) - analysis.FindSignal(model, b.Name)
	})
}

// withoutOrphans removes the signals whose cells an edit has emptied, and the tests that name them.
func withoutOrphans(p, before patterns.Pattern) patterns.Pattern {
	return p.WithoutSignals(func(s analysis.Signal) bool {
		return s.On(p.Board) == engine.Empty && s.On(before.Board) != engine.Empty
	})
}

// hasWire reports whether a rule's cells are wire, which stays where it is while electrons run along it.
func hasWire(rule engine.Rule) bool { return rule.SharesStates(engine.WireWorld) }

// Traced gives the signals that apply: those of a board with wire.
func Traced(p patterns.Pattern) []analysis.Signal {
	if !hasWire(p.Board.Rule()) {
		return nil
	}
	return p.Signals
}
