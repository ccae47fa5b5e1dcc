package textgrid_test

import (
	"image"
	"os"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

func TestASizeAboveAnyGridIsNoRow(t *testing.T) {
	sizes := []string{
		"3 4", "4 3", "3\n4", "[3,4]", "(4, 3)", "4x3", "3,4", "rows: 3\ncols: 4", "3 4 100", "4", "3 4\n",
	}
	grids := []string{".o..\n..o.\nooo.\n", ".#..\n..#.\n###.\n", "0100\n0010\n1110\n", "0 1 0 0\n0 0 1 0\n1 1 1 0\n",
		"0,1,0,0\n0,0,1,0\n1,1,1,0\n"}
	for _, size := range sizes {
		for _, grid := range grids {
			for habit, apply := range testkit.Habits {
				p := testkit.Read(t, apply(size+"\n"+grid))
				if _, isGrid := p.Board.(engine.Grid); !isGrid || testkit.Sketch(p.Board) != testkit.BoundedGlider {
					t.Fatalf("%q above %q, %s: got %s with %q", size, grid, habit, p.Format, p.Notices)
				}
			}
		}
	}
}

func TestASizeThatLooksLikeARowIsToldByWhatItStates(t *testing.T) {
	row := "0000000100\n"
	for text, want := range map[string]image.Point{
		"10\n" + strings.Repeat(row, 10):      {10, 10},
		"11\n10\n" + strings.Repeat(row, 11):  {10, 11},
		"10 10\n" + strings.Repeat(row, 10):   {10, 10},
		"11\n" + strings.Repeat(row, 4):       {10, 5},
		"10\n" + strings.Repeat("01\n", 10):   {2, 11},
		"1\n00\n00\n":                         {2, 3},
		"3 3\n0 1 0\n0 0 1\n1 1 1\n":          {3, 3},
		"3 2\n#.#\n#..\n":                     {3, 2},
		".o.\n..o\n\nRun it for 4 more steps": {3, 2},
	} {
		if got := testkit.Read(t, text).Board.(engine.Grid).Area().Size(); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
	if got := testkit.Read(t, "9 9\n....\n.oo.\n....\n").Notices; len(got) != 1 || !strings.Contains(got[0], "4×3") {
		t.Errorf("a wrong size gives %q", got)
	}
}

func TestASaveKeepsTheSizeLineAndTheSymbols(t *testing.T) {
	widen := func(g engine.Grid) engine.Grid {
		return testkit.Must(g.WithTopology(engine.Bounded, image.Rectangle{Max: g.Area().Size().Add(image.Pt(1, 0))}))
	}
	lengthen := func(g engine.Grid) engine.Grid { return g.Set(g.Bounds().Max.Sub(image.Pt(0, 1)), engine.Wire) }
	toLife := func(g engine.Grid) engine.Grid { return testkit.Must(engine.WithRule(g, engine.Life)) }
	for _, c := range []struct {
		text, symbols string
		edit          func(engine.Grid) engine.Grid
		// want is "" where the look cannot be kept.
		want string
	}{
		{"2 4 50\n0 1 0 0\n0 0 1 0\n", "", widen, "2 5 50\n0 1 0 0 0\n0 0 1 0 0\n"},
		{"[3,2]\r\ntH.\r\n___\r\n", "", widen, "[4,2]\r\ntH._\r\n____\r\n"},
		{"3\n2\nQE#\n...\n", ".EQ#", widen, "4\n2\nQE#.\n....\n"},
		{"9 9\n~@#\n", "", lengthen, "9 9\n~@##\n"},
		{"3 2\n~@#\n", "", lengthen, "4 2\n~@##\n"},
		{".**\n", "", toLife, "! rule: B3/S23\n.**\n"},
		{"Boat\n2 3\n.o.\no.o\nby Ann Lee\n", "", widen, "Boat\n2 4\n.o..\no.o.\nby Ann Lee\n"},
		{",1,\n,,\n", "", widen, ",1,,\n,,,\n"},
		{"\t\t\n\tx\t\n", "", widen, "\t\t\t\n\tx\t\t\n"},
		{"2 3\n.*.\n*.*\n", "", toLife, ""},
		{"2\n.o\no.\n", "", widen, ""},
		{"_tH#\n____\n", "", toLife, ""},
	} {
		t.Chdir(t.TempDir())
		testkit.Must(0, os.WriteFile("f", []byte(c.text), 0o600))
		legend, _ := patterns.ParseLegend(c.symbols)
		p := testkit.Must(patterns.Open(t.Context(), "f", patterns.Options{Symbols: legend}))
		p.Board = c.edit(p.Board.(engine.Grid))
		keeps := p.KeepsLook(t.Context(), "f", p.Format)
		testkit.Must(0, patterns.Save(t.Context(), "f", p, p.Format))
		if got := string(testkit.Must(os.ReadFile("f"))); keeps != (c.want != "") || keeps && got != c.want {
			t.Errorf("%q: got %q, kept: %v", c.text, got, keeps)
		}
	}
}
