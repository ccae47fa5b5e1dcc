package patterns_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

func TestAFaultyDirectiveIsANoticeAndFailsOnlyCheck(t *testing.T) {
	for directive, want := range map[string]string{
		"probe: p 1,0":        "1,0 is empty",
		"probe: out 2,0":      "is taken",
		"input: the left end": "write it as",
		"probe: p 0,0 at 9-3": "window",
		"expect: out = Z":     `named "Z"`,
		"expect: q = 1":       `named "q"`,
		"expect: out = (1":    "bracket",
		"expect: out = 1 +":   "out of place",
		"inputs A 0,0":        "start it with `input:`",
	} {
		p := testkit.Read(t, "! probe: out 0,0\n! "+directive+"\nh.*\n")
		if notices := fmt.Sprint(p.Notices); !strings.Contains(notices, "line 2") || !strings.Contains(notices, want) {
			t.Errorf("%s: the notices are %s", directive, notices)
		}
		if _, err := p.Circuit(); err == nil || !strings.HasPrefix(err.Error(), "x:2: ") {
			t.Errorf("%s: got %v", directive, err)
		}
		if saved := testkit.Written(t, p, patterns.Text); !strings.Contains(saved, directive) {
			t.Errorf("%s: saved as\n%s", directive, saved)
		}
	}
}

func TestSignalsStayOnTheirCellsInEveryFormat(t *testing.T) {
	for _, options := range []patterns.Options{{}, {Topology: new(engine.Infinite)}, {Size: image.Pt(41, 30)}} {
		p := testkit.Must(patterns.Open(t.Context(), "not-gate", options))
		p.Board = p.Board.(engine.Grid).Set(image.Pt(-3, -2), engine.Wire)
		for _, f := range []patterns.Format{patterns.Text, patterns.RLE, patterns.Macrocell} {
			back := testkit.Read(t, testkit.Written(t, p, f))
			if !slices.Equal(patterns.CommentLines(back), patterns.CommentLines(p)) || !testkit.Check(t, back).OK {
				t.Errorf("%s: got %q", f, patterns.CommentLines(back))
			}
		}
	}
}
