package model

import (
	"fmt"
	"image"

	"cellwire/engine"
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
	if g.grid = grid; grid.Topology() != engine.Infinite {
		g.lastArea = grid.Area()
	}
	if grid.Topology() == engine.Torus && !g.cursor.In(grid.Area()) {
		g.cursor = canvas.Clamp(g.cursor, grid.Area())
		g.camera.Follow(grid, g.cursor)
	}
	return true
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
	screen.DrawGrid(g.camera, g.grid)
	ink := canvas.Accent
	if g.m.pen.down() {
		ink = canvas.Warning
	}
	screen.DrawCursor(g.camera, g.grid, g.cursor, ink)
}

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

func (g *gridSurface) hints() []hint { return g.m.drawingHints() }

func (g *gridSurface) leaveMode() bool { return false }

func (g *gridSurface) move(direction image.Point, count int) {
	from, to := g.cursor, g.camera.Zoom.Moved(g.cursor, direction.Mul(count))
	if g.m.pen.down() {
		path, ink := canvas.Cell(from.Add(direction)).Union(canvas.Cell(to)), g.m.ink()
		g.editGrid("stroke", g.m.pen.stroke, func(grid engine.Grid) (engine.Grid, error) { return fill(grid, path, ink) })
	}
	g.moveTo(to)
}

func (g *gridSurface) moveTo(cell image.Point) {
	if g.grid.Topology() == engine.Torus {
		cell = cell.Mod(g.grid.Area())
	}
	g.cursor, g.fitted = cell, false
	g.camera.Follow(g.grid, cell)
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
		return fill(grid, canvas.Cell(cell), next(grid.At(cell)))
	})
}

// grow extends a bounded board to hold an area.
func grow(grid engine.Grid, area image.Rectangle) (engine.Grid, error) {
	if grid.Topology() != engine.Bounded || area.In(grid.Area()) {
		return grid, nil
	}
	return grid.WithTopology(engine.Bounded, grid.Area().Union(area))
}

// fill paints an area. A bounded board grows to hold it, and a torus wraps it.
func fill(grid engine.Grid, area image.Rectangle, state engine.State) (_ engine.Grid, err error) {
	if state != engine.Empty {
		if grid, err = grow(grid, area); err != nil {
			return grid, err
		}
	}
	for _, offset := range wrappings(grid, area) {
		grid = grid.Fill(area.Add(offset), state)
	}
	return grid, nil
}

// wrappings gives the offsets at which the parts of an area land on the board.
func wrappings(grid engine.Grid, area image.Rectangle) []image.Point {
	if grid.Topology() != engine.Torus || area.In(grid.Area()) {
		return []image.Point{{}}
	}
	first, size := area.Min.Mod(grid.Area()).Sub(area.Min), grid.Area().Size()
	return []image.Point{first, first.Sub(image.Pt(size.X, 0)), first.Sub(image.Pt(0, size.Y)), first.Sub(size)}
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
