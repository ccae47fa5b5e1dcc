package compile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/internal/netlist"
)

const (
	fullAdder   = "Cout,S = A + B + Cin"
	serialAdder = "_x = A ^ B\nS = _x ^ c\nnext c = A & B | c & _x"
)

func TestTheFullAdderIsSmallerThanTheLibrarys(t *testing.T) {
	r := compiled(t, fullAdder)
	if size := r.Grid.Bounds().Size(); size.X*size.Y > 82*16 || r.Gates != 5 || r.Crossings != 0 {
		t.Errorf("it is %v, with %d gates and %d crossings", size, r.Gates, r.Crossings)
	}
}

func TestSignalsStandInOrderAtTheEdges(t *testing.T) {
	r := compiled(t, "Y = C & A; X = B ^ A; W = !C")
	var names []string
	for i, s := range r.Signals {
		names = append(names, s.Name)
		edge := map[analysis.Role]int{analysis.Input: 0, analysis.Probe: r.Grid.Bounds().Max.X - 1}[s.Role]
		if s.At.X != edge || i%3 > 0 && s.At.Y <= r.Signals[i-1].At.Y {
			t.Errorf("%s stands at %v", s.Name, s.At)
		}
	}
	if got := strings.Join(names, ""); got != "CABYXW" {
		t.Errorf("the signals are %s", got)
	}
}

func TestLogicIsSimplifiedAndShared(t *testing.T) {
	for source, gates := range map[string]int{
		"Y = A & B | A & !B":             0,
		"Y = A & !B | !A & B":            1,
		"Y = !(!A | !B)":                 1,
		"Y = A & B | A & C":              2,
		"Y = (A ^ B) & C; Z = B ^ A | C": 3,
		"Y = A; _unused = A & B":         0,
	} {
		if got := compiled(t, source).Gates; got != gates {
			t.Errorf("%s takes %d gates, not %d", source, got, gates)
		}
	}
}

func TestTheSameSourceGivesTheSameCells(t *testing.T) {
	for _, name := range []string{"segments.txt", "counter.blif"} {
		a, b := compiled(t, sample(t, name)), compiled(t, sample(t, name))
		if !a.Grid.SameCells(b.Grid) || !reflect.DeepEqual(a.Signals, b.Signals) || !slices.Equal(a.Labels, b.Labels) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestASourceAsPeopleTypeItGivesTheSameCells(t *testing.T) {
	want := compiled(t, "C,S0 = A0 + B; next q = C")
	for _, source := range []string{
		"C,S0=A0+B;next q=C;",
		"# an adder\r\n\r\n\t(C, S0) = A0 + B  # the sum\r\nNEXT  q = C // late\r\n",
		"C, S[0] == A[0] + B\nnext(q) = C",
	} {
		if got := compiled(t, source); !got.Grid.SameCells(want.Grid) || !reflect.DeepEqual(got.Signals, want.Signals) {
			t.Errorf("%q differs", source)
		}
	}
}

func TestADashIsAMinusUnlessItJoinsWords(t *testing.T) {
	for source, want := range map[string]string{
		"D = A-B":                          "A B D",
		"D = high-1; E = high":             "high D E",
		"carry-out = carry-in & A":         "carry-in A carry-out",
		"D = left-right; E = left ^ right": "left right D E",
		"E = left ^ right; D = left-right": "left right E D",
	} {
		r := compiled(t, source)
		var names []string
		for _, s := range r.Signals {
			names = append(names, s.Name)
		}
		if got := strings.Join(names, " "); got != want || len(r.Notices) != strings.Count(want, "carry-in") {
			t.Errorf("%s has the signals %s, and the notices %q", source, got, r.Notices)
		}
	}
}

func TestWhatIsOftenMeantOtherwiseGetsANotice(t *testing.T) {
	for source, want := range map[string]string{
		"F = A & B\nG = !(A + B)":  "line 2: + adds, so 1 + 1 is 0",
		"F = Cin ^ A; G = cin & A": "cin is read as an input of its own; Cin is another name",
		"next q = Q ^ T":           "Q is read as an input of its own; q is another name",
		"next Q1,Q0 = Q + 1":       "as in Q1,Q0",
		"F = A & TRUE":             "the constants are 1 and 0",
		".model m\n.inputs a\n.outputs y\n.latch a y 2\n.end": "may need its reset first",
	} {
		if got := compiled(t, source).Notices; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q gives %q", source, got)
		}
	}
}

func TestTheSourceStaysAsExpectations(t *testing.T) {
	for source, want := range map[string]string{
		fullAdder:                         fullAdder,
		"_x = A ^ B; S = _x & C; T = !S":  "S = (A ^ B) & C; T = !S",
		"_high,low = A + B; out = !_high": "low = A ^ B; out = !A | !B",
		serialAdder:                       "",
		".model m\n.inputs a[0] b\n.outputs y\n.names a[0] b y\n10 1\n.end": "y = a0 & !b",
	} {
		if got := strings.Join(compiled(t, source).Expectations, "; "); got != want {
			t.Errorf("%s expects %q", source, got)
		}
	}
	blinker := compiled(t, "next q = !q")
	want := fmt.Sprintf("q = 0101010101010101 from %d", blinker.Signals[0].First)
	if !slices.Equal(blinker.Expectations, []string{want}) {
		t.Errorf("a machine without inputs expects %q", blinker.Expectations)
	}
}

func TestNamedWiresGetLabelsOnTheirCells(t *testing.T) {
	r := compiled(t, serialAdder)
	var texts []string
	for _, label := range r.Labels {
		texts = append(texts, label.Text)
		if r.Grid.At(label.At) == engine.Empty {
			t.Errorf("%s is on no wire", label.Text)
		}
	}
	if !slices.Equal(texts, []string{"_x", "c"}) {
		t.Errorf("the labels are %q", texts)
	}
}

func TestAFaultGetsItsLineAndCause(t *testing.T) {
	const model = ".model m\n.inputs a b clk\n.outputs y\n"
	for source, want := range map[string]string{
		"S = A\nT = A &":                        "line 2: ",
		"S = A\n\nT = (A | B":                   "line 3: ",
		"S = A $ B":                             "line 1: ",
		"S = A\nT":                              `line 2: "T" has no =`,
		"S T = A":                               "line 1: the left of = takes names",
		"S = A ^ B, C = A & B":                  "line 1: it has a second =; put ;",
		"S = /A":                                `line 1: a name is missing before "/A"; write !A for not`,
		"module m(a); endmodule":                "this is Verilog",
		".model m\n.inputs a\n.outputs a":       "line 3: a is listed twice",
		"S = 2":                                 "line 1: 2 does not fit",
		"S = 0xF":                               `line 1: "0xF" is neither a name nor a decimal number`,
		"S = _typo":                             "line 1: _typo is read, and nothing assigns it",
		"S = A\nT = U & A\nU = !T":              "line 2: a loop without a register: T needs U needs T",
		"S = A\n_t = _t":                        "line 2: a loop without a register",
		"S = A\n# and again\nS = B":             "line 3: S is assigned twice; line 1 has it already",
		"q = A; next q = B":                     "line 1: q is assigned twice",
		"_x = A":                                "nothing gets a probe",
		"":                                      "nothing gets a probe",
		"module m(a);\nendmodule":               "this is Verilog",
		model + ".subckt $_DFF_PP0_ C=clk":      "line 4: .subckt $_DFF_PP0_ is not supported",
		model + ".exdc":                         "line 4: .exdc is not supported",
		model + ".names a b y\n1 1":             "line 5: a row of this .names is 2 of",
		model + ".names a y\n1 1\n0 0":          "line 6: the rows of a .names must all end in 1",
		model + ".names a y\n1 1\n.names b y":   "line 6: y is assigned twice",
		model + ".names y a\n1 1":               "line 4: a is assigned twice",
		model + ".names y y\n0 1":               "line 4: a loop without a register",
		model + ".end":                          "line 3: y is read, and nothing assigns it",
		model + ".names a y\n1 1\n.end\n.model": "line 7: a second .model",
		model + ".latch a y ah clk 0":           "line 4: a .latch of type ah is not supported",
		model + ".latch clk y re clk 0":         "line 4: the clock clk is also read",
		model + ".latch a x re clk 0\n.latch x y re b 0":   "line 5: this .latch has a second clock, b",
		model + ".latch a x re clk 0\n.latch x y fe clk 0": "line 5: this .latch is on the clock's other edge",
		model + ".latch a x re clk 0\n.latch a y re x 0":   "line 5: the clock x of this .latch is no input",
		".model m\n.inputs a[1] a1\n.outputs y\n.names y":  "line 2: a[1] and a1 would both be the signal a1",
	} {
		_, err := Compile(t.Context(), source, Options{})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, not %s", source, err, want)
		}
	}
}

