package patterns

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
)

// TestMain seeds the property tests. Pass -rapid.seed to try others.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(t testing.TB, text string) Pattern {
	t.Helper()
	p, err := Read(t.Context(), "x", strings.NewReader(text), Options{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return p
}

func written(t testing.TB, p Pattern, f Format) string {
	t.Helper()
	var out bytes.Buffer
	if err := Write(t.Context(), &out, p, f); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// sketch gives a grid in one line: its rule, its board, where its box starts, and the rows of that box.
func sketch(board engine.Board) string {
	grid := board.(engine.Grid)
	area := box(grid)
	symbols := ".o"
	if grid.Rule().IsWireWorld() {
		symbols = ".ht*"
	}
	rows := make([]string, area.Dy())
	for y := range rows {
		for x := range area.Dx() {
			rows[y] += string(symbols[grid.At(area.Min.Add(image.Pt(x, y)))])
		}
	}
	return fmt.Sprintf("%v %v %v %s", grid.Rule(), grid.Topology(), area.Min, strings.Join(rows, "/"))
}

func drawGrid(t *rapid.T) engine.Grid {
	rule := must(engine.ParseRule(rapid.SampledFrom([]string{"Life", "WireWorld", "B36/S23", "B2/S"}).Draw(t, "rule")))
	side := rapid.OneOf(rapid.IntRange(1, 4), rapid.IntRange(1, 150))
	area := image.Rect(0, 0, side.Draw(t, "width"), side.Draw(t, "height"))
	states := rapid.SliceOfN(rapid.IntRange(0, 3), 1, 3).Draw(t, "states")
	grid := must(engine.NewGrid(rule))
	for i := range rapid.IntRange(0, 30).Draw(t, "runs") {
		at := image.Pt(rapid.IntRange(0, area.Dx()-1).Draw(t, "x"), rapid.IntRange(0, area.Dy()-1).Draw(t, "y"))
		run := image.Rect(0, 0, side.Draw(t, "length"), 1).Add(at)
		grid = grid.Fill(run.Intersect(area), engine.State(states[i%len(states)]))
	}
	grid = must(grid.WithTopology(engine.Topology(rapid.IntRange(0, 2).Draw(t, "topology")), area))
	if grid.Topology() == engine.Infinite {
		grid = must(grid.Translate(image.Pt(rapid.IntRange(-1e15, 1e15).Draw(t, "left"), rapid.IntRange(-99, 99).Draw(t, "top"))))
	}
	return must(grid.WithGeneration(rapid.Int64Range(0, engine.Limit).Draw(t, "generation")))
}
