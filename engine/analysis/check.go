package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cellwire/engine"
)

const (
	maxInputs = 12
	// patience is how long Check waits for a circuit to repeat, unless it is given a limit.
	patience = 10_000_000
	// lookEvery is the generations between looks for a repeat. Running past one changes no result.
	lookEvery = 16
)

var (
	// ErrNoProbe means that a circuit has nothing to be checked at.
	ErrNoProbe = errors.New("the circuit has no probe")
	// ErrEndless means that Check gave up waiting. With Options.Limit it would judge what it had seen by then.
	ErrEndless = errors.New("the circuit neither stops nor repeats")
)

// Circuit is a WireWorld grid with its signals and what is expected of them.
type Circuit struct {
	Grid         engine.Grid
	Signals      []Signal
	Expectations []Expectation
}

// TruthTable is Check's report.
type TruthTable struct {
	OK   bool  `json:"ok"`
	Rows []Row `json:"rows"`

	circuit Circuit
}

// Row is one combination of the inputs.
type Row struct {
	Inputs map[string]int `json:"inputs"`
	// Probes holds the first generation with a head, or nil.
	Probes map[string]*int64 `json:"probes"`
	// Failed holds the expectations that do not hold.
	Failed []string `json:"failed,omitempty"`

	// pulses holds each head at a signal, in order of time, and length the generations that were run.
	pulses []pulse
	length int64
}

type pulse struct {
	generation int64
	signal     int
}

// Check runs a circuit from each combination of its inputs, each a head or
// wire, until no electron is left or the state repeats, or for options.Limit generations.
func Check(ctx context.Context, c Circuit, options Options) (TruthTable, error) {
	table := TruthTable{OK: true, circuit: c}
	inputs := slices.DeleteFunc(slices.Clone(c.Signals), func(s Signal) bool { return s.Role != Input })
	switch {
	case !c.Grid.Rule().IsWireWorld():
		return table, fmt.Errorf("only WireWorld circuits can be checked, and the rule is %v", c.Grid.Rule())
	case len(inputs) == len(c.Signals):
		return table, ErrNoProbe
	case len(inputs) > maxInputs:
		return table, fmt.Errorf("%d inputs are past the limit of %d", len(inputs), maxInputs)
	}
	options.Engine.Method = engine.Tiles
	for combination := range 1 << len(inputs) {
		row, grid := Row{Inputs: map[string]int{}, Probes: map[string]*int64{}}, c.Grid
		for i, input := range inputs {
			row.Inputs[input.Name] = combination >> (len(inputs) - 1 - i) & 1
			grid = grid.Set(input.At, []engine.State{engine.Wire, engine.Head}[row.Inputs[input.Name]])
		}
		if err := row.run(ctx, grid, c.Signals, options, float64(combination)/float64(int(1)<<len(inputs))); err != nil {
			return table, err
		}
		row.judge(c)
		table.OK, table.Rows = table.OK && row.Failed == nil, append(table.Rows, row)
	}
	return table, nil
}

func (r *Row) run(ctx context.Context, grid engine.Grid, signals []Signal, options Options, progress float64) error {
	for _, s := range signals {
		if s.Role == Probe {
			r.Probes[s.Name] = nil
		}
	}
	simulation, landmark, repeats := grid.Simulate(options.Engine), engine.Board(grid), false
	for n := int64(0); ; n++ {
		open, waiting := r.look(simulation, signals, n, options.Waveforms)
		if n%lookEvery == 0 && n > 0 {
			options.report(progress)
			now := simulation.Board()
			if census := now.Census(); census.Heads.Sign()+census.Tails.Sign() == 0 {
				return nil
			}
			if repeats = repeats || sameCells(now, landmark); n&(n-1) == 0 {
				landmark = now
			}
		}
		switch {
		case n == options.Limit && n > 0, !open && !options.Waveforms, repeats && !waiting && (options.Limit == 0 || !options.Waveforms):
			return nil
		case n == cmp.Or(options.Limit, patience):
			return fmt.Errorf("%w in %d generations", ErrEndless, n)
		}
		if err := simulation.Advance(ctx, 1); err != nil {
			return err
		}
	}
}

// look reads the signals. It tells whether any probe may still fire, and whether one of those has a window.
func (r *Row) look(simulation engine.GridSimulation, signals []Signal, n int64, record bool) (open, waiting bool) {
	r.length = n
	for i, s := range signals {
		head := simulation.At(s.At) == engine.Head
		if head && record {
			r.pulses = append(r.pulses, pulse{n, i})
		}
		switch {
		case s.Role != Probe || r.Probes[s.Name] != nil || s.Windowed && n > s.Last:
		case head && (!s.Windowed || n >= s.First):
			r.Probes[s.Name] = new(n)
		default:
			open, waiting = true, waiting || s.Windowed
		}
	}
	return open, waiting
}

func (r *Row) judge(c Circuit) {
	values := make([]bool, len(c.Signals))
	for i, s := range c.Signals {
		values[i] = r.Inputs[s.Name] == 1 || r.Probes[s.Name] != nil
	}
	for _, e := range c.Expectations {
		if values[e.probe] != e.want(values) {
			r.Failed = append(r.Failed, e.text)
		}
	}
}
