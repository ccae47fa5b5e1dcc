package patterns_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/testkit"
)

// TestMain seeds the property tests. Pass -rapid.seed to try others.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func drawGrid(t *rapid.T) engine.Grid {
	name := rapid.SampledFrom([]string{"Life", "WireWorld", "B36/S23", "B2/S"}).Draw(t, "rule")
	side := rapid.OneOf(rapid.IntRange(1, 4), rapid.IntRange(1, 150))
	area := image.Rect(0, 0, side.Draw(t, "width"), side.Draw(t, "height"))
	states := rapid.SliceOfN(rapid.IntRange(0, 3), 1, 3).Draw(t, "states")
	grid := testkit.Must(engine.NewGrid(testkit.Must(engine.ParseRule(name))))
	for i := range rapid.IntRange(0, 30).Draw(t, "runs") {
		at := image.Pt(rapid.IntRange(0, area.Dx()-1).Draw(t, "x"), rapid.IntRange(0, area.Dy()-1).Draw(t, "y"))
		run := image.Rect(0, 0, side.Draw(t, "length"), 1).Add(at)
		grid = grid.Fill(run.Intersect(area), engine.State(states[i%len(states)]))
	}
	grid = testkit.Must(grid.WithTopology(engine.Topology(rapid.IntRange(0, 2).Draw(t, "topology")), area))
	if grid.Topology() == engine.Infinite {
		by := image.Pt(rapid.IntRange(-1e15, 1e15).Draw(t, "left"), rapid.IntRange(-99, 99).Draw(t, "top"))
		grid = testkit.Must(grid.Translate(by))
	}
	return testkit.Must(grid.WithGeneration(rapid.Int64Range(0, engine.Limit).Draw(t, "generation")))
}

// gridFormats lists those that write a grid with its comments.
func gridFormats() (formats []patterns.Format) {
	for _, c := range patterns.Codecs {
		if f := patterns.Format(c.Name); c.Write != nil && f != patterns.DOT && !f.IsPicture() {
			formats = append(formats, f)
		}
	}
	return formats
}

func TestEveryRowOfTheTableIsWhole(t *testing.T) {
	for _, c := range patterns.Codecs {
		if (c.Detect == nil) != (c.Read == nil) || (c.Holds == nil) != (c.Write == nil) {
			t.Errorf("%s has half of a reader or of a writer", c.Name)
		}
		if got, err := patterns.ParseFormat(c.Name, c.Read == nil); string(got) != c.Name {
			t.Errorf("the name %s gives %s, %v", c.Name, got, err)
		}
		for _, ending := range c.Endings {
			if got := patterns.FormatOf("a" + ending); string(got) != c.Name {
				t.Errorf("%s is the ending of both %s and %s", ending, got, c.Name)
			}
		}
	}
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	for _, f := range gridFormats() {
		rapid.Check(t, func(rt *rapid.T) {
			p := patterns.Pattern{Board: drawGrid(rt)}
			if rapid.Bool().Draw(rt, "commented") {
				p.Comments = []string{"Name: Test", "Author: Ann", " costs 3$ or 4o!", " x = 1, y = 2"}
			}
			var text strings.Builder
			if err := patterns.Write(t.Context(), &text, p, f); err != nil {
				checkRefusal(rt, p, f, err)
				return
			}
			back, err := testkit.Try(t, "x", text.String())
			if err != nil {
				rt.Fatalf("%v\n%s", err, &text)
			}
			checkReadBack(rt, p, back, f, text.String())
		})
	}
}

func checkRefusal(t *rapid.T, p patterns.Pattern, f patterns.Format, err error) {
	grid := p.Board.(engine.Grid)
	plainLife := grid.Rule() == engine.Life && grid.Topology() == engine.Infinite
	unfit, ok := errors.AsType[*patterns.FormatError](err)
	if !ok || p.Check(unfit.Instead) != nil || f == patterns.Text || f == patterns.RLE || plainLife {
		t.Fatal(err)
	}
}

func checkReadBack(t *rapid.T, p, back patterns.Pattern, f patterns.Format, text string) {
	grid := p.Board.(engine.Grid)
	if f == patterns.Text || f == patterns.Cells {
		grid = testkit.Must(grid.Translate(image.Point{}.Sub(codec.Box(grid).Min)))
	}
	got, want := testkit.Sketch(back.Board), testkit.Sketch(grid)
	if got != want || !slices.Equal(back.Comments, p.Comments) {
		t.Fatalf("got %s with %q, want %s, from\n%s", got, back.Comments, want, text)
	}
	keepsAge := f == patterns.RLE || f == patterns.Macrocell
	if keepsAge && back.Board.Generation() != grid.Generation() {
		t.Fatalf("got generation %d from\n%s", back.Board.Generation(), text)
	}
	for line := range strings.Lines(text) {
		if f == patterns.RLE && len(line) > 71 && line[0] != '#' {
			t.Fatalf("a line of %d characters", len(line)-1)
		}
	}
}

func TestCommentsStayText(t *testing.T) {
	p := testkit.Read(t, "#C \x1b[2J caf\xe9\n#C rule: B2/S\nx = 1, y = 1\no!")
	p.Comments = append(p.Comments, "one\nooo\r#CXRLE Pos=5,5")
	for _, f := range gridFormats() {
		text := testkit.Written(t, p, f)
		sameBoard := testkit.Sketch(testkit.Read(t, text).Board) == testkit.Sketch(p.Board)
		if strings.ContainsAny(text, "\x1b\r") || !strings.Contains(text, `\x1b[2J café`) || !sameBoard {
			t.Errorf("%s: %q", f, text)
		}
	}
}

func TestReadingShowsProgressAndCanBeCancelled(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("bo$2bo$3o$\n", 1e5),
		strings.Repeat("! board: infinite\n.o.\n", 1e5),
		"#Life 1.06\n" + strings.Repeat("1 2\n", 1e5),
		"[M2]\n" + strings.Repeat("*$\n", 1e5),
		"graph {" + strings.Repeat("1--2 ", 1e5) + "}",
		strings.Repeat("1 2\n", 1e5),
		`{"links": [], "nodes": [` + strings.Repeat("{},", 1e5) + "]}",
		strings.Repeat("1 -2\n", 1e5),
		"[" + strings.Repeat("[1, 2],", 1e5) + "]",
		"!\n" + strings.Repeat("2.3O\n", 1e5),
		"graph [" + strings.Repeat("edge [ source 1 target 2 ]", 1e4) + "]",
		"*Vertices 2\n*Edges\n" + strings.Repeat("1 2\n", 1e5),
		"<gexf><graph>" + strings.Repeat(`<node id="a"/>`, 1e5) + "</graph></gexf>",
		testkit.Written(t, testkit.Open(t, "glider"), patterns.PNG),
		"<graphml><graph>" + strings.Repeat(`<node id="a"/>`, 1e5) + "</graph></graphml>",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		options := patterns.Options{Progress: func(float64) { cancel() }}
		_, err := patterns.Read(ctx, "f", strings.NewReader(text), options)
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
}

func BenchmarkOpenAMillionEdges(b *testing.B) {
	var list strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for range 1_000_000 {
		fmt.Fprintf(&list, "%d %d {'weight': %d}\n", random.IntN(1e6), random.IntN(1e6), random.IntN(9))
	}
	for b.Loop() {
		testkit.Read(b, list.String())
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.Sys)/1e6, "peak-MB")
}
