package document

import (
	"image"
	"regexp"
	"slices"
	"strconv"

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

// FreeName is a name itself or, if a signal has it, that name with a number.
func FreeName(signals []analysis.Signal, name string) string {
	free := name
	for number := 2; analysis.FindSignal(signals, free) >= 0; number++ {
		free = name + strconv.Itoa(number)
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

// dropOrphans removes the signals whose cells an edit has emptied.
func dropOrphans(p *patterns.Pattern, before engine.Board) {
	grid, isGrid := p.Board.(engine.Grid)
	earlier, wasGrid := before.(engine.Grid)
	if !isGrid || !wasGrid {
		return
	}
	p.Signals = WithoutSignals(p.Signals, func(s analysis.Signal) bool {
		return grid.At(s.At) == engine.Empty && earlier.At(s.At) != engine.Empty
	})
}

// hasWire reports whether a rule's cells are wire, which stays where it is while electrons run along it.
func hasWire(rule engine.Rule) bool { return rule.SharesStates(engine.WireWorld) }

// Traced gives the signals that apply: those of a WireWorld grid.
func Traced(p patterns.Pattern) []analysis.Signal {
	if _, isGrid := p.Board.(engine.Grid); !isGrid || !hasWire(p.Board.Rule()) {
		return nil
	}
	return p.Signals
}

var (
	expectation = regexp.MustCompile(`^(?i)\s*expect\s*:`)
	signalName  = regexp.MustCompile(`[\pL\pN_.-]+`)
)

// Renamed gives comments whose expectations call a signal by its new name.
func Renamed(comments []string, from, to string) []string {
	rename := func(name string) string {
		if name == from {
			return to
		}
		return name
	}
	comments = slices.Clone(comments)
	for i, comment := range comments {
		if key := expectation.FindString(comment); key != "" {
			comments[i] = key + signalName.ReplaceAllStringFunc(comment[len(key):], rename)
		}
	}
	return comments
}
