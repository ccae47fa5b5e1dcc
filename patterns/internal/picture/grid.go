package picture

import (
	"image"
	"math"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
	"cellwire/patterns/paint"
)

// usualScale is that of a small pattern.
const usualScale = 16

// withMargin is the cells that a picture of an area shows.
func withMargin(grid engine.Grid, area image.Rectangle) image.Rectangle {
	return codec.Ends(grid.Shape(), area.Inset(-1))
}

// scaleFromAfar is one at which an area that has too many cells makes a large picture.
func scaleFromAfar(area image.Rectangle, frames int) float64 {
	const side = 2 * longerSide
	fitting := float64(max(area.Dx(), area.Dy())) / side
	affordable := math.Sqrt(codec.Cells(area) * float64(frames) / codec.MaxCells)
	return 1 / math.Ceil(max(fitting, affordable))
}

// areaOf holds the cells of all the frames, as a camera that follows a spaceship sees them.
func (p *poster) areaOf(grids []engine.Board) (area image.Rectangle) {
	for _, board := range grids {
		area = area.Union(codec.Box(board.(engine.Grid)).Sub(p.drifted(board.Generation(), 1)))
	}
	if p.film.Period > 0 && p.film.Drift != (image.Point{}) {
		const surroundings = 3
		p.scene.Lines = p.theme.Muted // Its dots show the motion.
		return area.Inset(-surroundings)
	}
	return area
}

func (p *poster) layGrid(out *codec.Output, boards []engine.Board, content codec.Content) error {
	first, area, frames := boards[0].(engine.Grid), p.areaOf(boards), len(boards)
	scale, tooLarge := content.Look.Scale, checkSize(area, frames)
	if content.Film.Frames != nil {
		tooLarge = checkFilm(first, area, frames)
	}
	affordable := math.Floor(math.Sqrt(codec.MaxCells / (codec.Cells(area)*float64(frames) + 1)))
	p.area = withMargin(first, area)
	switch {
	case tooLarge != nil && !content.Look.MayShrink():
		return tooLarge
	case scale != 0:
	case tooLarge != nil:
		scale = scaleFromAfar(area, frames)
	default:
		scale = max(1, min(usualScale, float64(longerSide/max(p.area.Dx(), p.area.Dy())), affordable))
	}
	if scale != 1 && codec.Cells(p.area)*scale*scale > codec.MaxCells {
		return errManyPixels
	}
	p.scene.View = viewOf(first, p.area, scale)
	// Whoever names a whole scale may go on to read the pixels.
	p.scene.DimsWire = content.Look.Scale < 1
	p.extent = image.Rectangle{Max: p.scene.View.Size}
	if len(content.Callouts) > 0 && p.area != area.Inset(-1) {
		// Names lie outside the board, so its edge is no longer the picture's.
		const margin = 8
		p.extent = p.extent.Inset(-margin)
	}
	for i := 0; i < len(content.Callouts) && out.Context().Err() == nil; i++ {
		p.pinOnGrid(content.Callouts[i])
	}
	for i := 0; i < len(content.Callouts) && out.Context().Err() == nil; i++ {
		p.nameOnGrid(content.Callouts[i])
	}
	return nil
}

// viewOf shows just an area.
func viewOf(grid engine.Grid, area image.Rectangle, scale float64) paint.View {
	v := paint.View{Anchor: area.Min, Scale: scale, Sheared: grid.Rule().IsHexagonal() && scale != 1}
	last := area.Max.Sub(image.Pt(1, 1))
	v.At.X = -v.Box(grid, image.Pt(area.Min.X, last.Y)).Min.X
	v.Size = image.Pt(v.Box(grid, image.Pt(last.X, area.Min.Y)).Max.X, v.Box(grid, last).Max.Y)
	return v
}

// boxOf is false for a callout too far from the cells to widen the picture for.
func (p *poster) boxOf(callout codec.Callout) (image.Rectangle, bool) {
	v := p.scene.View
	box := v.Box(p.scene.Board.(engine.Grid), callout.At)
	box.Max = box.Max.Sub(image.Pt(v.Gap(), v.Gap()))
	return box, box.In(image.Rectangle{Max: v.Size}.Inset(-longerSide))
}

func (p *poster) pinOnGrid(callout codec.Callout) {
	if box, isNear := p.boxOf(callout); isNear {
		p.pin(callout, pointAt(box.Min.Add(box.Max)).Mul(0.5), p.scene.View.Scale)
	}
}

// nameOnGrid takes the nearest place in which a text hides no cell, or else the one with the fewest.
func (p *poster) nameOnGrid(callout codec.Callout) {
	const rings = 5
	box, isNear := p.boxOf(callout)
	if !isNear {
		return
	}
	v, grid := p.scene.View, p.scene.Board.(engine.Grid)
	name := p.textOf(callout)
	covered := func(place image.Rectangle) float64 {
		cells := image.Rectangle{Min: v.Offset(place.Min), Max: v.Offset(place.Max)}.Canon().Add(v.Anchor)
		cells.Max = cells.Max.Add(image.Pt(1, 1))
		count, _ := grid.CensusIn(cells).Population.Float64()
		return count
	}
	p.placeBeside(name, box.Inset(-max(6, int(v.Scale*0.8))), sidesFor(callout.Kind), rings, covered)
}
