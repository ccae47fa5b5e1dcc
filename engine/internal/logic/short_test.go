package logic

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cellwire/engine/internal/formula"
)

var names = []string{"A", "B", "C", "D", "E", "F", "G", "H"}

func tableOfText(t *testing.T, text string) Table {
	t.Helper()
	f, err := formula.Parse(text, func(name string) bool { return slices.Contains(names, name) })
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return TableOf(func(row int) bool {
		return f.Evaluate(func(name string) bool { return row>>slices.Index(names, name)&1 == 1 }).Bit(0) == 1
	})
}

func TestWellKnownTablesGetTheirUsualFormulas(t *testing.T) {
	for text, want := range map[string]string{
		"A & !A":                "0",
		"A | !A":                "1",
		"A & B | A & !B":        "A",
		"!(A & B)":              "!A | !B",
		"A & !B | B & !A":       "A ^ B",
		"A + B + C + D + E + F": "A ^ B ^ C ^ D ^ E ^ F",
		"A & B | A & C | B & C": "A & (B | C) | B & C",
		"!A & C | A & B":        "A & B | !A & C",
		"A&B | C&D | E&F | G&H": "A & B | C & D | E & F | G & H",
	} {
		if got := Shortest(tableOfText(t, text), names).String(); got != want {
			t.Errorf("%s gives %s, not %s", text, got, want)
		}
	}
}

func TestAShortFormulaHasItsTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 80 {
		count := 1 + trial%MaxVariables
		rows := random.Perm(1 << count)
		ones := random.IntN(len(rows))
		table := TableOf(func(row int) bool { return rows[row%len(rows)] < ones })
		if text := Shortest(table, names[:count]).String(); tableOfText(t, text) != table {
			t.Errorf("%s is not %x", text, table)
		}
	}
}
