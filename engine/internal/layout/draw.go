package layout

import (
	"cmp"
	"context"
	"image"

	"cellwire/engine"
)

// lead is the straight wire at an input and before an output.
const lead = 3

type sheet struct {
	Drawing
	wire         engine.Builder
	heads, tails []image.Point
	top          int
}

func (s *sheet) put(at image.Point) { s.straight(at, 1) }

func (s *sheet) straight(from image.Point, length int) {
	if length > 0 {
		s.wire.Run(from, length, engine.Wire)
		s.top = min(s.top, from.Y)
	}
}

func draw(ctx context.Context, c Circuit, columns []column, memory int64) (Drawing, error) {
	s := &sheet{Drawing: Drawing{Nodes: map[int]image.Point{}, Clock: fastestClock}, top: engine.Limit}
	s.wire.Memory = memory
	for _, it := range columns[0] {
		at := image.Pt(0, it.top)
		s.Inputs = append(s.Inputs, at)
		s.Nodes[it.node] = at
		length := lead
		if it.part == stub {
			length-- // It must not touch a gate that its neighbours meet in.
		}
		s.straight(at, length)
	}
	x := lead - 1
	for i := 1; i < len(columns); i++ {
		x = s.slants(columns[i-1], columns[i], x)
		x = s.parts(columns[i], x)
		if err := cmp.Or(ctx.Err(), s.wire.Err()); err != nil {
			return Drawing{}, err
		}
	}
	for _, it := range columns[len(columns)-1] {
		s.Outputs = append(s.Outputs, image.Pt(x, it.top+it.outputs[0]))
	}
	loops := s.loopsOf(c.Registers)
	s.Latency = max(x+lead, loops.leastWidth())
	for i, from := range s.Outputs {
		s.straight(from, s.Latency-x+1)
		s.Outputs[i].X = s.Latency
	}
	s.drawLoops(loops)
	return s.finished()
}

// slants draws the wires from a column that ends at x, and gives where the next one starts.
func (s *sheet) slants(left, right column, x int) int {
	gap := 0
	for _, it := range right {
		for input, from := range it.from {
			rise := it.top + it.inputs[input] - left.row(from)
			gap = max(gap, rise, -rise)
		}
	}
	for _, it := range right {
		for input, from := range it.from {
			at, row := image.Pt(x, left.row(from)), it.top+it.inputs[input]
			for at.Y != row {
				at = at.Add(image.Pt(1, min(max(row-at.Y, -1), 1)))
				s.put(at)
			}
			s.straight(at.Add(image.Pt(1, 0)), x+gap-at.X)
		}
	}
	return x + gap
}

// parts draws a column that starts at x, and gives where it ends.
func (s *sheet) parts(c column, x int) int {
	width := 1
	for _, it := range c {
		width = max(width, it.size.X)
	}
	for _, it := range c {
		corner := image.Pt(x, it.top)
		for _, cell := range it.cells {
			s.put(corner.Add(cell))
		}
		for _, row := range it.outputs {
			s.straight(corner.Add(image.Pt(it.size.X, row)), width-it.size.X)
		}
		for _, tap := range it.sources {
			s.start(corner.Add(tap))
		}
		switch {
		case it.node != 0:
			s.Nodes[it.node] = corner.Add(image.Pt(it.size.X-1, it.outputs[0]))
			s.Gates++
		case it.part == inverter:
			s.Gates++
		case it.part == crossing:
			s.Crossings++
		}
	}
	return x + width - 1
}

// start puts an electron in a clock loop, so that it passes the tap when the signals pass its column.
func (s *sheet) start(tap image.Point) {
	head := fastestClock - tap.X%fastestClock
	s.heads = append(s.heads, tap.Add(clockLoop[head%fastestClock]))
	s.tails = append(s.tails, tap.Add(clockLoop[head-1]))
}

func (s *sheet) finished() (_ Drawing, err error) {
	s.Grid, err = s.wire.Grid(engine.WireWorld)
	for i, head := range s.heads {
		s.Grid = s.Grid.Set(head, engine.Head).Set(s.tails[i], engine.Tail)
	}
	return s.Drawing, err
}
