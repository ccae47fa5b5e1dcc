package gridedit

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
)

// trailLength is how many generations a dead cell stays shaded.
const trailLength = 6

// Show implements edit.View.
func (e *Editor) Show() bool {
	grid, ok := e.board.Frame.Board.(engine.Grid)
	if !ok {
		return false
	}
	e.extendTrail(grid)
	e.grid = grid
	e.camera.Sheared = grid.Rule().IsHexagonal()
	if !e.tool.Suits(grid) {
		e.putToolAway()
	}
	if grid.Shape().IsFinite() {
		e.lastArea = grid.Area()
	}
	if grid.Shape().IsGlued() && !e.cursor.In(grid.Area()) {
		e.tool.MoveTo(canvas.Clamp(e.cursor, grid.Area()))
	}
	if e.board.Following {
		e.refit()
	}
	e.askTiming()
	return true
}

func (e *Editor) extendTrail(next engine.Grid) {
	ahead := next.Generation() - e.grid.Generation()
	follows := next.Rule() == e.grid.Rule() && ahead >= 0 && ahead <= 4*trailLength
	switch {
	case !e.board.Trail || !canvas.HasTrail(next.Rule()) || !follows:
		e.trail = nil
	case ahead > 0:
		e.trail = append([]engine.Grid{e.grid}, e.trail[:min(len(e.trail), trailLength-1)]...)
	}
}

// ToggleTrail turns the shading of cells that have just died on or off.
func (e *Editor) ToggleTrail() {
	e.board.Trail = !e.board.Trail
	e.trail = nil
	if e.board.Trail {
		e.board.Inform("The trail is on")
	} else {
		e.board.Inform("The trail is off")
	}
}

// Camera is how the editor looks at the grid.
func (e *Editor) Camera() canvas.Camera { return e.camera }

// Resize implements edit.View.
func (e *Editor) Resize(size image.Point) {
	if size == e.camera.Size && e.board.Char == e.camera.Char {
		return
	}
	e.camera.Size = size
	e.camera.SetChar(e.board.Char)
	if e.fitted {
		e.Fit()
	} else {
		e.camera.Follow(e.grid, e.cursor)
	}
}

// Zoom implements edit.View.
func (e *Editor) Zoom(levelsOut int) {
	e.fitted = false
	e.camera.ZoomAbout(e.grid, e.cursor, levelsOut)
	e.camera.Follow(e.grid, e.cursor)
}

// extent is the board, as far as its cells go where it has no end.
func (e *Editor) extent() image.Rectangle {
	area, cells := e.grid.Area(), e.board.Frame.Bounds
	if cells.Empty() && e.grid.Topology() != engine.Infinite {
		cells = canvas.Cell(e.cursor)
	}
	endlessX, endlessY := e.grid.Shape().Endless()
	if endlessX {
		area.Min.X, area.Max.X = cells.Min.X, cells.Max.X
	}
	if endlessY {
		area.Min.Y, area.Max.Y = cells.Min.Y, cells.Max.Y
	}
	return area
}

// subject is what fitting shows: a finite board, unless its cells would be lost in it.
func (e *Editor) subject() image.Rectangle {
	const alwaysShownUpTo, largerThanCells = 160, 4
	cells, area := e.board.Frame.Bounds, e.extent()
	if e.grid.Topology() == engine.Infinite {
		return cells
	}
	if !cells.Empty() && longerSide(area) > max(alwaysShownUpTo, largerThanCells*longerSide(cells)) {
		return cells
	}
	return area
}

func longerSide(area image.Rectangle) int { return max(area.Dx(), area.Dy()) }

// Fit implements edit.View. What the tool holds stays in view too.
func (e *Editor) Fit() {
	area := e.subject().Union(e.tool.Held())
	e.fitTo(area)
	if !e.wantsAll && !e.board.Following && e.camera.Zoom == canvas.Braille && !e.camera.InPixels() {
		e.preferHalfBlocks(area)
	}
	e.fitted = true
}

// preferHalfBlocks takes them where they show nearly all: each cell can be edited there, and has a colour of its own.
func (e *Editor) preferHalfBlocks(area image.Rectangle) {
	closer, rim := e.camera, area.Size().Div(16)
	closer.Zoom = canvas.HalfBlocks
	showsMost := closer.Shows(e.grid, image.Rectangle{Min: area.Min.Add(rim), Max: area.Max.Sub(rim)})
	if showsMost && closer.Shows(e.grid, canvas.Cell(e.cursor)) {
		e.camera = closer
	}
}

func (e *Editor) fitTo(area image.Rectangle) {
	margin := 0
	if area == e.extent() && e.grid.Topology() != engine.Infinite {
		margin = 1 // For the frame.
	}
	if area.Empty() {
		area = canvas.Cell(e.cursor)
	}
	e.camera.Fit(e.grid, area, margin)
	if !e.camera.Shows(e.grid, canvas.Cell(e.cursor)) {
		e.bringCursor(e.camera.Centre)
	}
}

// bringCursor moves the cursor in passing, unless that would move or resize what the tool holds.
func (e *Editor) bringCursor(to image.Point) {
	if e.tool.Held().Empty() {
		e.cursor = to
	}
}

// refit fits again only if the pattern has outgrown the view or shrunk far inside it.
func (e *Editor) refit() {
	area := e.subject()
	if area.Empty() {
		return
	}
	// Room to grow keeps the view from jumping at each frame.
	room := area.Size().Div(8)
	roomy := image.Rectangle{Min: area.Min.Sub(room), Max: area.Max.Add(room)}
	roomy = roomy.Intersect(e.grid.Area()).Union(e.tool.Held())
	ideal := e.camera
	ideal.Fit(e.grid, roomy, 1)
	if !e.camera.Shows(e.grid, area) || ideal.Zoom <= e.camera.Zoom-1 {
		e.fitTo(roomy)
	}
}

// ShowPeriods lays a map over the board, in full view, or takes it away.
func (e *Editor) ShowPeriods(periods canvas.PeriodMap) {
	e.periods = periods
	if area := periods.Bounds(); !area.Empty() && !e.camera.Shows(e.grid, area) {
		e.fitted = false
		e.camera.Fit(e.grid, area, 0)
	}
}

// Spotlight selects an area, and shows it from close by.
func (e *Editor) Spotlight(area image.Rectangle) {
	e.board.Following, e.fitted = false, false
	e.jump(func() {
		e.cursor = canvas.LastCell(area)
		e.selectFrom(area.Min)
		e.camera.Fit(e.grid, area, 1)
	})
}

// Draw implements edit.View.
func (e *Editor) Draw(screen *canvas.Screen) {
	scene := canvas.Scene{Grid: e.grid, Trail: e.trail, Signals: e.board.Signals(), Touches: e.shownTouches()}
	scene.Marks = e.board.Frame.Marks
	scene.Periods = e.periods
	scene.Colouring = e.board.Colouring
	scene.Ghost = e.prospects.ghost.answer
	e.tool.Draw(&scene)
	e.drawCargo(&scene)
	screen.DrawScene(e.camera, scene)
	screen.DrawOverview(e.overview(), e.grid, e.camera.Cells(e.grid))
}
