package layout

import "slices"

// column holds parts that stand one above the other. Wires fork and slant only between columns.
type column []item

type item struct {
	*part
	// from has, for each input, the output of the column before that drives it.
	from []pin
	node int
	top  int
}

// pin is a row of one of a column's items.
type pin struct{ item, row int }

// task is a step on wires that have numbers, which stay as others come and go.
type task struct {
	step
	in, out []int
	// slot is the part's column, or the one that follows a fork.
	slot int
}

// tasksOf puts each part as far left as it goes, and each fork as far right. It gives the task that reads each wire.
func tasksOf(inputs int, steps []step) (readers []*task, slots int) {
	type start struct {
		slot     int
		isForked bool
	}
	starts, wires := make([]start, inputs), make([]int, inputs)
	for i := range wires {
		wires[i] = i
	}
	readers = make([]*task, inputs)
	var forks []*task
	for _, s := range steps {
		t := &task{step: s}
		ins, outs := 1, 2
		if s.part != nil {
			ins, outs = len(s.part.inputs), len(s.part.outputs)
		}
		t.in = slices.Clone(wires[s.place : s.place+ins])
		for _, w := range t.in {
			readers[w] = t
			t.slot = max(t.slot, starts[w].slot)
		}
		next := start{slot: t.slot + 1}
		if s.part == nil {
			forks = append(forks, t)
			// Three branches from one cell would put each other out.
			if starts[t.in[0]].isForked {
				t.slot++
			}
			next = start{slot: t.slot, isForked: true}
		}
		for range outs {
			t.out = append(t.out, len(starts))
			starts, readers = append(starts, next), append(readers, nil)
		}
		wires = slices.Replace(wires, s.place, s.place+ins, t.out...)
		slots = max(slots, next.slot)
	}
	for _, fork := range slices.Backward(forks) {
		fork.slot = min(latestFork(readers[fork.out[0]], slots), latestFork(readers[fork.out[1]], slots))
	}
	return readers, slots
}

func latestFork(reader *task, last int) int {
	switch {
	case reader == nil:
		return last
	case reader.part == nil:
		return reader.slot - 1
	}
	return reader.slot
}

// run is a wire on its way from a column.
type run struct {
	wire int
	from pin
}

// columnsOf starts with a column for the inputs, and ends with one for the outputs.
func columnsOf(c Circuit, p plan) []column {
	readers, slots := tasksOf(len(p.inputs), p.steps)
	var first column
	var runs []run
	for i, node := range c.Inputs {
		input := item{part: stub, node: node}
		if slices.Contains(p.inputs, node) {
			input.part = wire
			runs = append(runs, run{wire: len(runs), from: pin{item: i}})
		}
		first = append(first, input)
	}
	columns := []column{first}
	for slot := range slots {
		var next column
		next, runs = columnAt(slot, forked(runs, readers, slot), readers)
		columns = append(columns, next)
	}
	runs = forked(runs, readers, slots)
	var last column
	for _, bit := range c.Outputs {
		output := item{part: lastPart(bit)}
		if len(output.inputs) > 0 {
			output.from, runs = []pin{runs[0].from}, runs[1:]
		}
		last = append(last, output)
	}
	return append(columns, last)
}

func forked(runs []run, readers []*task, slot int) (after []run) {
	for _, r := range runs {
		if t := readers[r.wire]; t != nil && t.part == nil && t.slot == slot {
			after = append(after, run{wire: t.out[0], from: r.from}, run{wire: t.out[1], from: r.from})
		} else {
			after = append(after, r)
		}
	}
	return after
}

func columnAt(slot int, runs []run, readers []*task) (c column, after []run) {
	for len(runs) > 0 {
		next, out := item{part: wire}, []int{runs[0].wire}
		if t := readers[runs[0].wire]; t != nil && t.part != nil && t.slot == slot {
			next, out = item{part: t.part, node: t.node}, t.out
		}
		for range next.inputs {
			next.from, runs = append(next.from, runs[0].from), runs[1:]
		}
		for i, w := range out {
			after = append(after, run{wire: w, from: pin{item: len(c), row: next.outputs[i]}})
		}
		c = append(c, next)
	}
	return c, after
}
