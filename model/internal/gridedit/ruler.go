package gridedit

import (
	"image"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
)

// ruler times an electron's way from one cell of a circuit to another.
type ruler struct {
	bare
	from image.Point
	// path is nil until the other end is set.
	path []image.Point
}

// StartRuler marks the cell under the cursor as the start.
func (e *Editor) StartRuler() {
	e.board.OnWire(e.Spot(), func() { e.use(&ruler{bare: bare{e}, from: e.cursor}) })
}

func (r *ruler) Suits(grid engine.Grid) bool { return grid.Rule().IsWireWorld() }

func (r *ruler) Held() image.Rectangle { return canvas.Cell(r.from).Union(canvas.Cell(r.cursor)) }

func (r *ruler) Handle(in edit.Input) bool {
	if r.path != nil {
		return false
	}
	switch in.Action {
	case "ruler", "toggle":
		r.board.OnWire(r.Spot(), r.measure)
		return true
	}
	return false
}

// Click sets the other end, or sets it anew.
func (r *ruler) Click(cell image.Point) edit.Drag {
	if r.grid.At(cell) == engine.Empty {
		r.board.Warn("Click on a wire; {cancel} puts the ruler away")
		return nil
	}
	r.cursor = cell
	r.measure()
	return nil
}

func (r *ruler) measure() {
	from, to := r.from, r.cursor
	var path []image.Point
	r.board.Attempt("Timing", func(t *runner.Task, w document.Work) (err error) {
		path, err = analysis.RouteWithin(w.Context, t.Pattern().Board.(engine.Grid), from, to, w.Memory)
		return err
	}, func() { r.path = path })
}

func (r *ruler) Draw(scene *canvas.Scene) {
	r.bare.Draw(scene)
	scene.Path = append([]image.Point{r.from}, r.path...)
}

func (r *ruler) Status() edit.ToolStatus {
	if r.path == nil {
		return edit.ToolStatus{Text: "timing from the marked cell", Ink: ui.Accent}
	}
	return edit.ToolStatus{Text: ui.Counted(len(r.path)-1, "generation"), Ink: ui.Accent}
}

func (r *ruler) Hints() []ui.Hint {
	if r.path != nil {
		return slices.Insert(r.bare.Hints(), 0, ui.HintFor("cancel", "hide the path", 0))
	}
	return []ui.Hint{
		ui.HintFor(ui.Moves, "go to the other end", 1),
		ui.HintFor("ruler", "measure", 0),
		ui.HintFor("cancel", "cancel", 0),
	}
}
