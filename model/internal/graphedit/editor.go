// Package graphedit is the editor of a graph, and its tools: cursor, pen and connector.
package graphedit

import (
	"math/rand/v2"

	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/ui"
)

// Editor is the cursor, the camera and the tool on a graph.
type Editor struct {
	board *edit.Board
	graph graph.Graph
	tool  tool
	// cursor is canvas.NoNode in a graph without nodes.
	cursor int
	// path holds the moves that led here, so that the opposite arrow comes back.
	path []hop

	// signals holds those of one revision, by node.
	signals   []canvas.NodeSignal
	signalsOf int

	// layout is the job that makes drawing, which is nil until that is done.
	layout     *job.Run
	drawing    *canvas.Drawing
	camera     canvas.GraphCamera
	projection *canvas.Projection
	// fitted is set until the user moves the view, so that a new size fits again.
	fitted bool
}

// New returns the editor for a board, or false if that is no graph.
func New(board *edit.Board) (edit.Editor, bool) {
	e := &Editor{board: board, fitted: true}
	e.tool = bare{e}
	if !e.Show() {
		return nil, false
	}
	return e, true
}

// Handle implements edit.Editor.
func (e *Editor) Handle(in edit.Input) bool {
	if _, isBare := e.tool.(bare); in.Action == "cancel" && !isBare {
		e.putToolAway()
		return true
	}
	return e.tool.Handle(in)
}

// Hints implements edit.Editor.
func (e *Editor) Hints() []ui.Hint { return e.tool.Hints() }

// Status implements edit.Editor.
func (e *Editor) Status() edit.Status {
	status := edit.Status{
		Kind:   "graph",
		Detail: ui.Counted(e.graph.Len(), "node") + ", " + ui.Counted(e.graph.Pairs(), "edge"),
		Place:  "no node",
		Tool:   e.tool.Status(),
	}
	if e.cursor != canvas.NoNode {
		status.Place = e.label(e.cursor)
	}
	return status
}

func (e *Editor) label(node int) string { return canvas.Label(e.graph.Structure().Nodes[node]) }

// Spot implements edit.Cursor.
func (e *Editor) Spot() edit.Spot {
	if e.cursor == canvas.NoNode {
		return edit.Spot{}
	}
	return edit.Spot{Node: e.graph.Structure().Nodes[e.cursor].Name}
}

// GoToSpot implements edit.Cursor.
func (e *Editor) GoToSpot(spot edit.Spot) { _ = e.GoTo(spot.Node) } // A signal goes with its node.

// Paint implements edit.Cursor.
func (e *Editor) Paint(label string, brush edit.Brush) {
	if node := e.cursor; node != canvas.NoNode {
		state := brush(e.graph.At(node))
		e.editStates(label, e.tool.Stroke(), func(g graph.Graph) graph.Graph { return g.Set(node, state) })
	}
}

// Scatter implements edit.Cursor. It fills the whole graph.
func (e *Editor) Scatter(density float64) {
	seed := rand.Uint64()
	e.editStates("random fill", 0, func(g graph.Graph) graph.Graph { return g.Randomise(density, seed) })
}

func (e *Editor) editStates(label string, stroke document.Gesture, change func(graph.Graph) graph.Graph) {
	apply := edit.OfBoard(func(g graph.Graph) (graph.Graph, error) { return change(g), nil })
	e.board.Edit(edit.Change{Label: label, Gesture: stroke, Apply: apply})
}

// Refresh implements edit.Editor. Nothing is foreseen on a graph.
func (*Editor) Refresh() {}
