package golly_test

import (
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

var rleOddities = map[string]struct{ text, want string }{
	"plain":            {"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n", testkit.InfiniteGlider},
	"no header":        {"bo$2bo$3o\n", testkit.InfiniteGlider},
	"later keys":       {"x = 3, y = 1, rule = B36/S23, h = 10, v = 4\n3o!\n", "B36/S23 infinite (0,0) ooo"},
	"earlier keys":     {"x = 3, y = 1, h = 1, rule = B36/S23\n3o!\n", "B36/S23 infinite (0,0) ooo"},
	"keys alone":       {"x = 3, y = 1, h = 10, r = 2\n3o!\n", "B3/S23 infinite (0,0) ooo"},
	"late rule":        {"x = 3, y = 1\n#C so\n#r 23/36\n3o!\n", "B36/S23 infinite (0,0) ooo"},
	"rule too late":    {"x = 3, y = 1, rule = B3/S23\n#r 23/36\n3o!\n", "B3/S23 infinite (0,0) ooo"},
	"tight rule":       {"#random\n#r23/36\nx = 3, y = 1\n3o!\n", "B36/S23 infinite (0,0) ooo"},
	"odd letters":      {"x = 3, y = 1\npwo!\n", "B3/S23 infinite (0,0) ooo"},
	"one row":          {"3o!\n", "B3/S23 infinite (0,0) ooo"},
	"no rule, no end":  {"x=3,y=3\nbo$2bo$3o\n", testkit.InfiniteGlider},
	"too small a size": {"x = 1, y = 0, rule = 23/3\nbo$2bo$3o!\n", testkit.InfiniteGlider},
	"prose around": {"Look at this!\n\nx = 3, y = 3, rule = b3s23\nbo$2bo$3o! Nice?\nBye.\n",
		testkit.InfiniteGlider},
	"forum markup":      {"[code]x = 3, y = 3, rule = Life\nbo$2bo$3o![/code]\n", testkit.InfiniteGlider},
	"joined":            {"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!\n", testkit.InfiniteGlider},
	"joined tightly":    {"x = 3, y = 3, rule = B3/S23bo$2bo$3o!\n", testkit.InfiniteGlider},
	"joined to a title": {"#N Glider x = 3, y = 3, rule = B3/S23 bo$2bo$3o!\n", testkit.InfiniteGlider},
	"cut header":        {"x = 3, y = 3,\nrule = B3 / S23\nbo$2bo$3o!\n", testkit.InfiniteGlider},
	"spaced rule":       {"x = 3, y = 3, rule = 23 / 3\nbo$2bo$3o!\n", testkit.InfiniteGlider},
	"talk of a graph":   {"#C see the graph of {n, pop}\nx = 3, y = 3\nbo$2bo$3o!\n", testkit.InfiniteGlider},
	"cut count":         {"x = 12, y = 1\n1\n2o!\n", "B3/S23 infinite (0,0) oooooooooooo"},
	"other letters":     {"x = 3, y = 3\n.A$2.x$y2o!\n", testkit.InfiniteGlider},
	"capitals":          {"X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!\n", testkit.InfiniteGlider},
	"comment inside":    {"x = 3, y = 3\nbo$\n#C half way!\n2bo$3o!\n", testkit.InfiniteGlider},
	"counted rows":      {"x = 1, y = 4\no3$o!\n", "B3/S23 infinite (0,0) o/././o"},
	"old rule line":     {"#r 23/36\nx = 1, y = 1\no!\n", "B36/S23 infinite (0,0) o"},
	"position":          {"#CXRLE Pos=-7,9 Gen=5\nx = 1, y = 1\no!\n", "B3/S23 infinite (-7,9) o"},
	"circuit":           {"x = 4, y = 1, rule = wireworld\nBA.C!\n", "WireWorld infinite (0,0) th.*"},
	"LifeHistory":       {"x = 5, y = 1, rule = LifeHistory\nBACED!\n", "B3/S23 infinite (1,0) ooo"},
	"centred":           {"x = 2, y = 1, rule = B3/S23:P5,3\n2o!\n", "B3/S23 bounded (0,0) ...../.oo../....."},
	"square torus":      {"x = 0, y = 0, rule = B3/S23:T2\no!\n", "B3/S23 torus (0,0) o./.."},
	"placed on a board": {"#CXRLE Pos=0,-1\nx = 1, y = 1, rule = B3/S23:T4, 2\no!\n", "B3/S23 torus (0,0) ..o./...."},
	"beyond the board":  {"x = 3, y = 1, rule = B3/S23:P2,1\n3o!\n", "B3/S23 bounded (0,0) oo"},
}

func TestRLEOdditiesHoweverTheyWereSaved(t *testing.T) {
	for name, c := range rleOddities {
		for habit, apply := range testkit.Habits {
			p := testkit.Read(t, apply(c.text))
			if got := testkit.Sketch(p.Board); got != c.want || p.Format != patterns.RLE {
				t.Errorf("%s, %s: got %s as %s, want %s", name, habit, got, p.Format, c.want)
			}
		}
		testkit.RefusedWithoutAMark(t, "x", c.text)
	}
}

func TestRLEFaults(t *testing.T) {
	testkit.Refused(t, map[string]string{
		"x = 3, y = 1, rule = WireWorld\nACD!":      "f:2:3: 'D' is state 4",
		"x = 3, y = 1\n2oz!":                        "f:2:3: 'z'",
		"x = 3, y = 1\nBAC!":                        "no rule is stated",
		"x = 3, y = 1, rule = 345/0/4\nAB!":         "f:1:22: the rule \"345/0/4\"",
		"x = 3, y = 1, rule = B3/S23:K10*,8*\n3o!":  "one twisted side",
		"x = 3, y = 1, rule = B3/S23:T7+2,5+1\n3o!": "only one side may have a shift",
		"x = 3, y = 1, rule = B3/S23:C0,5\n3o!":     "endless side",
		"x = 3, y = 1, rule = B3/S23:T70000,5\n3o!": "65,536",
		"x = 3, y = 1, rule = B3/S234bo$o!":         "runs into",
		"x = 3, y = 1\n99999999999999999999o!":      "2^60",
		"#CXRLE Gen=9999999999999999999\no$o!":      "2^60",
		"x = 3, y = 3\nbo$2bo$3":                    "cut short",
	})
}

func TestARuleSettlesLettersThatHaveNone(t *testing.T) {
	file := strings.NewReader("x = 3, y = 1\nBAC!")
	p := testkit.Must(patterns.Read(t.Context(), "f", file, patterns.Options{Rule: &engine.WireWorld}))
	if got := testkit.Sketch(p.Board); got != "WireWorld infinite (0,0) th*" {
		t.Errorf("got %s", got)
	}
}

func TestAHugeRunCostsLittle(t *testing.T) {
	file := strings.NewReader("999999999999o!")
	p := testkit.Must(patterns.Read(t.Context(), "f", file, patterns.Options{Memory: 4 << 20}))
	if got := p.Board.Census().Population.Int64(); got != 999999999999 {
		t.Errorf("got %d cells", got)
	}
}

func TestRLEIsWrittenAsGollyWould(t *testing.T) {
	const text = "#CXRLE Pos=-2,-1 Gen=7\n#N Wire\n#O Ann\n#C A remark.\nx = 5, y = 3, rule = WireWorld:T5,3\n$.BA2C!\n"
	if got := testkit.Written(t, testkit.Read(t, text), patterns.RLE); got != text {
		t.Errorf("got %q", got)
	}
}
