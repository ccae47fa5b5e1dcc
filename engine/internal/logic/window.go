package logic

import "slices"

// leavesOf gives up to MaxVariables nodes that decide a gate, as far back from it as it can.
func (w *workshop) leavesOf(node int) []int {
	const mostInside = 200
	leaves, seen := []int{node}, map[int]bool{0: true, node: true}
	unseen := func(leaf int) []int {
		operands := slices.Compact([]int{w.gates[leaf].A, w.gates[leaf].B})
		return slices.DeleteFunc(operands, func(operand int) bool { return seen[operand] })
	}
	for len(seen) < mostInside {
		best, fewest := -1, MaxVariables-len(leaves)+2
		for i, leaf := range leaves {
			if more := len(unseen(leaf)); w.gates[leaf].Op != Input && more < fewest {
				best, fewest = i, more
			}
		}
		if best < 0 {
			break
		}
		added := unseen(leaves[best])
		for _, operand := range added {
			seen[operand] = true
		}
		leaves = append(slices.Delete(leaves, best, best+1), added...)
	}
	return leaves
}

// window holds the nodes that a gate could be made of, with their tables over some leaves.
type window struct {
	*workshop
	want   Table
	parts  []part
	tables map[int]Table
}

type part struct {
	node  int
	table Table
}

func (w *workshop) windowOn(node int, leaves []int) *window {
	const mostParts, mostReaders = 60, 100
	v := &window{workshop: w, tables: map[int]Table{0: never}}
	for i, leaf := range leaves {
		v.note(leaf, variables[i])
	}
	g := w.gates[node]
	v.want = g.Op.apply(v.tableOf(g.A), v.tableOf(g.B))
	// The gate itself has no table, so nothing that depends on it becomes a part.
	for i := 0; i < len(v.parts) && len(v.parts) < mostParts; i++ {
		readers := w.readers[v.parts[i].node]
		for _, reader := range readers[:min(len(readers), mostReaders)] {
			r := w.gates[reader]
			if reader != node && w.uses[reader] > 0 && v.has(r.A) && v.has(r.B) {
				v.tableOf(reader)
			}
		}
	}
	return v
}

func (v *window) has(node int) bool {
	_, found := v.tables[node]
	return found
}

func (v *window) note(node int, t Table) {
	v.tables[node] = t
	if v.uses[node] > 0 {
		v.parts = append(v.parts, part{node: node, table: t})
	}
}

func (v *window) tableOf(node int) Table {
	if g := v.gates[node]; !v.has(node) {
		v.note(node, g.Op.apply(v.tableOf(g.A), v.tableOf(g.B)))
	}
	return v.tables[node]
}

// recipe makes the wanted table of the parts, with as few gates as it can, and at most so many.
func (v *window) recipe(most int) (g Gate, found bool) {
	if v.want == never {
		return Gate{Op: Or}, true
	}
	for gates := range min(most, 2) + 1 {
		if g, found = v.between(v.want, v.want, gates); found {
			return g, true
		}
	}
	return g, false
}

// between finds a chain of gates whose table has all the 1s of one table, and none beyond another's.
func (v *window) between(least, most Table, gates int) (Gate, bool) {
	for _, p := range v.parts {
		if gates == 0 && least.implies(p.table) && p.table.implies(most) {
			return Gate{Op: Or, A: p.node}, true
		}
		if gates == 0 {
			continue
		}
		if g, found := v.startingWith(p, least, most, gates); found {
			return g, true
		}
	}
	return Gate{}, false
}

// startingWith is between for a last gate that reads a given part.
func (v *window) startingWith(p part, least, most Table, gates int) (Gate, bool) {
	t := p.table
	ways := [...]struct {
		op          Op
		isSecond    bool
		suits       bool
		least, most Table
	}{
		{Or, false, t.implies(most), least.andNot(t), most},
		{AndNot, false, least.implies(t), t.andNot(most), least.not()},
		{AndNot, true, least.and(t) == never, least, most.or(t)},
		{Xor, false, true, least.andNot(t).or(t.andNot(most)), most.andNot(t).or(t.andNot(least))},
		{And, false, least.implies(t), least, most.or(t.not())},
	}
	for _, way := range ways {
		if !way.suits {
			continue
		}
		inner, found := v.between(way.least, way.most, gates-1)
		if !found {
			continue
		}
		other := inner.A
		if inner.cost() > 0 {
			other = v.add(inner)
		}
		if way.isSecond {
			return Gate{Op: way.op, A: other, B: p.node}, true
		}
		return Gate{Op: way.op, A: p.node, B: other}, true
	}
	return Gate{}, false
}
