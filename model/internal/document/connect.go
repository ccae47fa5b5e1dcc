package document

import (
	"image"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/circuit"
	"cellwire/engine/graph"
	"cellwire/patterns"
)

// Unmark removes the signals that a test picks, with their sends and expectations and the electrons on the inputs.
func Unmark(p *patterns.Pattern, drop func(analysis.Signal) bool) {
	for _, s := range p.Signals {
		if drop(s) && s.Role == analysis.Input && hasWire(p.Board.Rule()) && s.On(p.Board) == engine.Head {
			p.Board = withState(p.Board, s, engine.Wire)
		}
	}
	*p = p.WithoutSignals(drop)
}

func withState(board engine.Board, s analysis.Signal, state engine.State) engine.Board {
	if g, isGraph := board.(graph.Graph); isGraph {
		return g.Set(g.Structure().Find(s.Node), state)
	}
	return board.(engine.Grid).Set(s.At, state)
}

func signalAt(role analysis.Role, cell image.Point) func(analysis.Signal) bool {
	return func(s analysis.Signal) bool { return s.Role == role && s.At == cell }
}

// Connect is Stamp for a part of a circuit. Where one of its inputs lands on wire, or one of its probes on an input,
// the two are joined, and neither needs its marker or the electron that showed it off. It counts those joints.
func (p Piece) Connect(onto *patterns.Pattern, at image.Point, mode PasteMode) (joints int, err error) {
	grid := onto.Board.(engine.Grid)
	if mode != Or || !hasWire(grid.Rule()) {
		return 0, p.Stamp(onto, at, mode)
	}
	part := p.Pattern()
	for _, pin := range p.Signals {
		cell, _ := grid.Shape().Wrap(pin.At.Add(at))
		mate := analysis.Input
		if pin.Role == analysis.Input {
			mate = analysis.Probe
		}
		isPin := func(s analysis.Signal) bool { return s == pin }
		switch {
		case slices.ContainsFunc(onto.Signals, signalAt(pin.Role, cell)):
			// The board's own keeps its name and its tests.
			part.Signals = WithoutSignals(part.Signals, isPin)
		case slices.ContainsFunc(onto.Signals, signalAt(mate, cell)),
			pin.Role == analysis.Input && grid.At(cell) != engine.Empty:
			Unmark(&part, isPin)
			Unmark(onto, signalAt(mate, cell))
			joints++
		}
	}
	p.Cells, p.Signals = part.Board.(engine.Grid), part.Signals
	return joints, p.Stamp(onto, at, mode)
}

// Routed is a grid with a route's cells. A bounded board grows to hold them.
func Routed(grid engine.Grid, route circuit.Route) (engine.Grid, error) {
	added, err := Added(route)
	if err != nil {
		return grid, err
	}
	for _, cell := range route.Removed {
		grid = grid.Set(cell, engine.Empty)
	}
	grid, err = grow(grid, added.Bounds())
	return grid.Overlay(added), err
}

// Added is the wire that a route adds, alone.
func Added(route circuit.Route) (engine.Grid, error) { return inked(engine.WireWorld, route.Added) }

// Lay puts a route on a circuit. An input that it drives loses its marker, and so does the probe that drives it.
// Where it only extends a wire, the signal at the end of that moves along.
func Lay(p *patterns.Pattern, route circuit.Route, from, to image.Point) (err error) {
	before := p.Board.(engine.Grid)
	wiring := circuit.Survey(p.Playable())
	p.Board, err = Routed(before, route)
	has := func(role analysis.Role, cell image.Point) bool {
		return slices.ContainsFunc(p.Signals, signalAt(role, cell))
	}
	switch {
	case err != nil || route.Replaces:
	case before.At(to) == engine.Empty:
		moveSignals(p, before, from, to)
	case before.At(from) == engine.Empty:
		moveSignals(p, before, to, from)
	case has(analysis.Input, to):
		Unmark(p, signalAt(analysis.Input, to))
		Unmark(p, signalAt(analysis.Probe, from))
	case has(analysis.Input, from) && has(analysis.Probe, to) && wiring.Arrivals(to) != nil:
		// It was drawn backwards. To a probe that nothing drives yet, it would be the input's own wire.
		Unmark(p, signalAt(analysis.Input, from))
		Unmark(p, signalAt(analysis.Probe, to))
	}
	return err
}

// moveSignals takes those at the end of a wire to another cell, with the electron on an input.
func moveSignals(p *patterns.Pattern, before engine.Grid, end, to image.Point) {
	const mostAtAnEnd = 2 // Itself, and the cell before.
	around := image.Rectangle{Min: end, Max: end.Add(image.Pt(1, 1))}.Inset(-1)
	if before.CensusIn(around).Population.Int64() > mostAtAnEnd {
		return
	}
	p.Signals = slices.Clone(p.Signals)
	for i, s := range p.Signals {
		// An input on a lone cell is where a new wire starts.
		isLoneInput := s.Role == analysis.Input && before.CensusIn(around).Population.Int64() == 1
		if s.At != end || isLoneInput {
			continue
		}
		p.Signals[i].At = to
		if s.Role == analysis.Input {
			p.Board = p.Board.(engine.Grid).Set(end, engine.Wire).Set(to, before.At(end))
		}
	}
}
