package picture

import (
	"context"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
)

const maxFrames = 500

// Film gives a board and its next n generations. Beyond maxFrames, each frame stands for several generations.
func Film(ctx context.Context, first engine.Board, n int64, options engine.Options) ([]engine.Board, error) {
	frames := []engine.Board{first}
	simulation := first.Start(options)
	store := engine.NewStore()
	stride := (n + maxFrames - 1) / maxFrames
	for done := int64(0); done < n; done += stride {
		if err := simulation.Advance(ctx, min(stride, n-done)); err != nil {
			return frames, err
		}
		board := simulation.Board()
		if grid, isGrid := board.(engine.Grid); isGrid {
			if err := checkSize(codec.Box(grid), len(frames)); err != nil {
				return frames, err
			}
			board = store.Keeper()(grid)
		}
		frames = append(frames, board)
	}
	return frames, nil
}
