package paint

import (
	"image"
	"math"

	"cellwire/engine"
	"cellwire/engine/graph"
)

// View says where in a picture the cells lie.
type View struct {
	Size image.Point
	// Anchor is the cell whose top left is the pixel At.
	Anchor, At image.Point
	// Scale is the pixels from one cell to the next, and may be any fraction. On a graph, it is those of a unit.
	Scale float64
	// Sheared puts each row half a cell to the left of the one above, so that the cells lie as on a honeycomb.
	Sheared bool
}

// A grain is a scale in whole numbers: squares of 2^shift cells a side, each step/256 pixels wide.
// Zoomed out, a pixel has one or two squares each way.
type grain struct{ shift, step int }

const (
	stepBits = 8
	onePixel = 1 << stepBits
	// far is a distance that is off any picture, and still safe to reckon with.
	far = 1 << 40
)

func (v View) grain() grain {
	const roundingSlack = 1e-9
	shift := max(0, int(math.Floor(roundingSlack-math.Log2(v.Scale))))
	return grain{shift: shift, step: int(math.Round(math.Ldexp(v.Scale, shift+stepBits)))}
}

// isFar holds where cells share a pixel.
func (g grain) isFar() bool { return g.shift > 0 || g.step < onePixel }

// pixel is the first of a square.
func (g grain) pixel(square int) int { return max(-far, min(square, far)) * g.step >> stepBits }

// square is the first of a pixel.
func (g grain) square(pixel int) int {
	if g.step < onePixel {
		return floorDiv(pixel*onePixel+g.step-1, g.step)
	}
	return floorDiv(pixel*onePixel+onePixel-1, g.step)
}

func floorDiv(a, b int) int { return (a - (a%b+b)%b) / b }

// lean is how far to the left a row lies, whose top is so many pixels below the anchor's.
func (v View) lean(top int) int {
	if v.Sheared {
		return top >> 1
	}
	return 0
}

// Box is the pixels of a cell: at least one. Far away it is only somewhere far away.
func (v View) Box(grid engine.Grid, cell image.Point) image.Rectangle {
	g := v.grain()
	offset := grid.Snap(cell, g.shift).Sub(grid.Snap(v.Anchor, g.shift))
	x, y := offset.X>>g.shift, offset.Y>>g.shift
	first := image.Pt(g.pixel(x), g.pixel(y))
	end := image.Pt(max(first.X+1, g.pixel(x+1)), max(first.Y+1, g.pixel(y+1)))
	return image.Rectangle{Min: first, Max: end}.Add(v.At).Sub(image.Pt(v.lean(first.Y), 0))
}

// Snap is the first of the cells that always share a pixel with one.
func (v View) Snap(grid engine.Grid, cell image.Point) image.Point {
	return grid.Snap(cell, v.grain().shift)
}

// Offset is the way from the anchor to a cell that a pixel shows, and no longer than the plane is wide.
func (v View) Offset(pixel image.Point) image.Point {
	g := v.grain()
	pixel = pixel.Sub(v.At)
	y := g.square(pixel.Y)
	x := g.square(pixel.X + v.lean(g.pixel(y)))
	most := 2*engine.Limit>>g.shift + 1
	return image.Pt(max(-most, min(x, most))<<g.shift, max(-most, min(y, most))<<g.shift)
}

// Outline gives the corners of an area of cells, so many pixels further out. What lies far outside is cut off.
func (v View) Outline(grid engine.Grid, area image.Rectangle, room float64) []graph.Point {
	const beyond = 64 // pixels
	around := image.Rectangle{Max: v.Size}.Inset(-beyond - 2*int(v.Scale))
	area = area.Intersect(image.Rectangle{Min: v.Offset(around.Min), Max: v.Offset(around.Max)}.Add(v.Anchor))
	if area.Empty() {
		return nil
	}
	last := area.Max.Sub(image.Pt(1, 1))
	// A leaning side has to clear the steps of its cells.
	step := float64(v.lean(int(v.Scale)))
	corner := func(x, y, number int, outX, outY float64) graph.Point {
		return Corners(v.Box(grid, image.Pt(x, y)))[number].Add(graph.Point{X: outX, Y: outY})
	}
	return []graph.Point{
		corner(area.Min.X, area.Min.Y, 0, -room, -room),
		corner(last.X, area.Min.Y, 1, room+step, -room),
		corner(last.X, last.Y, 2, room, room),
		corner(area.Min.X, last.Y, 3, -room-step, room),
	}
}
