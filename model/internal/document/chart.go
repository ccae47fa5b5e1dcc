package document

import (
	"image"
	"math/big"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

const (
	// waveLength is how many generations of waveform are kept: more than a screen is wide.
	waveLength = 512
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

// chart records the run, while it is on. With signals to trace, it misses no generation.
type chart struct {
	on      bool
	samples []Sample
	// signals and rule are what the samples are of; they start afresh when either changes.
	signals []analysis.Signal
	rule    engine.Rule
	// breakpoint names the probe that stops play.
	breakpoint string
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
	if grid, isGrid := board.(engine.Grid); isGrid && c.tracing() {
		c.add(Sample{Generation: grid.Generation(), Heads: c.heads(grid.At)})
		return
	}
	c.add(Sample{Generation: board.Generation(), Level: level(board)})
}

// sampleSimulation spares itself the cost of a whole board where it can.
func (c *chart) sampleSimulation(simulation engine.Simulation) {
	if grid, isGrid := simulation.(engine.GridSimulation); isGrid && c.tracing() {
		c.add(Sample{Generation: grid.Generation(), Heads: c.heads(grid.At)})
		return
	}
	c.sampleBoard(simulation.Board())
}

func (c *chart) heads(stateAt func(image.Point) engine.State) (bits uint64) {
	for i, signal := range c.signals[:min(len(c.signals), MaxTraced)] {
		if stateAt(signal.At) == engine.Head {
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
	if len(c.samples) <= maxSamples {
		return
	}
	if c.tracing() {
		c.samples = slices.Delete(c.samples, 0, len(c.samples)-waveLength)
	} else {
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
