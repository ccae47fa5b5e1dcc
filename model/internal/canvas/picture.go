package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/terminal"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
)

// Painters keep what serves the next frame of one board.
type Painters struct {
	glyphs paint.Painter
	// pixels is nil while there is no picture, so that it holds on to no board.
	pixels *pixelPainters
}

// pixelPainters belong to the goroutine that sends the pictures.
type pixelPainters struct {
	board, overview paint.Painter
	// both is a copy of the board with the map on it, since a painter may use its own picture again.
	both image.Paletted
}

// Picture is a board in pixels, which is painted only if it goes out.
type Picture struct {
	paint.Scene
	// overview is nil unless the map lies over it, at overviewAt.
	overview   *paint.Scene
	overviewAt image.Point
}

func (s *Screen) newScene(board engine.Board, view paint.View, colouring Colouring) paint.Scene {
	colours := s.theme.Palette()
	return paint.Scene{
		Board: board, View: view, Colours: colours.States(board.Rule()), Lines: colours.Grid,
		DimsWire: true, Colouring: colouring.By, Past: colouring.Past,
	}
}

// Picture is nil if all is in glyphs. Whatever has been written shows through it.
func (s *Screen) Picture() *terminal.Picture {
	if s.picture == nil || s.bounds().Empty() {
		s.ownPainters().pixels = nil
		return nil
	}
	if s.ownPainters().pixels == nil {
		s.painters.pixels = new(pixelPainters)
	}
	picture, painters := s.picture, s.painters.pixels
	shown := &terminal.Picture{
		Chars:            s.bounds(),
		Paint:            func() *image.Paletted { return picture.paintWith(painters) },
		SharesBackground: s.theme.KnowsBackground(),
	}
	for y := range s.size.Y {
		for x := 0; x < s.size.X; x++ {
			start := x
			for s.at(x, y).glyph != 0 || s.at(x-1, y).wide {
				x++
			}
			if x > start {
				shown.Holes = append(shown.Holes, image.Rect(start, y, x, y+1))
			}
		}
	}
	return shown
}

func (p *Picture) paintWith(painters *pixelPainters) *image.Paletted {
	picture := painters.board.Paint(p.Scene)
	if p.overview == nil {
		return picture
	}
	painters.both = image.Paletted{
		Pix: append(painters.both.Pix[:0], picture.Pix...), Stride: picture.Stride, Rect: picture.Rect,
		Palette: slices.Clone(picture.Palette),
	}
	lay(&painters.both, painters.overview.Paint(*p.overview), p.overviewAt)
	return &painters.both
}

// lay copies one picture onto another, with as many of its colours as there is room for.
func lay(below, above *image.Paletted, at image.Point) {
	const mostColours = 256
	numbers := make([]uint8, len(above.Palette))
	for number, colour := range above.Palette {
		if !slices.Contains(below.Palette, colour) && len(below.Palette) < mostColours {
			below.Palette = append(below.Palette, colour)
		}
		numbers[number] = uint8(below.Palette.Index(colour))
	}
	for y := range above.Rect.Dy() {
		for x := range above.Rect.Dx() {
			below.SetColorIndex(at.X+x, at.Y+y, numbers[above.ColorIndexAt(x, y)])
		}
	}
}

// pixelInk is the colour of an ink in a picture.
func (s *Screen) pixelInk(ink ui.Ink) color.RGBA {
	if ink == ui.Shade {
		return s.theme.Palette().Shade
	}
	return s.theme.RGB(ink)
}

func (p *Picture) add(shape paint.Shape) { p.Shapes = append(p.Shapes, shape) }

func (p *Picture) grid() engine.Grid { return p.Board.(engine.Grid) }

// lineWidth is 1 but on a screen of very fine pixels.
func (p *Picture) lineWidth() float64 {
	const pixelsAcrossAtMost = 2400
	return float64(1 + p.View.Size.X/pixelsAcrossAtMost)
}

// addOutline draws a line just outside an area of cells.
func (p *Picture) addOutline(area image.Rectangle, colour color.RGBA, isDashed bool) {
	const dash = 5
	line := paint.Shape{Colour: colour, Width: p.lineWidth()}
	line.Corners = paint.Closed(p.View.Outline(p.grid(), area, line.Width/2))
	if isDashed {
		line.Dash = dash
	}
	p.add(line)
}

// addCells colours those of some cells that are in view.
func (p *Picture) addCells(cells []image.Point, colour color.RGBA) {
	for _, cell := range cells {
		if box := p.View.Box(p.grid(), cell); box.Overlaps(image.Rectangle{Max: p.View.Size}) {
			box.Max = box.Max.Sub(image.Pt(p.View.Gap(), p.View.Gap()))
			p.add(paint.Shape{Corners: paint.Corners(box), Colour: colour})
		}
	}
}

// middleOf is that of a cell's pixels.
func (p *Picture) middleOf(cell image.Point) graph.Point {
	corners, gap := paint.Corners(p.View.Box(p.grid(), cell)), float64(p.View.Gap())
	return corners[0].Add(corners[2]).Sub(graph.Point{X: gap, Y: gap}).Mul(0.5)
}

// addRays draws lines from a point in some directions, between two distances.
func (p *Picture) addRays(from graph.Point, directions []graph.Point, near, far float64, line paint.Shape) {
	for _, direction := range directions {
		line.Corners = []graph.Point{from.Add(direction.Mul(near)), from.Add(direction.Mul(far))}
		p.add(line)
	}
}

var (
	sideways  = []graph.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	diagonals = []graph.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}
)

func circle(middle graph.Point, radius float64) (corners []graph.Point) {
	const sides = 24
	for corner := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(corner) / sides)
		corners = append(corners, middle.Add(graph.Point{X: cos, Y: sin}.Mul(radius)))
	}
	return corners
}
