package codec

import (
	"image"

	"cellwire/engine"
)

// A Window gives the states of an area's cells, of which it holds a million at most. It is quick in reading order.
type Window struct {
	grid engine.Grid
	area image.Rectangle
	// held is a few whole rows, or a part of one.
	held   image.Rectangle
	states []engine.State
}

// NewWindow returns one on an area that is not empty.
func NewWindow(grid engine.Grid, area image.Rectangle) *Window {
	const mostCells, mostRows = 1 << 20, 64
	width := min(area.Dx(), mostCells)
	height := min(area.Dy(), mostCells/width, mostRows)
	return &Window{grid: grid, area: area, states: make([]engine.State, width*height)}
}

// From gives the states of a cell of the area and of some to its right, valid until the next call.
func (w *Window) From(cell image.Point) []engine.State {
	if !cell.In(w.held) {
		w.moveTo(cell)
	}
	row := w.states[(cell.Y-w.held.Min.Y)*w.held.Dx():][:w.held.Dx()]
	return row[cell.X-w.held.Min.X:]
}

func (w *Window) moveTo(cell image.Point) {
	size := image.Pt(len(w.states), 1)
	if width := w.area.Dx(); width <= len(w.states) {
		cell.X = w.area.Min.X
		size = image.Pt(width, len(w.states)/width)
	}
	w.held = image.Rectangle{Min: cell, Max: cell.Add(size)}.Intersect(w.area)
	w.grid.Raster(w.states, image.Rectangle{Max: w.held.Size()}, cell, 0)
}
