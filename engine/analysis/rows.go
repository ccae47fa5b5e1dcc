package analysis

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"cellwire/engine"
)

const (
	// maxInputs is the most for which each combination is tried. Past it there are as many rows as at it.
	maxInputs = 12
	// lookEvery is the generations between looks for a repeat. Running past one changes no result.
	lookEvery = 16
)

// Row is one combination of the inputs.
type Row struct {
	Inputs map[string]int `json:"inputs"`
	// Probes holds the first generation with a head, or nil.
	Probes map[string]*int64 `json:"probes"`
	// Failed holds the expectations that do not hold.
	Failed []string `json:"failed,omitempty"`
	// Expected holds what each probe that is wrong should have been.
	Expected map[string]int `json:"expected,omitempty"`

	recording
}

// recording holds each head at a signal, in order of time, and the generations that were run.
type recording struct {
	pulses []pulse
	length int64
}

type pulse struct {
	generation int64
	signal     int
}

// combinations gives the digits of each row, in rising order.
// A sample has all zeros and all ones, and is always the same.
func combinations(inputs int) (rows []string) {
	if inputs <= maxInputs {
		for row := range 1 << inputs {
			withLeadingOne := fmt.Sprintf("%b", row|1<<inputs)
			rows = append(rows, withLeadingOne[1:])
		}
		return rows
	}
	random := rand.NewPCG(1, 1)
	sample := map[string]bool{strings.Repeat("0", inputs): true, strings.Repeat("1", inputs): true}
	digits := make([]byte, inputs)
	for len(sample) < 1<<maxInputs {
		for i := range digits {
			digits[i] = '0' + byte(random.Uint64()&1)
		}
		sample[string(digits)] = true
	}
	return slices.Sorted(maps.Keys(sample))
}

func (c *checker) rows(ctx context.Context) ([]Row, error) {
	const bytesPerCell = 64
	inputs, formulas := withRole(c.Signals, Input), c.formulas()
	all := combinations(len(inputs))
	if c.Engine.Memory > 0 && int64(len(all)*len(c.Signals)*bytesPerCell) > c.Engine.Memory {
		return nil, engine.ErrMemory
	}
	rows := make([]Row, len(all))
	start := func() {
		for i, digits := range all {
			rows[i] = c.newRow(inputs, digits)
		}
	}
	start()
	if isDone := c.runInLanes(ctx, rows); !isDone {
		start()
		if err := c.runOneByOne(ctx, rows); err != nil {
			return nil, err
		}
	}
	for i := range rows {
		c.guard.Poll()
		for _, e := range formulas {
			rows[i].judge(e)
		}
	}
	return rows, nil
}

func (c *checker) runOneByOne(ctx context.Context, rows []Row) error {
	for i := range rows {
		progress := float64(i) / float64(len(rows))
		c.report(progress)
		if err := c.run(ctx, &rows[i], c.set(c.nodes, rows[i].Inputs), progress); err != nil {
			return err
		}
	}
	return nil
}

func (c Circuit) newRow(inputs []Signal, digits string) Row {
	row := Row{Inputs: map[string]int{}, Probes: map[string]*int64{}}
	for i, input := range inputs {
		row.Inputs[input.Name] = int(digits[i] - '0')
	}
	for _, probe := range withRole(c.Signals, Probe) {
		row.Probes[probe.Name] = nil
	}
	return row
}

// run fills in a row's probes.
func (c *checker) run(ctx context.Context, row *Row, board engine.Board, progress float64) error {
	simulation := Stimulus{}.Start(board, c.Engine)
	simulation.nodes = c.nodes
	landmark := board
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
func (r *Row) look(simulation *Run, signals []Signal, n int64, record bool) (probes prospects) {
	r.length = n
	for i, s := range signals {
		head := simulation.At(s) == engine.Head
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

func (r *Row) isSet(name string) bool { return r.Inputs[name] == 1 || r.Probes[name] != nil }

func (r *Row) judge(e Expectation) {
	value := e.want.Evaluate(r.isSet)
	holds := true
	for i, probe := range e.probes {
		want := int(value.Bit(len(e.probes) - 1 - i))
		if r.isSet(probe) == (want == 1) {
			continue
		}
		if r.Expected == nil {
			r.Expected = map[string]int{}
		}
		r.Expected[probe] = want
		holds = false
	}
	if !holds {
		r.Failed = append(r.Failed, e.text)
	}
}
