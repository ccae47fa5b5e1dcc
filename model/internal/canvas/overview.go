package canvas

import (
	"cmp"
	"image"

	"cellwire/engine"
	"cellwire/model/internal/ui"
	"cellwire/patterns/paint"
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
	if c.InPixels() {
		o.camera.Char = c.Char
	}
	o.Chars = image.Rectangle{Max: size}.Add(image.Pt(c.Size.X-size.X-1, 1))
	if o.Chars.Inset(-2).Overlaps(c.Chars(grid, Cell(cursor))) {
		o.Chars = image.Rectangle{Max: size}.Add(image.Pt(1, 1))
	}
	o.camera.Fit(grid, area, 0)
	o.camera.Zoom = max(o.camera.Zoom, Braille)
	return o
}

// CellUnder is the middle of the cells that the pointer is on, or the nearest of the map. Char is the view's.
func (o Overview) CellUnder(grid engine.Grid, pointer, char image.Point) image.Point {
	if !o.camera.InPixels() {
		pointer, char = charUnder(pointer, char), image.Point{}
	}
	pointer = Clamp(pointer.Sub(PointerArea(o.Chars.Min, char).Max), PointerArea(o.Chars.Size(), char))
	return Clamp(Middle(o.camera.CellsUnder(grid, pointer)), everywhere)
}

// DrawOverview draws the map, with a frame around the cells that are in view.
func (s *Screen) DrawOverview(o Overview, grid engine.Grid, view image.Rectangle) {
	if o.Chars.Empty() {
		return
	}
	inset := NewScreen(s.theme, o.Chars.Size())
	if o.camera.InPixels() {
		s.paintOverview(o, grid, view)
	} else {
		inset.drawRaster(o.camera, o.camera.rasterOf(grid), s.styleOf(grid.Rule()), outline{})
		inset.drawViewfinder(o.camera.Chars(grid, view))
	}
	for y := o.Chars.Min.Y - 1; y <= o.Chars.Max.Y; y++ {
		for x := o.Chars.Min.X - 1; x <= o.Chars.Max.X; x++ {
			*s.at(x, y) = *inset.at(x-o.Chars.Min.X, y-o.Chars.Min.Y)
		}
	}
	s.frame(outline{chars: o.Chars}, solid, ui.Muted)
	s.Write(o.Chars.Min.X+1, o.Chars.Min.Y-1, " "+cmp.Or(o.camera.Ratio(), "map")+" ", ui.Muted)
}

func (s *Screen) paintOverview(o Overview, grid engine.Grid, view image.Rectangle) {
	const leastSide = 2 // pixels
	inset := s.newScene(grid, o.camera.sceneView(), Colouring{})
	inside := image.Rectangle{Max: inset.View.Size}.Inset(leastSide + 1)
	first, last := inset.View.Box(grid, view.Min).Min, inset.View.Box(grid, LastCell(view)).Max
	finder := paint.Corners(Cell(Clamp(first, inside)).Union(Cell(Clamp(last, inside))).Inset(-leastSide))
	inset.Shapes = []paint.Shape{
		{Corners: finder, Colour: s.pixelInk(ui.Shade), Under: true},
		{Corners: paint.Closed(finder), Colour: s.pixelInk(ui.Accent), Width: 1},
	}
	s.picture.overview, s.picture.overviewAt = &inset, PointerArea(o.Chars.Min, o.camera.Char).Max
}

// drawViewfinder stays at the edge for a view that lies beyond it.
func (s *Screen) drawViewfinder(view image.Rectangle) {
	inside := s.bounds().Inset(1)
	view = Cell(Clamp(view.Min, inside)).Union(Cell(Clamp(LastCell(view), inside)))
	// Its frame matters more than the cells under it.
	rim := view.Inset(-1)
	for y := rim.Min.Y; y < rim.Max.Y; y++ {
		for x := rim.Min.X; x < rim.Max.X; x++ {
			if !image.Pt(x, y).In(view) {
				*s.at(x, y) = char{}
			}
		}
	}
	s.tint(view, ui.Shade)
	s.frame(outline{chars: view}, solid, ui.Accent)
}
