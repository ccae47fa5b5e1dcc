package gridedit

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
)

// A viewpoint is all that a jump leaves.
type viewpoint struct {
	centre, cursor image.Point
	zoom           canvas.Zoom
}

func (e *Editor) viewpoint() viewpoint {
	return viewpoint{centre: e.camera.Centre, cursor: e.cursor, zoom: e.camera.Zoom}
}

// jump moves the view in a way that JumpBack takes back.
func (e *Editor) jump(move func()) {
	before := e.viewpoint()
	move()
	if e.viewpoint() != before {
		e.beforeJump = &before
	}
}

// JumpBack goes to the view before the last jump, which is a jump too.
func (e *Editor) JumpBack() {
	to := e.beforeJump
	if to == nil {
		e.board.Inform("The view has not jumped yet")
		return
	}
	e.board.Following = false
	e.jump(func() {
		e.camera.Centre = to.centre
		e.camera.SetZoom(to.zoom)
		e.tool.MoveTo(to.cursor)
	})
}

// Page moves the view and the cursor by so many screens.
func (e *Editor) Page(screens image.Point) {
	e.board.Following = false
	steps := e.camera.Steps()
	to := e.withinSeams(e.camera.Moved(e.cursor, image.Pt(steps.X*screens.X, steps.Y*screens.Y)))
	e.camera.Centre = canvas.Clamp(e.camera.Centre.Add(to.Sub(e.cursor)), engine.Grid{}.Area())
	e.tool.MoveTo(to)
}

// GoHome goes to the top left of the pattern.
func (e *Editor) GoHome() {
	corner := e.board.Frame.Bounds.Min
	if e.board.Frame.Bounds.Empty() {
		corner = e.origin()
	}
	e.board.Following = false
	e.jump(func() { e.tool.MoveTo(corner) })
}

// FitInTurn shows the whole pattern or, if that shows already, its main body.
func (e *Editor) FitInTurn() {
	shown, wasFitted := e.camera, e.fitted
	e.wantsAll = true
	e.jump(e.Fit)
	// Where each cell has a dot of its own, nothing is a smudge.
	if e.camera.Zoom <= canvas.Braille {
		return
	}
	if !wasFitted || shown.Zoom != e.camera.Zoom || !shown.Shows(e.grid, e.subject()) {
		if e.camera.Zoom > canvas.Braille+1 {
			e.board.Inform("{fit} again fits the main body")
		}
		return
	}
	var body image.Rectangle
	e.board.Attempt("Finding the main body", func(t *runner.Task, w document.Work) error {
		body = document.MainBody(w.Watch(t.Pattern().Board.(engine.Grid)))
		return nil
	}, func() { e.fitBody(body.Union(e.tool.Held())) })
}

func (e *Editor) fitBody(body image.Rectangle) {
	const worthAJump = 0.5 // steps of the zoom
	closer := e.camera
	closer.Fit(e.grid, body, 0)
	if e.camera.Zoom-closer.Zoom < worthAJump {
		return
	}
	e.board.Following, e.fitted = false, false
	e.jump(func() { e.fitTo(body) })
	e.board.Inform("The main body; {fit} fits all again")
}
