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
	if d.chart.isGlimpse && len(d.chart.samples) > 0 {
		d.chart.forgetFrom(d.Generation() + 1)
	} else {
		d.chart.sampleBoard(d.Pattern().Board)
	}
	return slices.Clone(d.chart.samples)
}

// watch gives a way to run one generation at a time where signals are traced or may stop play, and else nil.
func (d *Document) watch(stops, traces bool) advancer {
	c := &d.chart
	c.aim(d.pattern)
	probe := analysis.FindSignal(c.signals, c.breakpoint)
	mayStop := stops && probe >= 0
	traces = traces && c.on && c.tracing()
	if !mayStop && !traces {
		return nil
	}
	return func(slice context.Context, left int64) error {
		for range left {
			if err := d.simulation.Advance(slice, 1); err != nil {
				return err
			}
			if c.on {
				c.sampleRun(d.simulation)
			}
			if mayStop && d.simulation.At(c.signals[probe]) == engine.Head {
				return FiredError{Probe: c.breakpoint}
			}
		}
		return nil
	}
}

func (d *Document) playUntilBreakpoint(ctx context.Context, n int64) error {
	signals := Traced(d.pattern)
	probe := signals[analysis.FindSignal(signals, d.chart.breakpoint)]
	fired, err := d.simulation.PlayUntil(ctx, n, probe)
	if fired {
		return FiredError{Probe: probe.Name}
	}
	return err
}

// glimpse traces a screenful of generations from the present on, now and then. It runs a simulation
// of its own, since single steps would make the document's give up its long jumps.
func (d *Document) glimpse(ctx context.Context) {
	const screenful, restPerWork = 256, 5
	c := &d.chart
	c.aim(d.pattern)
	c.isGlimpse = c.on && c.tracing()
	began := d.now()
	if !c.isGlimpse || began.Before(c.nextGlimpse) {
		return
	}
	options := d.options
	options.Method = engine.Tiles
	ahead := d.circuit.playing().Start(d.Pattern().Board, options)
	var samples []Sample
	for range screenful {
		samples = append(samples, Sample{Generation: ahead.Generation(), Heads: c.heads(ahead.At)})
		if err := ahead.Advance(ctx, 1); err != nil {
			break
		}
	}
	c.samples = samples
	c.nextGlimpse = d.now().Add(restPerWork * d.now().Sub(began))
}

// Retrace replays what a jump, a step back or turning the chart on has left out of it,
// for as long as the context allows.
func (d *Document) Retrace(ctx context.Context) {
	c := &d.chart
	if !c.on {
		return
	}
	present := d.Generation()
	c.isGlimpse = false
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
	replay := d.circuit.playing().Start(d.boardBefore(from), d.options)
	for generation := from; generation < present; generation += stride {
		if err := replay.Advance(ctx, generation-replay.Generation()); err != nil {
			return
		}
		c.sampleRun(replay)
	}
}