func word(name string, width int) string {
	var bits []string
	for bit := width - 1; bit >= 0; bit-- {
		bits = append(bits, fmt.Sprint(name, bit))
	}
	return "(" + strings.Join(bits, ",") + ")"
}

func TestTooManyGatesAreRefusedBeforeAnyLayout(t *testing.T) {
	for _, width := range []int{32, 240} {
		source := word("P", 2*width) + " = " + word("A", width) + " * " + word("B", width)
		_, err := Compile(t.Context(), source, Options{Progress: func(float64) { t.Error("the layout began") }})
		if !errors.Is(err, errTooManyGates) {
			t.Errorf("%d bits give %v", width, err)
		}
	}
}

func TestItObeysTheMemoryLimit(t *testing.T) {
	_, err := Compile(t.Context(), sample(t, "product.txt"), Options{Memory: 100_000})
	if !errors.Is(err, engine.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func TestItStopsInEachStage(t *testing.T) {
	for _, when := range []float64{0, 0.7} {
		ctx, cancel := context.WithCancel(t.Context())
		later := 0
		_, err := Compile(ctx, sample(t, "count.txt"), Options{Progress: func(part float64) {
			if part >= when {
				later++
				cancel()
			}
		}})
		if !errors.Is(err, context.Canceled) || later != 1 {
			t.Errorf("from %v: %v, after %d reports", when, err, later)
		}
	}
}

func TestTheProofMissesNoBrokenWire(t *testing.T) {
	for _, source := range []string{fullAdder, serialAdder} {
		r := compiled(t, source)
		n, err := netlist.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		for x := 1; x < int(r.Latency); x++ {
			cut := r
			cut.Grid = r.Grid.Fill(image.Rect(x, r.Signals[0].At.Y, x+1, 1000), engine.Empty)
			if _, err := prove(t.Context(), n, cut, 0, func(float64) {}); !errors.Is(err, errUnproved) {
				t.Errorf("%s, cut at column %d: %v", source, x, err)
			}
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, name := range []string{
		"adder.txt", "product.txt", "segments.txt", "count.txt", "multiplier.blif", "processor.blif",
	} {
		b.Run(name, func(b *testing.B) {
			source := sample(b, name)
			for b.Loop() {
				compiled(b, source)
			}
		})
	}
}
