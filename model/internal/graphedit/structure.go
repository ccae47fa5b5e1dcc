package graphedit

import (
	"math"
	"slices"
	"strconv"

	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
)

// editStructure first fixes every node where it is drawn, so that the edit moves none.
func (e *Editor) editStructure(label string, change func(graph.Graph) (graph.Graph, error), then func()) {
	if e.drawing == nil {
		e.board.Warn("The graph is still being laid out; try again in a moment")
		return
	}
	positions := e.drawing.Positions
	e.fitted = false
	apply := edit.OfBoard(func(g graph.Graph) (graph.Graph, error) { return change(g.Placed(positions)) })
	e.board.Edit(edit.Change{Label: label, Apply: apply, Then: then})
}

// AddNode adds one beside the cursor, named by a free number.
func (e *Editor) AddNode() {
	node := graph.Node{Place: &graph.Place{At: e.freeSpot()}}
	add := func(g graph.Graph) (graph.Graph, error) {
		node.Name = freeName(g)
		return g.Add(node)
	}
	e.editStructure("new node", add, func() { e.board.Inform("Added %s; {connect} connects it", node.Name) })
}

func freeName(g graph.Graph) string {
	number := g.Len()
	for g.Structure().Find(strconv.Itoa(number)) >= 0 {
		number++
	}
	return strconv.Itoa(number)
}

// freeSpot is the first on a spiral around the cursor that keeps its distance from every node.
func (e *Editor) freeSpot() (spot graph.Point) {
	const tries, goldenAngle, leastDotsApart = 40, 2.4, 8
	if !e.cursorIsDrawn() {
		return spot
	}
	positions := e.drawing.Positions
	spacing := max(e.drawing.Spacing, leastDotsApart/e.camera.Scale)
	crowds := func(p graph.Point) bool { return p.Sub(spot).Length() < 0.6*spacing }
	for try := range tries {
		sin, cos := math.Sincos(float64(try) * goldenAngle)
		radius := spacing * (0.75 + float64(try)/tries)
		spot = positions[e.cursor].Add(graph.Point{X: cos, Y: sin}.Mul(radius))
		if !slices.ContainsFunc(positions, crowds) {
			break
		}
	}
	return spot
}

// DeleteNode deletes the one under the cursor, with its edges.
func (e *Editor) DeleteNode() {
	node := e.cursor
	if node == canvas.NoNode {
		return
	}
	label, edges := e.label(node), e.graph.Pairs()
	e.editStructure("deletion", func(g graph.Graph) (graph.Graph, error) { return g.Delete(node) }, func() {
		e.board.Inform("Deleted %s and %s; {undo} undoes it", label, ui.Counted(edges-e.graph.Pairs(), "edge"))
	})
}
