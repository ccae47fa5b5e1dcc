package graphedit

import (
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
)

// pen paints each node that the cursor passes, as one undo step.
type pen struct {
	bare
	stroke document.Gesture
}

// PutPenDown implements edit.Cursor.
func (e *Editor) PutPenDown() {
	e.tool = pen{bare: bare{e}, stroke: e.board.NewStroke()}
	e.tool.Pass()
}

func (p pen) Handle(in edit.Input) bool { return edit.HandleAsPen(in, p.putToolAway) }

func (p pen) Pass()                       { p.Paint("stroke", edit.Always(p.board.Ink())) }
func (p pen) Stroke() document.Gesture    { return p.stroke }
func (pen) Draw(scene *canvas.GraphScene) { scene.CursorInk = ui.Warning }
func (p pen) Status() edit.ToolStatus     { return p.board.PenStatus() }
func (p pen) Hints() []ui.Hint            { return p.board.PenHints() }
