package analysis

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
)

func (c Circuit) expecting(lines ...string) Circuit {
	for _, line := range lines {
		c.Expectations = append(c.Expectations, must(ParseExpectation(line, c.Signals)))
	}
	return c
}

func (c Circuit) sending(clock int64, lines ...string) Circuit {
	c.Stimulus.Clock = clock
	for _, line := range lines {
		c.Stimulus.Sends = append(c.Stimulus.Sends, must(ParseSend(line, c.Signals)))
	}
	return c
}

// wire30 starts with a head, as a file that shows itself off does.
func wire30() Circuit { return circuit("h"+strings.Repeat("*", 29), input("A"), probe("out", 29, 0)) }

func TestAStreamArrivesAsItWasSent(t *testing.T) {
	for _, c := range []struct{ send, expect, want string }{
		{"A 1011", "out = 1011 from 29", `"from":29,"want":"1011","got":"1011","ok":true`},
		{"A 1011", "out = 1001 from 29", `"from":29,"want":"1001","got":"1011","ok":false`},
		{"A 1011", "out = 1011 from 18", `"from":18,"want":"1011","got":"1011","ok":true`},
		{"A 1011", "out = 1011 from 17", `"from":17,"want":"1011","got":"0101","ok":false`},
		{"A 1011", "out = 1011 from 30", `"from":30,"want":"1011","got":"0110","ok":false`},
		{"A = 01_1 0", "out == 01 10 FROM 29", `"from":29,"want":"0110","got":"0110","ok":true`},
	} {
		table := must(Check(t.Context(), wire30().sending(12, c.send).expecting(c.expect), Options{}))
		ok := strings.HasSuffix(c.want, "true")
		want := fmt.Sprintf(`{"ok":%v,"rows":[],"streams":[{"probe":"out",%s}]}`, ok, c.want)
		if got := string(must(json.Marshal(table))); got != want {
			t.Errorf("%s, %s: got %s", c.send, c.expect, got)
		}
	}
}

