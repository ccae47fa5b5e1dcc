package analysis_test

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"os"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var symbols = map[rune]engine.State{'o': engine.Alive, 'h': engine.Head, 't': engine.Tail, '*': engine.Wire}

// draw makes a grid from rows of symbols, with the first cell at 0,0.
func draw(rule engine.Rule, rows ...string) engine.Grid {
	grid := must(engine.NewGrid(rule))
	for y, row := range rows {
		for x, symbol := range row {
			grid = grid.Set(image.Pt(x, y), symbols[symbol])
		}
	}
	return grid
}

func printJSON[Report any](report Report) { fmt.Println(string(must(json.Marshal(report)))) }

// orGate has the inputs A and B and the probe out, and the given expectations.
func orGate(formulas ...string) analysis.Circuit {
	circuit := analysis.Circuit{
		Grid: draw(engine.WireWorld,
			"****.....",
			"....*....",
			"...******",
			"....*....",
			"****.....",
		),
		Signals: []analysis.Signal{
			{Role: analysis.Input, Name: "A", At: image.Pt(0, 0)},
			{Role: analysis.Input, Name: "B", At: image.Pt(0, 4)},
			{Role: analysis.Probe, Name: "out", At: image.Pt(8, 2)},
		},
	}
	for _, formula := range formulas {
		circuit.Expectations = append(circuit.Expectations, must(analysis.ParseExpectation(formula, circuit.Signals)))
	}
	return circuit
}

func ExampleSummarise() {
	summary := analysis.Summarise(draw(engine.WireWorld, ".th**"), "text")
	fmt.Print(summary)
	fmt.Println(string(must(json.MarshalIndent(summary, "", "  "))))
	printJSON(analysis.Summarise(must(graph.Generate("hex:3x3")), "dot"))
	// Output:
	// format      text
	// rule        WireWorld
	// board       infinite
	// generation  0
	// population  4
	// heads       1
	// tails       1
	// bounds      4×1 at 1,0
	// {
	//   "format": "text",
	//   "rule": "WireWorld",
	//   "board": "infinite",
	//   "generation": 0,
	//   "population": 4,
	//   "heads": 1,
	//   "tails": 1,
	//   "bounds": {
	//     "x": 1,
	//     "y": 0,
	//     "width": 4,
	//     "height": 1
	//   },
	//   "states": 4
	// }
	// {"format":"dot","rule":"B3/S23","board":"graph","generation":0,"population":0,"nodes":9,"edges":16,"states":2}
}

func ExampleIdentify() {
	glider := draw(engine.Life, ".o.", "..o", "ooo")
	options := analysis.Options{Known: []analysis.Known{{Name: "glider", Grid: glider}}}
	identity := must(analysis.Identify(context.Background(), glider.FlipX(), options))
	fmt.Print(identity)
	printJSON(identity.Vitals)
	// Output:
	// name        glider
	// kind        spaceship
	// period      4
	// moves       -1,1
	// speed       c/4 diagonal
	// apgcode     xq4_153
	// mod         2
	// heat        4.0
	// population  5
	// {"heat":4,"mod":2,"min_population":5,"max_population":5}
}

func ExampleIdentify_census() {
	tee := draw(engine.Life, "ooo", ".o.")
	identity := must(analysis.Identify(context.Background(), tee, analysis.Options{}))
	fmt.Print(identity)
	printJSON(identity)
	// Output:
	// kind        settles at generation 9 with 12 cells
	// period      2
	// census      4 × (no name)          xp2_7
	// {"kind":"settles","period":2,"lifespan":9,"population":12,"census":[{"apgcode":"xp2_7","name":"","count":4}]}
}

func ExampleKind() {
	fmt.Println(analysis.StillLife, analysis.Oscillator, analysis.Spaceship, analysis.Gun)
	fmt.Println(analysis.Dies, analysis.Settles, analysis.Unknown)
	// Output:
	// still-life oscillator spaceship gun
	// dies settles unknown
}

func ExampleCheck() {
	table := must(analysis.Check(context.Background(), orGate("out = A | B", "out = A ^ B"), analysis.Options{}))
	fmt.Print(table)
	fmt.Println(table.OK)
	printJSON(table.Rows[3])
	// Output:
	// A  B  | out
	// 0  0  | 0
	// 0  1  | 1 at 8
	// 1  0  | 1 at 8
	// 1  1  | 1 at 8 (want 0)  FAILS out = A ^ B
	// holds: out = A | B
	// fails: out = A ^ B
	// 1 of 4 rows fail
	// false
	// {"inputs":{"A":1,"B":1},"probes":{"out":8},"failed":["out = A ^ B"],"expected":{"out":0}}
}

func ExampleTruthTable_WriteVCD() {
	wire := analysis.Circuit{
		Grid:    draw(engine.WireWorld, "h***"),
		Signals: []analysis.Signal{{Role: analysis.Probe, Name: "far-end", At: image.Pt(3, 0)}},
	}
	table := must(analysis.Check(context.Background(), wire, analysis.Options{Waveforms: true}))
	if err := table.WriteVCD(os.Stdout); err != nil {
		panic(err)
	}
	// Output:
	// $timescale 1 ns $end
	// $scope module circuit $end
	// $var integer 32 r row $end
	// $var wire 1 s0 far_end $end
	// $upscope $end
	// $enddefinitions $end
	// #0
	// 0s0
	// b0 r
	// #3
	// 1s0
	// #4
	// 0s0
	// #20
}

func ExampleParseExpectation() {
	_, err := analysis.ParseExpectation("out = A & !C", orGate().Signals)
	fmt.Println(err)
	// Output: there is no input or probe named "C"
}

func ExampleFindSignal() {
	signals := orGate().Signals
	fmt.Println(analysis.FindSignal(signals, "out"), analysis.FindSignal(signals, "carry"))
	// Output: 2 -1
}

func ExampleCheckName() {
	fmt.Println(analysis.CheckName("carry-in"))
	fmt.Println(analysis.CheckName("a+b"))
	// Output:
	// <nil>
	// "a+b" is no name; use up to 40 letters, digits, dashes, dots and underscores
}

func ExampleRoute() {
	bend := draw(engine.WireWorld, "**.", "..*", "..*")
	fmt.Println(analysis.Route(context.Background(), bend, image.Pt(0, 0), image.Pt(2, 2)))
	// Output: [(0,0) (1,0) (2,1) (2,2)] <nil>
}

func ExampleTruthTable_Lines() {
	table := must(analysis.Check(context.Background(), orGate("out = A"), analysis.Options{}))
	for _, line := range table.Lines() {
		fmt.Printf("%-5v %s\n", line.Failed, line.Text)
	}
	// Output:
	// false A  B  | out
	// false 0  0  | 0
	// true  0  1  | 1 at 8 (want 0)  FAILS out = A
	// false 1  0  | 1 at 8
	// false 1  1  | 1 at 8
	// false fails: out = A
	// false 1 of 4 rows fail
}
