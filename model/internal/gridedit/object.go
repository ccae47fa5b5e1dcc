package gridedit

import (
	"image"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/circuit"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
)

// object is a selection of the cells that hang together with the cursor's.
type object struct {
	bare
	cells  []image.Point
	region document.Region
	// isStretch is set once a circuit has been narrowed to one plain wire.
	isStretch bool
	// The cells are those of one revision, at one generation.
	revision   int
	generation int64
}

// SelectObject selects the connected wire under the cursor or, under another rule, the object there.
func (e *Editor) SelectObject() {
	// Cells affect each other if they have a neighbour in common, but wires only if they touch.
	reach := 2
	if e.grid.Rule().IsWireWorld() {
		reach = 1
	}
	e.board.Pause(func() {
		grid := e.grid
		cell, found := e.cellAtCursor(reach - 1)
		if !found {
			e.board.Warn("Move the cursor onto a cell first")
			return
		}
		e.selectCells(false, func() ([]image.Point, error) { return circuit.Connected(grid, cell, reach) })
	})
}

// cellAtCursor is the cursor's cell, or else one within a margin of its dot: an object may be hollow, and a dot large.
func (e *Editor) cellAtCursor(margin int) (_ image.Point, found bool) {
	if e.grid.At(e.cursor) != engine.Empty {
		return e.cursor, true
	}
	for cell := range e.grid.Crop(e.camera.Around(e.grid, e.cursor).Inset(-margin)).Cells() {
		return cell, true
	}
	return e.cursor, false
}

func (e *Editor) selectCells(isStretch bool, find func() ([]image.Point, error)) {
	grid := e.grid
	o := &object{bare: bare{e}, isStretch: isStretch, revision: e.board.Frame.Revision, generation: grid.Generation()}
	e.board.Attempt("Selecting", func(*runner.Task, document.Work) (err error) {
		if o.cells, err = find(); err != nil {
			return err
		}
		o.region, err = document.RegionOf(grid, o.cells)
		return err
	}, func() {
		if o.cells == nil {
			e.board.Warn("The cursor is on a fork or a gate, and on no plain wire")
			return
		}
		e.use(o)
	})
}

// Suits is false once the cells may have moved.
func (o *object) Suits(grid engine.Grid) bool {
	return o.board.Frame.Revision == o.revision && (grid.Rule().IsWireWorld() || grid.Generation() == o.generation)
}

func (o *object) Held() image.Rectangle { return o.region.Area }

func (o *object) Handle(in edit.Input) bool {
	_, _, isTurn := turnFor(in)
	switch {
	case in.Action == "select-object" && o.canNarrow():
		grid, cell := o.grid, o.cursor
		o.selectCells(true, func() ([]image.Point, error) { return circuit.Stretch(grid, cell), nil })
		return true
	case isTurn || in.Action == "select" || in.Action == "crop":
		// These work on the rectangle around it.
		o.cursor = canvas.LastCell(o.Held())
		o.selectFrom(o.Held().Min)
		return in.Action == "select" || o.tool.Handle(in)
	}
	return o.handleRegion(in)
}

func (o *object) Click(cell image.Point) edit.Drag { return o.clickOnRegion(cell) }

func (o *object) canNarrow() bool {
	isInside := o.region.Has(analysis.Signal{At: o.cursor})
	return o.grid.Rule().IsWireWorld() && !o.isStretch && isInside
}

func (o *object) Draw(scene *canvas.Scene) {
	o.bare.Draw(scene)
	if o.grid.Rule().IsWireWorld() {
		scene.Path = o.cells
	} else {
		scene.Selection = o.Held()
	}
}

func (o *object) Status() edit.ToolStatus {
	return edit.ToolStatus{Text: "selected " + ui.Counted(len(o.cells), "cell"), Ink: ui.Accent}
}

func (o *object) Hints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor("copy", "copy", 0), ui.HintFor("cut", "cut", 0), ui.HintFor("erase", "erase", 0)}
	if o.canNarrow() {
		hints = append(hints, ui.HintFor("select-object", "only this stretch", 1))
	}
	return o.withUnmarkHint(append(hints, ui.HintFor("identify", "identify", 1), ui.HintFor("select", "its box", 2),
		ui.HintFor("cancel", "done", 0)))
}
