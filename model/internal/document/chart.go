package document

import (
	"math/big"
	"slices"
	"time"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

const (
	// waveLength is how many generations of waveform are kept at least, and maxSamples how many levels at most.
	waveLength = 4096
	maxSamples = 2048
	// MaxTraced is how many signals have a waveform.
	MaxTraced = 64
)

// Sample is one generation on the chart.
type Sample struct {
	Generation int64
	// Level is the population, or in WireWorld the heads.
	Level float64
	// Heads has a bit for each signal that holds a head.
	Heads uint64
}

// chart records the run, while it is on. With signals to trace, it misses no generation, except in a race.
type chart struct {
	on      bool
	samples []Sample
	// signals and rule are what the samples are of; they start afresh when either changes.
	signals []analysis.Signal
	rule    engine.Rule
	// breakpoint names the probe that stops play.
	breakpoint string
	// isGlimpse is set while the samples are a short stretch that a race has left behind.
	isGlimpse   bool
	nextGlimpse time.Time
}

// aim makes a pattern the chart's subject.
func (c *chart) aim(p patterns.Pattern) {
	signals, rule := Traced(p), p.Board.Rule()
	if slices.Equal(signals, c.signals) && rule == c.rule {
		return
	}
	c.samples = nil
	c.signals = signals
	c.rule = rule
}

// tracing tells waveforms from a level.
func (c *chart) tracing() bool { return len(c.signals) > 0 }

func (c *chart) sampleBoard(board engine.Board) {
	if !c.tracing() {
		c.add(Sample{Generation: board.Generation(), Level: level(board)})
		return
	}
	stateOf := func(s analysis.Signal) engine.State { return s.On(board) }
	c.add(Sample{Generation: board.Generation(), Heads: c.heads(stateOf)})
}

// sampleRun spares itself the cost of a whole board where it can.
func (c *chart) sampleRun(run *analysis.Run) {
	if !c.tracing() {
		c.sampleBoard(run.Board())
		return
	}
	c.add(Sample{Generation: run.Generation(), Heads: c.heads(run.At)})
}

func (c *chart) heads(stateOf func(analysis.Signal) engine.State) (bits uint64) {
	for i, signal := range c.signals[:min(len(c.signals), MaxTraced)] {
		if stateOf(signal) == engine.Head {
			bits |= 1 << i
		}
	}
	return bits
}

// level counts heads where there is wire, since the population of a circuit never changes.
func level(board engine.Board) float64 {
	census := board.Census()
	count := census.Population
	if hasWire(board.Rule()) {
		count = census.Heads
	}
	rounded, _ := new(big.Float).SetInt(count).Float64()
	return rounded
}

// add makes a sample the last one.
func (c *chart) add(s Sample) {
	c.forgetFrom(s.Generation)
	c.samples = append(c.samples, s)
	switch {
	case c.tracing() && len(c.samples) > 2*waveLength:
		c.samples = slices.Delete(c.samples, 0, len(c.samples)-waveLength)
	case !c.tracing() && len(c.samples) > maxSamples:
		c.thin()
	}
}

// thin drops about half the samples, but neither end. Going by distance keeps
// them even in time, whatever the speeds were.
func (c *chart) thin() {
	first, last := c.samples[0], c.samples[len(c.samples)-1]
	leastGap := (last.Generation-first.Generation)/(maxSamples/2) + 1
	kept := c.samples[:1]
	for _, s := range c.samples[1:] {
		gap := s.Generation - kept[len(kept)-1].Generation
		if gap >= leastGap || s.Generation == last.Generation {
			kept = append(kept, s)
		}
	}
	c.samples = kept
}

func (c *chart) forgetFrom(generation int64) {
	for len(c.samples) > 0 && c.samples[len(c.samples)-1].Generation >= generation {
		c.samples = c.samples[:len(c.samples)-1]
	}
}

// firstGap is the first generation, from a given one on, that is not within a stride of a sample.
func (c *chart) firstGap(from, stride int64) int64 {
	for _, s := range c.samples {
		if s.Generation >= from-stride && s.Generation < from+stride {
			from = max(from, s.Generation+1)
		}
	}
	return from
}
