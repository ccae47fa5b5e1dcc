package model

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/runner"
	"cellwire/patterns"
)

func (g *gridSurface) float(piece document.Piece) {
	g.m.pen.lift()
	g.leaveMode()
	g.floating = &piece
	g.showFloating()
}

// showFloating brings as much of the paste into view as leaves the cursor there.
func (g *gridSurface) showFloating() {
	g.camera.Follow(g.grid, canvas.Clamp(g.floating.Area(g.cursor).Max, g.grid.Area().Union(canvas.Cell(g.cursor))))
	g.camera.Follow(g.grid, g.cursor)
}

func (g *gridSurface) paste() {
	if g.m.clipboard == nil {
		g.m.warn("Nothing is copied yet: v selects and y copies")
		return
	}
	g.float(*g.m.clipboard)
}

// takePart floats a pattern from elsewhere, which also becomes the clipboard.
func (m *model) takePart(load loader) {
	onGrid(func(g *gridSurface) {
		rule := g.grid.Rule()
		options := patterns.Options{Memory: m.config.Open.Memory}
		m.work(func(t *runner.Task) runner.Reply {
			part, _, err := load.on(t, options)
			if err != nil {
				return m.outcome(err, nil)
			}
			grid, isGrid := part.Board.(engine.Grid)
			if !isGrid || grid.IsEmpty() {
				return m.outcome(errors.New("only a grid that has cells can be pasted"), nil)
			}
			piece, err := document.Lift(part, grid.Bounds())
			return m.outcome(err, func() {
				m.clipboard = &piece
				if g.float(piece); grid.Rule() != rule {
					m.warn("This part is made for %v, and the board runs %v", grid.Rule(), rule)
				}
			})
		})
	})(m)
}

// pasteText takes text from the terminal's own paste. It never runs as keys.
func (m *model) pasteText(text string) {
	m.message.clear()
	if m.dialog != nil {
		if typist, ok := m.dialog.(interface{ insert(string) }); ok {
			line, _, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(text[:min(len(text), 4096)], "\r", "\n")), "\n")
			typist.insert(line)
		}
		return
	}
	rule := m.frame.Board.Rule()
	m.takePart(func(ctx context.Context, options patterns.Options) (patterns.Pattern, document.File, error) {
		options.Rule = &rule
		p, err := patterns.Read(ctx, "Pasted text", strings.NewReader(text), options)
		return p, document.File{}, err
	})
}

// stamp is a paste where it was stamped, and the board that this gave.
type stamp struct {
	piece *document.Piece
	at    image.Point
	grid  engine.Grid
}

func (g *gridSurface) stamp() {
	piece, at, mode := *g.floating, g.cursor, g.m.pasteMode
	g.fitted = false
	g.m.edit("paste", 0, func(p *patterns.Pattern) error { return piece.Stamp(p, at, mode) }, func() {
		g.stamped = stamp{g.floating, at, g.grid}
		g.m.say("Stamped; move for another, or esc")
	})
}

// changeFloating replaces the floating paste by what change makes of it on the runner.
func (g *gridSurface) changeFloating(change func(*runner.Task, document.Piece) (document.Piece, error)) {
	piece := *g.floating
	g.m.work(func(t *runner.Task) runner.Reply {
		changed, err := change(t, piece)
		return g.m.outcome(err, func() { g.floating = &changed })
	})
}

func (g *gridSurface) turnFloating(turn document.Turn, times int) {
	g.changeFloating(func(_ *runner.Task, piece document.Piece) (document.Piece, error) { return piece.Turned(turn, times) })
}

func (g *gridSurface) advanceFloating(n int64) {
	rule := g.grid.Rule()
	g.changeFloating(func(t *runner.Task, piece document.Piece) (document.Piece, error) {
		defer t.Busy("Advancing the paste")()
		return piece.Advanced(t.Context, n, rule, t.Options())
	})
}

func (g *gridSurface) cyclePasteMode() {
	if g.m.pasteMode = g.m.pasteMode.Next(); g.floating == nil {
		g.m.say("Paste mode: %v", g.m.pasteMode)
	}
}

func (g *gridSurface) floatingText() string {
	return fmt.Sprintf("paste %d×%d · %v mode", g.floating.Size.X, g.floating.Size.Y, g.m.pasteMode)
}

func floatingHints() []hint {
	return []hint{
		{"←↓↑→", "move", 2}, hintFor("toggle", "stamp", 0), {"> <", "rotate", 1}, {"X Y", "flip", 1},
		hintFor("step", "phase", 2), hintFor("paste-mode", "mode", 3), hintFor("undo", "undo", 4), hintFor("cancel", "done", 0),
	}
}
