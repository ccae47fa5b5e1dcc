// Package picture draws grids and graphs as PNG and GIF, and reads grids back from those.
package picture

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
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
	PNG = codec.Codec{Name: "png", Endings: []string{".png"}, Detect: isPNG, Read: read, Holds: holds, Write: writePNG}
	GIF = codec.Codec{
		Name:    "gif",
		Endings: []string{".gif"},
		Detect:  isGIF,
		Read:    read,
		Holds:   holdsGIF,
		Write:   writeGIF,
	}
)

const (
	// longerSide is about that of a picture, unless that would take less than a pixel a cell.
	longerSide = 960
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

// faintIndex is the pixel of a graph's lines. Each state is its own, and this one follows them if there is room.
func faintIndex(rule engine.Rule) uint8 { return uint8(min(max(4, rule.States()), math.MaxUint8)) }

func colours(rule engine.Rule) color.Palette {
	// A rule with fewer states leaves the last colours as they are here, unused.
	colours := color.Palette{rgb(palette.Background), rgb(palette.Head), rgb(palette.Tail), rgb(palette.Wire)}
	colours = append(colours, slices.Repeat(color.Palette{rgb(palette.Faint)}, int(faintIndex(rule))-3)...)
	for state := range rule.States() {
		colours[state] = rule.Colour(engine.State(state))
	}
	return colours
}

// rgb reads one of the palette's constants.
func rgb(hex string) color.RGBA {
	value, _ := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 24)
	return color.RGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 0xff}
}

// A painter draws the frames of one picture, all at one scale.
type painter interface {
	// paint gives a picture that is valid until the next call.
	paint(engine.Board) *image.Paletted
}

func newFilmPainter(out *codec.Output, boards []engine.Board, memory int64) (painter, error) {
	// A frame has a byte a pixel, and at worst about half as much again once it is encoded.
	const bytesPerPixel = 1.5
	if g, isGraph := boards[0].(graph.Graph); isGraph {
		return newGraphPainter(out, g, len(boards), memory)
	}
	area := areaOf(boards)
	if err := checkFilm(boards[0].(engine.Grid), area, len(boards)); err != nil {
		return nil, err
	}
	p := newGridPainter(boards[0].(engine.Grid), area, len(boards))
	if bytesPerPixel*codec.Cells(p.bounds()) > float64(memory) {
		return nil, engine.ErrMemory
	}
	return p, nil
}

func writePNG(out *codec.Output, content codec.Content) error {
	// The encoder holds six rows, at two pixels a byte.
	const bytesPerColumn = 3
	if g, isGraph := content.Board.(graph.Graph); isGraph {
		p, err := newGraphPainter(out, g, 1, content.Memory)
		if err != nil {
			return err
		}
		return png.Encode(withNote(out, graphNote), p.paint(g))
	}
	grid := content.Grid()
	p := newGridPainter(grid, codec.Box(grid), 1)
	if bytesPerColumn*int64(p.bounds().Dx()) > content.Memory {
		return engine.ErrMemory
	}
	return png.Encode(withNote(out, p.note(grid, content.RuleText)), p.view(grid, out))
}

func withNote(out *codec.Output, note string) *splicer {
	return &splicer{to: out, ahead: pngHeadLength, insert: pngNote(note)}
}
