package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cellwire/engine"
)

const (
	maxInputs = 12
	// defaultPatience is how long Check waits for a circuit to repeat, unless it is given a limit.
	defaultPatience = 10_000_000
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
	options.Engine.Method = engine.Tiles
	var table TruthTable
	err := engine.Guarded(ctx, math.MaxInt64, nil, func(guard engine.Guard) (err error) {
		table, err = checker{Circuit: c, Options: options, guard: guard, patience: defaultPatience}.check(ctx)
		return err
	})
	return table, err
}

type checker struct {
	Circuit
	Options
	guard engine.Guard
	// patience is how long to wait for the circuit to repeat, where there is no limit.
	patience int64
}

func (c checker) check(ctx context.Context) (TruthTable, error) {
	table := TruthTable{OK: true, circuit: c.Circuit}
	inputs := slices.DeleteFunc(slices.Clone(c.Signals), func(s Signal) bool { return s.Role != Input })
	if err := c.validate(len(inputs)); err != nil {
		return table, err
	}
	combinations := 1 << len(inputs)
	for combination := range combinations {
		row, grid := c.prepare(inputs, combination)
		progress := float64(combination) / float64(combinations)
		if err := c.run(ctx, &row, grid, progress); err != nil {
			return table, err
		}
		row.judge(c.Circuit)
		table.OK = table.OK && row.Failed == nil
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

func (c Circuit) validate(inputs int) error {
	switch {
	case !c.Grid.Rule().IsWireWorld():
		return fmt.Errorf("only WireWorld circuits can be checked, and the rule is %v", c.Grid.Rule())
	case inputs == len(c.Signals):
		return ErrNoProbe
	case inputs > maxInputs:
		return fmt.Errorf("%d inputs are past the limit of %d", inputs, maxInputs)
	case slices.ContainsFunc(c.Expectations, func(e Expectation) bool { return !e.fits(c.Signals) }):
		return errors.New("an expectation was not made for the circuit's signals")
	}
	return nil
}

// prepare sets the inputs to the binary digits of a combination, the first to the highest.
func (c Circuit) prepare(inputs []Signal, combination int) (Row, engine.Grid) {
	row := Row{Inputs: map[string]int{}, Probes: map[string]*int64{}}
	grid := c.Grid
	for i, input := range inputs {
		digit := combination >> (len(inputs) - 1 - i) & 1
		row.Inputs[input.Name] = digit
		state := engine.Wire
		if digit == 1 {
			state = engine.Head
		}
		grid = grid.Set(input.At, state)
	}
	for _, s := range c.Signals {
		if s.Role == Probe {
			row.Probes[s.Name] = nil
		}
	}
	return row, grid
}

// run fills in a row's probes.
func (c *checker) run(ctx context.Context, row *Row, grid engine.Grid, progress float64) error {
	simulation := grid.Simulate(c.Engine)
	var landmark engine.Board = grid
	repeats := false
	for n := int64(0); ; n++ {
		probes := row.look(simulation, c.Signals, n, c.Waveforms)
		if n%lookEvery == 0 && n > 0 {
			c.report(progress)
			now := simulation.Board()
			if !hasElectrons(now) {
				return nil
			}
			repeats = repeats || sameCells(c.guard, now, landmark)
			if isPowerOfTwo(n) {
				landmark = now
			}
		}
		if c.hasSeenEnough(n, probes, repeats) {
			return nil
		}
		if c.Limit <= 0 && n == c.patience {
			return fmt.Errorf("%w in %d generations", ErrEndless, n)
		}
		if err := simulation.Advance(ctx, 1); err != nil {
			return err
		}
	}
}

func hasElectrons(board engine.Board) bool {
	census := board.Census()
	return census.Heads.Sign() > 0 || census.Tails.Sign() > 0
}

func (c *checker) hasSeenEnough(n int64, probes prospects, repeats bool) bool {
	limited := c.Limit > 0
	switch {
	case limited && n == c.Limit:
		return true
	case limited && c.Waveforms:
		// The limit is how long a picture of the waveforms was asked for.
		return false
	case !probes.open && !c.Waveforms:
		return true
	}
	return repeats && !probes.windowOpen
}

// prospects tells whether any probe may still fire, and whether one of those has a window.
type prospects struct{ open, windowOpen bool }

// look reads the signals at generation n.
func (r *Row) look(simulation engine.GridSimulation, signals []Signal, n int64, record bool) (probes prospects) {
	r.length = n
	for i, s := range signals {
		head := simulation.At(s.At) == engine.Head
		if head && record {
			r.pulses = append(r.pulses, pulse{generation: n, signal: i})
		}
		tooEarly := s.Windowed && n < s.First
		tooLate := s.Windowed && n > s.Last
		if s.Role != Probe || r.Probes[s.Name] != nil || tooLate {
			continue
		}
		if head && !tooEarly {
			r.Probes[s.Name] = new(n)
			continue
		}
		probes.open = true
		probes.windowOpen = probes.windowOpen || s.Windowed
	}
	return probes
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
