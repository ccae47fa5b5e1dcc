package compile

import (
	"context"
	"errors"
	"slices"

	"cellwire/engine/internal/layout"
	"cellwire/engine/internal/logic"
	"cellwire/engine/internal/netlist"
)

const maxGates = 5000

var errTooManyGates = errors.New("it is past the limit of 5,000 gates")

// synthesis is a netlist as gates.
type synthesis struct {
	layout.Circuit
	// wires holds those that are worth a label, and are still there.
	wires []namedBit
}

type namedBit struct {
	name string
	bit  logic.Bit
}

// lower adds an assignment's gates, and gives a bit for each of its names.
func lower(network *logic.Network, a netlist.Assignment, named func(string) logic.Bit) []logic.Bit {
	bits := network.Lower(a.Formula, len(a.Names), named)
	slices.Reverse(bits)
	return bits
}

func synthesize(ctx context.Context, n *netlist.Netlist) (s synthesis, err error) {
	network, bits := logic.NewNetwork(), map[string]logic.Bit{}
	var sources, results []string
	for _, r := range n.Registers {
		sources, results = append(sources, r.Name), append(results, r.Next)
		s.Registers = append(s.Registers, r.StartsSet)
	}
	for _, name := range append(sources, namesOf(n.Inputs)...) {
		bits[name] = network.Input()
		s.Inputs = append(s.Inputs, bits[name].Node())
	}
	for _, a := range n.Assignments {
		for i, bit := range lower(network, a, func(name string) logic.Bit { return bits[name] }) {
			bits[a.Names[i]] = bit
		}
	}
	for _, name := range append(results, namesOf(n.Outputs)...) {
		s.Outputs = append(s.Outputs, bits[name])
	}
	if network.IsFull() || network.Count(s.Outputs)+len(s.Registers) > maxGates {
		return s, errTooManyGates
	}
	network, moved := network.Simplify(ctx, s.Outputs)
	for i, bit := range s.Outputs {
		s.Outputs[i], _ = moved(bit)
	}
	for _, name := range n.Wires {
		if bit, isThere := moved(bits[name]); isThere {
			s.wires = append(s.wires, namedBit{name: netlist.Plain(name), bit: bit})
		}
	}
	if len(s.Registers) > 0 && slices.ContainsFunc(s.Outputs, logic.Bit.IsNegated) {
		s.addTicker(network)
	}
	s.Gates = network.Gates
	return s, ctx.Err()
}

func namesOf(ports []netlist.Port) (names []string) {
	for _, port := range ports {
		names = append(names, port.Name)
	}
	return names
}

// addTicker negates by way of a register that is always 1. A faster loop would send heads between the ticks.
func (s *synthesis) addTicker(network *logic.Network) {
	tick := network.Input()
	for i, bit := range s.Outputs {
		if bit.IsNegated() {
			s.Outputs[i] = network.And(tick, bit)
		}
	}
	// Between the registers and the rest, it is near to both.
	at := len(s.Registers)
	s.Registers = append(s.Registers, true)
	s.Inputs = slices.Insert(s.Inputs, at, tick.Node())
	s.Outputs = slices.Insert(s.Outputs, at, tick)
	s.wires = append(s.wires, namedBit{name: "1", bit: tick})
}

// labels gives each wire its first name, unless a signal has named it.
func (s synthesis) labels(d layout.Drawing) (labels []Label) {
	loops := len(s.Registers)
	isNamed := map[int]bool{}
	for _, node := range s.Inputs[loops:] {
		isNamed[node] = true
	}
	for _, bit := range s.Outputs[loops:] {
		isNamed[bit.Node()] = isNamed[bit.Node()] || s.Gates[bit.Node()].Op != logic.Input && !bit.IsNegated()
	}
	for _, w := range s.wires {
		at, isDrawn := d.Nodes[w.bit.Node()]
		if !isDrawn || isNamed[w.bit.Node()] {
			continue
		}
		isNamed[w.bit.Node()] = true
		if w.bit.IsNegated() {
			w.name = "!" + w.name
		}
		labels = append(labels, Label{At: at, Text: w.name})
	}
	return labels
}
