// Package picture draws grids and graphs as PNG, GIF and SVG, and reads grids back from the first two.
package picture

import (
	"fmt"
	"image"
	"image/color"
	"image/png"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/internal/source"
)

// The formats. A GIF shows the frames, and the others the board.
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
	SVG = codec.Codec{Name: "svg", Endings: []string{".svg"}, Holds: holds, Write: writeSVG}
)

func holds(board engine.Board) error {
	if grid, isGrid := board.(engine.Grid); isGrid {
		return checkSize(codec.Box(grid), 1)
	}
	return nil
}

func checkSize(area image.Rectangle, frames int) error {
	if codec.Cells(area)*float64(frames) <= codec.MaxCells {
		return nil
	}
	value := fmt.Sprintf("1:%.0f", 1/scaleFromAfar(area, frames))
	remedy := source.Remedy{Option: source.ScaleOption, Value: value, Effect: "draws it from afar"}
	return remedy.Errorf("the picture is past the limit of 100 million cells, counting every frame")
}

func writePNG(out *codec.Output, content codec.Content) error {
	// The encoder holds six rows, at two pixels a byte.
	const bytesPerColumn, mostHeldWhole = 3, 1 << 24
	p, err := newPoster(out, content, []engine.Board{content.Board})
	if err != nil {
		return err
	}
	var picture image.PalettedImage
	grid, isGrid := content.Board.(engine.Grid)
	tooLarge := p.afford(content.Memory)
	switch isPlain := isGrid && p.scene.View.Scale == 1; {
	case isPlain && (tooLarge != nil || codec.Cells(p.area) > mostHeldWhole):
		if bytesPerColumn*int64(p.area.Dx()) > content.Memory {
			return engine.ErrMemory
		}
		p.strip()
		picture = &cellImage{area: p.area, colours: p.stateColours(), window: codec.NewWindow(grid, p.area), out: out}
	case tooLarge != nil:
		return tooLarge
	default:
		picture = p.paintFrame(content.Board, nil)
	}
	note := pngNote(p.note(picture, content.RuleText))
	return png.Encode(&splicer{to: out, ahead: pngHeadLength, insert: note}, picture)
}

// cellImage has a pixel for each cell of an area, which it reads as an encoder asks for it. It may be huge.
type cellImage struct {
	area    image.Rectangle
	colours color.Palette
	window  *codec.Window
	out     *codec.Output
	// states holds the pixels from first to the right.
	first  image.Point
	states []engine.State
}

func (c *cellImage) ColorModel() color.Model { return c.colours }

func (c *cellImage) Bounds() image.Rectangle { return image.Rectangle{Max: c.area.Size()} }

func (c *cellImage) At(x, y int) color.Color { return c.colours[c.ColorIndexAt(x, y)] }

func (c *cellImage) ColorIndexAt(x, y int) uint8 {
	if i := x - c.first.X; y == c.first.Y && i >= 0 && i < len(c.states) {
		return uint8(c.states[i])
	}
	c.first = image.Pt(x, y)
	c.states = c.window.From(c.area.Min.Add(c.first))
	c.out.Reached(codec.PartAbove(c.Bounds(), y))
	return uint8(c.states[0])
}
