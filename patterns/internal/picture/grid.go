package picture

import (
	"image"
	"math"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
)

const (
	largestScale = 16
	// leastScaleWithGaps is where cells get large enough to be parted by a pixel.
	leastScaleWithGaps = 6
)

type gridPainter struct {
	area image.Rectangle
	// scale is the pixels from one cell to the next, and cellSide those that a cell fills.
	scale, cellSide int
	states          []engine.State
}

func newGridPainter(boards []engine.Board) (*gridPainter, error) {
	var area image.Rectangle
	for _, board := range boards {
		area = area.Union(codec.Box(board.(engine.Grid)))
	}
	if err := checkSize(area, len(boards)); err != nil {
		return nil, err
	}
	cells := codec.Cells(area) * float64(len(boards))
	affordable := int(math.Sqrt(codec.MaxCells / (cells + 1)))
	if boards[0].(engine.Grid).Topology() == engine.Infinite {
		area = area.Inset(-1)
	}
	fitting := longerSide / max(area.Dx(), area.Dy())
	scale := max(1, min(largestScale, fitting, affordable))
	p := &gridPainter{area: area, scale: scale, cellSide: scale, states: make([]engine.State, area.Dx()*area.Dy())}
	if scale >= leastScaleWithGaps {
		p.cellSide--
	}
	return p, nil
}

func (p *gridPainter) paint(board engine.Board) *image.Paletted {
	size := p.area.Size()
	picture := image.NewPaletted(image.Rectangle{Max: size.Mul(p.scale)}, colours(board.Rule()))
	board.(engine.Grid).Raster(p.states, image.Rectangle{Max: size}, p.area.Min, 0)
	for i, state := range p.states {
		if state != engine.Empty {
			p.fillCell(picture, image.Pt(i%size.X, i/size.X), state)
		}
	}
	return picture
}

func (p *gridPainter) fillCell(picture *image.Paletted, cell image.Point, state engine.State) {
	corner := cell.Mul(p.scale)
	for y := range p.cellSide {
		row := picture.Pix[picture.PixOffset(corner.X, corner.Y+y):]
		for x := range p.cellSide {
			row[x] = uint8(state)
		}
	}
}