func TestTheTruthTableRunsWithoutTheSends(t *testing.T) {
	c := wire30().sending(0, "A 011").expecting("out = A", "out = 011 from 29")
	const want = "A  | out\n0  | 0\n1  | 1 at 29\nholds: out = 011 from 29\nholds: out = A\n"
	if got := must(Check(t.Context(), c, Options{})).String(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAFailingStreamShowsItsFirstWrongBit(t *testing.T) {
	sent := strings.Repeat("10", 100)
	c := wire30().sending(4, "A "+sent).expecting("out = " + sent[:101] + "1" + sent[102:] + " from 29")
	const want = "FAILS at bit 101: out = ...10101010101010... (want ...10101011101010...) from 29\n" +
		"the first electron reaches out at generation 29\n"
	if got := must(Check(t.Context(), c, Options{})).String(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTheFastestClockOfAWireIsThree(t *testing.T) {
	for expect, want := range map[string]int64{
		"out = 1011 from 29": 3, "out = 1011 from 20": 3, "out = 1111 from 0": 0,
	} {
		table := must(Check(t.Context(), wire30().sending(12, "A 1011").expecting(expect), Options{Fastest: true}))
		if *table.FastestClock != want {
			t.Errorf("%s: got %d, want %d", expect, *table.FastestClock, want)
		}
	}
	if _, err := Check(t.Context(), wire30(), Options{Fastest: true}); !errors.Is(err, ErrNoStream) {
		t.Errorf("without a stream: %v", err)
	}
}

func TestARunIsTheSameInAnyStrides(t *testing.T) {
	c := wire30().sending(5, "A 0110101")
	c.Stimulus.Pulses = []Pulse{{Signal: c.Signals[0], Generation: 35}}
	stepped := c.Stimulus.Start(c.Primed(), engine.Options{})
	for n := range int64(70) {
		leapt := c.Stimulus.Start(c.Primed(), engine.Options{})
		if err := leapt.Advance(t.Context(), n); err != nil {
			t.Fatal(err)
		}
		if !leapt.Board().(engine.Grid).SameCells(stepped.Board().(engine.Grid)) || leapt.Generation() != n {
			t.Fatalf("they differ at generation %d", n)
		}
		isDue := n == 5 || n == 10 || n == 20 || n == 30 || n == 35
		if isHead := leapt.At(c.Signals[0]) == engine.Head; isHead != isDue {
			t.Errorf("at generation %d, a head on the input: %v", n, isHead)
		}
		if err := stepped.Play(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
}

func TestProbesWorkOnAGraph(t *testing.T) {
	wire := must(draw(engine.WireWorld, "*****").WithTopology(engine.Bounded, image.Rect(0, 0, 5, 1)))
	g := must(graph.FromGrid(wire))
	nodes := g.Structure().Nodes
	c := Circuit{Graph: &g, Signals: []Signal{
		{Role: Input, Name: "A", Node: nodes[0].Name}, {Role: Probe, Name: "out", Node: nodes[4].Name},
	}}
	table := must(Check(t.Context(), c.sending(3, "A 1101").expecting("out = A", "out = 1101 from 4"), Options{}))
	if !table.OK || *table.Rows[1].Probes["out"] != 4 {
		t.Errorf("got\n%v", table)
	}
}

// bus has a short wire from each input A0, A1… to its probe S0, S1…
func bus(wires int) Circuit {
	c := circuit(strings.Repeat("*** ... ", wires))
	for i := range wires {
		in := Signal{Role: Input, Name: fmt.Sprint("A", i), At: image.Pt(0, 2*i)}
		c.Signals = append(c.Signals, in, probe(fmt.Sprint("S", i), 2, 2*i))
	}
	return c
}

func TestANumberIsCutToItsLeftSide(t *testing.T) {
	for line, want := range map[string]int{
		"S1,S0 = A1,A0": 0, "S1,S0 = A0,A1": 2, "(S1,S0) = A1 * 2 + A0 + 4": 0, "S0 = A0 - 2 * A1": 0,
		"S1,S0 = 3 - !(A1,A0)": 0, "S1,S0 = 0 - (A1,A0)": 2,
	} {
		if got := must(Check(t.Context(), bus(2).expecting(line), Options{})).failingRows(); got != want {
			t.Errorf("%s fails in %d rows, want %d", line, got, want)
		}
	}
}

func TestManyInputsGetSeededRowsThatFitTheScreen(t *testing.T) {
	c := bus(14).expecting("S13,S0 = A13,A1")
	table := must(Check(t.Context(), c, Options{}))
	distinct := map[string]bool{}
	for _, line := range table.Sheet(80).Rows {
		distinct[line.Text] = true
	}
	if !table.Sampled || len(distinct) != 4096 || !strings.Contains(table.String(), "4,096 seeded rows") {
		t.Errorf("there are %d rows", len(distinct))
	}
	if failing := table.failingRows(); failing < 1900 || failing > 2200 {
		t.Errorf("%d rows fail, where about half should", failing)
	}
	for _, line := range table.Lines() {
		if len(line.Text) > 80 || line.Failed != strings.Contains(line.Text, "want S0 = ") {
			t.Fatalf("got %q", line.Text)
		}
	}
	if !reflect.DeepEqual(combinations(20), combinations(20)) {
		t.Error("the rows differ from one check to the next")
	}
}

func TestCheckMentionsStrayElectrons(t *testing.T) {
	for picture, want := range map[string]string{
		"h*****": "", "h*th**": "1 electron stands on no input, at 3,0",
		"*h**th": "2 electrons stand on no input, the first",
	} {
		text := must(Check(t.Context(), circuit(picture, input("A"), probe("out", 5, 0)), Options{})).String()
		if !strings.Contains(text, want) || want == "" && strings.Contains(text, "electron") {
			t.Errorf("%s: got\n%s", picture, text)
		}
	}
}

func TestPlayStopsAtEveryHeadOfASignal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 40 {
		// A slow clock, and a long wire from it to anywhere.
		corner, side := image.Pt(random.IntN(300)-150, random.IntN(300)-150), 4+random.IntN(200)
		ring := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}
		grid := draw(engine.WireWorld, "").Fill(ring, engine.Wire).Fill(ring.Inset(1), engine.Empty)
		grid = grid.Set(corner.Add(image.Pt(1, 0)), engine.Tail).Set(corner.Add(image.Pt(2, 0)), engine.Head)
		end := Signal{At: corner.Add(image.Pt(-2-random.IntN(200), side/2))}
		grid = grid.Fill(image.Rectangle{Min: end.At, Max: image.Pt(corner.X, end.At.Y+1)}, engine.Wire)

		method := []engine.Method{engine.HashLife, engine.Auto}[trial%2]
		played := Stimulus{}.Start(grid, engine.Options{Method: method})
		stepped := Stimulus{}.Start(grid, engine.Options{Method: engine.Tiles})
		for range 4 {
			fired := must(played.PlayUntil(t.Context(), 1<<40, end))
			for isHead := false; !isHead; isHead = stepped.At(end) == engine.Head {
				if err := stepped.Advance(t.Context(), 1); err != nil {
					t.Fatal(err)
				}
			}
			if !fired || played.Generation() != stepped.Generation() {
				t.Fatalf("trial %d stopped at %d, want %d", trial, played.Generation(), stepped.Generation())
			}
		}
		unreached := Signal{At: ring.Max}
		if fired := must(played.PlayUntil(t.Context(), 1<<40, unreached)); fired {
			t.Fatalf("trial %d stopped at %d for an empty cell", trial, played.Generation())
		}
	}
}

func TestAFailingTableNamesTheLikelyCause(t *testing.T) {
	late := Signal{Role: Input, Name: "B", At: image.Pt(6, 0)}
	c := circuit("*******", input("A"), late, probe("out", 2, 0)).expecting("out = A ^ B")
	got := must(Check(t.Context(), c, Options{Limit: 9})).String()
	if !strings.Contains(got, "out gets A at 2 and B at 4;") || !strings.Contains(got, "at most 9 generations") {
		t.Errorf("got\n%s", got)
	}
}
