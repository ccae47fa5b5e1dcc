package runner

import (
	"image"
	"math/big"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/patterns"
)

// Frame is all that the screen shows of the document at one moment.
type Frame struct {
	patterns.Pattern
	Census engine.Census
	// Bounds holds a grid's cells.
	Bounds image.Rectangle
	// CountedPopulation is that of the area Counted.
	Counted           image.Rectangle
	CountedPopulation *big.Int
	File              document.File
	Unsaved           bool
	// Held is as the document tells it.
	Held int64

	// Origin is the board as last edited or opened or, of a circuit, the design. Revision changes with it.
	Origin   engine.Board
	Revision int
	Tests    document.Tests
	// DesignGeneration and DesignRule are those of the board from before the run.
	DesignGeneration int64
	DesignRule       engine.Rule
	// OtherRule is the last one that was not WireWorld.
	OtherRule engine.Rule
	// Samples is the chart, while that is on.
	Samples    []document.Sample
	Breakpoint string

	Playing bool
	Speed   Speed
	Stride  int64
	// Rate is the generations a second achieved, or 0 before that is known.
	Rate float64
	// Stepper names what advances the board, or is "" before it has run.
	Stepper string
	// Stopped is why play stopped by itself, and Stops counts such stops.
	Stopped error
	Stops   int
}

// HasRun reports whether play has moved on from the board as last edited.
func (f Frame) HasRun() bool { return f.Board.Generation() != f.Origin.Generation() }

func (r *Runner) nextFrame() Frame {
	snapshot := r.document.Snapshot()
	r.listeners.Note(snapshot)
	frame := Frame{
		Pattern:          snapshot.Present,
		Census:           snapshot.Present.Board.Census(),
		Counted:          r.counted,
		File:             snapshot.File,
		Unsaved:          snapshot.Unsaved,
		Held:             r.document.Held(),
		Origin:           snapshot.Origin,
		Revision:         snapshot.Revision,
		Tests:            r.document.Tests(),
		DesignGeneration: snapshot.Design.Board.Generation(),
		DesignRule:       snapshot.Design.Board.Rule(),
		OtherRule:        r.document.OtherRule(),
		Samples:          r.document.Samples(),
		Breakpoint:       r.document.Breakpoint(),
		Playing:          r.pace.playing,
		Speed:            r.pace.speed,
		Stride:           r.pace.stride,
		Rate:             r.pace.rate,
		Stepper:          r.document.Stepper(),
		Stopped:          r.stopped,
		Stops:            r.stops,
	}
	if grid, ok := frame.Board.(engine.Grid); ok {
		frame.Bounds = grid.Bounds()
		frame.CountedPopulation = grid.CensusIn(r.counted).Population
	}
	return frame
}
