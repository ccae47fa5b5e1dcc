package lanes

import (
	"cmp"
	"context"
	"image"
	"maps"
	"slices"

	"cellwire/engine"
)

// A bare stretch of wire is left out between these lengths. A longer one is left out in pieces.
const shortestLine, longestLine = 4, 1023

// span is cells of one state in a row, from x to before end.
type span struct {
	x, end int
	state  engine.State
}

// outline is a circuit without the insides of its bare level wires.
type outline struct {
	places, heads, tails []image.Point
	// lines has the two ends of each wire that was left out.
	lines [][2]image.Point
}

func outlineOf(ctx context.Context, grid engine.Grid, watched []image.Point, mostCells int) (*outline, error) {
	rows, err := rowsOf(ctx, grid, mostCells)
	if err != nil {
		return nil, err
	}
	kept := map[int][]span{}
	for _, at := range watched {
		kept[at.Y] = append(kept[at.Y], span{x: at.X, end: at.X + 1})
	}
	o := &outline{}
	for _, y := range slices.Sorted(maps.Keys(rows)) {
		o.addRow(y, rows[y], slices.Concat(rows[y-1], rows[y+1], kept[y]))
		if len(o.places) > mostCells {
			return nil, engine.ErrMemory
		}
	}
	return o, ctx.Err()
}

func rowsOf(ctx context.Context, grid engine.Grid, mostSpans int) (map[int][]span, error) {
	rows, spans := map[int][]span{}, 0
	var open *span
	var next image.Point
	for at, state := range grid.Cells() {
		if open == nil || at != next || state != open.state {
			rows[at.Y] = append(rows[at.Y], span{x: at.X, state: state})
			open = &rows[at.Y][len(rows[at.Y])-1]
			spans++
			switch {
			case spans > mostSpans:
				return nil, engine.ErrMemory
			case ctx.Err() != nil:
				return nil, ctx.Err()
			}
		}
		open.end, next = at.X+1, image.Pt(at.X+1, at.Y)
	}
	return rows, nil
}

// addRow keeps each cell that is near one of the spans beside.
func (o *outline) addRow(y int, row, beside []span) {
	slices.SortFunc(beside, func(a, b span) int { return cmp.Compare(a.x, b.x) })
	for _, s := range row {
		for x := s.x; x < s.end; x++ {
			for len(beside) > 0 && beside[0].end < x {
				beside = beside[1:]
			}
			// A line's ends, too, have no neighbour but the two in their row.
			last := min(s.end-1, x+longestLine)
			if len(beside) > 0 {
				last = min(last, beside[0].x-2)
			}
			at := image.Pt(x, y)
			o.add(at, s.state)
			if s.state == engine.Wire && last-x >= shortestLine {
				x = last
				o.add(image.Pt(x, y), s.state)
				o.lines = append(o.lines, [2]image.Point{at, {X: x, Y: y}})
			}
		}
	}
}

func (o *outline) add(at image.Point, state engine.State) {
	o.places = append(o.places, at)
	switch state {
	case engine.Head:
		o.heads = append(o.heads, at)
	case engine.Tail:
		o.tails = append(o.tails, at)
	}
}
