package model

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/runner"
)

// graphSurface is the cursor and the view on a graph.
type graphSurface struct {
	m     *model
	graph graph.Graph
	// layout is that of the graph's structure; drawing is nil until it is done.
	layout  *layoutJob
	drawing *canvas.Drawing
	lens    canvas.Lens
	picture *canvas.Picture
	// fitted is set until the user moves the view, so that a new size fits again.
	fitted bool

	// cursor is -1 in a graph without nodes, and anchor unless an edge is being drawn.
	cursor, anchor int
	// path holds the moves that led here, so that the opposite arrow comes back.
	path []hop
}

type hop struct {
	from      int
	direction image.Point
}

// layoutJob lays a graph out in the background.
type layoutJob struct {
	cancel context.CancelFunc
	done   chan struct{}
	// drawing is nil if the job was cancelled.
	drawing *canvas.Drawing
}

type layoutMsg struct{}

func newGraphSurface(m *model) *graphSurface { return &graphSurface{m: m, fitted: true, anchor: -1} }

func (g *graphSurface) show(frame runner.Frame) bool {
	next, ok := frame.Board.(graph.Graph)
	if !ok {
		return false
	}
	changed := next.Structure() != g.graph.Structure()
	if changed && g.graph.Structure() != nil {
		g.cursor = g.cursorIn(next.Structure())
	}
	if g.graph = next; changed {
		g.cursor, g.anchor, g.path = min(max(g.cursor, 0), next.Len()-1), -1, nil
		g.startLayout()
	}
	return true
}

// cursorIn is where the cursor goes after an edit or its undoing: to a node that has come, or from one that has gone to the nearest.
func (g *graphSurface) cursorIn(next *graph.Structure) int {
	old := g.graph.Structure().Nodes
	if len(next.Nodes) > len(old) {
		for i, node := range old {
			if next.Nodes[i].Name != node.Name {
				return i
			}
		}
		return len(old)
	}
	if g.cursor < 0 {
		return 0
	}
	same := next.Find(g.node().Name)
	if same < 0 && g.ready() && len(old) > 1 {
		return next.Find(old[g.nearest(graph.Point.Length)].Name)
	}
	return same
}

func (g *graphSurface) node() graph.Node { return g.graph.Structure().Nodes[g.cursor] }

func (g *graphSurface) close() {
	if g.layout != nil {
		g.layout.cancel()
	}
}

func (g *graphSurface) startLayout() {
	g.close()
	ctx, cancel := context.WithCancel(g.m.ctx)
	job, board := &layoutJob{cancel: cancel, done: make(chan struct{})}, g.graph
	g.layout, g.drawing, g.picture = job, nil, nil
	g.m.spawn(func() {
		defer close(job.done)
		job.drawing, _ = canvas.NewDrawing(ctx, board) // It fails only if cancelled.
	})
	g.m.later(func() tea.Msg {
		<-job.done
		return layoutMsg{}
	})
	// Keys wait for a layout that is quick, since arrows need one.
	g.m.do(func(*runner.Task) runner.Reply {
		select {
		case <-job.done:
		case <-time.After(150 * time.Millisecond):
		}
		return g.takeLayout
	})
}

func (g *graphSurface) takeLayout() {
	select {
	case <-g.layout.done:
	default:
		return
	}
	if g.drawing == nil && g.layout.drawing != nil {
		if g.drawing = g.layout.drawing; g.fitted || g.lens.Scale == 0 {
			g.fit()
		} else {
			g.follow()
		}
	}
}

// view is nil until the graph is laid out.
func (g *graphSurface) view() *canvas.Picture {
	if g.drawing != nil && (g.picture == nil || g.picture.Lens != g.lens) {
		g.picture = g.drawing.Picture(g.lens)
	}
	return g.picture
}

func (g *graphSurface) resize(size image.Point) {
	if size == g.lens.Size {
		return
	}
	if g.lens.Size = size; g.fitted {
		g.fit()
	} else {
		g.follow()
	}
}

func (g *graphSurface) fit() {
	if g.fitted = true; g.drawing != nil {
		g.lens = g.drawing.Fit(g.lens.Size)
	}
}

// refit has nothing to do, since play moves no node.
func (*graphSurface) refit() {}

func (g *graphSurface) ready() bool { return g.drawing != nil && g.cursor >= 0 }

func (g *graphSurface) follow() {
	if g.ready() {
		g.lens.Follow(g.drawing.Positions[g.cursor])
	}
}

func (g *graphSurface) zoom(levelsOut int) {
	if g.ready() {
		g.lens, g.fitted = g.drawing.Zoomed(g.lens, g.drawing.Positions[g.cursor], levelsOut), false
		g.follow()
	}
}

