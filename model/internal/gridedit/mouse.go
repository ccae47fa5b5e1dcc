package gridedit

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
)

// Press implements edit.Editor. The left button is the tool's.
func (e *Editor) Press(p ui.Pointer) edit.Drag {
	cell := e.camera.CellUnder(p.Pixel)
	e.fitted, e.cargo = false, nil
	switch overview := e.overview(); {
	case p.At.In(overview.Chars) && p.Clicked():
		return e.dragOverview(overview, p.Pixel)
	case p.At.In(overview.Chars.Inset(-1)) && !overview.Chars.Empty():
		// Nothing may be drawn or erased under the map.
	case p.Wheel() != 0:
		e.camera.ZoomAbout(e.grid, cell, p.Wheel())
	case p.Button == tea.MouseButtonMiddle:
		return func(from, to image.Point, _ bool) { e.camera.Pan(from, to) }
	case e.grid.Shape().IsGlued() && !cell.In(e.grid.Area()):
	case p.Button == tea.MouseButtonRight:
		return e.dragEraser(p.Pixel)
	case p.Button == tea.MouseButtonLeft:
		// A paste may have been turned and advanced, which a slip of the hand must not undo.
		if (p.Shift || p.Alt || p.Ctrl) && !e.isPasting() {
			e.Select()
		}
		return e.tool.Click(cell)
	}
	return nil
}

func (e *Editor) cellUnder(at image.Point) image.Point { return e.withinSeams(e.camera.CellUnder(at)) }

// withinSeams keeps a cell on a glued board without wrapping it.
func (e *Editor) withinSeams(cell image.Point) image.Point {
	if e.grid.Shape().IsGlued() {
		return canvas.Clamp(cell, e.grid.Area())
	}
	return cell
}

// dragEraser empties all that the pointer passes over.
func (e *Editor) dragEraser(start image.Point) edit.Drag {
	stroke := e.board.NewStroke()
	erase := func(from, to image.Point, _ bool) {
		camera := e.camera
		e.bringCursor(e.cellUnder(to))
		e.edit("erase", stroke, func(grid engine.Grid) (engine.Grid, error) {
			var erased image.Rectangle
			for at := range document.Between(from, to) {
				if cells := camera.CellsUnder(grid, at); cells != erased {
					grid, erased = grid.Fill(cells, engine.Empty), cells
				}
			}
			return grid, nil
		})
	}
	erase(start, start, false)
	return erase
}
