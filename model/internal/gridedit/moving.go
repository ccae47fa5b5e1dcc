package gridedit

import (
	"image"

	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// cargo is a region that the mouse is dragging.
type cargo struct {
	piece document.Piece
	at    image.Point
}

// dragRegion carries what is selected from a cell, and moves it where the button comes up.
func (e *Editor) dragRegion(grip image.Point) edit.Drag {
	region, carried := e.Region(), new(cargo)
	e.board.Attempt("Lifting", func(t *runner.Task, w document.Work) (err error) {
		t.Play(false)
		p := t.Design()
		p.Board = w.Watched(p.Board)
		carried.piece, err = region.Lift(p)
		return err
	}, nil)
	return func(_, to image.Point, released bool) {
		by := e.cellUnder(to).Sub(grip)
		carried.at, e.cargo = region.Area.Min.Add(by), carried
		if released && by != (image.Point{}) {
			e.move(region, by)
		}
	}
}

func (e *Editor) move(region document.Region, by image.Point) {
	moved := region.Area.Add(by)
	apply := func(_ document.Work, p *patterns.Pattern) error { return region.Move(p, by) }
	e.draw(moved, edit.Change{Label: "move", Doing: "Moving", Apply: apply, Then: func() {
		e.putToolAway()
		// Across a seam, it is no rectangle any more.
		if moved.In(e.grid.Area()) || !e.grid.Shape().IsGlued() {
			e.cursor = canvas.LastCell(moved)
			e.selectFrom(moved.Min)
		}
	}})
}

func (e *Editor) drawCargo(scene *canvas.Scene) {
	if !e.board.IsDragging() || e.cargo == nil || e.cargo.at == e.Region().Area.Min {
		return
	}
	scene.Paste = e.cargo.piece.Area(e.cargo.at)
	scene.Floating = e.cargo.piece.Floating(e.grid, e.cargo.at)
}
