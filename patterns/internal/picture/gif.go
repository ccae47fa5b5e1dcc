package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"io"
	"math"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
)

// frameDelay is in hundredths of a second.
const frameDelay = 10

// The parts of a GIF89a file that stand around its frames.
const (
	// headerLength covers the signature and the screen's descriptor. Each frame has its own colours.
	headerLength = 13
	loopForever  = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	trailer      = "\x3b"
)

func holdsGIF(board engine.Board) error {
	if grid, isGrid := board.(engine.Grid); isGrid {
		return checkFilm(grid, codec.Box(grid), 1)
	}
	return nil
}

// checkFilm takes the area of all the frames of a grid.
func checkFilm(grid engine.Grid, area image.Rectangle, frames int) error {
	if err := checkSize(area, frames); err != nil {
		return err
	}
	// So large a picture has a pixel a cell.
	if size := withMargin(grid, area).Size(); max(size.X, size.Y) > math.MaxUint16 {
		return errTooWide(size)
	}
	return nil
}

func errTooWide(size image.Point) error {
	return fmt.Errorf("a GIF has at most 65,535 pixels a side, and this one needs %d×%d", size.X, size.Y)
}

// writeGIF holds one frame at a time. Package gif would want them all, so each is encoded as a file and cut out of it.
func writeGIF(out *codec.Output, content codec.Content) error {
	boards := content.Film.Frames
	if boards == nil {
		boards = []engine.Board{content.Board}
	}
	p, err := newPoster(out, content, boards)
	if err != nil {
		return err
	}
	if size := p.scene.View.Size; max(size.X, size.Y) > math.MaxUint16 {
		return errTooWide(size)
	}
	if err := p.afford(content.Memory); err != nil {
		return err
	}
	endsAsItBegan := content.Film.Period == boards[len(boards)-1].Generation()-boards[0].Generation() && len(boards) > 1
	var file bytes.Buffer
	for i, board := range boards {
		if err := out.Proceed(float64(i) / float64(len(boards))); err != nil {
			return err
		}
		file.Reset()
		picture := p.paintFrame(out.Watch(board), boards[:i])
		frame := &gif.GIF{Image: []*image.Paletted{picture}, Delay: []int{frameDelay}}
		// The two share the time of one frame, or the loop would halt there.
		if endsAsItBegan && (i == 0 || i == len(boards)-1) {
			frame.Delay[0] /= 2
		}
		if err := gif.EncodeAll(whileWanted{out: out, to: &file}, frame); err != nil {
			return err
		}
		header := file.Next(headerLength)
		if i == 0 {
			out.Put(header)
		}
		if i == 0 && len(boards) > 1 {
			out.Put([]byte(loopForever))
		}
		if i == 0 {
			out.Put(gifNote(p.note(picture, content.RuleText)))
		}
		out.Put(file.Next(file.Len() - len(trailer)))
	}
	out.Put([]byte(trailer))
	return nil
}

// whileWanted stops an encoder once the output has been cancelled.
type whileWanted struct {
	out *codec.Output
	to  io.Writer
}

func (w whileWanted) Write(data []byte) (int, error) {
	if err := w.out.Context().Err(); err != nil {
		return 0, err
	}
	return w.to.Write(data)
}
