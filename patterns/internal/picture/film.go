package picture

import (
	"context"
	"image"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

const maxFrames = 500

// Shoot films a board and its next n generations. Beyond maxFrames, each frame stands for several generations.
// With an error it gives the frames so far.
func Shoot(ctx context.Context, first codec.Content, run engine.Simulation, n, memory int64) (codec.Film, error) {
	r := reel{frames: []engine.Board{run.Board()}, store: engine.NewStore(), room: source.Limit(memory)}
	r.mayShrink = first.Look.MayShrink()
	stride := (n + maxFrames - 1) / maxFrames
	if g, isGraph := first.Board.(graph.Graph); isGraph && n > 0 {
		frames := (n + stride - 1) / stride
		if frames*int64(g.Len()) > r.room/2 {
			return codec.Film{}, engine.ErrMemory
		}
	}
	for done := int64(0); done < n; done += stride {
		if first.Progress != nil {
			first.Progress(float64(done) / float64(n))
		}
		if err := run.Advance(ctx, min(stride, n-done)); err != nil {
			return codec.Film{Frames: r.frames}, err
		}
		if err := r.add(run.Board()); err != nil {
			return codec.Film{Frames: r.frames}, err
		}
	}
	return looped(ctx, r.frames, run, n), ctx.Err()
}

// looped looks for the first frame in the last, and in the generation after.
func looped(ctx context.Context, frames []engine.Board, run engine.Simulation, n int64) codec.Film {
	for period := n; period <= n+1 && n > 0; period++ {
		// A run that can go no further just has no loop.
		if err := run.Advance(ctx, period-n); err != nil {
			break
		}
		if drift, recurs := recurrence(frames[0], run.Board()); recurs {
			return codec.Film{Frames: frames, Period: period, Drift: drift}
		}
	}
	return codec.Film{Frames: frames}
}

// recurrence tells whether a board is an earlier one again and, on the plane, how far that has moved.
func recurrence(earlier, later engine.Board) (drift image.Point, recurs bool) {
	if g, isGraph := earlier.(graph.Graph); isGraph {
		again := later.(graph.Graph)
		for node := range g.Len() {
			if g.At(node) != again.At(node) {
				return drift, false
			}
		}
		return drift, true
	}
	grid, again := earlier.(engine.Grid), later.(engine.Grid)
	if grid.Topology() != engine.Infinite {
		return drift, grid.SameCells(again)
	}
	drift = again.Bounds().Min.Sub(grid.Bounds().Min)
	moved, err := grid.Translate(drift)
	return drift, err == nil && moved.SameCells(again)
}

// A reel keeps frames apart from the simulation that makes them.
type reel struct {
	frames    []engine.Board
	store     engine.Store
	room      int64
	mayShrink bool
}

func (r *reel) add(board engine.Board) error {
	if grid, isGrid := board.(engine.Grid); isGrid {
		if err := checkFilm(grid, codec.Box(grid), len(r.frames)); err != nil && !r.mayShrink {
			return err
		}
		board = r.store.Keeper()(grid)
	}
	if r.store.Bytes() > r.room {
		return engine.ErrMemory
	}
	r.frames = append(r.frames, board)
	return nil
}
