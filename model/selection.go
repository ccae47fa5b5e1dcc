package model

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

// selection is the rectangle between an anchor and the cursor.
type selection struct {
	anchor  image.Point
	turning *document.Turning
}

func (g *gridSurface) selected() image.Rectangle {
	if g.selection == nil {
		return image.Rectangle{}
	}
	return canvas.Cell(g.selection.anchor).Union(canvas.Cell(g.cursor))
}

func (g *gridSurface) startSelection(anchor image.Point) {
	g.m.pen.lift()
	g.selection, g.floating, g.ruler = &selection{anchor: anchor}, nil, nil
	g.countSelection()
}

func (g *gridSurface) endSelection() {
	g.selection = nil
	g.countSelection()
}

// countSelection has the runner count the selected cells in each frame.
func (g *gridSurface) countSelection() {
	if area := g.selected(); area != g.m.frame.Counted {
		g.m.do(func(t *runner.Task) runner.Reply {
			t.Count(area)
			return nil
		})
	}
}

func (g *gridSurface) toggleSelection() {
	if g.selection != nil {
		g.endSelection()
	} else {
		g.startSelection(g.cursor)
	}
}

func (g *gridSurface) selectAll() {
	area := g.grid.Area()
	if g.grid.Topology() == engine.Infinite {
		area = g.m.frame.Bounds
	}
	if area.Empty() {
		g.m.say("There is nothing to select")
		return
	}
	g.cursor = area.Max.Sub(image.Pt(1, 1))
	g.startSelection(area.Min)
}

// onSelection adapts an action that needs a selection.
func onSelection(run func(*gridSurface, image.Rectangle)) func(*model) {
	return onGrid(func(g *gridSurface) {
		if g.selection == nil {
			g.m.warn("Select first: v from here, a all")
		} else {
			run(g, g.selected())
		}
	})
}

func (g *gridSurface) selectionText() string {
	area, population := g.selected(), "…"
	if g.m.frame.Counted == area {
		population = rounded(g.m.frame.CountedPopulation.String())
	}
	return fmt.Sprintf("selected %d×%d, pop %s", area.Dx(), area.Dy(), population)
}

func selectionHints() []hint {
	return []hint{
		{"←↓↑→", "extend", 4}, hintFor("copy", "copy", 0), hintFor("cut", "cut", 0), hintFor("erase", "erase", 1), hintFor("rotate", "rotate", 1),
		{"X Y", "flip", 2}, hintFor("line", "line", 3), hintFor("random", "random", 3), hintFor("commands", "crop, save", 5), hintFor("cancel", "done", 0),
	}
}

// maxOffered is the most that terminals commonly take for the system clipboard.
const maxOffered = 1 << 20

func (g *gridSurface) copySelection(area image.Rectangle, cut bool) {
	m, verb := g.m, "Copied"
	m.do(func(t *runner.Task) runner.Reply {
		piece, err := document.Lift(t.Pattern(), area)
		if err == nil && cut {
			verb = "Cut"
			err = t.Edit("cut", 0, func(p *patterns.Pattern) error {
				document.Erase(p, area)
				return nil
			})
		}
		var rle bytes.Buffer
		if count := piece.Cells.Census().Population; err == nil && count.IsInt64() && count.Int64() < maxOffered {
			err = patterns.Write(t.Context, &rle, piece.Pattern(), patterns.RLE)
		}
		return m.outcome(err, func() {
			m.clipboard = &piece
			g.endSelection()
			m.say("%s %d×%d; p pastes", verb, area.Dx(), area.Dy())
			if rle.Len() > 0 && rle.Len() < maxOffered {
				m.later(m.terminal.Offer(rle.String()))
			}
		})
	})
}

func (g *gridSurface) eraseSelection() {
	area := g.selected()
	g.m.edit("erase", 0, func(p *patterns.Pattern) error {
		document.Erase(p, area)
		return nil
	}, g.endSelection)
}

// turn acts on the floating paste or else on the selection.
func (g *gridSurface) turn(turn document.Turn, times int) {
	if g.floating != nil {
		g.turnFloating(turn, times)
		return
	}
	onSelection(func(g *gridSurface, area image.Rectangle) {
		turning := g.selection.turning
		g.m.edit("turn", 0, func(p *patterns.Pattern) (err error) {
			turning, err = turning.Turn(p, area, turn, times)
			return err
		}, func() {
			g.selection = &selection{turning.Area.Min, turning}
			g.moveTo(turning.Area.Max.Sub(image.Pt(1, 1)))
		})
	})(g.m)
}

// line joins the selection's anchor to the cursor, or starts a selection to do so.
func (g *gridSurface) line() {
	if g.selection == nil {
		g.startSelection(g.cursor)
		g.m.say(`Move to the other end and press \`)
		return
	}
	from, to, ink := g.selection.anchor, g.cursor, g.m.ink()
	g.editGrid("line", 0, func(grid engine.Grid) (engine.Grid, error) { return document.Line(grid, from, to, ink) })
	g.endSelection()
}

// density is the count as a percentage, and a half without one.
func (m *model) density() float64 {
	if m.count == 0 {
		return 0.5
	}
	return float64(min(m.count, 100)) / 100
}

func (g *gridSurface) scatter() {
	onSelection(func(g *gridSurface, area image.Rectangle) {
		density := g.m.density()
		g.editGrid("random fill", 0, func(grid engine.Grid) (engine.Grid, error) {
			return document.Scatter(grid, area, density, rand.Uint64())
		})
	})(g.m)
}

// crop keeps only the selection. A finite board shrinks to it.
func (g *gridSurface) crop(area image.Rectangle) {
	g.editGrid("crop", 0, func(grid engine.Grid) (engine.Grid, error) {
		return grid.Crop(area).WithTopology(grid.Topology(), area)
	})
	g.endSelection()
}

func (g *gridSurface) saveSelection(area image.Rectangle) {
	g.m.askPath("Save the selection as", "", "selection.rle", formatsNote, func(path string) error {
		g.m.writeCopy(path, func(t *runner.Task) (patterns.Pattern, error) {
			piece, err := document.Lift(t.Pattern(), area)
			return piece.Pattern(), err
		})
		return nil
	})
}
