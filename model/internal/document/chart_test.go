package document

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"cellwire/engine"
)

// firings lists the generations at which the first signal holds a head.
func firings(samples []Sample) string {
	var generations []int64
	for _, s := range samples {
		if s.Heads&1 != 0 {
			generations = append(generations, s.Generation)
		}
	}
	return fmt.Sprint(generations)
}

func TestTheChartIsEmptyWhileItIsOff(t *testing.T) {
	d := open(clock)
	play(d, 10, 0)
	d.Retrace(t.Context())
	equal(t, "samples", len(d.Samples()), 0)
}

func TestAWaveformMissesNoGeneration(t *testing.T) {
	d := open(clock)
	d.SetChart(true)
	play(d, 14, 0)
	equal(t, "samples", len(d.Samples()), 14)
	equal(t, "firings", firings(d.Samples()), "[1 7 13]")
	d.Rewind(0, 0)
	play(d, 8, 0)
	equal(t, "firings after a step back", firings(d.Samples()), "[1 7]")
}

func TestRetraceFillsInWhatTheChartMissed(t *testing.T) {
	d := open(clock)
	play(d, 14, 0)
	d.SetChart(true)
	d.Retrace(t.Context())
	equal(t, "firings", firings(d.Samples()), "[1 7 13]")

	d.SetChart(false)
	play(d, 10*longestTrace, 0)
	d.SetChart(true)
	d.Retrace(t.Context())
	samples := d.Samples()
	equal(t, "samples after a jump", len(samples), waveLength+1)
	for _, s := range samples {
		equal(t, "a head", s.Heads == 1, s.Generation%6 == 1)
	}
}

func TestALongWaveformKeepsItsEnd(t *testing.T) {
	d := open(clock)
	d.SetChart(true)
	play(d, 2*waveLength+1, 0)
	samples := d.Samples()
	equal(t, "samples", len(samples), waveLength)
	equal(t, "the last", samples[len(samples)-1].Generation, 2*waveLength+1)
}

func TestTheLevelIsThePopulationOrTheHeads(t *testing.T) {
	for text, want := range map[string]float64{glider: 5, "th***\n": 1} {
		d := open(text)
		d.SetChart(true)
		equal(t, text, d.Samples()[0].Level, want)
	}
}

func TestLevelsThinOutEvenlyAndKeepBothEnds(t *testing.T) {
	var c chart
	for generation := range int64(maxSamples + 1) {
		c.add(Sample{Generation: generation * generation})
	}
	equal(t, "the first", c.samples[0].Generation, 0)
	equal(t, "the last", c.samples[len(c.samples)-1].Generation, maxSamples*maxSamples)
	middle := slices.IndexFunc(c.samples, func(s Sample) bool { return s.Generation > maxSamples*maxSamples/2 })
	if len(c.samples) > maxSamples/2+1 || middle > len(c.samples)*2/3 {
		t.Errorf("%d of %d samples lie in the first half", middle, len(c.samples))
	}
}

func TestTheChartStartsAfreshWithOtherSignals(t *testing.T) {
	d := open(clock)
	d.SetChart(true)
	play(d, 10, 0)
	set(d, image.Pt(2, 0), engine.Empty)
	equal(t, "samples", len(d.Samples()), 1)
}

func TestPlayStopsAtABreakpointOnlyIfAsked(t *testing.T) {
	d := open(clock)
	d.SetBreakpoint("out")
	play(d, 2, 0)
	equal[error](t, "error", d.Advance(t.Context(), 100, 0, true), FiredError{Probe: "out"})
	equal(t, "generation", d.Generation(), 7)
}

func TestABreakpointHoldsOnlyWhileItsProbeApplies(t *testing.T) {
	d := open(clock)
	d.SetBreakpoint("out")
	equal(t, "in WireWorld", d.Breakpoint(), "out")
	check(d.SwitchFamily())
	equal(t, "in Life", d.Breakpoint(), "")
	equal(t, "error", d.Advance(t.Context(), 100, 0, true), nil)
}
