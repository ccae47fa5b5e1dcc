package document

import (
	"context"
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
	// subject is what the samples are of; they start afresh when it changes.
	signals []analysis.Signal
	rule    engine.Rule
	// breakpoint names the probe that stops play.
	breakpoint string
}

// FiredError is why play stops at a breakpoint.
type FiredError struct{ Probe string }

func (e FiredError) Error() string { return e.Probe + " fired" }

// SetChart turns recording on or off.
func (d *Document) SetChart(on bool) { d.chart.on, d.chart.samples = on, nil }

// SetBreakpoint makes play stop when a probe fires. The name "" makes it stop for none.
func (d *Document) SetBreakpoint(probe string) { d.chart.breakpoint = probe }

// Breakpoint names the probe that stops play, if that exists.
func (d *Document) Breakpoint() string {
	if analysis.FindSignal(Traced(d.pattern), d.chart.breakpoint) < 0 {
		return ""
	}
	return d.chart.breakpoint
}

// Traced gives the signals that apply: those of a WireWorld grid.
func Traced(p patterns.Pattern) []analysis.Signal {
	if _, isGrid := p.Board.(engine.Grid); !isGrid || !p.Board.Rule().IsWireWorld() {
		return nil
	}
	return p.Signals
}

// Samples gives the chart up to the present. The caller may keep it.
func (d *Document) Samples() []Sample {
	if !d.chart.on {
		return nil
	}
	d.chart.aim(d.pattern)
	d.chart.sampleBoard(d.Pattern().Board)
	return slices.Clone(d.chart.samples)
}

func (c *chart) aim(p patterns.Pattern) {
	if signals := Traced(p); !slices.Equal(signals, c.signals) || p.Board.Rule() != c.rule {
		c.samples, c.signals, c.rule = nil, signals, p.Board.Rule()
	}
}

func (c *chart) sample(generation int64, at func(image.Point) engine.State, census func() engine.Census) {
	s := Sample{Generation: generation}
	for i, signal := range c.signals[:min(len(c.signals), MaxTraced)] {
		if at(signal.At) == engine.Head {
			s.Heads |= 1 << i
		}
	}
	if len(c.signals) == 0 {
		count := census().Population
		if c.rule.IsWireWorld() {
			count = census().Heads
		}
		s.Level, _ = new(big.Float).SetInt(count).Float64()
	}
	c.forgetFrom(generation)
	switch c.samples = append(c.samples, s); {
	case len(c.samples) <= maxSamples:
	case len(c.signals) > 0:
		c.samples = slices.Delete(c.samples, 0, len(c.samples)-waveLength)
	default:
		// Thinning by distance keeps the samples even in time, whatever the speeds were.
		gap, kept := (generation-c.samples[0].Generation)/(maxSamples/2)+1, c.samples[:1]
		for _, old := range c.samples[1:] {
			if old.Generation-kept[len(kept)-1].Generation >= gap || old.Generation == generation {
				kept = append(kept, old)
			}
		}
		c.samples = kept
	}
}

func (c *chart) forgetFrom(generation int64) {
	for len(c.samples) > 0 && c.samples[len(c.samples)-1].Generation >= generation {
		c.samples = c.samples[:len(c.samples)-1]
	}
}

func (c *chart) sampleBoard(board engine.Board) {
	grid, _ := board.(engine.Grid)
	c.sample(board.Generation(), grid.At, board.Census)
}

func (c *chart) sampleSimulation(s engine.Simulation) {
	if watched, isGrid := s.(engine.GridSimulation); isGrid && len(c.signals) > 0 {
		c.sample(s.Generation(), watched.At, nil)
	} else {
		c.sampleBoard(s.Board())
	}
}

// advanceWatching runs one generation at a time where signals are traced or may stop play.
func (d *Document) advanceWatching(ctx context.Context, n int64, stops bool) error {
	d.chart.aim(d.pattern)
	stop := analysis.FindSignal(d.chart.signals, d.chart.breakpoint)
	stops = stops && stop >= 0
	// A long journey needs only its end on the chart, which Retrace sees to.
	if !stops && (!d.chart.on || len(d.chart.signals) == 0 || n > 1<<16) {
		return d.simulation.Advance(ctx, n)
	}
	for range n {
		if err := d.simulation.Advance(ctx, 1); err != nil {
			return err
		}
		if d.chart.on {
			d.chart.sampleSimulation(d.simulation)
		}
		if stops && d.simulation.(engine.GridSimulation).At(d.chart.signals[stop].At) == engine.Head {
			return FiredError{d.chart.breakpoint}
		}
	}
	return nil
}

// Retrace replays what a jump, a step back or turning the chart on has left out of it, for as long as the context allows.
func (d *Document) Retrace(ctx context.Context) {
	c, now := &d.chart, d.Generation()
	if !c.on {
		return
	}
	c.aim(d.pattern)
	c.forgetFrom(now)
	from, stride := d.Earliest(), max(1, (now-d.Earliest())/256)
	if len(c.signals) > 0 {
		from, stride = max(from, now-waveLength), 1
	}
	for _, s := range c.samples {
		if s.Generation >= from-stride && s.Generation < from+stride {
			from = max(from, s.Generation+1)
		}
	}
	if from >= now {
		return
	}
	simulation := d.boardBefore(from).Start(d.options)
	for at := from; at < now && simulation.Advance(ctx, at-simulation.Generation()) == nil; at += stride {
		c.sampleSimulation(simulation)
	}
}
