package picture

import (
	"image"
	"image/color"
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
	// shear is the pixels by which each row of a hexagonal rule lies to the left of the one above.
	shear   float64
	picture *image.Paletted
}

func areaOf(grids []engine.Board) (area image.Rectangle) {
	for _, board := range grids {
		area = area.Union(codec.Box(board.(engine.Grid)))
	}
	return area
}

// withMargin is the cells that a picture of an area shows.
func withMargin(grid engine.Grid, area image.Rectangle) image.Rectangle {
	return codec.Ends(grid.Shape(), area.Inset(-1))
}

// newGridPainter takes the area of all the frames.
func newGridPainter(first engine.Grid, area image.Rectangle, frames int) *gridPainter {
	affordable := int(math.Sqrt(codec.MaxCells / (codec.Cells(area)*float64(frames) + 1)))
	area = withMargin(first, area)
	fitting := longerSide / max(area.Dx(), area.Dy())
	return newLayout(first.Rule(), area, max(1, min(largestScale, fitting, affordable)))
}

// newLayout takes the area with its margin.
func newLayout(rule engine.Rule, area image.Rectangle, scale int) *gridPainter {
	p := &gridPainter{area: area, scale: scale, cellSide: scale}
	if rule.IsHexagonal() && scale > 1 {
		p.shear = float64(scale) / 2
	}
	if scale >= leastScaleWithGaps {
		p.cellSide--
	}
	return p
}

func (p *gridPainter) bounds() image.Rectangle {
	return image.Rectangle{Max: p.area.Size().Mul(p.scale).Add(image.Pt(p.indent(0), 0))}
}

func (p *gridPainter) indent(row int) int { return int(p.shear * float64(p.area.Dy()-1-row)) }

func (p *gridPainter) paint(board engine.Board) *image.Paletted {
	if p.picture == nil {
		p.picture = image.NewPaletted(p.bounds(), colours(board.Rule()))
	}
	clear(p.picture.Pix)
	window := codec.NewWindow(board.(engine.Grid), p.area)
	for y := range p.area.Dy() {
		// A row of a GIF is short enough to come whole.
		for x, state := range window.From(p.area.Min.Add(image.Pt(0, y))) {
			if state != engine.Empty {
				p.fillCell(image.Pt(x, y), state)
			}
		}
	}
	return p.picture
}

func (p *gridPainter) fillCell(cell image.Point, state engine.State) {
	corner := cell.Mul(p.scale).Add(image.Pt(p.indent(cell.Y), 0))
	for y := range p.cellSide {
		row := p.picture.Pix[p.picture.PixOffset(corner.X, corner.Y+y):]
		for x := range p.cellSide {
			row[x] = uint8(state)
		}
	}
}

// view gives the picture of a grid. One with a pixel a cell may be huge, and is never held whole.
func (p *gridPainter) view(grid engine.Grid, out *codec.Output) image.PalettedImage {
	if p.scale > 1 {
		return p.paint(grid)
	}
	return &cellImage{area: p.area, colours: colours(grid.Rule()), window: codec.NewWindow(grid, p.area), out: out}
}

// cellImage has a pixel for each cell of an area, which it reads as an encoder asks for it.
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
