package compile

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
)

// Yosys made each BLIF file in testdata of the Verilog beside it, by the command in docs/compiling.md.

func (v values) put(bus string, n int) values {
	for bit := 0; n>>bit != 0; bit++ {
		v[fmt.Sprint(bus, bit)] = n>>bit&1 == 1
	}
	return v
}

func (v values) bus(name string) (n int) {
	for bit := range 16 {
		n |= number(v, fmt.Sprint(name, bit)) << bit
	}
	return n
}

// playFast is play on the engine, for circuits that would take the plain twin minutes.
func playFast(t *testing.T, r Result, inputs []values) []values {
	t.Helper()
	stimulus := analysis.Stimulus{Clock: r.Clock}
	for _, s := range r.Signals {
		for tick, row := range inputs {
			if s.Role == analysis.Input && row[s.Name] {
				stimulus.Pulses = append(stimulus.Pulses, analysis.Pulse{Generation: int64(tick) * r.Clock, Signal: s})
			}
		}
	}
	slices.SortFunc(stimulus.Pulses, func(a, b analysis.Pulse) int { return int(a.Generation - b.Generation) })
	run, wait := stimulus.Start(r.Grid, engine.Options{}), r.Latency
	outputs := make([]values, len(inputs))
	for tick := range outputs {
		if err := run.Advance(t.Context(), wait); err != nil {
			t.Fatal(err)
		}
		outputs[tick], wait = values{}, r.Clock
		for _, s := range r.Signals {
			outputs[tick][s.Name] = run.At(s) == engine.Head
		}
	}
	return outputs
}

func TestTheProcessorRunsItsProgram(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs for 400,000 generations")
	}
	outputs := playFast(t, compiled(t, sample(t, "processor.blif")), make([]values, 56))
	var shown []int
	for _, got := range outputs {
		shown = append(shown, got.bus("shown"))
	}
	want := []int{0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233}
	if !slices.Equal(slices.Compact(shown), want) || !outputs[len(outputs)-1]["halted"] {
		t.Errorf("it shows %v, and ends with %v", shown, outputs[len(outputs)-1])
	}
}

func TestTheMultiplierMultiplies(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := []values{{}, values{}.put("a", 255).put("b", 255)}
	for range 30 {
		rows = append(rows, values{}.put("a", random.IntN(256)).put("b", random.IntN(256)))
	}
	for i, got := range playFast(t, compiled(t, sample(t, "multiplier.blif")), rows) {
		if a, b := rows[i].bus("a"), rows[i].bus("b"); got.bus("p") != a*b {
			t.Errorf("%d × %d gives %d", a, b, got.bus("p"))
		}
	}
}

func TestTheALUDoesEachOperation(t *testing.T) {
	var rows []values
	for n := range 1024 {
		rows = append(rows, values{"spare": n%3 == 0}.put("op", n>>8).put("a", n>>4&15).put("b", n&15))
	}
	for i, got := range playFast(t, compiled(t, sample(t, "alu.blif")), rows) {
		op, a, b := rows[i].bus("op"), rows[i].bus("a"), rows[i].bus("b")
		want := []int{a + b, a - b, a & b, ^(a | b)}[op] & 15
		if got.bus("y") != want || got["less"] != (a < b) || !got["on"] {
			t.Errorf("operation %d on %d and %d gives %v", op, a, b, got)
		}
	}
}

func TestTheCounterStartsAtItsFirstValue(t *testing.T) {
	up, down := values{"enable": true}, values{"enable": true, "down": true}
	rows := slices.Concat([]values{up, {}}, slices.Repeat([]values{down}, 7), []values{{"reset": true}, {}})
	var counts []int
	for _, got := range playFast(t, compiled(t, sample(t, "counter.blif")), rows) {
		counts = append(counts, got.bus("q"))
		if got["zero"] != (got.bus("q") == 0) {
			t.Errorf("zero is wrong in %v", got)
		}
	}
	if want := []int{5, 6, 6, 5, 4, 3, 2, 1, 0, 15, 5}; !slices.Equal(counts, want) {
		t.Errorf("it counts %v", counts)
	}
}

func TestBLIFThatYosysDoesNotWrite(t *testing.T) {
	const source = `# By hand.
.model m
.inputs a \
  b
.inputs clk
.outputs nand a/b late
.names a b nand # The rows say where it is 0.
11 0
.names a b a/b
1- 1
-1 1
.latch nand late 1
.end`
	r := compiled(t, source)
	got := play(r, []values{{"a": true, "b": true}, {}, {"b": true}})
	want := []values{{"a_b": true, "late": true}, {"nand": true}, {"nand": true, "a_b": true, "late": true}}
	if !slices.EqualFunc(got, want, maps.Equal) {
		t.Errorf("got %v", got)
	}
}
