package netlist

import "cellwire/engine/internal/formula"

// Machine evaluates a netlist as it was written, in 64 lanes at once: one in each bit of a word.
type Machine struct {
	netlist *Netlist
	values  map[string]uint64
	// isBitwise tells, by assignment, those that deal in single bits alone.
	isBitwise []bool
}

const allLanes = ^uint64(0)

// Start gives a machine before its first tick.
func (n *Netlist) Start() *Machine {
	m := &Machine{netlist: n, values: map[string]uint64{}}
	for _, r := range n.Registers {
		if r.StartsSet {
			m.values[r.Name] = allLanes
		}
	}
	for _, a := range n.Assignments {
		m.isBitwise = append(m.isBitwise, len(a.Names) == 1 && isBitwise(a.Formula))
	}
	return m
}

func isBitwise(f *formula.Node) bool {
	switch f.Op {
	case formula.Name, formula.Constant:
		return f.Width() == 1
	case formula.Not:
		return isBitwise(f.Operands[0])
	case formula.And, formula.Or, formula.Xor:
		return isBitwise(f.Operands[0]) && isBitwise(f.Operands[1])
	}
	return false
}

// Tick takes a word for each input, and gives one for each output.
func (m *Machine) Tick(inputs []uint64) (outputs []uint64) {
	n := m.netlist
	for i, input := range n.Inputs {
		m.values[input.Name] = inputs[i]
	}
	for i, a := range n.Assignments {
		if m.isBitwise[i] {
			m.values[a.Names[0]] = m.bitwise(a.Formula)
		} else {
			m.assignByLane(a)
		}
	}
	for _, output := range n.Outputs {
		outputs = append(outputs, m.values[output.Name])
	}
	next := make([]uint64, len(n.Registers))
	for i, r := range n.Registers {
		next[i] = m.values[r.Next]
	}
	for i, r := range n.Registers {
		m.values[r.Name] = next[i]
	}
	return outputs
}

func (m *Machine) bitwise(f *formula.Node) uint64 {
	switch f.Op {
	case formula.Name:
		return m.values[f.Name]
	case formula.Constant:
		return allLanes * f.Value.Uint64()
	case formula.Not:
		return ^m.bitwise(f.Operands[0])
	case formula.And:
		return m.bitwise(f.Operands[0]) & m.bitwise(f.Operands[1])
	case formula.Or:
		return m.bitwise(f.Operands[0]) | m.bitwise(f.Operands[1])
	}
	return m.bitwise(f.Operands[0]) ^ m.bitwise(f.Operands[1])
}

func (m *Machine) assignByLane(a Assignment) {
	words := make([]uint64, len(a.Names))
	for lane := range 64 {
		value := a.Formula.Evaluate(func(name string) bool { return m.values[name]>>lane&1 == 1 })
		for i := range words {
			words[i] |= uint64(value.Bit(len(words)-1-i)) << lane
		}
	}
	for i, name := range a.Names {
		m.values[name] = words[i]
	}
}
