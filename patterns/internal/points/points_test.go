package points_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

const (
	aroundOrigin = "B3/S23 infinite (-1,-1) .o./..o/ooo"
	glider3x3    = "B3/S23 bounded (0,0) .o./..o/ooo"
	electron     = "WireWorld infinite (10,4) th**"
)

var files = map[string]string{
	"0 -1\n1 0\n-1 1\n0 1\n1 1\n":                                     aroundOrigin,
	"# a glider\n5\n0,-1\n1,0\n-1,1\n0,1\n1,1\n1,1\n":                 aroundOrigin,
	"0.0e0;-1.0\n1.0;0.0\n-1.0;1.0\n0.0;1.0\n1.0;1.0\n":               aroundOrigin,
	"x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n":                                  testkit.InfiniteGlider,
	"Row\tCol\n0\t1\n1\t2\n2\t0\n2\t1\n2\t2\n":                        testkit.InfiniteGlider,
	"x,y,state\n10,4,tail\n11,4,head\n12,4,wire\n13,4,wire\n":         electron,
	"Cells\n,x,y,note\n0,1,0,the top\n1,2,1,\n2,0,2,\n3,1,2\n4,2,2\n": testkit.InfiniteGlider,
	"My glider\n(1;0)\n(2;1)\n(0;2)\n(1;2)\n(2;2)\n":                  testkit.InfiniteGlider,

	"state x y\n2 10 4\n1 11 4\n3 12 4\n3 13 4\n": electron,

	"(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)\n":             testkit.InfiniteGlider,
	"(1,0), (2,1), (0,2), (1,2), (2,2)\n":                  testkit.InfiniteGlider,
	"glider = {(1, 0), (2, 1),\n(0, 2), (1, 2), (2, 2)}\n": testkit.InfiniteGlider,
	"[[0, -1], [1, 0], [-1, 1], [0, 1], [1, 1],]\n":        aroundOrigin,
	"[[0, 0], [0, 1], [1, 0], [1, 1]]\n":                   "B3/S23 infinite (0,0) oo/oo",
	"[[10, 4, 2], [11, 4, 1], [12, 4, 3], [13, 4, 3]]\n":   electron,

	`{"name": "a \"glider\" \ud83d", "size": [9, 9], "live": [[1,0],[2,1],[0,2],[1,2],[2,2]]}` +
		"\n": testkit.InfiniteGlider,
	`{"rule": "B36\/S23", "cells": [{"y": 0, "x": 1}, {"x": 2, "y": 0, "age": 7}]}` +
		"\n": "B36/S23 infinite (1,0) oo",
	`[{"x": 0, "y": 0, "alive": true}, {"x": 1, "y": 0, "alive": false}]` + "\n": "B3/S23 infinite (0,0) o",

	"[[0,1,0],[0,0,1],[1,1,1]]\n":                                           glider3x3,
	"[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n":                                     glider3x3,
	"int g[3][3] = {{0,1,0}, // top\n{0,0,1},\n{1,1,1}};\n":                 glider3x3,
	"[[False, True, None],\n [False, False, True],\n [True, True, True]]\n": glider3x3,
	`{"game": {"step": 3, "rows": [".o.", "..o", "ooo"]}}` + "\n":           glider3x3,
	`{"width": 3, "height": 3, "cells": [0,1,0,0,0,1,1,1,1]}` + "\n":        glider3x3,

	`[["empty", "Tail", "HEAD", "conductor"], ["", null, "empty"]]` + "\n": "WireWorld bounded (0,0) .th*/....",

	"np.array([[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]], dtype=uint8)\n":                glider3x3,
	`{"rows": 1, "cols": 2, "wrap": true, "rules": "B2/S", "cells": [0, 1]}` + "\n": "B2/S torus (0,0) .o",
	"[[0, 1], [0, 1], [0, 1]]\n": "B3/S23 bounded (0,0) .o/.o/.o",
}

func TestListsAndMatricesHoweverTheyWereSaved(t *testing.T) {
	for text, want := range files {
		for habit, apply := range testkit.Habits {
			p, err := testkit.Try(t, "x", apply(text))
			if err != nil || p.Format == "edgelist" {
				t.Fatalf("%q, %s: got %s, %v", text, habit, p.Format, err)
			}
			if got := testkit.Sketch(p.Board); got != want {
				t.Fatalf("%q, %s: got %s", text, habit, got)
			}
		}
	}
}

