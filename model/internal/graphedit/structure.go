package graphedit

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// restructuring is an edit of nodes or edges.
type restructuring func(context.Context, graph.Budget, graph.Graph) (graph.Graph, error)

// editStructure first fixes every node where it is drawn, so that the edit moves none.
func (e *Editor) editStructure(label string, change restructuring, then func()) {
	if e.drawing == nil {
		e.board.Warn("The graph is still being laid out; try again in a moment")
		return
	}
	positions := e.drawing.Positions
	e.fitted = false
	apply := func(w document.Work, p *patterns.Pattern) error {
		placed, err := w.Budget().Placed(w.Context, p.Board.(graph.Graph), positions)
		if err != nil {
			return err
		}
		p.Board, err = change(w.Context, w.Budget(), placed)
		return err
	}
	e.board.Edit(edit.Change{Label: label, Doing: "Changing the graph", Apply: apply, Then: then})
}

// AddNode adds one beside the cursor, named by a free number.
func (e *Editor) AddNode() {
	node := graph.Node{Place: &graph.Place{At: e.freeSpot()}}
	add := func(ctx context.Context, budget graph.Budget, g graph.Graph) (graph.Graph, error) {
		node.Name = freeName(g)
		return budget.Add(ctx, g, node)
	}
	e.editStructure("new node", add, func() { e.board.Inform("Added %s; {connect} connects it", node.Name) })
}

func freeName(g graph.Graph) string {
	// Of one number more than there are nodes, one is free.
	taken := make([]bool, g.Len()+1)
	shortest := len(strconv.Itoa(g.Len()))
	for _, node := range g.Structure().Nodes {
		if len(node.Name) < shortest || strings.Trim(node.Name, "0123456789") != "" {
			continue
		}
		if number, err := strconv.Atoi(node.Name); err == nil && number >= g.Len() && number-g.Len() < len(taken) {
			taken[number-g.Len()] = true
		}
	}
	return strconv.Itoa(g.Len() + slices.Index(taken, false))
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
	remove := func(ctx context.Context, budget graph.Budget, g graph.Graph) (graph.Graph, error) {
		return budget.Delete(ctx, g, node)
	}
	e.editStructure("deletion", remove, func() {
		e.board.Inform("Deleted %s and %s; {undo} undoes it", label, ui.Counted(edges-e.graph.Pairs(), "edge"))
	})
}
