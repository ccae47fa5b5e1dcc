package gridedit

import (
	"fmt"
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
)

// NextTopology goes from bounded to torus, to infinite, and round again.
func (e *Editor) NextTopology() {
	switch e.grid.Topology() {
	case engine.Bounded:
		e.SetTopology(engine.Torus)
	case engine.Infinite:
		e.SetTopology(engine.Bounded)
	default:
		e.SetTopology(engine.Infinite)
	}
}

// SetTopology never drops a cell. A board that never had a size takes the view's.
func (e *Editor) SetTopology(topology engine.Topology) {
	area := e.lastArea
	if area.Empty() {
		area = e.areaInView()
	}
	e.edit("change of board", 0, func(grid engine.Grid) (engine.Grid, error) {
		area = area.Union(grid.Bounds())
		if side := longerSide(area); topology == engine.Sphere {
			area.Max = area.Min.Add(image.Pt(side, side))
		}
		return grid.WithTopology(topology, area)
	})
}

// SetShape centres a board on the cells, unless they fit where the last one began. It asks before dropping any.
func (e *Editor) SetShape(shape engine.Shape) {
	e.board.Pause(func() {
		cells := e.board.Frame.Bounds
		if cells.Empty() {
			cells = canvas.Cell(e.cursor)
		}
		shape = shape.At(e.origin())
		if e.grid.Topology() == engine.Infinite || !cells.In(shape.Area()) {
			shape = document.Around(shape, cells)
		}
		e.reshape(shape.Area(), boardText(shape), func(grid engine.Grid) (engine.Grid, error) {
			return grid.WithShape(shape)
		})
	})
}

func kindText(topology engine.Topology) string {
	switch topology {
	case engine.Klein:
		return "Klein bottle"
	case engine.ShiftedTorus:
		return "shifted torus"
	default:
		return topology.String()
	}
}

// boardText is a board's kind and size.
func boardText(shape engine.Shape) string {
	kind, area := kindText(shape.Topology()), shape.Area()
	switch endlessX, endlessY := shape.Endless(); {
	case endlessX && endlessY:
		return kind
	case endlessX:
		return fmt.Sprintf("%s %d high", kind, area.Dy())
	case endlessY:
		return fmt.Sprintf("%s %d wide", kind, area.Dx())
	}
	if shape.Topology() == engine.ShiftedTorus {
		return kind + " " + shape.String()[len(":T"):]
	}
	return kind + " " + sizeText(area)
}

// areaInView leaves room for a frame, and stays of a size at which single cells show.
func (e *Editor) areaInView() image.Rectangle {
	margin := image.Pt(3, 1)
	near := e.camera
	near.SetZoom(min(near.Zoom, canvas.Braille))
	area := image.Rectangle{Min: near.CellAt(margin), Max: near.CellAt(near.Size.Sub(margin))}
	if area.Empty() {
		return canvas.Cell(e.cursor)
	}
	return area
}

// SetSize keeps a finite board's top left, and centres a new one on the cells. It asks before dropping any.
func (e *Editor) SetSize(size image.Point) {
	e.board.Pause(func() {
		topology, corner := e.grid.Topology(), e.extent().Min
		cells := e.board.Frame.Bounds
		if topology == engine.Infinite {
			topology = engine.Bounded
			corner = canvas.Middle(cells).Sub(size.Div(2))
		}
		area := image.Rectangle{Min: corner, Max: corner.Add(size)}
		e.reshape(area, sizeText(area), func(grid engine.Grid) (engine.Grid, error) {
			return grid.WithTopology(topology, area)
		})
	})
}

// reshape asks first if the new board's area would drop cells.
func (e *Editor) reshape(area image.Rectangle, described string, change func(engine.Grid) (engine.Grid, error)) {
	resize := func() {
		e.board.Edit(edit.Change{
			Label: "resize",
			Apply: edit.OfBoard(change),
			Then: func() {
				// What the tool held may be off the board now, where its next edit would grow that again.
				e.putToolAway()
				e.Fit()
			},
		})
	}
	if e.board.Frame.Bounds.In(area) {
		resize()
		return
	}
	dialog.Ask(e.board, "Drop cells?", fmt.Sprintf("Some cells lie outside a board of %s.", described),
		dialog.Answer{Action: dialog.Yes, Label: "resize and drop them", Then: resize})
}
