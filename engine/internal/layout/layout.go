// Package layout draws a network of gates as a WireWorld circuit.
//
// Every signal moves one column to the right in each generation, through wires, gates and crossings alike.
// So all that meet are in step, and no path needs a delay.
package layout

import (
	"context"
	"image"

	"cellwire/engine"
	"cellwire/engine/internal/logic"
)

// Circuit is what to draw. Inputs and outputs stand from the top down.
type Circuit struct {
	Gates []logic.Gate
	// Inputs holds nodes.
	Inputs []int
	// Outputs may be negated only where there are no Registers.
	Outputs []logic.Bit
	// Registers has the first value of each. So many of the first outputs lead back to as many inputs.
	Registers []bool
}

// Drawing is a circuit's cells, and the places of what it has.
type Drawing struct {
	Grid            engine.Grid
	Inputs, Outputs []image.Point
	// Nodes has a cell on the wire that leaves each.
	Nodes            map[int]image.Point
	Latency, Clock   int
	Gates, Crossings int
}

// Options limit the work and report on it.
type Options struct {
	// Memory is the limit in bytes.
	Memory   int64
	Progress func(part float64)
}

// Draw gives the same cells for the same circuit.
func Draw(ctx context.Context, c Circuit, options Options) (Drawing, error) {
	c, best, err := search(ctx, c, options.Progress)
	if err != nil {
		return Drawing{}, err
	}
	// Each wire is an item of each column that it passes.
	const bytesPerItem = 100
	if int64(best.columns)*int64(best.widest)*bytesPerItem > options.Memory {
		return Drawing{}, engine.ErrMemory
	}
	columns := columnsOf(c, best)
	place(columns)
	return draw(ctx, c, columns, options.Memory)
}
