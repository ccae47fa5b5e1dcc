// Package picture draws grids and graphs as PNG and GIF.
package picture

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/palette"
)

// The formats. A PNG shows the board, and a GIF its frames.
var (
	PNG = codec.Codec{Name: "png", Endings: []string{".png"}, Holds: holds, Write: writePNG}
	GIF = codec.Codec{Name: "gif", Endings: []string{".gif"}, Holds: holds, Write: writeGIF}
)

const (
	// longerSide is about that of a picture, unless that would take less than a pixel a cell.
	longerSide = 960
	// frameDelay is in hundredths of a second.
	frameDelay = 10
	// A pixel is an index into the colours. Each state is its own, and this one follows them.
	faintIndex = 4
)

var errTooLarge = errors.New("the picture is past the limit of 100 million cells, counting every frame")

func holds(board engine.Board) error {
	if grid, isGrid := board.(engine.Grid); isGrid {
		return checkSize(codec.Box(grid), 1)
	}
	return nil
}

func checkSize(area image.Rectangle, frames int) error {
	if codec.Cells(area)*float64(frames) > codec.MaxCells {
		return errTooLarge
	}
	return nil
}

func colours(rule engine.Rule) color.Palette {
	// A rule with fewer states leaves the last colours as they are here, unused.
	colours := color.Palette{rgb(palette.Background), rgb(palette.Head), rgb(palette.Tail), rgb(palette.Wire)}
	for state := range rule.States() {
		colours[state] = rule.Colour(engine.State(state))
	}
	return append(colours, rgb(palette.Faint))
}

// rgb reads one of the palette's constants.
func rgb(hex string) color.RGBA {
	value, _ := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 24)
	return color.RGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 0xff}
}

// A painter draws the frames of one picture, all at one scale.
type painter interface {
	paint(engine.Board) *image.Paletted
}

func newPainter(ctx context.Context, boards []engine.Board) (painter, error) {
	if g, isGraph := boards[0].(graph.Graph); isGraph {
		return newGraphPainter(ctx, g, len(boards))
	}
	return newGridPainter(boards)
}

func paintAll(ctx context.Context, boards []engine.Board) ([]*image.Paletted, error) {
	p, err := newPainter(ctx, boards)
	if err != nil {
		return nil, err
	}
	frames := make([]*image.Paletted, len(boards))
	for i, board := range boards {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frames[i] = p.paint(board)
	}
	return frames, ctx.Err()
}

func writePNG(out *codec.Output, content codec.Content) error {
	frames, err := paintAll(out.Context(), []engine.Board{content.Board})
	if err != nil {
		return err
	}
	return png.Encode(out, frames[0])
}

func writeGIF(out *codec.Output, content codec.Content) error {
	boards := content.Frames
	if boards == nil {
		boards = []engine.Board{content.Board}
	}
	frames, err := paintAll(out.Context(), boards)
	if err != nil {
		return err
	}
	return gif.EncodeAll(out, &gif.GIF{Image: frames, Delay: slices.Repeat([]int{frameDelay}, len(frames))})
}
