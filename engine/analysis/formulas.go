package analysis

import (
	"slices"
	"strings"

	"cellwire/engine/internal/logic"
)

// formulasOf is nil unless the rows are all those of a few inputs.
func (c checker) formulasOf(rows []Row) map[string]string {
	const mostNames = 64
	inputs := withRole(c.Signals, Input)
	if len(inputs) > logic.MaxVariables || len(rows) == 0 {
		return nil
	}
	var names []string
	for _, input := range inputs {
		names = append(names, input.Name)
	}
	// A row's first input is its highest bit, and a table's first variable its lowest.
	rowOf := func(variables int) (row int) {
		for v := range names {
			row = row<<1 | variables>>v&1
		}
		return row
	}
	formulas := map[string]string{}
	for _, probe := range withRole(c.Signals, Probe) {
		c.guard.Poll()
		table := logic.TableOf(func(variables int) bool { return rows[rowOf(variables)].isSet(probe.Name) })
		if term := logic.Shortest(table, names); term.Size <= mostNames {
			formulas[probe.Name] = term.String()
		}
	}
	return formulas
}

// foundFormulas leaves out those that an expectation says in the same words.
func (t TruthTable) foundFormulas() (texts []string) {
	if t.Formulas == nil {
		return nil
	}
	// A slower clock is the sign of a circuit with memory, of which a table shows only the start.
	lead := "it does: "
	if t.circuit.Stimulus.Period() > (Stimulus{}).Period() {
		lead = "for its first bit it does: "
	}
	unspaced := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for _, probe := range withRole(t.circuit.Signals, Probe) {
		formula, isShort := t.Formulas[probe.Name]
		line := probe.Name + " = " + formula
		isSaid := func(e Expectation) bool { return unspaced(e.text) == unspaced(line) }
		switch {
		case !isShort:
			texts = append(texts, probe.Name+" has no short formula")
		case !slices.ContainsFunc(t.circuit.Expectations, isSaid):
			texts = append(texts, lead+line)
		}
	}
	return texts
}
