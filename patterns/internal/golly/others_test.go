package golly_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

// wireWorldTable is in two lines, as MCell writes it.
const wireWorldTable = "#RULE 1,0,0,0,0,0,0,0,0,0,\n" +
	"#RULE 0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3\n"

// otherFormats holds, by format and text, the sketch of the board.
var otherFormats = map[patterns.Format]map[string]string{
	"life105": {
		"#Life 1.05\n#D two blocks\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n": "B3/S23 infinite (-1,-1) .o./..o/ooo",

		"#R 23/36\n#P 2 3\n**\n": "B36/S23 infinite (2,3) oo",

		"#Life 1.05\n#Rabbits\n#R23/36 is HighLife\n#P-2 3\n**\n0 3\n": "B36/S23 infinite (-2,3) ooo",
	},
	"dblife": {
		"! a glider\n5k10h@!\n.O\n2.O\n3O\n": "B3/S23 infinite (0,1) .o./..o/ooo",
		"!\n2.3O\n\n10.O\n":                  "B3/S23 infinite (2,0) ooo....../........./........o",
	},
	patterns.Life106: {"#Life 1.06\n-4 7\n-3\t7\n-3 7\n-2, 8\n": "B3/S23 infinite (-4,7) oo./..o"},
	patterns.Macrocell: {
		"[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n": "B3/S23 infinite (0,1) .o./..o/ooo",
		"[M2]\n#FRAMES 2 0 2^0\n*$\n#FRAME 0 1\n**$\n":          "B3/S23 infinite (-4,-3) oo",
		"[M2]\n#R WireWorld\n1 2 1 0 0\n1 3 3 0 0\n2 0 0 1 2\n": "WireWorld infinite (-2,1) th**",
		"[M2]\n#R B3/S23:T2,2\n1 1 0 0 0\n":                     "B3/S23 torus (0,0) ../o.",
		"[M2]\n#RB36/S23\n#G\t100\n#Guns\n*$\n":                 "B36/S23 infinite (-4,-3) o",
		"[M2]\n200 0 0 0 0\n":                                   "B3/S23 infinite (0,0) ",
	},
	"mcell": {
		"#MCell 4.20\n#GAME Special rules\n#RULE WireWorld\n#L BAC\n": "WireWorld infinite (0,0) th*",

		"#MCell 4.20\n#BOARD 5x3\n#L $.2A\n": "B3/S23 bounded (0,0) ...../...../...oo",

		"#MCell 4.00\n#GAME Life\n#RULE 23/36\n#L .A$2.\n#L B$3A\n": "B36/S23 infinite (0,0) .o./..o/ooo",

		"#MCell 4.20\n#GAME Rules table\n" + wireWorldTable +
			"#BOARD 6x3\n#WRAP 1\n#L BA2\n#L C\n": "WireWorld torus (0,0) ....../.th**./......",
	},
	"apgcode": {
		"xq4_153\n": "B3/S23 infinite (0,0) ooo/..o/.o.",
		"xp2_1w1x1y11z1\n": "B3/S23 infinite (0,0) o..o...o.....o/" + strings.Repeat("............../", 4) +
			"o.............",
	},
}

func TestOtherFormatsHoweverTheyWereSaved(t *testing.T) {
	for format, files := range otherFormats {
		for text, want := range files {
			for habit, apply := range testkit.Habits {
				for _, saved := range []string{apply(text), testkit.Zipped(apply(text))} {
					p := testkit.Read(t, saved)
					if got := testkit.Sketch(p.Board); got != want || p.Format != format {
						t.Errorf("%q, %s: got %s as %s", text, habit, got, p.Format)
					}
				}
			}
			testkit.RefusedWithoutAMark(t, "x", text)
		}
	}
}

// tower is a macrocell file of so many levels, each made of the one below as quarters says.
func tower(levels int, quarters string) string {
	text := "[M2]\n$$$...**$...**$\n"
	for level := 4; level <= levels; level++ {
		text += fmt.Sprintf("%d %s\n", level, strings.ReplaceAll(quarters, "n", fmt.Sprint(level-3)))
	}
	return text
}

func TestOtherFormatsFaults(t *testing.T) {
	testkit.Refused(t, map[string]string{
		"[M2]\n#R B3/S23\n4 0 0 0 2\n":             "f:3:1: node 2 is used here before",
		"[M2]\n*$\n5 1 0 0 0\n":                    "f:3:1: node 1 has level 3",
		"[M2]\n*$\n4 1 0\n":                        "cut short",
		"[M2]\n.........*$\n":                      "f:2:9: this leaf is larger",
		"[M2]\n#R JvN29\n":                         "f:2:1: the rule \"JvN29\"",
		"[M2]\n1 0 2 0 0\n":                        "no state 2",
		tower(200, "n n n n"):                      "2^60",
		"#MCell 4\n#GAME Cyclic CA\n#RULE 2/3/4\n": "f:2:7: the rule \"2/3/4\"",
		"#Life 1.06\n1 2 3\n":                      "f:2:1: a position is two",
		"#Life 1.06\n1 99999999999999999999\n":     "2^60",
		"#Life 1.05\n#P 0 0\n.*x\n":                "f:3:3: 'x'",
		"!\n2.3O\n3O4\n":                           "f:3:3: the row ends in the middle of a count",
		"!\n99999999999999999999O\n":               "2^60",
		"xs4_3y":                                   "cut short",
	})
}

func TestMacrocellGoesStraightToAndFromTheTree(t *testing.T) {
	p := testkit.Read(t, tower(60, "n n n n"))
	again := testkit.Read(t, testkit.Written(t, p, p.FormatFor(""))).Board.(engine.Grid)
	if got := again.Census().Population; got.BitLen() != 2*57+3 || !again.SameCells(p.Board.(engine.Grid)) {
		t.Errorf("got %v cells", got)
	}
	for _, f := range []patterns.Format{patterns.Text, patterns.RLE, patterns.Life106} {
		unfit, ok := errors.AsType[*patterns.FormatError](p.Check(f))
		if !ok || unfit.Instead != patterns.Macrocell {
			t.Errorf("%s: got %v", f, p.Check(f))
		}
	}
}
