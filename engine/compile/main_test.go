package compile

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"cellwire/engine/analysis"
	"cellwire/engine/internal/plain"
)

// TestMain seeds the property tests. Pass -rapid.seed to try others.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func sample(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func compiled(t testing.TB, source string) Result {
	t.Helper()
	r, err := Compile(t.Context(), source, Options{})
	if err != nil {
		t.Fatalf("%.200s: %v", source, err)
	}
	return r
}

// values holds the signals of a tick that are 1.
type values map[string]bool

// play gives the cells a row of inputs at each tick, steps them by the plain twin, and reads the windows.
func play(r Result, inputs []values) []values {
	twin, outputs := plain.New(r.Grid), make([]values, len(inputs))
	for i := range outputs {
		outputs[i] = values{}
	}
	ticks := int64(len(inputs))
	for now := range r.Latency + (ticks-1)*r.Clock + leeway + 1 {
		for _, s := range r.Signals {
			tick, into := (now-s.First)/r.Clock, (now-s.First)%r.Clock
			switch {
			case now < s.First || tick >= ticks || into > s.Last-s.First:
			case s.Role == analysis.Input && inputs[tick][s.Name]:
				twin.Send(s.At)
			case s.Role == analysis.Probe && twin.IsHead(s.At):
				outputs[tick][s.Name] = true
			}
		}
		twin.Step()
	}
	return outputs
}
