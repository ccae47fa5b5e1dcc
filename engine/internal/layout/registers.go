package layout

import (
	"cmp"
	"slices"

	"cellwire/engine/internal/logic"
)

// arrangements gives a circuit with its registers in some orders. Unlike that of its signals, theirs is free.
func arrangements(c Circuit) []Circuit {
	if len(c.Registers) < 2 {
		return []Circuit{c}
	}
	given := make([]int, len(c.Registers))
	for i := range given {
		given[i] = i
	}
	heights := heightsOf(c)
	clustered := slices.SortedStableFunc(slices.Values(given), func(a, b int) int {
		return cmp.Compare(heights[c.Inputs[a]], heights[c.Inputs[b]])
	})
	var all []Circuit
	for _, order := range [][]int{given, clustered} {
		all = append(all, c.arranged(order))
		slices.Reverse(order)
		all = append(all, c.arranged(order))
	}
	return all
}

func (c Circuit) arranged(order []int) Circuit {
	after := Circuit{Gates: c.Gates, Inputs: slices.Clone(c.Inputs), Outputs: slices.Clone(c.Outputs)}
	for place, register := range order {
		after.Inputs[place], after.Outputs[place] = c.Inputs[register], c.Outputs[register]
		after.Registers = append(after.Registers, c.Registers[register])
	}
	return after
}

// netsOf gives each node with the gates and registers that read it.
func netsOf(c Circuit) [][]int {
	nets := make([][]int, len(c.Gates))
	for node, g := range c.Gates {
		nets[node] = append(nets[node], node)
		if g.Op != logic.Input {
			nets[g.A] = append(nets[g.A], node)
			nets[g.B] = append(nets[g.B], node)
		}
	}
	for i := range c.Registers {
		next := c.Outputs[i].Node()
		nets[next] = append(nets[next], c.Inputs[i])
	}
	return nets
}

// heightsOf lets each net pull its nodes together, so that the registers for one bit of a word end up side by side.
// A net with many readers, such as a reset, crosses everything anyway, and so pulls little.
func heightsOf(c Circuit) []float64 {
	const rounds = 1000
	nets := netsOf(c)
	heights, pulls := make([]float64, len(nets)), make([]pull, len(nets))
	for node := range heights {
		heights[node] = float64(node)
	}
	for range rounds {
		clear(pulls)
		for _, net := range nets {
			size, sum := float64(len(net)), 0.0
			for _, node := range net {
				sum += heights[node]
			}
			for _, node := range net {
				pulls[node].sum += sum / size / size / size
				pulls[node].wires += 1 / size / size
			}
		}
		// Near 0, the smallest differences last.
		middle := pulls[c.Inputs[0]].mean()
		for node, p := range pulls {
			heights[node] = p.mean() - middle
		}
	}
	return heights
}
