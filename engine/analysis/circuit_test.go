package analysis

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
)

// input lies at 0,0.
func input(name string) Signal { return Signal{Role: Input, Name: name} }

func probe(name string, x, y int) Signal { return Signal{Role: Probe, Name: name, At: image.Pt(x, y)} }

func (s Signal) within(first, last int64) Signal {
	s.Windowed = true
	s.First, s.Last = first, last
	return s
}

func circuit(picture string, signals ...Signal) Circuit {
	return Circuit{Grid: draw(engine.WireWorld, picture), Signals: signals}
}

// clock has a head at the end of its wire, 6,1, at generation 4 and every 6 after.
const clock = ".th.... *..**** .**...."

var abc = []Signal{input("A"), input("B"), input("C"), probe("out", 0, 0)}

func TestOperatorsBindInOrder(t *testing.T) {
	// The digits are the values for ABC from 000 to 111.
	for formula, want := range map[string]string{
		"= A": "00001111", "== !A": "11110000", "= 1": "11111111", "= !!C": "01010101",
		"= A | B & C": "00011111", "= (A | B) & C": "00010101", "= A ^ B & C": "00011110",
		"= A | B ^ C": "01101111", "= !A & B": "00110000", "=A&&B||C&&0": "00000011", "= A ^ B ^ C": "01101001",
	} {
		e := must(ParseExpectation("out "+formula, abc))
		got := ""
		for row := range 8 {
			isSet := func(name string) bool { return row>>('C'-name[0])&1 == 1 }
			got += fmt.Sprint(e.want.Evaluate(isSet).Bit(0))
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", formula, got, want)
		}
	}
}

