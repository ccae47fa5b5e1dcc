package analysis

import (
	"cmp"
	"context"
	"image"
	"math/big"
	"math/bits"
	"slices"

	"cellwire/engine"
	"cellwire/engine/internal/lanes"
)

// suitsLanes is true of a circuit whose windows say when each row is over, as those of a compiled one do.
func (c *checker) suitsLanes() bool {
	const latest, mostCells = 1_000_000, 1 << 27
	if c.Graph != nil || c.Grid.Shape().IsGlued() || c.Waveforms || c.Limit > 0 {
		return false
	}
	isOpen := func(s Signal) bool {
		return s.Role == Probe && (!s.Windowed || s.Last > latest) || s.On(c.Grid) == engine.Empty
	}
	return !slices.ContainsFunc(c.Signals, isOpen) && c.Grid.Census().Population.Cmp(big.NewInt(mostCells)) <= 0
}

func placesOf(signals []Signal) (places []image.Point) {
	for _, s := range signals {
		places = append(places, s.At)
	}
	return places
}

// runInLanes runs 64 rows at a time, if it can. Otherwise it may leave some rows half filled.
func (c *checker) runInLanes(ctx context.Context, rows []Row) (isDone bool) {
	if !c.suitsLanes() {
		return false
	}
	board, err := lanes.New(ctx, c.set(c.nodes, nil).(engine.Grid), placesOf(c.Signals), c.Engine.Memory)
	if err != nil {
		return false
	}
	for first := 0; first < len(rows); first += lanes.Count {
		c.report(float64(first) / float64(len(rows)))
		batch := rows[first:min(first+lanes.Count, len(rows))]
		c.startLanes(board, batch)
		c.watchLanes(ctx, board, batch)
		if board.IsUnsure() || ctx.Err() != nil {
			return false
		}
	}
	return true
}

func (c *checker) startLanes(board *lanes.Board, rows []Row) {
	board.Reset()
	inputs := withRole(c.Signals, Input)
	for i, cell := range board.Find(placesOf(inputs)) {
		var set uint64
		for lane, row := range rows {
			set |= uint64(row.Inputs[inputs[i].Name]) << lane
		}
		board.Send(cell, set)
	}
}

func (c *checker) watchLanes(ctx context.Context, board *lanes.Board, rows []Row) {
	probes := withRole(c.Signals, Probe)
	cells := board.Find(placesOf(probes))
	last := slices.MaxFunc(probes, func(a, b Signal) int { return cmp.Compare(a.Last, b.Last) }).Last
	for now := int64(0); now <= last && !board.IsQuiet() && ctx.Err() == nil; now++ {
		for i, probe := range probes {
			if now < probe.First || now > probe.Last {
				continue
			}
			for heads := board.Heads(cells[i]); heads != 0; heads &= heads - 1 {
				if lane := bits.TrailingZeros64(heads); lane < len(rows) && rows[lane].Probes[probe.Name] == nil {
					rows[lane].Probes[probe.Name] = new(now)
				}
			}
		}
		board.Step()
	}
}
