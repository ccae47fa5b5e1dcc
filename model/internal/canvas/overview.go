package canvas

import (
	"cmp"
	"image"

	"cellwire/engine"
	"cellwire/model/internal/ui"
)

// Overview is a small map of an area, in a top corner of a view.
type Overview struct {
	// Chars is where it lies, without its frame. It is empty on a screen that has no room.
	Chars  image.Rectangle
	camera Camera
}

// NewOverview maps an area, in the view of a camera: at the right, unless it would hide the cursor there.
func NewOverview(c Camera, grid engine.Grid, area image.Rectangle, cursor image.Point) Overview {
	const narrowest, widest, lowest, highest = 8, 48, 3, 16
	size := image.Pt(min(c.Size.X/3, widest), min(c.Size.Y*2/5, highest))
	if size.X < narrowest || size.Y < lowest {
		return Overview{}
	}
	o := Overview{camera: Camera{Size: size, Sheared: c.Sheared}}
	o.Chars = image.Rectangle{Max: size}.Add(image.Pt(c.Size.X-size.X-1, 1))
	if o.Chars.Inset(-2).Overlaps(c.Chars(grid, Cell(cursor))) {
		o.Chars = image.Rectangle{Max: size}.Add(image.Pt(1, 1))
	}
	o.camera.Fit(grid, area, 0)
	o.camera.Zoom = max(o.camera.Zoom, Braille)
	return o
}

// CellAt is the middle of the cells that a column and row of the screen show, or the nearest of the map.
func (o Overview) CellAt(grid engine.Grid, at image.Point) image.Point {
	return Clamp(Middle(o.camera.CellsAt(grid, Clamp(at, o.Chars).Sub(o.Chars.Min))), everywhere)
}

// DrawOverview draws the map, with a frame around the cells that are in view.
func (s *Screen) DrawOverview(o Overview, grid engine.Grid, view image.Rectangle) {
	if o.Chars.Empty() {
		return
	}
	inset := NewScreen(s.theme, o.Chars.Size())
	inset.drawRaster(o.camera, o.camera.rasterOf(grid), s.styleOf(grid.Rule()), outline{})
	inset.drawViewfinder(o.camera.Chars(grid, view))
	for y := o.Chars.Min.Y - 1; y <= o.Chars.Max.Y; y++ {
		for x := o.Chars.Min.X - 1; x <= o.Chars.Max.X; x++ {
			*s.at(x, y) = *inset.at(x-o.Chars.Min.X, y-o.Chars.Min.Y)
		}
	}
	s.frame(outline{chars: o.Chars}, solid, ui.Muted)
	s.Write(o.Chars.Min.X+1, o.Chars.Min.Y-1, " "+cmp.Or(o.camera.Zoom.String(), "map")+" ", ui.Muted)
}

// drawViewfinder stays at the edge for a view that lies beyond it.
func (s *Screen) drawViewfinder(view image.Rectangle) {
	inside := s.bounds().Inset(1)
	view = Cell(Clamp(view.Min, inside)).Union(Cell(Clamp(LastCell(view), inside)))
	s.tint(view, ui.Shade)
	s.frame(outline{chars: view}, solid, ui.Accent)
}
