package model

import (
	"fmt"
	"image"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// gridSurface is the cursor and the view on a grid.
type gridSurface struct {
	m      *model
	grid   engine.Grid
	camera canvas.Camera
	cursor image.Point
	// fitted is set until the user moves the view, so that a new size fits again.
	fitted bool
	// lastArea is that of the last finite board, for B to come back to.
	lastArea image.Rectangle
	// At most one of these modes is on.
	ruler     *ruler
	selection *selection
	floating  *document.Piece
	stamped   stamp
	// recent holds the generations shown just before this one, the latest first.
	recent []engine.Grid
}

func newGridSurface(m *model) *gridSurface {
	g := &gridSurface{m: m, fitted: true}
	if g.show(m.frame) {
		area := g.subject()
		g.cursor = area.Min.Add(area.Size().Div(2))
	}
	return g
}

func (g *gridSurface) show(frame runner.Frame) bool {
	grid, ok := frame.Board.(engine.Grid)
	if !ok {
		return false
	}
	g.remember(grid)
	if !grid.Rule().IsWireWorld() {
		g.ruler = nil
	}
	if g.grid = grid; grid.Topology() != engine.Infinite {
		g.lastArea = grid.Area()
	}
	if grid.Topology() == engine.Torus && !g.cursor.In(grid.Area()) {
		g.cursor = canvas.Clamp(g.cursor, grid.Area())
		g.camera.Follow(grid, g.cursor)
	}
	return true
}

// trailLength is how many generations a dead cell stays shaded.
const trailLength = 6

func (g *gridSurface) remember(next engine.Grid) {
	ahead := next.Generation() - g.grid.Generation()
	switch {
	case !g.m.trail || next.Rule() != g.grid.Rule() || next.Rule().IsWireWorld() || ahead < 0 || ahead > 4*trailLength:
		g.recent = nil
	case ahead > 0:
		g.recent = append([]engine.Grid{g.grid}, g.recent[:min(len(g.recent), trailLength-1)]...)
	}
}

func (g *gridSurface) toggleTrail() {
	g.m.trail, g.recent = !g.m.trail, nil
	g.m.say("The trail is %s", map[bool]string{true: "on", false: "off"}[g.m.trail])
}

func (g *gridSurface) resize(size image.Point) {
	if size == g.camera.Size {
		return
	}
	if g.camera.Size = size; g.fitted {
		g.fit()
	} else {
		g.camera.Follow(g.grid, g.cursor)
	}
}

// subject is what fitting shows: a finite board, unless its cells would be lost in it.
func (g *gridSurface) subject() image.Rectangle {
	bounds, area := g.m.frame.Bounds, g.grid.Area()
	if g.grid.Topology() == engine.Infinite || !bounds.Empty() && max(area.Dx(), area.Dy()) > max(160, 4*bounds.Dx(), 4*bounds.Dy()) {
		return bounds
	}
	return area
}

func (g *gridSurface) fit() {
	g.fitTo(g.subject())
	g.fitted = true
}

func (g *gridSurface) fitTo(area image.Rectangle) {
	margin := 0
	if area == g.grid.Area() {
		margin = 1 // For the frame.
	}
	if area.Empty() {
		area = canvas.Cell(g.cursor)
	}
	if g.camera.Fit(g.grid, area, margin); !g.camera.Shows(g.grid, canvas.Cell(g.cursor)) {
		g.cursor = g.camera.Centre
	}
}

func (g *gridSurface) refit() {
	area := g.subject()
	if area.Empty() {
		return
	}
	// Room to grow keeps the view from jumping at each frame.
	roomy := image.Rectangle{Min: area.Min.Sub(area.Size().Div(8)), Max: area.Max.Add(area.Size().Div(8))}.Intersect(g.grid.Area())
	ideal := g.camera
	if ideal.Fit(g.grid, roomy, 1); !g.camera.Shows(g.grid, area) || ideal.Zoom < g.camera.Zoom {
		g.fitTo(roomy)
	}
}

func (g *gridSurface) zoom(levelsOut int) {
	g.fitted = false
	g.camera.ZoomAbout(g.grid, g.cursor, levelsOut)
	g.camera.Follow(g.grid, g.cursor)
}

func (g *gridSurface) draw(screen *canvas.Screen) {
	scene := canvas.Scene{Grid: g.grid, Trail: g.recent}
	// Over its own stamp, a paste would show as one great collision.
	if g.floating != nil && g.stamped != (stamp{g.floating, g.cursor, g.grid}) {
		for _, offset := range document.Wrappings(g.grid, g.floating.Area(g.cursor)) {
			if cells, err := g.floating.Cells.Translate(g.cursor.Add(offset)); err == nil {
				scene.Floating = append(scene.Floating, cells)
			}
		}
	}
	screen.DrawGrid(g.camera, scene)
	if g.ruler != nil {
		screen.DrawPath(g.camera, g.grid, append([]image.Point{g.ruler.from}, g.ruler.path...))
	}
	screen.DrawSignals(g.camera, g.grid, document.Traced(g.m.frame.Pattern))
	if g.floating != nil {
		screen.FrameCells(g.camera, g.grid, g.floating.Area(g.cursor), canvas.Double, canvas.Floating)
		return
	}
	if g.selection != nil {
		screen.Tint(canvas.CellChars(g.camera, g.grid, g.selected()), canvas.Shade)
		screen.FrameCells(g.camera, g.grid, g.selected(), canvas.Heavy, canvas.Accent)
	}
	screen.DrawCursor(g.camera, g.grid, g.cursor, g.m.cursorInk())
}

func (*gridSurface) close() {}

func (g *gridSurface) kind() string {
	if g.grid.Topology() == engine.Infinite {
		return g.grid.Topology().String()
	}
	return fmt.Sprintf("%v %d×%d", g.grid.Topology(), g.grid.Area().Dx(), g.grid.Area().Dy())
}

// origin is the cell that the user knows as 0,0. A finite board that has
// grown to the left keeps its cells in place and moves its origin instead.
func (g *gridSurface) origin() image.Point {
	if g.grid.Topology() == engine.Infinite {
		return image.Point{}
	}
	return g.grid.Area().Min
}

func (g *gridSurface) place() string {
	at := g.cursor.Sub(g.origin())
	place := fmt.Sprintf("%d,%d", at.X, at.Y)
	if scale := g.camera.Zoom.String(); scale != "" {
		place += "   " + scale
	}
	return place
}

func (g *gridSurface) mode() string {
	switch {
	case g.floating != nil:
		return g.floatingText()
	case g.selection != nil:
		return g.selectionText()
	case g.ruler != nil:
		return g.ruler.String()
	}
	return ""
}

func (g *gridSurface) hints() []hint {
	switch {
	case g.floating != nil:
		return floatingHints()
	case g.selection != nil:
		return selectionHints()
	case g.ruler != nil && g.ruler.path == nil:
		return []hint{{"←↓↑→", "go to the other end", 1}, hintFor("ruler", "measure", 0), hintFor("cancel", "cancel", 0)}
	}
	hints := g.m.drawingHints()
	if g.ruler != nil {
		hints = slices.Insert(hints, 0, hintFor("cancel", "hide the path", 0))
	}
	if i := slices.Index(hints, hintFor("chart", "chart", 9)); i >= 0 && len(document.Traced(g.m.frame.Pattern)) > 0 && !g.m.charting {
		hints[i] = hintFor("chart", "waves", 1)
	}
	if _, isInput := g.signalHere(analysis.Input); isInput {
		hints = slices.Insert(hints, 1, hintFor("pulse", "pulse", 0))
	}
	return hints
}

func (g *gridSurface) leaveMode() bool {
	inMode := g.floating != nil || g.selection != nil || g.ruler != nil
	g.floating, g.ruler, g.stamped = nil, nil, stamp{}
	g.endSelection()
	return inMode
}

func (g *gridSurface) toggle() {
	if g.floating != nil {
		g.stamp()
	} else if g.ruler != nil && g.ruler.path == nil {
		g.measure()
	} else {
		g.paint("toggle", g.m.pen.stroke, g.m.cycle())
	}
}

func (g *gridSurface) erase() {
	if g.selection != nil {
		g.eraseSelection()
	} else {
		g.paint("erase", g.m.pen.stroke, always(engine.Empty))
	}
}

func (g *gridSurface) move(direction image.Point, count int) {
	from, to := g.cursor, g.camera.Zoom.Moved(g.cursor, direction.Mul(count))
	if g.m.pen.down() {
		path, ink := canvas.Cell(from.Add(direction)).Union(canvas.Cell(to)), g.m.ink()
		g.editGrid("stroke", g.m.pen.stroke, func(grid engine.Grid) (engine.Grid, error) { return document.Fill(grid, path, ink) })
	}
	g.moveTo(to)
}

func (g *gridSurface) moveTo(cell image.Point) {
	if g.grid.Topology() == engine.Torus && g.selection != nil {
		cell = canvas.Clamp(cell, g.grid.Area()) // Past the seam, the rectangle would turn inside out.
	} else if g.grid.Topology() == engine.Torus {
		cell = cell.Mod(g.grid.Area())
	}
	g.cursor, g.fitted = cell, false
	if g.camera.Follow(g.grid, cell); g.floating != nil {
		g.showFloating()
	}
	g.countSelection()
}

func (g *gridSurface) editGrid(label string, gesture document.Gesture, change func(engine.Grid) (engine.Grid, error)) {
	g.fitted = false
	g.m.edit(label, gesture, func(p *patterns.Pattern) (err error) {
		p.Board, err = change(p.Board.(engine.Grid))
		return err
	}, nil)
}

func (g *gridSurface) paint(label string, gesture document.Gesture, next func(engine.State) engine.State) {
	cell := g.cursor
	g.editGrid(label, gesture, func(grid engine.Grid) (engine.Grid, error) {
		return document.Fill(grid, canvas.Cell(cell), next(grid.At(cell)))
	})
}

func (g *gridSurface) cycleTopology() {
	next := map[engine.Topology]engine.Topology{engine.Bounded: engine.Torus, engine.Torus: engine.Infinite, engine.Infinite: engine.Bounded}
	g.setTopology(next[g.grid.Topology()])
}

// setTopology never drops a cell. A board that never had a size takes the view's.
func (g *gridSurface) setTopology(topology engine.Topology) {
	area := g.lastArea
	if area.Empty() {
		near := g.camera
		near.Zoom = min(near.Zoom, canvas.Braille)
		area = image.Rectangle{Min: near.CellAt(image.Pt(3, 1)), Max: near.CellAt(near.Size.Sub(image.Pt(3, 1)))}
		if area.Empty() {
			area = canvas.Cell(g.cursor)
		}
	}
	g.editGrid("change of board", 0, func(grid engine.Grid) (engine.Grid, error) {
		return grid.WithTopology(topology, area.Union(grid.Bounds()))
	})
}
