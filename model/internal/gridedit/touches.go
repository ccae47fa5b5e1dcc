package gridedit

import (
	"image"

	"cellwire/engine"
	"cellwire/engine/circuit"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/patterns"
)

// touches is where the last stroke or stamp met other wire by its side. They show until the next edit.
type touches struct {
	cells    []image.Point
	revision int

	// The stroke began on the design before, and has covered the area since.
	stroke document.Gesture
	before engine.Grid
	area   image.Rectangle
}

func (e *Editor) shownTouches() []image.Point {
	if p, isPasting := e.tool.(*paste); isPasting && !p.liesOnItsStamp() {
		return p.wouldTouch()
	}
	if e.touches.revision != e.board.Frame.Revision {
		return nil
	}
	return e.touches.cells
}

// draw makes a change that adds cells within an area, and holds the view still from then on.
func (e *Editor) draw(area image.Rectangle, change edit.Change) {
	e.fitted = false
	design, isCircuit := e.design()
	if !isCircuit {
		e.board.Edit(change)
		return
	}
	t := &e.touches
	if change.Gesture == 0 || change.Gesture != t.stroke {
		*t = touches{stroke: change.Gesture, before: design}
	}
	t.area = t.area.Union(area)
	before, covered := t.before, t.area
	var found []image.Point
	apply, then := change.Apply, change.Then
	change.Apply = func(w document.Work, p *patterns.Pattern) error {
		if err := apply(w, p); err != nil {
			return err
		}
		found = circuit.Touches(before, p.Board.(engine.Grid).Crop(covered))
		return nil
	}
	change.Then = func() {
		t.cells, t.revision = found, e.board.Frame.Revision
		if then != nil {
			then()
		}
	}
	e.board.Edit(change)
}

// design is false unless the board is a circuit.
func (e *Editor) design() (engine.Grid, bool) {
	design, isGrid := e.board.Frame.Origin.(engine.Grid)
	return design, isGrid && design.Rule().IsWireWorld()
}
