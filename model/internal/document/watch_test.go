package document

import (
	"context"
	"errors"
	"image"
	"testing"
	"time"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// BenchmarkAProbeOnThePrimeComputer plays frames as the runner does at full speed.
func BenchmarkAProbeOnThePrimeComputer(b *testing.B) {
	const frame, length = time.Second / 60, 3 * time.Second
	p, err := patterns.Open(b.Context(), "/usr/share/golly/Patterns/WireWorld/primes.mc", patterns.Options{})
	if err != nil {
		b.Skip("Golly's patterns are not installed")
	}
	// The probe is amid the busy wires, but on none of them, so that it never stops play.
	bounds := p.Board.(engine.Grid).Bounds()
	middle := bounds.Min.Add(bounds.Size().Div(2))
	for p.Board.(engine.Grid).At(middle) != engine.Empty {
		middle = middle.Add(image.Pt(1, 0))
	}
	p.Signals = []analysis.Signal{{Role: analysis.Probe, Name: "out", At: middle}}
	for _, watching := range []string{"nothing", "waveforms", "breakpoint"} {
		b.Run(watching, func(b *testing.B) {
			for b.Loop() {
				d := New(engine.Options{})
				d.Replace(p, File{})
				d.SetChart(watching == "waveforms")
				if watching == "breakpoint" {
					d.SetBreakpoint("out")
				}
				began := time.Now()
				for time.Since(began) < length {
					ctx, cancel := context.WithTimeout(b.Context(), frame)
					err := d.Race(ctx, engine.Limit/2, -1)
					cancel()
					if err != nil && !errors.Is(err, context.DeadlineExceeded) {
						b.Fatal(err)
					}
					d.Snapshot()
					d.Samples()
				}
				b.ReportMetric(float64(d.Generation())/time.Since(began).Seconds(), "gen/s")
			}
		})
	}
}
