package gridedit

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
)

// pen paints each cell that the cursor passes, as one undo step.
type pen struct {
	bare
	stroke document.Gesture
}

// PutPenDown implements edit.Cursor.
func (e *Editor) PutPenDown() {
	e.use(pen{bare: bare{e}, stroke: e.board.NewStroke()})
	e.Paint("stroke", edit.Always(e.board.Ink()))
}

func (p pen) Handle(in edit.Input) bool { return edit.HandleAsPen(in, p.putToolAway) }

func (p pen) Pass(way image.Rectangle) {
	ink := p.board.Ink()
	fill := func(grid engine.Grid) (engine.Grid, error) { return document.Fill(grid, way, ink) }
	p.draw(way, edit.Change{Label: "stroke", Gesture: p.stroke, Apply: edit.OfBoard(fill)})
}

func (p pen) Draw(scene *canvas.Scene) { scene.Cursor = &canvas.Cursor{At: p.cursor, Ink: ui.Warning} }
func (p pen) Held() image.Rectangle    { return canvas.Cell(p.cursor) }
func (p pen) Stroke() document.Gesture { return p.stroke }
func (p pen) Status() edit.ToolStatus  { return p.board.PenStatus() }
func (p pen) Hints() []ui.Hint         { return p.board.WithPulseHint(p.Spot(), p.board.PenHints()) }
