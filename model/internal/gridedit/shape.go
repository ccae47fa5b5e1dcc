package gridedit

import (
	"fmt"
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/edit"
)

// NextTopology goes from bounded to torus, to infinite, and round again.
func (e *Editor) NextTopology() {
	switch e.grid.Topology() {
	case engine.Bounded:
		e.SetTopology(engine.Torus)
	case engine.Torus:
		e.SetTopology(engine.Infinite)
	case engine.Infinite:
		e.SetTopology(engine.Bounded)
	}
}

// SetTopology never drops a cell. A board that never had a size takes the view's.
func (e *Editor) SetTopology(topology engine.Topology) {
	area := e.lastArea
	if area.Empty() {
		area = e.areaInView()
	}
	e.edit("change of board", 0, func(grid engine.Grid) (engine.Grid, error) {
		return grid.WithTopology(topology, area.Union(grid.Bounds()))
	})
}

// areaInView leaves room for a frame, and stays of a size at which single cells show.
func (e *Editor) areaInView() image.Rectangle {
	margin := image.Pt(3, 1)
	near := e.camera
	near.Zoom = min(near.Zoom, canvas.Braille)
	area := image.Rectangle{Min: near.CellAt(margin), Max: near.CellAt(near.Size.Sub(margin))}
	if area.Empty() {
		return canvas.Cell(e.cursor)
	}
	return area
}

// SetSize keeps a finite board's top left, and centres a new one on the cells. It asks before dropping any.
func (e *Editor) SetSize(size image.Point) {
	e.board.Pause(func() {
		topology, corner := e.grid.Topology(), e.grid.Area().Min
		cells := e.board.Frame.Bounds
		if topology == engine.Infinite {
			topology = engine.Bounded
			corner = canvas.Middle(cells).Sub(size.Div(2))
		}
		area := image.Rectangle{Min: corner, Max: corner.Add(size)}
		resize := func() { e.reshape(topology, area) }
		if cells.In(area) {
			resize()
			return
		}
		dialog.Ask(e.board, "Drop cells?", fmt.Sprintf("Some cells lie outside a board of %s.", sizeText(area)),
			dialog.Answer{Action: dialog.Yes, Label: "resize and drop them", Then: resize})
	})
}

func (e *Editor) reshape(topology engine.Topology, area image.Rectangle) {
	e.board.Edit(edit.Change{
		Label: "resize",
		Apply: edit.OfBoard(func(grid engine.Grid) (engine.Grid, error) { return grid.WithTopology(topology, area) }),
		Then: func() {
			// What the tool held may be off the board now, where its next edit would grow that again.
			e.putToolAway()
			e.Fit()
		},
	})
}
