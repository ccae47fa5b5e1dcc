package cli

import (
	"bytes"
	"image/gif"
	"os"
	"strings"
	"testing"
)

// wire heads a circuit that is three cells long.
const wire = "!input: A 0,0\n!probe: o 2,0\n"

// cellwire runs a command line, and gives its exit code and what it printed.
func cellwire(stdin, line string) (code int, stdout, stderr string) {
	var out, errs bytes.Buffer
	code = Run(strings.Fields(line), strings.NewReader(stdin), &out, &errs)
	return code, out.String(), errs.String()
}

func output(t *testing.T, stdin, line string) string {
	t.Helper()
	code, stdout, stderr := cellwire(stdin, line)
	if code != 0 {
		t.Fatalf("%s: exit %d: %s", line, code, stderr)
	}
	return stdout
}

func TestCommandsPrintTheirResults(t *testing.T) {
	for _, c := range []struct{ stdin, line, want string }{
		{".....\n..o..\n..o..\n..o..\n.....\n", "run - -n 1", ".....\n.....\n.ooo.\n.....\n.....\n"},
		{"bo$2bo$3o!", "run - -n 1,000", "#CXRLE Pos=250,250 Gen=1000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"},
		{"3o!", "run - --rule wireworld --size 5x1 --to text", ".***.\n"},
		{"3o!", "run - --rule highlife", "x = 3, y = 1, rule = B36/S23\n3o!\n"},
		{"2o$2bo!", "identify - --json", `{"kind":"dies","lifespan":2,"population":0}` + "\n"},
		{wire + "!clock: 4\n!send: A 101\n!expect: o = 101 from 2\n***\n", "check - --fastest",
			"holds: o = 101 from 2\nthe fastest clock at which the streams hold is 3\n"},
		{wire + "!expect: o = A && A || 0\n***\n", "check -", "A  | o\n0  | 0\n1  | 1 at 2\nholds: o = A && A || 0\n"},
		{"", "run --size 3x2 --random 1", "ooo\nooo\n"},
		{"", "info or-gate --json", `{"format":"text","rule":"WireWorld","board":"bounded",` +
			`"size":{"width":30,"height":5},"generation":0,"population":42,"heads":2,"tails":0,` +
			`"bounds":{"x":0,"y":0,"width":30,"height":5},"states":4,"name":"OR gate"}` + "\n"},
		{"2o!", "info - -n 2^40 --json", `{"format":"rle","rule":"B3/S23","board":"infinite",` +
			`"generation":1099511627776,"population":0,"bounds":null,"states":2}` + "\n"},
	} {
		if got := output(t, c.stdin, c.line); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.line, got, c.want)
		}
	}
}

func TestASearchNamesSoupsThatOpen(t *testing.T) {
	const want = "The rarest, and their soups\n"
	_, rare, _ := strings.Cut(output(t, "", "search --root cellwire --soups 20 --symmetry d8_1"), want)
	if !strings.Contains(rare, "beacon") || !strings.Contains(rare, "soup:D8_1:cellwire16") {
		t.Errorf("the rarest are\n%s", rare)
	}
	if got := output(t, "", "identify soup:D8_1:cellwire16"); !strings.Contains(got, "× beacon") {
		t.Errorf("the soup is\n%s", got)
	}
	const start = `{"rule":"B36/S23","root":"a","symmetry":"C1","soups":1,"unsettled":[],"unsettled_count":0,`
	if got := output(t, "", "search --root a --soups 1 --rule highlife --json"); !strings.HasPrefix(got, start) {
		t.Errorf("got %s", got)
	}
}

func TestTheORGateFiresAtGeneration29(t *testing.T) {
	if got := output(t, "", "run or-gate -n 29"); !strings.Contains(got, "\n........********************th\n") {
		t.Error(got)
	}
}

func TestTheSameSeedGivesTheSameSoup(t *testing.T) {
	const soup = "run --size 40x40 --random 0.5 --seed "
	first := output(t, "", soup+"1")
	if first != output(t, "", soup+"1") || first == output(t, "", soup+"2") {
		t.Error("the soup does not follow the seed")
	}
}

func TestTheOutputsExtensionPicksTheFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, want := range map[string]string{"a.rle": "x = 3", "a.cells": "OOO", "a.unknown": "ooo"} {
		output(t, "", "run glider -o "+name)
		if text, err := os.ReadFile(name); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s holds %q, %v", name, text, err)
		}
	}
}

