package formula

import (
	"slices"
	"strings"
	"testing"
)

func among(names string) func(string) bool {
	return func(name string) bool { return slices.Contains(strings.Fields(names), name) }
}

var isName = among("A B C a-b a b 10")

func TestValues(t *testing.T) {
	// A, C, a-b and a are 1.
	for text, want := range map[string]int64{
		"A,B,C": 5, "A + B + C": 2, "(A,B) * (A,C)": 6, "A,B + A,C": 5, "A + A,B * 3": 7, "B - A": -1, "A-C": 0,
		"a-b": 1, "a-b-a": 0, "a - b": 1, "!(A,B)": 1, "!A,B": 0, "(A,B) ^ (A,C)": 1, "(A & C),B": 2, "10": 0,
		"12 - 2 - 3": 7, "A + C & 2": 2, "A,(A,B)": 6, "1,0,A": 5, "!B + !B": 2,
	} {
		node, err := Parse(text, isName)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		if got := node.Evaluate(among("A C a-b a")); got.Int64() != want {
			t.Errorf("%s is %v, want %d", text, got, want)
		}
	}
}

func TestWhatCanBeMisreadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"A & B, A ^ B": "two ways", "A,2": "commas join bits", "(A+B),C": "commas join bits", "011": `named "011"`,
		"A,": "missing", "-A": `named "-A"`, "A - - B": "missing", "A / B": "out of place", "A-D": `named "D"`,
	} {
		if _, err := Parse(text, isName); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestRenameTouchesOnlyTheName(t *testing.T) {
	const text, want = "a = a-b ^ (a,ab)-a + é·a", "x = a-b ^ (x,ab)-x + é·x"
	if got := Rename(text, "a", "x", isName); got != want {
		t.Errorf("got %s", got)
	}
}
