package analysis

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"cellwire/engine"
)

// longestRun is how long Check waits for a circuit to repeat, unless it is given a limit,
// and how late a stream may end.
const longestRun = 10_000_000

// ErrEndless means that Check gave up waiting. With Options.Limit it would judge what it had seen by then.
var ErrEndless = errors.New("the circuit neither stops nor repeats")

// TruthTable is Check's report.
type TruthTable struct {
	OK bool `json:"ok"`
	// Rows is empty if only streams are expected.
	Rows []Row `json:"rows"`
	// Sampled is set if there are too many inputs for each combination to have a row.
	Sampled bool     `json:"sampled,omitempty"`
	Streams []Stream `json:"streams,omitempty"`
	// FastestClock is nil unless Options.Fastest asked for it, and 0 if the streams hold at none that was tried.
	FastestClock *int64 `json:"fastest_clock,omitempty"`
	// Formulas holds what the rows say of each probe, if Options.Formulas asked and a short formula says it.
	Formulas map[string]string `json:"formulas,omitempty"`
	// Strays counts the electrons that stand on no input, and is nil if none does.
	Strays *big.Int `json:"stray_electrons,omitempty"`

	circuit    Circuit
	firstStray string
	limit      int64
	// sent is the run under the sends.
	sent recording
}

// Check runs a circuit from each combination of its inputs, each a head or wire, until no electron is left
// or the state repeats, or for options.Limit generations. Past 12 inputs it tries 4,096 seeded combinations.
// If streams are expected, it runs the sends once for those.
func Check(ctx context.Context, c Circuit, options Options) (TruthTable, error) {
	options.Engine.Method = engine.Tiles
	var table TruthTable
	err := engine.Guarded(ctx, math.MaxInt64, nil, func(guard engine.Guard) (err error) {
		table, err = checker{Circuit: c, Options: options, guard: guard, patience: longestRun}.check(ctx)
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
	nodes    nodeIndex
}

func (c checker) check(ctx context.Context) (table TruthTable, err error) {
	table = TruthTable{Rows: []Row{}, circuit: c.Circuit, limit: c.Limit}
	if err := c.validate(); err != nil {
		return table, err
	}
	c.Circuit = c.AtStart()
	c.nodes = indexOf(c.board())
	table.Strays, table.firstStray = c.strays()
	if err := c.checkStreams(ctx, &table); err != nil {
		return table, err
	}
	if len(table.Streams) == 0 || len(c.formulas()) > 0 {
		table.Sampled = len(withRole(c.Signals, Input)) > maxInputs
		table.Rows, err = c.rows(ctx)
	}
	if c.Formulas && err == nil {
		table.Formulas = c.formulasOf(table.Rows)
	}
	streamFails := slices.ContainsFunc(table.Streams, func(s Stream) bool { return !s.OK })
	table.OK = err == nil && !streamFails && table.failingRows() == 0
	return table, err
}

func (t TruthTable) failingRows() (count int) {
	for _, row := range t.Rows {
		if row.Failed != nil {
			count++
		}
	}
	return count
}