func (g *graphSurface) draw(screen *canvas.Screen) {
	picture := g.view()
	if picture == nil {
		text := "Laying out " + grouped(g.graph.Len()) + " nodes…"
		screen.Write((g.lens.Size.X-len(text))/2, g.lens.Size.Y/2, text, canvas.Muted)
		return
	}
	screen.DrawGraph(picture, g.graph, g.cursor)
	if g.anchor >= 0 {
		screen.Tie(picture, g.anchor, g.cursor, canvas.Floating)
		screen.Bracket(picture, g.graph, g.anchor, canvas.Floating)
	}
	if g.cursor >= 0 {
		screen.Bracket(picture, g.graph, g.cursor, g.m.cursorInk())
	}
}

func (g *graphSurface) kind() string {
	return "graph, " + counted(g.graph.Len(), "node") + ", " + counted(g.graph.Pairs(), "edge")
}

func (g *graphSurface) place() string {
	if g.cursor < 0 {
		return "no node"
	}
	return canvas.Label(g.node())
}

func (g *graphSurface) mode() string {
	switch {
	case g.anchor < 0:
		return ""
	case g.graph.Sees(g.cursor, g.anchor):
		return "cut from " + canvas.Label(g.graph.Structure().Nodes[g.anchor])
	}
	return "connect from " + canvas.Label(g.graph.Structure().Nodes[g.anchor])
}

func (g *graphSurface) hints() []hint {
	if g.anchor >= 0 {
		return []hint{{"←↓↑→", "go to the other node", 1}, hintFor("connect", "connect or cut", 0), hintFor("cancel", "cancel", 0)}
	}
	hints := g.m.drawingHints()
	if g.m.pen.down() {
		return hints
	}
	hints = slices.DeleteFunc(hints, func(h hint) bool { return h.label == "select" || h.label == "patterns" })
	return slices.Insert(hints, 5, hintFor("connect", "connect", 3), hintFor("random", "random", 3), hintFor("add-node", "add", 6), hintFor("delete-node", "delete", 6))
}

func (g *graphSurface) leaveMode() bool {
	connecting := g.anchor >= 0
	g.anchor = -1
	return connecting
}

// nearest is the node closest to the cursor by a measure, which is infinite for those that do not qualify; or -1.
func (g *graphSurface) nearest(measure func(offset graph.Point) float64) int {
	best, least := -1, math.Inf(1)
	for node, position := range g.drawing.Positions {
		if distance := measure(position.Sub(g.drawing.Positions[g.cursor])); node != g.cursor && distance < least {
			best, least = node, distance
		}
	}
	return best
}

func (g *graphSurface) toward(direction image.Point) int {
	// Where two nodes are as near, as on hexagons, the one back toward the line of travel wins.
	var drift graph.Point
	if last := len(g.path) - 1; last >= 0 && g.path[last].direction == direction {
		drift = g.drawing.Positions[g.cursor].Sub(g.drawing.Positions[g.path[last].from])
	}
	sideways := func(offset graph.Point) float64 {
		return math.Abs(offset.X*float64(direction.Y) + offset.Y*float64(direction.X))
	}
	return g.nearest(func(offset graph.Point) float64 {
		along := offset.X*float64(direction.X) - offset.Y*float64(direction.Y)
		if along <= sideways(offset)/4 {
			return math.Inf(1)
		}
		return along + 1.4*sideways(offset) + sideways(offset.Add(drift))/100
	})
}

func (g *graphSurface) move(direction image.Point, count int) {
	if !g.ready() {
		return
	}
	// Each hop looks at every node, so a count has a limit.
	for range min(count, max(8, 20_000_000/g.graph.Len())) {
		if last := len(g.path) - 1; last >= 0 && g.path[last].direction == direction.Mul(-1) {
			g.cursor, g.path = g.path[last].from, g.path[:last]
		} else if next := g.toward(direction); next >= 0 {
			g.cursor, g.path = next, append(g.path, hop{g.cursor, direction})
		} else {
			break
		}
		if g.m.pen.down() {
			g.paint("stroke", g.m.pen.stroke, always(g.m.ink()))
		}
	}
	g.follow()
}

func (g *graphSurface) goTo(name string) error {
	nodes := g.graph.Structure().Nodes
	node := g.graph.Structure().Find(name)
	if node < 0 {
		node = slices.IndexFunc(nodes, func(n graph.Node) bool { return strings.EqualFold(n.Name, name) })
	}
	if node < 0 {
		node = slices.IndexFunc(nodes, func(n graph.Node) bool { return len(n.Attrs) > 0 && strings.EqualFold(canvas.Label(n), name) })
	}
	if node < 0 {
		return fmt.Errorf("no node is named %.40q", name)
	}
	g.cursor, g.path = node, nil
	g.follow()
	return nil
}
