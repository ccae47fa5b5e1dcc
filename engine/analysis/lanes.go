package analysis

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"
	"slices"

	"cellwire/engine"
	"cellwire/engine/internal/lanes"
)

// suitsLanes is true of a circuit whose windows say when each row is over, as those of a compiled one do.
func (c *checker) suitsLanes() bool {
	const latest = 1_000_000
	if c.Graph != nil || c.Grid.Shape().IsGlued() || c.Waveforms || c.Limit > 0 {
		return false
	}
	isOpen := func(s Signal) bool {
		return s.Role == Probe && (!s.Windowed || s.Last > latest) || s.On(c.Grid) == engine.Empty
	}
	room := big.NewInt(cmp.Or(c.Engine.Memory, engine.DefaultMemory()) / lanes.BytesPerCell)
	return !slices.ContainsFunc(c.Signals, isOpen) && c.Grid.Census().Population.Cmp(room) <= 0
}

// runInLanes runs 64 rows at a time.
func (c *checker) runInLanes(ctx context.Context, rows []Row) error {
	board := lanes.New(c.set(c.nodes, nil).(engine.Grid))
	for first := 0; first < len(rows); first += lanes.Count {
		c.report(float64(first) / float64(len(rows)))
		batch := rows[first:min(first+lanes.Count, len(rows))]
		c.startLanes(board, batch)
		if err := c.watchLanes(ctx, board, batch); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) startLanes(board *lanes.Board, rows []Row) {
	board.Reset()
	for _, input := range withRole(c.Signals, Input) {
		var set uint64
		for lane, row := range rows {
			set |= uint64(row.Inputs[input.Name]) << lane
		}
		cell, _ := board.Find(input.At)
		board.Send(cell, set)
	}
}

func (c *checker) watchLanes(ctx context.Context, board *lanes.Board, rows []Row) error {
	probes := withRole(c.Signals, Probe)
	last := slices.MaxFunc(probes, func(a, b Signal) int { return cmp.Compare(a.Last, b.Last) }).Last
	for now := int64(0); now <= last && !board.IsQuiet() && ctx.Err() == nil; now++ {
		for _, probe := range probes {
			if now < probe.First || now > probe.Last {
				continue
			}
			cell, _ := board.Find(probe.At)
			for heads := board.Heads(cell); heads != 0; heads &= heads - 1 {
				if lane := bits.TrailingZeros64(heads); lane < len(rows) && rows[lane].Probes[probe.Name] == nil {
					rows[lane].Probes[probe.Name] = new(now)
				}
			}
		}
		board.Step()
	}
	return ctx.Err()
}