func TestFaultyFormulasSayWhatIsWrong(t *testing.T) {
	tooLong := "out = " + strings.Repeat("(", maxExpectationLength)
	for text, want := range map[string]string{
		"out": "write it as", "A = B": `no probe named "A"`, "out = !D": `probe named "D"`, "out =": "missing",
		"out = A &": "missing", "out = A ^^ B": "missing", "out = (A": "bracket", "out = A) ": `")" is out of place`,
		"out = A B": "out of place", tooLong: "at most", "out = 1011": "`out = 1011 from 29`",
		"out = 011": "from 29", "out = 2": "does not fit", "out,out = A": "twice", "out,A = B": `no probe named "A"`,
		"out = 12 from 3": "bits are 0 and 1", "out = 1 from": "takes a generation", "out = 1 from -1": "takes a",
	} {
		if _, err := ParseExpectation(text, abc); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func TestNames(t *testing.T) {
	for name, valid := range map[string]bool{
		"a": true, "10": true, "übertrag_1.x-y": true, strings.Repeat("n", maxNameLength): true,
		"": false, "0": false, "1": false, "a b": false, "a\x1bb": false, strings.Repeat("n", maxNameLength+1): false,
	} {
		if err := CheckName(name); (err == nil) != valid {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestAProbeCountsTheFirstHeadInItsWindow(t *testing.T) {
	end := probe("p", 6, 1)
	for want, signal := range map[string]Signal{
		"| 1 at 4":    end,
		"| 1 at 10":   end.within(5, 10),
		"| 0":         end.within(5, 9),
		"| 1 at 1000": end.within(1000, 2000),
	} {
		if got := must(Check(t.Context(), circuit(clock, signal), Options{})).Lines()[1].Text; got != want {
			t.Errorf("%+v: got %q, want %q", signal, got, want)
		}
	}
}

func TestARunEndsWhenNothingMoreCanHappen(t *testing.T) {
	// Looks at the clock agree every 48 generations, first from the landmark at 64.
	unreached := probe("p", 9, 9)
	for name, c := range map[string]struct {
		circuit Circuit
		options Options
		want    int64
	}{
		"all probes fired": {circuit: circuit(clock, probe("p", 6, 1)), want: 4},
		"no electron left": {circuit: circuit("th**", unreached), want: lookEvery},
		"a repeat":         {circuit: circuit(clock, unreached), want: 112},
		"the limit":        {circuit: circuit(clock, unreached), options: Options{Limit: 7}, want: 7},
		"a negative limit": {circuit: circuit(clock, unreached), options: Options{Limit: -1}, want: 112},
		"waveforms to the limit": {
			circuit: circuit(clock, probe("p", 6, 1)), options: Options{Limit: 500, Waveforms: true}, want: 500,
		},
	} {
		if got := must(Check(t.Context(), c.circuit, c.options)).Rows[0].length; got != c.want {
			t.Errorf("%s: it ran for %d generations, want %d", name, got, c.want)
		}
	}
}

func TestCheckGivesUpWithATypedError(t *testing.T) {
	waiting := circuit(clock, probe("p", 9, 9).within(0, 1000))
	for _, limit := range []int64{0, -1} {
		_, err := checker{Circuit: waiting, Options: Options{Limit: limit}, patience: 200}.check(t.Context())
		if !errors.Is(err, ErrEndless) || err.Error() != "the circuit neither stops nor repeats in 200 generations" {
			t.Errorf("with a limit of %d: %v", limit, err)
		}
	}
	limited := checker{Circuit: waiting, Options: Options{Limit: 300}, patience: 200}
	if _, err := limited.check(t.Context()); err != nil {
		t.Errorf("with a limit past its patience: %v", err)
	}
}

func TestCheckRefusesWhatIsNoCircuit(t *testing.T) {
	if _, err := Check(t.Context(), circuit("***", input("A")), Options{}); !errors.Is(err, ErrNoProbe) {
		t.Errorf("without a probe: %v", err)
	}
	crowded := circuit("***", probe("out", 2, 0))
	for i := range maxInputs + 1 {
		crowded.Signals = append(crowded.Signals, input(fmt.Sprint("in", i)))
	}
	expecting := func(e Expectation) Circuit {
		c := circuit("***", probe("out", 2, 0))
		c.Expectations = []Expectation{e}
		return c
	}
	for want, c := range map[string]Circuit{
		"only WireWorld": {Grid: block, Signals: abc},
		"an expectation": expecting(Expectation{}),
		"not made for":   expecting(must(ParseExpectation("out = in3", crowded.Signals))),
	} {
		if _, err := Check(t.Context(), c, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyAFailingRowIsMarked(t *testing.T) {
	wire := circuit("***", input("FAILS"), probe("out", 2, 0))
	wire.Expectations = []Expectation{
		must(ParseExpectation("out = FAILS", wire.Signals)), must(ParseExpectation("out = 1", wire.Signals)),
	}
	table := must(Check(t.Context(), wire, Options{}))
	want := []Line{
		{Text: "FAILS  | out"},
		{Text: "0      | 0 (want 1)  FAILS out = 1", Failed: true},
		{Text: "1      | 1 at 2"},
		{Text: "holds: out = FAILS"},
		{Text: "fails: out = 1"},
		{Text: "1 of 2 rows fail"},
	}
	if table.OK || !slices.Equal(table.Lines(), want) {
		t.Errorf("got\n%v", table)
	}
}

func TestWaveformsFollowOneAnother(t *testing.T) {
	wire := circuit("**", input("in"), probe("out", 1, 0))
	var vcd strings.Builder
	if err := must(Check(t.Context(), wire, Options{Waveforms: true})).WriteVCD(&vcd); err != nil {
		t.Fatal(err)
	}
	_, changes, _ := strings.Cut(vcd.String(), "#0\n")
	const want = "0s0 0s1 b0 r #20 b1 r 1s0 #21 0s0 1s1 #22 0s1 #40"
	if got := strings.Join(strings.Fields(changes), " "); got != want {
		t.Errorf("got %s", got)
	}
}

func TestEachWaveformHasANameOfItsOwn(t *testing.T) {
	var signals []Signal
	for name := range strings.FieldsSeq("α β a.b a-b a_b row out") {
		signals = append(signals, Signal{Name: name})
	}
	if got := strings.Join(vcdNames(signals), " "); got != "u03b1 u03b2 a_b_2 a_b_3 a_b row_2 out" {
		t.Errorf("got %s", got)
	}
}

func TestRouteObeysADiode(t *testing.T) {
	diode := draw(engine.WireWorld, "..**... ***.*** ..**...")
	west, east := image.Pt(0, 1), image.Pt(6, 1)
	want := []image.Point{west, {1, 1}, {2, 0}, {3, 0}, {4, 1}, {5, 1}, east}
	if path, err := Route(t.Context(), diode, west, east); err != nil || !slices.Equal(path, want) {
		t.Errorf("with the diode: %v, %v", path, err)
	}
	if path, err := Route(t.Context(), diode, east, west); !errors.Is(err, errNoPath) {
		t.Errorf("against the diode: %v, %v", path, err)
	}
}

func TestRouteCrossesTheEdgeOfATorus(t *testing.T) {
	plane := draw(engine.WireWorld, "**..**")
	from, to := image.Pt(1, 0), image.Pt(4, 0)
	torus := must(plane.WithTopology(engine.Torus, image.Rect(0, 0, 6, 3)))
	if path, err := Route(t.Context(), torus, from, to); err != nil || len(path) != 4 {
		t.Errorf("on a torus: %v, %v", path, err)
	}
	if _, err := Route(t.Context(), plane, from, to); !errors.Is(err, errNoPath) {
		t.Errorf("on the plane: %v", err)
	}
}

func TestRouteNeedsWireAndCanBeCancelled(t *testing.T) {
	wire := draw(engine.WireWorld, "***")
	if _, err := Route(t.Context(), wire, image.Pt(0, 0), image.Pt(0, 1)); err == nil {
		t.Error("it ended off the wire")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Route(ctx, wire, image.Pt(0, 0), image.Pt(2, 0)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
