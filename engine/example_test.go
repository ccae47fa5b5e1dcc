package engine_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"cellwire/engine"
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

func newGlider() engine.Grid { return draw(engine.Life, ".o.", "..o", "ooo") }

// show prints a grid's bounds, and the states within them by number.
func show(grid engine.Grid) {
	bounds := grid.Bounds()
	fmt.Println(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		var row strings.Builder
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			fmt.Fprint(&row, grid.At(image.Pt(x, y)))
		}
		fmt.Println(strings.ReplaceAll(row.String(), "0", "."))
	}
}

func Example() {
	grid := must(engine.NewGrid(engine.Life))
	blinker := grid.Fill(image.Rect(0, 0, 3, 1), engine.Alive)
	turned := must(engine.Advance(context.Background(), blinker, 1, engine.Options{}))
	fmt.Println(grid.IsEmpty(), blinker.Bounds(), turned.Bounds(), turned.Generation(), turned.Rule())
	// Output: true (0,0)-(3,1) (1,-1)-(2,2) 1 B3/S23
}

func ExampleAdvance() {
	far := must(engine.Advance(context.Background(), newGlider(), 4_000_000_000_000, engine.Options{}))
	fmt.Println(far.Bounds().Min, far.Census().Population)

	_, err := engine.Advance(context.Background(), far, engine.Limit, engine.Options{})
	fmt.Println(errors.Is(err, engine.ErrRange))
	// Output:
	// (1000000000000,1000000000000) 5
	// true
}

func ExampleOptions() {
	for _, method := range []engine.Method{engine.Auto, engine.Tiles, engine.HashLife} {
		options := engine.Options{Method: method, Threads: 1, Memory: engine.DefaultMemory() / 2}
		fmt.Println(must(engine.Advance(context.Background(), newGlider(), 400, options)).Bounds())
	}
	// Output:
	// (100,100)-(103,103)
	// (100,100)-(103,103)
	// (100,100)-(103,103)
}

func ExampleParseMethod() {
	fmt.Println(must(engine.ParseMethod("HashLife")) == engine.HashLife)
	_, err := engine.ParseMethod("quicklife")
	fmt.Println(err)
	// Output:
	// true
	// the engine "quicklife" is not one of auto, tiles and hashlife
}

func ExampleSimulation() {
	var board engine.Board = newGlider()
	simulation := board.Start(engine.Options{})
	fmt.Println(simulation.Advance(context.Background(), 8), simulation.Generation())

	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	fmt.Println(simulation.Advance(cancelled, 8), simulation.Board().Generation())
	// Output:
	// <nil> 8
	// context canceled 8
}

func ExampleGrid_Simulate() {
	simulation := draw(engine.WireWorld, "th****").Simulate(engine.Options{})
	for simulation.At(image.Pt(5, 0)) != engine.Head {
		if err := simulation.Advance(context.Background(), 1); err != nil {
			panic(err)
		}
	}
	fmt.Println("the electron arrives at generation", simulation.Generation())
	// Output: the electron arrives at generation 4
}

func ExampleGrid_SuitsHashLife() {
	area := image.Rect(0, 0, 9, 9)
	for _, rule := range []engine.Rule{engine.Life, engine.WireWorld} {
		plane := must(engine.NewGrid(rule))
		bounded := must(plane.WithTopology(engine.Bounded, area))
		torus := must(plane.WithTopology(engine.Torus, area))
		fmt.Println(rule, plane.SuitsHashLife(), bounded.SuitsHashLife(), torus.SuitsHashLife())
	}
	// Output:
	// B3/S23 true false false
	// WireWorld true true false
}

func ExampleParseRule() {
	for _, text := range []string{"life", "23/36", "Day & Night", "wireworld", "B3,10-12/S2-3"} {
		fmt.Println(must(engine.ParseRule(text)))
	}
	fmt.Println(must(engine.ParseRule("b3s23")) == engine.Life, engine.Rule{})
	_, err := engine.ParseRule("B7/S2H")
	fmt.Println(err)
	// Output:
	// B3/S23
	// B36/S23
	// B3678/S34678
	// WireWorld
	// B3,10-12/S23
	// true B/S
	// the rule "B7/S2H" is not supported: a cell of a hexagonal rule has 6 neighbours
}

func ExampleRule_Next() {
	fmt.Println(engine.Life.Next(engine.Empty, 3), engine.Life.Next(engine.Alive, 4))
	fmt.Println(engine.WireWorld.Next(engine.Wire, 2), engine.WireWorld.Next(engine.Head, 0))
	// Output:
	// 1 0
	// 1 2
}

func ExampleRule_Ink() {
	fmt.Println(engine.Life.IsWireWorld(), engine.Life.Ink() == engine.Alive)
	fmt.Println(engine.WireWorld.IsWireWorld(), engine.WireWorld.Ink() == engine.Wire)
	// Output:
	// false true
	// true true
}

func ExampleWithRule() {
	show(must(engine.WithRule(draw(engine.Life, "oo.o"), engine.WireWorld)))
	show(must(engine.WithRule(draw(engine.WireWorld, "th.*"), engine.Life)))
	// Output:
	// (0,0)-(4,1)
	// 33.3
	// (0,0)-(4,1)
	// 11.1
}

func ExampleNamedRules() {
	for _, named := range engine.NamedRules()[:4] {
		fmt.Printf("%s, %v: %s\n", named.Name, named.Rule, named.Remark)
	}
	// Output:
	// Life, B3/S23: Conway's own
	// WireWorld, WireWorld: circuits
	// HighLife, B36/S23: has a replicator
	// Day & Night, B3678/S34678: live and dead act alike
}

func ExampleRule_States() {
	for _, rule := range []engine.Rule{engine.Life, engine.WireWorld} {
		for state := range engine.State(rule.States()) {
			colour := rule.Colour(state)
			fmt.Printf("%s #%02x%02x%02x\n", rule.StateName(state), colour.R, colour.G, colour.B)
		}
	}
	// Output:
	// dead #14161b
	// alive #6ee7a0
	// empty #14161b
	// head #4da3ff
	// tail #ff5f5f
	// wire #f2c230
}

func ExampleRule_Neighbourhood() {
	fmt.Println(engine.Life.Neighbourhood())
	// Output: [(-1,-1) (0,-1) (1,-1) (-1,0) (1,0) (-1,1) (0,1) (1,1)]
}

func ExampleRule_SharesStates() {
	seeds := must(engine.ParseRule("Seeds"))
	fmt.Println(engine.Life.SharesStates(seeds), engine.Life.SharesStates(engine.WireWorld))
	// Output: true false
}
