package patterns

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math"
	"slices"
	"strconv"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns/palette"
)

const (
	// pictureSide is about the longer side of a picture, unless that would take less than a pixel a cell.
	pictureSide = 960
	maxFrames   = 500
	// The pixels are indexes into picturePalette. The states 1 to 3 are their own.
	faintIndex = 4
)

var errPictureTooLarge = errors.New("the picture is past the limit of 100 million cells, counting every frame")

// IsPicture reports whether a format shows a board and cannot be opened again.
func (f Format) IsPicture() bool { return f == PNG || f == GIF }

func pictureHolds(p Pattern) error {
	if p.isGrid() && textHolds(p) != nil {
		return errPictureTooLarge
	}
	return nil
}

// Filmed returns the pattern with its next n generations, which a GIF then shows.
// Beyond 500 frames, each stands for several generations.
func (p Pattern) Filmed(ctx context.Context, n int64, options engine.Options) (Pattern, error) {
	p.film = []engine.Board{p.Board}
	simulation, store, stride := p.Board.Start(options), engine.NewStore(), (n+maxFrames-1)/maxFrames
	for done := int64(0); done < n; done += stride {
		if err := simulation.Advance(ctx, min(stride, n-done)); err != nil {
			return p, err
		}
		board := simulation.Board()
		if grid, isGrid := board.(engine.Grid); isGrid {
			if area := box(grid); float64(area.Dx())*float64(area.Dy())*float64(len(p.film)) > maxGridCells {
				return p, errPictureTooLarge
			}
			board = store.Keeper()(grid)
		}
		p.film = append(p.film, board)
	}
	return p, nil
}

func picturePalette(rule engine.Rule) (colours color.Palette) {
	first := palette.Alive
	if rule.IsWireWorld() {
		first = palette.Head
	}
	for _, hex := range []string{palette.Background, first, palette.Tail, palette.Wire, palette.Faint} {
		rgb, _ := strconv.ParseUint(hex[1:], 16, 24) // They are constants.
		colours = append(colours, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	return colours
}

// paint draws boards of one kind at one scale.
func paint(ctx context.Context, boards []engine.Board) (frames []*image.Paletted, err error) {
	var painter func(engine.Board) *image.Paletted
	if g, isGraph := boards[0].(graph.Graph); isGraph {
		painter, err = graphPainter(ctx, g, len(boards))
	} else {
		painter, err = gridPainter(boards)
	}
	for i := 0; i < len(boards) && err == nil; i++ {
		frames, err = append(frames, painter(boards[i])), ctx.Err()
	}
	return frames, err
}

func gridPainter(boards []engine.Board) (func(engine.Board) *image.Paletted, error) {
	var area image.Rectangle
	for _, board := range boards {
		area = area.Union(box(board.(engine.Grid)))
	}
	cells := float64(area.Dx()) * float64(area.Dy()) * float64(len(boards))
	if cells > maxGridCells {
		return nil, errPictureTooLarge
	}
	if boards[0].(engine.Grid).Topology() == engine.Infinite {
		area = area.Inset(-1)
	}
	scale := max(1, min(16, pictureSide/max(area.Dx(), area.Dy()), int(math.Sqrt(maxGridCells/(cells+1)))))
	gap := min(1, scale/6)
	states := make([]engine.State, area.Dx()*area.Dy())
	return func(board engine.Board) *image.Paletted {
		picture := image.NewPaletted(image.Rectangle{Max: area.Size().Mul(scale)}, picturePalette(board.Rule()))
		board.(engine.Grid).Raster(states, image.Rectangle{Max: area.Size()}, area.Min, 0)
		for i, state := range states {
			for y := 0; y < scale-gap && state != engine.Empty; y++ {
				row := picture.Pix[picture.PixOffset(i%area.Dx()*scale, i/area.Dx()*scale+y):]
				for x := range scale - gap {
					row[x] = uint8(state)
				}
			}
		}
		return picture
	}, nil
}

func writePNG(out *output, p Pattern) {
	frames, err := paint(out.sink.ctx, []engine.Board{p.Board})
	if err == nil {
		err = png.Encode(out, frames[0])
	}
	out.fail(err)
}

func writeGIF(out *output, p Pattern) {
	if p.film == nil {
		p.film = []engine.Board{p.Board}
	}
	frames, err := paint(out.sink.ctx, p.film)
	if err == nil {
		err = gif.EncodeAll(out, &gif.GIF{Image: frames, Delay: slices.Repeat([]int{10}, len(frames))})
	}
	out.fail(err)
}