func TestListPrintsAnEntryALineNameFirst(t *testing.T) {
	lines := strings.Split(output(t, "", "list pulsar"), "\n")
	if len(lines) != 2 || !strings.HasPrefix(lines[0], "pulsar ") {
		t.Errorf("got %q", lines)
	}
	for line := range strings.Lines(output(t, "", "list")) {
		output(t, "", "info "+strings.Fields(line)[0])
	}
}

func TestCheckPrintsTheTruthTableAndFailsWithIt(t *testing.T) {
	const start = `{"ok":true,"rows":[{"inputs":{"A":0,"B":0},"probes":{"out":null}},` +
		`{"inputs":{"A":0,"B":1},"probes":{"out":29}}`
	if got := output(t, "", "check or-gate --json"); !strings.HasPrefix(got, start) {
		t.Error(got)
	}
	mislabelled := strings.Replace(output(t, "", "run or-gate"), "A | B", "A & B", 1)
	for line, stdin := range map[string]string{"check -": mislabelled, "check or-gate -n 28": ""} {
		if code, stdout, _ := cellwire(stdin, line); code != 1 || !strings.Contains(stdout, "FAILS") {
			t.Errorf("%s: exit %d:\n%s", line, code, stdout)
		}
	}
}

func TestRunPlaysTheSendsUnlessTheInputsAreSet(t *testing.T) {
	const circuit = "!input: A 0,0\n!input: B 0,2\n!clock: 4\n!send: A 01\n*******\n.......\nh******\n"
	for line, want := range map[string]string{
		"run - -n 0":               "*******\n.......\n*******\n",
		"run - -n 6":               "*th****\n.......\n*******\n",
		"run - -n 6 --set A=1,B=0": "*****th\n.......\n*******\n",
		"run - -n 1 --set B=1":     "*******\n.......\nth*****\n",
	} {
		if got := output(t, circuit, line); !strings.HasSuffix(got, want) || !strings.Contains(got, "send: A 01") {
			t.Errorf("%s gave\n%s", line, got)
		}
	}
}

func TestACompiledCircuitPassesItsCheckInEachFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"f.txt", "f.rle", "f.mc", "f.dot"} {
		code, _, report := cellwire("", "compile _x=A|B;Y,Z=!_x+A -o "+path)
		if code != 0 || !strings.Contains(report, "latency") || !strings.Contains(report, "clock 6") {
			t.Fatalf("%s: exit %d: %s", path, code, report)
		}
		if got := output(t, "", "check --formulas "+path); !strings.Contains(got, "it does: Z = A | !B\n") {
			t.Errorf("%s: %s", path, got)
		}
	}
}

func TestCompileKeepsItsSourceAndWritesNothingOfAFaultyOne(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("source", []byte("S = A"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"compile source -o ./source", "compile S=S -o source"} {
		code, _, _ := cellwire("", line)
		if text, _ := os.ReadFile("source"); code != 1 || string(text) != "S = A" {
			t.Errorf("%s: exit %d, and the file holds %q", line, code, text)
		}
	}
}

func TestTheFlagsOfPictures(t *testing.T) {
	drawing := output(t, "", "run half-adder --to svg --theme light --scale 4 --waves")
	for _, want := range []string{`fill="#ffffff"`, `stroke-width="4"`, ">sum</text>", "<polyline"} {
		if !strings.Contains(drawing, want) {
			t.Errorf("no %s in\n%s", want, drawing)
		}
	}
	for line, frames := range map[string]int{"run pulsar --to gif": 3, "run pulsar --to gif -n 0": 1} {
		if film, err := gif.DecodeAll(strings.NewReader(output(t, "", line))); err != nil || len(film.Image) != frames {
			t.Errorf("%s: %v, or not %d frames", line, err, frames)
		}
	}
	for line, want := range map[string]string{
		"run glider --scale 4":          "are for a picture",
		"run glider --to png --theme x": "not one of dark, light",
		"glider --graphics ascii":       "not one of auto, kitty, sixel, off",
	} {
		if code, _, refusal := cellwire("", line); code != exitUsage || !strings.Contains(refusal, want) {
			t.Errorf("%s: exit %d, %s", line, code, refusal)
		}
	}
}