func TestOtherNumbersStayEdgesAndOfferTheOtherReading(t *testing.T) {
	const text = "1 0\n2 1\n0 2\n1 2\n2 2\n"
	p := testkit.Read(t, text)
	if p.Format != "edgelist" || len(p.Notes) != 1 || p.Notes[0].Remedy.Value != "points" {
		t.Errorf("got %s with %+v", p.Format, p.Notes)
	}
	p = testkit.Must(patterns.Read(t.Context(), "x", strings.NewReader(text), patterns.Options{From: "points"}))
	if got := testkit.Sketch(p.Board); got != testkit.InfiniteGlider {
		t.Errorf("as points: %s", got)
	}
	for name, text := range map[string]string{
		"signed.txt": "1 2 -1\n2 3 1\n", "x.edgelist": "-1 2\n", "names.csv": "x,y\ny,z\n",
		"drawn.csv": "from,to,x,y\n1,2,3,4\n",
		"x.csv":     "\"(0, 1)\",\"(0, 2)\"\n", "y.csv": "(0, 1),(0, 2)\n",
	} {
		if p := testkit.Must(testkit.Try(t, name, text)); p.Format != "edgelist" {
			t.Errorf("%s is read as %s", name, p.Format)
		}
	}
}

func TestWhatMayNotBeAPointIsPointedOut(t *testing.T) {
	for text, want := range map[string]string{
		`[{"x": 0, "y": 0, "dead": true}]`:          `"dead" is passed over`,
		"x,y,age\n0,0,1\n":                          `"age" is passed over`,
		`{"rule": {"birth": 3}, "cells": [[5, 5]]}`: "the rule is passed over",
		"10 10\n1 0\n2 1\n":                         "if it is the board's size",
		"10 10\n2\n1 0\n2 1\n":                      "",
	} {
		p := testkit.Must(patterns.Read(t.Context(), "x", strings.NewReader(text), patterns.Options{From: "points"}))
		if got := strings.Join(p.Notices, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestFaultsGiveTheirPlaceAndCause(t *testing.T) {
	testkit.Refused(t, map[string]string{
		"x,y\n1,2\n3,4.5\n":                       "f:3:3: \"4.5\" is not a whole number",
		"x,y\n1,2\n#N/A,3\n":                      "f:3:1: \"#N/A\" is not",
		"x y\n1 2\n3 4 1\n":                       "f:3:1: this line has 3 fields",
		"x y\n1 99999999999999999999\n":           "2^60",
		"x,y,state\n1,2,3\n1,2,2\n5,5,3\n":        "the cell 1,2 is listed twice",
		"[[0,1,0],\n[0,0":                         "f:2:5: a bracket is left open",
		"[[0,1,0],\n[0,0,1)]":                     "f:2:7: not a pattern: \")\"",
		"[[9,1],[9,2.5]]":                         "f:1:11: \"2.5\" is not a whole number",
		"[[NaN,1],[1,2],[3,2]]":                   "f:1:3: \"NaN\" is not a whole number",
		"[[9,1],[9,2,1]]":                         "f:1:8: some points have a state",
		"[[0,1,0,0], 7, [0,0,1,0]]":               "stands among other things",
		`{"a": [[5,1],[5,2]], "b": [[7,7]]}`:      `holds 2 lists of cells, such as "a" and "b"`,
		`{"rule": "Codd", "a": [[5,1],[5,2]]}`:    "f:1:10: the rule",
		`{"a": ["b"]}`:                            "no matrix of cells",
		"[[0,1,2,1],[1,1,0,3]]":                   "nothing tells the states",
		strings.Repeat("[", 1001) + "1,":          "1,000",
		"[[" + testkit.Numbered("#,", 300) + "]]": "256 different values",
	})
}

func FuzzPoints(f *testing.F) { testkit.Fuzz(f, "points", slices.Collect(maps.Keys(files))...) }
func FuzzArray(f *testing.F)  { testkit.Fuzz(f, "array", slices.Collect(maps.Keys(files))...) }
