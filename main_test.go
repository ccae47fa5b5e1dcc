package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// cellwire runs a command line, and gives its exit code and what it printed.
func cellwire(stdin, line string) (code int, stdout, stderr string) {
	var out, errs bytes.Buffer
	code = run(strings.Fields(line), strings.NewReader(stdin), &out, &errs)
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
		{"!input: A 0,0\n!probe: o 2,0\n!expect: o = A && A || 0\n***\n", "check -", "A  | o\n0  | 0\n1  | 1 at 2\nholds: o = A && A || 0\n"},
		{"", "run --size 3x2 --random 1", "ooo\nooo\n"},
		{"", "info or-gate --json", `{"format":"text","rule":"WireWorld","board":"bounded","size":{"width":30,"height":5},"generation":0,` +
			`"population":42,"heads":2,"tails":0,"bounds":{"x":0,"y":0,"width":30,"height":5}}` + "\n"},
		{"2o!", "info - -n 2^40 --json", `{"format":"rle","rule":"B3/S23","board":"infinite","generation":1099511627776,"population":0,"bounds":null}` + "\n"},
	} {
		if got := output(t, c.stdin, c.line); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.line, got, c.want)
		}
	}
}

func TestTheORGateFiresAtGeneration29(t *testing.T) {
	if got := output(t, "", "run or-gate -n 29"); !strings.Contains(got, "\n........********************th\n") {
		t.Error(got)
	}
}

func TestTheSameSeedGivesTheSameSoup(t *testing.T) {
	const soup = "run --size 40x40 --random 0.5 --seed "
	if first := output(t, "", soup+"1"); first != output(t, "", soup+"1") || first == output(t, "", soup+"2") {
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

func TestExitCodesAndMessages(t *testing.T) {
	for _, c := range []struct {
		stdin, line string
		code        int
		want        string
	}{
		{"", "run", 2, "PATTERN"},
		{"", "run glider -n many", 2, "-n"},
		{"", "run glider --to jpeg", 2, "jpeg"},
		{"", "run glider --rule B0/S", 2, "B0"},
		{"", "run glider --nonsense", 2, "--nonsense"},
		{"", "run glider --random 0.5", 2, "a given size"},
		{"", "run glider -n 2^61", 1, "2^60"},
		{"", "run --size 70000x1", 1, "65,536"},
		{"", "info gilder", 1, "cellwire: gilder: no such file or library pattern; did you mean glider?"},
		{"", "info \x1b[2J", 1, `cellwire: \x1b[2J: `},
		{".o.\n.q.\n", "info -", 1, "cellwire: standard input:2:2: "},
		{"", "run glider --generations=", 2, "empty"},
		{"", "run glider --rule B3/S23:T9,9", 2, "apart from the rule"},
		{"!input: A 0,0\n!probe: o 2,0\n!expect o = !A\n***\n", "check -", 1, "input:3: expect: start it with `expect:`"},
		{"!inputs: A 0,0\n!probe: o 2,0\n***\n", "check -", 1, "input:1: input: start it with `input:`"},
		{"!input: A 0,0\n!input: B 0,0\n!probe: o 2,0\n***\n", "check -", 1, "input:2: input: the cell 0,0 has an input already"},
		{"", "glider", 1, "cellwire run"},
	} {
		if code, stdout, stderr := cellwire(c.stdin, c.line); code != c.code || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%q: exit %d, %q, %q", c.line, code, stdout, stderr)
		}
	}
}

func TestListPrintsAnEntryALineNameFirst(t *testing.T) {
	if lines := strings.Split(output(t, "", "list pulsar"), "\n"); len(lines) != 2 || !strings.HasPrefix(lines[0], "pulsar ") {
		t.Errorf("got %q", lines)
	}
	for line := range strings.Lines(output(t, "", "list")) {
		output(t, "", "info "+strings.Fields(line)[0])
	}
}

func TestCheckPrintsTheTruthTableAndFailsWithIt(t *testing.T) {
	if got := output(t, "", "check or-gate --json"); !strings.HasPrefix(got, `{"ok":true,"rows":[{"inputs":{"A":0,"B":0},"probes":{"out":null}},{"inputs":{"A":0,"B":1},"probes":{"out":29}}`) {
		t.Error(got)
	}
	for _, c := range [][2]string{{strings.Replace(output(t, "", "run or-gate"), "A | B", "A & B", 1), "check -"}, {"", "check or-gate -n 28"}} {
		if code, stdout, _ := cellwire(c[0], c[1]); code != 1 || !strings.Contains(stdout, "FAILS") {
			t.Errorf("exit %d:\n%s", code, stdout)
		}
	}
}

func TestHelpHasExamplesAndVersionANumber(t *testing.T) {
	if !strings.Contains(output(t, "", "--help"), "cellwire run glider") || !strings.HasPrefix(output(t, "", "--version"), "cellwire v") {
		t.Error("--help or --version is wrong")
	}
	if output(t, "", "help run") != output(t, "", "run --help") || output(t, "", "version") != output(t, "", "--version") {
		t.Error("the words differ from the flags")
	}
}
