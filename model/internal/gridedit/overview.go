package gridedit

import (
	"image"

	"cellwire/model/internal/canvas"
	"cellwire/model/internal/edit"
)

// ToggleOverview shows or hides the map.
func (e *Editor) ToggleOverview() {
	e.showsOverview = !e.showsOverview
	switch {
	case !e.showsOverview:
	case e.overview().Chars.Empty():
		e.board.Warn("The window is too small for the map")
	default:
		e.board.Inform("A click on the map goes there; {overview} hides it")
	}
}

// overview is zero while it is hidden.
func (e *Editor) overview() canvas.Overview {
	if !e.showsOverview {
		return canvas.Overview{}
	}
	area := e.extent()
	if area.Empty() {
		area = canvas.Cell(e.cursor)
	}
	return canvas.NewOverview(e.camera, e.grid, area, e.cursor)
}

// dragOverview centres the view on what is under the pointer. The map holds still meanwhile, though the pattern plays.
func (e *Editor) dragOverview(overview canvas.Overview, start image.Point) edit.Drag {
	e.board.Following = false
	show := func(_, at image.Point, _ bool) {
		e.camera.Centre = e.withinSeams(overview.CellUnder(e.grid, at, e.camera.Char))
		e.tool.MoveTo(e.camera.Centre)
	}
	e.jump(func() { show(start, start, false) })
	return show
}
