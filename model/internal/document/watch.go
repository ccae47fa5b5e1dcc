package document

import (
	"context"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
)

const (
	// longestTrace is the most generations that are traced on the way.
	// A longer journey needs only its end on the chart, which Retrace sees to.
	longestTrace = 1 << 16
	// retracedLevels is about how many samples a replay takes of a whole run.
	retracedLevels = 256
)

// FiredError is why play stops at a breakpoint.
type FiredError struct{ Probe string }

func (e FiredError) Error() string { return e.Probe + " fired" }

// SetChart turns recording on or off.
func (d *Document) SetChart(on bool) {
	d.chart.on = on
	d.chart.samples = nil
}

// SetBreakpoint makes play stop when a probe fires. The name "" makes it stop for none.
func (d *Document) SetBreakpoint(probe string) { d.chart.breakpoint = probe }

// Breakpoint names the probe that stops play, if that exists.
func (d *Document) Breakpoint() string {
	if analysis.FindSignal(Traced(d.pattern), d.chart.breakpoint) < 0 {
		return ""
	}
	return d.chart.breakpoint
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

// watch gives a way to run one generation at a time where signals are traced or may stop play, and else nil.
func (d *Document) watch(stops, traces bool) advancer {
	c := &d.chart
	c.aim(d.pattern)
	probe := analysis.FindSignal(c.signals, c.breakpoint)
	mayStop := stops && probe >= 0
	traces = traces && c.on && c.tracing()
	grid, isGrid := d.simulation.(engine.GridSimulation)
	if !isGrid || !mayStop && !traces {
		return nil
	}
	return func(slice context.Context, left int64) error {
		for range left {
			if err := grid.Advance(slice, 1); err != nil {
				return err
			}
			if c.on {
				c.sampleSimulation(grid)
			}
			if mayStop && grid.At(c.signals[probe].At) == engine.Head {
				return FiredError{Probe: c.breakpoint}
			}
		}
		return nil
	}
}

// Retrace replays what a jump, a step back or turning the chart on has left out of it,
// for as long as the context allows.
func (d *Document) Retrace(ctx context.Context) {
	c := &d.chart
	if !c.on {
		return
	}
	present := d.Generation()
	c.aim(d.pattern)
	c.forgetFrom(present)

	from := d.Earliest()
	stride := max(1, (present-from)/retracedLevels)
	if c.tracing() {
		from = max(from, present-waveLength)
		stride = 1
	}
	from = c.firstGap(from, stride)
	if from >= present {
		return
	}
	replay := d.boardBefore(from).Start(d.options)
	for generation := from; generation < present; generation += stride {
		if err := replay.Advance(ctx, generation-replay.Generation()); err != nil {
			return
		}
		c.sampleSimulation(replay)
	}
}
