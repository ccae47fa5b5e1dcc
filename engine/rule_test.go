package engine

import (
	"strings"
	"testing"
)

func TestRuleSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"B3/23": "B3/S23", "3/S23": "B3/S23", "23/B3": "B3/S23", "S23/3": "B3/S23", "S23": "B/S23",
		"B3/S23": "B3/S23", "b3s23": "B3/S23", "S23/B3": "B3/S23", "23/3": "B3/S23", " LIFE ": "B3/S23",
		"B63/S32": "B36/S23", "B2/S": "B2/S", "/2": "B2/S", "wireworld": "WireWorld",
		"B3,10-12/S2-3": "B3,10-12/S23", "B3/S12,": "B3/S12,", "B3/S12": "B3/S12", "B2-4,3,11/S": "B2-4,11/S",
	} {
		rule, err := ParseRule(text)
		if err != nil || rule.String() != want || must(ParseRule(want)) != rule {
			t.Errorf("%q: got %v, %v; want %s", text, rule, err, want)
		}
	}
}

func TestARefusalQuotesTheRule(t *testing.T) {
	for text, want := range map[string]string{
		"Codd": "B3/S23", "": "B3/S23", "B3/S5-2": "B3/S23", "B3/S1-99999999": "at most", "B3/S1--2": "B3/S23",
	} {
		_, err := ParseRule(text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), text) {
			t.Errorf("%q: got %v, want it quoted with %q", text, err, want)
		}
	}
}

func TestAGridRefusesCountsAboveEight(t *testing.T) {
	const want = `the rule "B39/S23" is not supported on a grid, where a cell has 8 neighbours`
	if _, err := WithRule(glider, must(ParseRule("B39/S23"))); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestEveryNamedRuleParsesAndRunsOnAGrid(t *testing.T) {
	for _, named := range NamedRules() {
		if _, err := NewGrid(named.Rule); err != nil || must(ParseRule(named.Name)) != named.Rule {
			t.Errorf("%s: %v", named.Name, err)
		}
	}
}

func TestACallerCannotChangeANeighbourhood(t *testing.T) {
	clear(Life.Neighbourhood())
	if got := Life.Neighbourhood()[0]; got.X != -1 {
		t.Errorf("the first neighbour is at %v", got)
	}
}
