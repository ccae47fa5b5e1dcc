package model

import (
	"image"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
)

// pointer is a mouse event, placed within the rows between the bars.
type pointer struct {
	tea.MouseEvent
	at image.Point
}

// wheel is 1 for a notch down, -1 for a notch up, and else 0.
func (p pointer) wheel() int {
	return map[tea.MouseButton]int{tea.MouseButtonWheelDown: 1, tea.MouseButtonWheelUp: -1}[p.Button]
}

func (p pointer) clicked() bool {
	return p.Action == tea.MouseActionPress && p.Button == tea.MouseButtonLeft
}

// A second click within doubleClick was meant for the same thing as the first.
const doubleClick = 600 * time.Millisecond

type click struct {
	at   image.Point
	when time.Time
}

// drag hears where the pointer goes while its button is down.
type drag func(from, to image.Point, released bool)

func (m *model) mouse(event tea.MouseEvent) {
	p := pointer{event, image.Pt(event.X, event.Y-m.bars()/2)}
	board := image.Rectangle{Max: m.boardSize()}
	switch {
	case m.dialog != nil:
		m.drag = nil
		if target, ok := m.dialog.(interface{ mouse(pointer) }); ok {
			if target.mouse(p); m.dialog == nil {
				m.closingClick = click{p.at, time.Now()}
			}
		}
	case p.clicked() && p.at == m.closingClick.at && time.Since(m.closingClick.when) < doubleClick:
	case p.Action != tea.MouseActionPress:
		if to := canvas.Clamp(p.at, board); m.drag != nil {
			m.drag(m.dragAt, to, p.Action == tea.MouseActionRelease)
			m.dragAt = to
		}
		if p.Action == tea.MouseActionRelease {
			m.drag = nil
		}
	case p.at.In(board):
		m.message.clear()
		m.keepFitting = m.keepFitting && p.wheel() == 0 && p.Button != tea.MouseButtonMiddle
		m.drag, m.dragAt = m.surface.press(p), p.at
	}
}

func (g *gridSurface) press(p pointer) drag {
	cell := g.camera.CellAt(p.at)
	g.fitted = false
	switch {
	case p.wheel() != 0:
		g.camera.ZoomAbout(g.grid, cell, p.wheel())
	case p.Button == tea.MouseButtonMiddle:
		return func(from, to image.Point, _ bool) { g.camera.Pan(from, to) }
	case g.grid.Topology() == engine.Torus && !cell.In(g.grid.Area()):
	case p.Button == tea.MouseButtonRight:
		return g.dragEraser(p.at)
	case p.Button != tea.MouseButtonLeft:
	case g.floating != nil:
		g.cursor = cell
		return func(_, to image.Point, released bool) {
			if g.cursor = g.cellUnder(to); released && g.floating != nil {
				g.stamp()
			}
		}
	case g.selection != nil || p.Shift || p.Alt || p.Ctrl:
		g.cursor = cell
		g.startSelection(cell)
		return func(_, to image.Point, _ bool) {
			g.cursor = g.cellUnder(to)
			g.countSelection()
		}
	default:
		return g.dragPen(cell)
	}
	return nil
}

func (g *gridSurface) cellUnder(at image.Point) image.Point {
	if g.grid.Topology() == engine.Torus {
		return canvas.Clamp(g.camera.CellAt(at), g.grid.Area())
	}
	return g.camera.CellAt(at)
}

// dragPen toggles a cell, and draws from it if the pointer moves on.
func (g *gridSurface) dragPen(start image.Point) drag {
	gesture, ink := g.m.newGesture(), g.m.ink()
	g.cursor = start
	g.paint("drawing", gesture, g.m.cycle())
	return func(_, at image.Point, _ bool) {
		if from, to := g.cursor, g.cellUnder(at); from != to {
			g.cursor = to
			g.editGrid("drawing", gesture, func(grid engine.Grid) (engine.Grid, error) { return document.Line(grid, from, to, ink) })
		}
	}
}

// dragEraser empties all that each char under the pointer shows.
func (g *gridSurface) dragEraser(start image.Point) drag {
	gesture := g.m.newGesture()
	erase := func(from, to image.Point, _ bool) {
		camera := g.camera
		g.cursor = g.cellUnder(to)
		g.editGrid("erase", gesture, func(grid engine.Grid) (engine.Grid, error) {
			for at := range document.Between(from, to) {
				grid = grid.Fill(camera.CellsAt(grid, at), engine.Empty)
			}
			return grid, nil
		})
	}
	erase(start, start, false)
	return erase
}
