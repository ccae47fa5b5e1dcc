// Package waves is what the waveform viewer shows: its rows, its zoom and its cursor.
package waves

import (
	"cmp"
	"slices"

	"cellwire/engine/analysis"
	"cellwire/model/internal/document"
)

// Chart is the signals of a run.
type Chart struct {
	Rows    []Row
	Samples []document.Sample
	Clock   int64
	// burst is how long after the first of its bits a number may get another.
	burst int64
}

// New makes the chart of some signals. Numbers names groups of them besides those that their tests and names suggest.
func New(signals []analysis.Signal, tests document.Tests, samples []document.Sample, numbers [][]string) Chart {
	const unclockedBurst = 64
	c := Chart{Samples: samples, Clock: tests.Stimulus.Period(), burst: unclockedBurst}
	if isClocked := tests.Stimulus.Clock != 0 || tests.Stimulus.Sends != nil; isClocked && tests.Row == nil {
		c.burst = c.Clock
	}
	signals = signals[:min(len(signals), document.MaxTraced)]
	for i, s := range signals {
		due, _ := dueAt(s, tests)
		c.Rows = append(c.Rows, Row{Name: s.Name, Role: s.Role, due: due, bits: []bit{{signal: i}}})
	}
	for _, names := range slices.Concat(numbers, expectedNumbers(tests), namedNumbers(signals)) {
		row, isWhole := numberRow(names, signals, tests)
		isKnown := slices.ContainsFunc(c.Rows, func(other Row) bool { return slices.Equal(other.bits, row.bits) })
		if isWhole && !isKnown {
			c.Rows = append(c.Rows, row)
		}
	}
	return c
}

// Aligned has each probe count from its first bit, so that the bits of one tick are at one generation.
func (c Chart) Aligned() Chart {
	c.Rows = slices.Clone(c.Rows)
	for i := range c.Rows {
		c.Rows[i].Shift = c.Rows[i].due
	}
	return c
}

// ValueAt is the pulse that holds at a generation, or within so many after it. A number holds until its time is up.
func (c Chart) ValueAt(row Row, generation, within int64) Pulse {
	lasts := int64(1)
	if row.IsNumber() && within == 1 {
		lasts = c.burst
	}
	for _, p := range slices.Backward(c.Pulses(row)) {
		if p.Generation < generation+within && p.Generation+lasts > generation {
			return p
		}
	}
	return Pulse{Generation: generation}
}

// Pulses gives the generations at which a row has a head, or at which a number begins.
func (c Chart) Pulses(row Row) (pulses []Pulse) {
	for _, sample := range c.Samples {
		for i, b := range row.bits {
			if sample.Heads>>b.signal&1 == 1 {
				generation := sample.Generation - b.lateness - row.Shift
				pulses = append(pulses, Pulse{generation, 1 << (len(row.bits) - 1 - i)})
			}
		}
	}
	if !row.IsNumber() {
		return pulses
	}
	slices.SortStableFunc(pulses, func(a, b Pulse) int { return cmp.Compare(a.Generation, b.Generation) })
	var numbers []Pulse
	for _, p := range pulses {
		if last := len(numbers) - 1; last >= 0 && c.isOneNumber(numbers[last], p) {
			numbers[last].Value |= p.Value
		} else {
			numbers = append(numbers, p)
		}
	}
	// One whose latest bit is still to come is not known yet.
	_, now := c.Span()
	latest := slices.MaxFunc(row.bits, func(a, b bit) int { return cmp.Compare(a.lateness, b.lateness) }).lateness
	return slices.DeleteFunc(numbers, func(p Pulse) bool { return p.Generation+row.Shift+latest > now })
}

func (c Chart) isOneNumber(first, next Pulse) bool {
	return next.Generation-first.Generation < c.burst && first.Value&next.Value == 0
}

// Pulse is a head on a signal, or one value of a number.
type Pulse struct {
	Generation int64
	Value      uint64
}

// Span gives the first and the last generation that are known.
func (c Chart) Span() (first, last int64) {
	if len(c.Samples) == 0 {
		return 0, 0
	}
	return c.Samples[0].Generation, c.Samples[len(c.Samples)-1].Generation
}
