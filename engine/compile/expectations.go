package compile

import (
	"fmt"
	"slices"
	"strings"

	"cellwire/engine/analysis"
	"cellwire/engine/internal/logic"
	"cellwire/engine/internal/netlist"
)

// expect leaves the source in the circuit, as far as expectations can say it.
func (r *Result) expect(n *netlist.Netlist) {
	switch {
	case len(n.Registers) == 0:
		r.expectFormulas(n)
	case len(n.Inputs) == 0:
		r.expectStreams(n)
	}
}

func (r *Result) expectStreams(n *netlist.Netlist) {
	const ticks = 16
	machine, streams := n.Start(), make([]string, len(n.Outputs))
	for range ticks {
		for i, word := range machine.Tick(nil) {
			streams[i] += fmt.Sprint(word & 1)
		}
	}
	for i, port := range n.Outputs {
		line := fmt.Sprintf("%s = %s from %d", port.Signal, streams[i], r.Latency-leeway)
		r.Expectations = append(r.Expectations, line)
	}
}

// expectFormulas keeps a line as it was written if all its names have signals, and else spells out the others.
func (r *Result) expectFormulas(n *netlist.Netlist) {
	terms := map[string]*logic.Term{}
	signals := map[string]string{}
	for _, port := range slices.Concat(n.Inputs, n.Outputs) {
		signals[port.Name], terms[port.Name] = port.Signal, logic.Named(port.Signal)
	}
	isInternal := func(name string) bool { return signals[name] == "" }
	lines := map[string]string{}
	for _, a := range n.Assignments {
		if a.Text != "" && !slices.ContainsFunc(slices.Concat(a.Names, a.Formula.Names()), isInternal) {
			lines[a.Names[0]] = strings.Join(a.Names, ",") + " = " + a.Text
			continue
		}
		for i, term := range spelt(a, terms) {
			if name := a.Names[i]; isInternal(name) {
				terms[name] = term
			} else {
				lines[name] = lineFor(signals[name], term, n.IsBLIF)
			}
		}
	}
	var missing []string
	for _, port := range n.Outputs {
		line, hasLine := lines[port.Name]
		if _, err := analysis.ParseExpectation(line, r.Signals); err == nil {
			r.Expectations = append(r.Expectations, line)
		} else if hasLine {
			missing = append(missing, port.Signal)
		}
	}
	switch {
	case missing == nil:
	case n.IsBLIF:
		r.Expectations = nil // A check of some outputs would pass for one of all.
	default:
		const text = "proved, but too long to stay in the file as an expectation: %.100s"
		r.Notices = append(r.Notices, fmt.Sprintf(text, strings.Join(missing, " ")))
	}
}

// lineFor is "" for a term of too many names. Nobody wrote those of BLIF, so only short ones are worth keeping.
func lineFor(signal string, term *logic.Term, isBLIF bool) string {
	const mostNames, mostOfBLIF = 1000, 40
	if term.Size > mostNames || isBLIF && term.Size > mostOfBLIF {
		return ""
	}
	return signal + " = " + term.String()
}

// spelt gives a term for each name of an assignment, in the terms of what it reads.
func spelt(a netlist.Assignment, terms map[string]*logic.Term) (spelt []*logic.Term) {
	network, inputs, bits := logic.NewNetwork(), map[logic.Bit]*logic.Term{}, map[string]logic.Bit{}
	for _, name := range a.Formula.Names() {
		if bits[name] == logic.False {
			bits[name] = network.Input()
			inputs[bits[name]] = terms[name]
		}
	}
	results := lower(network, a, func(name string) logic.Bit { return bits[name] })
	termOf := network.Terms(inputs)
	for _, bit := range results {
		spelt = append(spelt, termOf(bit))
	}
	return spelt
}
