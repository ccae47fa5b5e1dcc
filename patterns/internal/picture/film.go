package picture

import (
	"context"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

const maxFrames = 500

// Film gives a board and its next n generations. Beyond maxFrames, each frame stands for several generations.
// With an error it gives the frames so far.
func Film(ctx context.Context, first codec.Content, run engine.Simulation, n, memory int64) ([]engine.Board, error) {
	r := reel{frames: []engine.Board{run.Board()}, store: engine.NewStore(), room: source.Limit(memory)}
	stride := (n + maxFrames - 1) / maxFrames
	if g, isGraph := first.Board.(graph.Graph); isGraph && n > 0 {
		frames := (n + stride - 1) / stride
		if frames*int64(g.Len()) > r.room/2 {
			return nil, engine.ErrMemory
		}
	}
	for done := int64(0); done < n; done += stride {
		if first.Progress != nil {
			first.Progress(float64(done) / float64(n))
		}
		if err := run.Advance(ctx, min(stride, n-done)); err != nil {
			return r.frames, err
		}
		if err := r.add(run.Board()); err != nil {
			return r.frames, err
		}
	}
	return r.frames, nil
}

// A reel keeps frames apart from the simulation that makes them.
type reel struct {
	frames []engine.Board
	store  engine.Store
	room   int64
}

func (r *reel) add(board engine.Board) error {
	if grid, isGrid := board.(engine.Grid); isGrid {
		if err := checkFilm(grid, codec.Box(grid), len(r.frames)); err != nil {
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
