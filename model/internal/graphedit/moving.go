package graphedit

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
)

// hop is one move of the cursor.
type hop struct {
	from      int
	direction image.Point
}

func (e *Editor) jumpTo(node int) {
	e.cursor = node
	e.path = nil
}

// Move implements edit.Cursor.
func (e *Editor) Move(direction image.Point, count int) {
	// Each hop looks at every node, so a count has a limit.
	const mostLooks, leastHops = 20_000_000, 8
	if !e.cursorIsDrawn() {
		return
	}
	for range min(count, max(leastHops, mostLooks/e.graph.Len())) {
		if moved := e.hop(direction); !moved {
			break
		}
		e.tool.Pass()
	}
	e.follow()
}

// cameFrom is the node from which the last hop went in a direction, if it did.
func (e *Editor) cameFrom(direction image.Point) (node int, ok bool) {
	if len(e.path) == 0 {
		return canvas.NoNode, false
	}
	last := e.path[len(e.path)-1]
	return last.from, last.direction == direction
}

func (e *Editor) hop(direction image.Point) (moved bool) {
	if back, ok := e.cameFrom(direction.Mul(-1)); ok {
		e.cursor = back
		e.path = e.path[:len(e.path)-1]
		return true
	}
	next := e.toward(direction)
	if next == canvas.NoNode {
		return false
	}
	e.path = append(e.path, hop{from: e.cursor, direction: direction})
	e.cursor = next
	return true
}

func (e *Editor) toward(direction image.Point) int {
	const sidewaysCost, driftCost, steepest = 1.4, 0.01, 4
	// Where two nodes are as near, as on hexagons, the one back toward the line of travel wins.
	var drift graph.Point
	if from, ok := e.cameFrom(direction); ok {
		drift = e.drawing.Positions[e.cursor].Sub(e.drawing.Positions[from])
	}
	sideways := func(offset graph.Point) float64 {
		return math.Abs(offset.X*float64(direction.Y) + offset.Y*float64(direction.X))
	}
	return e.nearest(func(offset graph.Point) float64 {
		along := offset.X*float64(direction.X) - offset.Y*float64(direction.Y)
		if along <= sideways(offset)/steepest {
			return math.Inf(1)
		}
		return along + sidewaysCost*sideways(offset) + driftCost*sideways(offset.Add(drift))
	})
}

// nearest is the node closest to the cursor by a measure, which is infinite for those that do not qualify.
func (e *Editor) nearest(measure func(offset graph.Point) float64) int {
	best, least := canvas.NoNode, math.Inf(1)
	here := e.drawing.Positions[e.cursor]
	for node, position := range e.drawing.Positions {
		if distance := measure(position.Sub(here)); node != e.cursor && distance < least {
			best, least = node, distance
		}
	}
	return best
}

// cursorIn is where the cursor goes after an edit or its undoing:
// to a node that has come, or from one that has gone to the nearest.
func (e *Editor) cursorIn(next *graph.Structure) int {
	if e.graph.Structure() == nil || e.cursor == canvas.NoNode {
		return 0
	}
	old := e.graph.Structure().Nodes
	if len(next.Nodes) > len(old) {
		for i, node := range old {
			if next.Nodes[i].Name != node.Name {
				return i
			}
		}
		return len(old)
	}
	same := next.Find(old[e.cursor].Name)
	if same < 0 && e.cursorIsDrawn() && len(old) > 1 {
		return next.Find(old[e.nearest(graph.Point.Length)].Name)
	}
	return same
}

// GoTo implements edit.Cursor. It takes a node's name or, failing that, its label, in any letter case.
func (e *Editor) GoTo(name string) error {
	nodes := e.graph.Structure().Nodes
	node := e.graph.Structure().Find(name)
	if node < 0 {
		node = slices.IndexFunc(nodes, func(n graph.Node) bool { return strings.EqualFold(n.Name, name) })
	}
	if node < 0 {
		node = slices.IndexFunc(nodes, func(n graph.Node) bool {
			return len(n.Attrs) > 0 && strings.EqualFold(canvas.Label(n), name)
		})
	}
	if node < 0 {
		return fmt.Errorf("no node is named %.40q", name)
	}
	e.jumpTo(node)
	e.follow()
	return nil
}
