package model

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// onGraph adapts an action that needs nodes and edges.
func onGraph(run func(*graphSurface)) func(*model) {
	return func(m *model) {
		if g, ok := m.surface.(*graphSurface); ok {
			run(g)
		} else {
			m.warn("That key is for graphs: :graph turns a finite board into one")
		}
	}
}

func (g *gridSurface) toGraph() {
	cursor := g.cursor.Sub(g.origin())
	g.m.edit("conversion to a graph", 0, func(p *patterns.Pattern) (err error) {
		p.Board, err = graph.FromGrid(p.Board.(engine.Grid))
		return err
	}, func() {
		// A cursor outside the board has no node to go to.
		_ = g.m.surface.goTo(strconv.Itoa(cursor.X) + "," + strconv.Itoa(cursor.Y))
		g.m.say("c cuts or adds an edge")
	})
}

func (g *graphSurface) editStates(label string, gesture document.Gesture, change func(graph.Graph) graph.Graph) {
	g.m.edit(label, gesture, func(p *patterns.Pattern) error {
		p.Board = change(p.Board.(graph.Graph))
		return nil
	}, nil)
}

func (g *graphSurface) paint(label string, gesture document.Gesture, next func(engine.State) engine.State) {
	if node := g.cursor; node >= 0 {
		g.editStates(label, gesture, func(board graph.Graph) graph.Graph { return board.Set(node, next(board.At(node))) })
	}
}

func (g *graphSurface) toggle() {
	if g.anchor >= 0 {
		g.connect()
	} else {
		g.paint("toggle", g.m.pen.stroke, g.m.cycle())
	}
}

func (g *graphSurface) erase() { g.paint("erase", g.m.pen.stroke, always(engine.Empty)) }

func (g *graphSurface) scatter() {
	density := g.m.density()
	g.editStates("random fill", 0, func(board graph.Graph) graph.Graph { return board.Randomise(density, rand.Uint64()) })
}

// editStructure first fixes every node where it is drawn, so that the edit moves none.
func (g *graphSurface) editStructure(label string, change func(graph.Graph) (graph.Graph, error), done func()) {
	if g.drawing == nil {
		g.m.warn("The graph is still being laid out; try again in a moment")
		return
	}
	positions := g.drawing.Positions
	g.fitted = false
	g.m.do(func(t *runner.Task) runner.Reply {
		return g.m.outcome(t.Edit(label, 0, func(p *patterns.Pattern) (err error) {
			p.Board, err = change(p.Board.(graph.Graph).Placed(positions))
			return err
		}), done)
	})
}

func (g *graphSurface) connect() {
	from, to := g.anchor, g.cursor
	switch g.anchor = -1; {
	case from < 0:
		g.m.pen.lift()
		g.anchor = g.cursor
	case from == to:
	case g.graph.Sees(to, from):
		g.editStructure("cut", func(board graph.Graph) (graph.Graph, error) { return board.Disconnect(from, to) }, func() { g.m.say("Disconnected") })
	default:
		g.editStructure("new edge", func(board graph.Graph) (graph.Graph, error) { return board.Connect(from, to) }, func() { g.m.say("Connected") })
	}
}

// freeSpot is the first on a spiral around the cursor that keeps its distance from every node.
func (g *graphSurface) freeSpot() (spot graph.Point) {
	if !g.ready() {
		return spot
	}
	positions, spacing := g.drawing.Positions, max(g.drawing.Spacing, 8/g.lens.Scale)
	for turn := 0.0; turn < 40; turn++ {
		spot = positions[g.cursor].Add(graph.Point{X: math.Cos(turn * 2.4), Y: math.Sin(turn * 2.4)}.Mul(spacing * (0.75 + turn/40)))
		if !slices.ContainsFunc(positions, func(p graph.Point) bool { return p.Sub(spot).Length() < 0.6*spacing }) {
			break
		}
	}
	return spot
}

func (g *graphSurface) addNode() {
	node := graph.Node{Place: &graph.Place{At: g.freeSpot()}}
	g.editStructure("new node", func(board graph.Graph) (graph.Graph, error) {
		number := board.Len()
		for board.Structure().Find(strconv.Itoa(number)) >= 0 {
			number++
		}
		node.Name = strconv.Itoa(number)
		return board.Add(node)
	}, func() { g.m.say("Added %s; c connects it", node.Name) })
}

func (g *graphSurface) deleteNode() {
	if g.cursor < 0 {
		return
	}
	node, label, edges := g.cursor, canvas.Label(g.node()), g.graph.Pairs()
	g.editStructure("deletion", func(board graph.Graph) (graph.Graph, error) { return board.Delete(node) }, func() {
		g.m.say("Deleted %s and %s; u undoes it", label, counted(edges-g.graph.Pairs(), "edge"))
	})
}

// press picks a node, and toggles the one that is picked already. The right button erases.
func (g *graphSurface) press(p pointer) drag {
	if !g.ready() {
		return nil
	}
	node := g.view().NodeAt(p.at)
	switch {
	case p.wheel() != 0:
		g.lens, g.fitted = g.drawing.Zoomed(g.lens, g.lens.PointAt(p.at), p.wheel()), false
	case p.Button == tea.MouseButtonMiddle || node < 0:
		return func(from, to image.Point, _ bool) {
			g.fitted = false
			g.lens.Pan(from, to)
		}
	case p.Button == tea.MouseButtonRight:
		g.cursor, g.path = node, nil
		g.erase()
	case p.Button == tea.MouseButtonLeft:
		again := node == g.cursor
		if g.cursor, g.path = node, nil; again || g.anchor >= 0 {
			g.toggle()
		}
	}
	return nil
}
