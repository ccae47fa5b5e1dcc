package patterns_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
	"cellwire/patterns/internal/testkit"
)

func TestAFaultyDirectiveIsANoticeAndFailsOnlyCheck(t *testing.T) {
	for directive, want := range map[string]string{
		"probe: p 1,0":                   "1,0 is empty",
		"probe: out 2,0":                 "is taken",
		"input: the left end":            "write it as",
		"probe: p 0,0 at 9-3":            "window",
		"expect: out = Z":                `named "Z"`,
		"expect: q = 1":                  `named "q"`,
		"expect: out = (1":               "bracket",
		"expect: out = 1 /":              "out of place",
		"expect: out = 101":              "from 29",
		"expect: out = 1 from x":         "takes a generation",
		"clock: 0":                       "from 1 to",
		"clock: fast":                    "generations a bit",
		"clock: 12 generations":          "generations a bit",
		"clock: 12 generations per bit":  "generations a bit",
		"send: out 1011 (low bit first)": "no input named",
		"exepct: out = 1":                "start it with `expect:`",
		"clk: 12":                        "start it with `clock:`",
		"output: z 2,0":                  "start it with `probe:`",
		"clock 12":                       "start it with `clock:`",
		"send: out 101":                  `no input named "out"`,
		"send: 101":                      "such as A 1011",
		"send out 101":                   "start it with `send:`",
		"inputs A 0,0":                   "start it with `input:`",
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

const testedWire = "! input: A 0,0\n! input: B 1,0\n! probe: out 3,0\n! probe: a-b 2,0\n! clock: 12\n! send: A 1011\n" +
	"! expect: out = 1011 from 3\n! expect: out,a-b = A-B\nh***\n"

func TestASecondSendOrClockIsAFault(t *testing.T) {
	for directive, want := range map[string]string{
		"send: A 1":                    "x:9: send: A has a send already",
		"clock: 6 # fast":              "x:9: clock: the circuit has a clock already, of 12",
		"expect: out = ~A // inverted": "<nil>",
		"clock: 6":                     "x:9: clock: the circuit has a clock already, of 12",
		"send: B 102":                  `x:9: send: bits are 0 and 1, such as 1011, and not "102"`,
		"Clock: a loop of six cells":   "<nil>", "Send: one electron down the wire": "<nil>",
	} {
		_, err := testkit.Read(t, strings.Replace(testedWire, "h***", "! "+directive+"\nh***", 1)).Circuit()
		if fmt.Sprint(err) != want {
			t.Errorf("%s: got %v", directive, err)
		}
	}
}

func TestTestsFollowTheirSignals(t *testing.T) {
	p := testkit.Read(t, testedWire)
	named := func(name string) func(analysis.Signal) bool {
		return func(s analysis.Signal) bool { return s.Name == name }
	}
	const sent, stream = "clock: 12; send: A 1011", "; expect: out = 1011 from 3"
	for _, c := range []struct {
		changed patterns.Pattern
		want    string
	}{
		{p.Renamed("A", "in"), "clock: 12; send: in 1011" + stream + "; expect: out,a-b = in-B"},
		{p.WithoutSignals(named("A")), "clock: 12" + stream},
		{p.WithoutSignals(named("out")), sent},
		{p.Expecting("a-b", "a-b = B"), sent + stream + "; expect: a-b = B"},
		{p.Expecting("out", "out = 1 from 0"), sent + "; expect: out,a-b = A-B; expect: out = 1 from 0"},
		{p.Expecting("out", "").Sending("A", "01").Clocked(4), "send: A 01; clock: 4"},
		{p.Untested(), ""},
	} {
		if got := strings.TrimSpace(strings.Join(c.changed.Comments, ";")); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestSignalsOfAGraphNameTheirNodes(t *testing.T) {
	const text = "// input: A in\n// probe: out \"far \\\"end\\\"\" at 1-2\n" +
		"// send: A 11\n// expect: out = 11 from 2\n" +
		`graph { rule=WireWorld; node [state=3]; in -- b -- "far \"end\"" }`
	p := testkit.Read(t, text)
	back := testkit.Read(t, testkit.Written(t, p, patterns.DOT))
	if len(p.Signals) != 2 || !slices.Equal(back.Signals, p.Signals) || !testkit.Check(t, back).OK {
		t.Errorf("got %v and then %v, with %v", p.Signals, back.Signals, p.Notices)
	}
	_, err := testkit.Read(t, strings.Replace(text, "A in", "A inn", 1)).Circuit()
	if fmt.Sprint(err) != `x:1: input: there is no node "inn"` {
		t.Errorf("got %v", err)
	}
}
