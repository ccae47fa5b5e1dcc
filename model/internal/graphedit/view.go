package graphedit

import (
	"fmt"
	"image"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/ui"
)

// quickLayout is how long keys wait for a layout, since arrows need one.
const quickLayout = 150 * time.Millisecond

// Show implements edit.View.
func (e *Editor) Show() bool {
	next, ok := e.board.Frame.Board.(graph.Graph)
	if !ok {
		return false
	}
	if next.Structure() == e.graph.Structure() {
		e.graph = next
		e.findSignals()
		return true
	}
	e.cursor = min(max(e.cursorIn(next.Structure()), 0), next.Len()-1)
	e.path = nil
	e.graph = next
	if !e.tool.OutlastsStructure() {
		e.putToolAway()
	}
	e.findSignals()
	e.startLayout()
	return true
}

// Close implements edit.Editor.
func (e *Editor) Close() {
	if e.layout != nil {
		e.layout.Cancel()
	}
	e.layout = nil
}

func (e *Editor) startLayout() {
	e.Close()
	e.drawing, e.projection = nil, nil
	g := e.graph
	layout := e.board.Do(job.Job{Doing: "Laying out", Background: true}, func(run *job.Run) job.Reply {
		drawing, err := canvas.NewDrawing(run.Context, graph.Budget{Memory: run.Memory, Progress: run.Report}, g)
		return func() {
			// Another layout has taken this one's place if it was cancelled, which is the only way to fail.
			if err == nil && run == e.layout {
				e.takeDrawing(drawing)
			}
		}
	})
	e.layout = layout
	e.board.Do(job.Job{}, func(*job.Run) job.Reply {
		select {
		case <-layout.Done():
		case <-time.After(quickLayout):
		}
		return nil
	})
}

func (e *Editor) takeDrawing(drawing *canvas.Drawing) {
	e.drawing = drawing
	if e.fitted || e.camera.Scale == 0 {
		e.Fit()
	} else {
		e.follow()
	}
}

// Positions is where each node is drawn, or nil until that is known.
func (e *Editor) Positions() []graph.Point {
	if e.drawing == nil {
		return nil
	}
	return e.drawing.Positions
}

// cursorIsDrawn holds once there is a drawing, and a node in it.
func (e *Editor) cursorIsDrawn() bool { return e.drawing != nil && e.cursor != canvas.NoNode }

// Camera is how the editor looks at the drawing.
func (e *Editor) Camera() canvas.GraphCamera { return e.camera }

// Resize implements edit.View.
func (e *Editor) Resize(size image.Point) {
	if size == e.camera.Size && e.board.Char == e.camera.Char {
		return
	}
	e.camera.Size, e.camera.Char = size, e.board.Char
	if e.fitted {
		e.Fit()
	} else {
		e.follow()
	}
}

// Fit implements edit.View.
func (e *Editor) Fit() {
	e.fitted = true
	if e.drawing != nil {
		e.camera = e.drawing.Fit(e.camera.Size, e.camera.Char)
	}
}

func (e *Editor) follow() {
	if e.cursorIsDrawn() {
		e.camera.Follow(e.drawing.Positions[e.cursor])
	}
}

// Zoom implements edit.View.
func (e *Editor) Zoom(levelsOut int) {
	if e.cursorIsDrawn() {
		e.zoomAbout(e.drawing.Positions[e.cursor], levelsOut)
		e.follow()
	}
}

func (e *Editor) zoomAbout(point graph.Point, levelsOut int) {
	e.fitted = false
	e.camera = e.drawing.Zoomed(e.camera, point, levelsOut)
}

// projected needs a drawing.
func (e *Editor) projected() *canvas.Projection {
	if e.projection == nil || e.projection.GraphCamera != e.camera {
		e.projection = e.drawing.Project(e.camera)
	}
	return e.projection
}

// Draw implements edit.View.
func (e *Editor) Draw(screen *canvas.Screen) {
	if e.drawing == nil {
		text := "Laying out " + ui.Counted(e.graph.Len(), "node") + "…"
		if part := e.layout.Part(); part != job.Unknown {
			text += fmt.Sprintf(" %d%%", int(100*part))
		}
		screen.Write((e.camera.Size.X-len(text))/2, e.camera.Size.Y/2, text, ui.Muted)
		return
	}
	scene := canvas.NewGraphScene(e.graph)
	scene.Cursor = e.cursor
	scene.Signals = e.signals
	scene.Colouring = e.board.Colouring
	e.tool.Draw(&scene)
	screen.DrawGraph(e.projected(), scene)
}

// Press implements edit.Editor. The left button on a node is the tool's, and the right one erases.
func (e *Editor) Press(p ui.Pointer) edit.Drag {
	if !e.cursorIsDrawn() {
		return nil
	}
	node := e.projected().NodeUnder(p.Pixel)
	switch {
	case p.Wheel() != 0:
		e.zoomAbout(e.camera.PointUnder(p.Pixel), p.Wheel())
	case p.Button == tea.MouseButtonMiddle || node == canvas.NoNode:
		return func(from, to image.Point, _ bool) {
			e.fitted = false
			e.camera.Pan(from, to)
		}
	case p.Button == tea.MouseButtonRight:
		e.jumpTo(node)
		e.Paint("erase", edit.Always(engine.Empty))
	case p.Button == tea.MouseButtonLeft:
		e.tool.Click(node)
	}
	return nil
}

func (e *Editor) findSignals() {
	if e.signalsOf == e.board.Frame.Revision {
		return
	}
	e.signals, e.signalsOf = nil, e.board.Frame.Revision
	for _, s := range e.board.Signals() {
		if node := e.graph.Structure().Find(s.Node); node >= 0 {
			e.signals = append(e.signals, canvas.NodeSignal{Signal: s, Index: node})
		}
	}
}
