package golly_test

import (
	"slices"
	"strings"
	"testing"

	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

func TestTextAroundAnRLEIsKeptThroughASave(t *testing.T) {
	const cells = "x = 3, y = 1\n3o!"
	for text, want := range map[string]string{
		cells + "\n#C [[ ZOOM 8 ]]\n[[ GPS 5 ]]\n":           " [[ ZOOM 8 ]]| [[ GPS 5 ]]",
		cells + "  Nice?\n\n\n  /\\\n#N Blinker\n\n":         " Nice?||   /\\|Name: Blinker",
		"Look:\n\n#C mine\n" + cells + "\nBye.":              " Look:| mine| Bye.",
		"  Look:\n  x = 3, y = 1\n  3o!\n  Bye.\n   now":     " Look:| Bye.|  now",
		"Code: Select all\n```rle\n" + cells + "\n```\n":     "",
		"[code]" + cells + "[/code]\nBye.":                   " Bye.",
		cells + "\nx = 1, y = 1, rule = WireWorld\nA!\n":     " x = 1, y = 1, rule = WireWorld| A!",
		cells + "\n#N Dot\n#O Ann\nx = 1, y = 1\no!\n":       " #N Dot| #O Ann| x = 1, y = 1| o!",
		cells + "\n#CXRLE Pos=5,5\nrule: B2/S\n\x1b[2J\r\nz": "CXRLE Pos=5,5| rule: B2/S| \\x1b[2J| z",
	} {
		p := testkit.Read(t, text)
		if got := strings.Join(p.Comments, "|"); got != want {
			t.Errorf("%q has the comments %q, want %q", text, got, want)
		}
		back := testkit.Read(t, testkit.Written(t, p, patterns.RLE))
		sameWords := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
		if !slices.EqualFunc(back.Comments, p.Comments, sameWords) {
			t.Errorf("%q comes back with %q", text, back.Comments)
		}
		if got := testkit.Sketch(back.Board); got != "B3/S23 infinite (0,0) ooo" {
			t.Errorf("%q comes back as %s", text, got)
		}
	}
}

func TestWhatAReaderLeavesOutIsMarkedAsLossy(t *testing.T) {
	for text, want := range map[string]bool{
		"x = 2, y = 1, rule = LifeHistory\nAB!":           true,
		"x = 3, y = 1, rule = Life:P2,2\n3o!":             true,
		"[M2]\n#FRAMES 2 0 2^0\n#FRAME 0 1\n*$\n.*$\n":    true,
		"[M2]\n*$\n.*$\n":                                 true,
		"#MCell 4.20\n#GAME Life\n#DIV #SYSTEM\n#L 3A\n":  true,
		"x = 1, y = 1\no!\nx = 2, y = 1\n2o!":             true,
		"h**q***\n":                                       true,
		"x = 3, y = 3\n3o":                                false,
		"x = 3, y = 1\n3o!\nA remark is kept as one too.": false,
	} {
		notes := testkit.Read(t, text).Notes
		if got := slices.ContainsFunc(notes, func(n patterns.Notice) bool { return n.Lossy }); got != want {
			t.Errorf("%q gives %+v", text, notes)
		}
	}
}
