package model

import (
	"context"
	"fmt"
	"image"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/patterns"
)

const (
	previewInterval = 100 * time.Millisecond
	// previewLength is the generations after which a preview starts again.
	previewLength = 300
	previewMemory = 256 << 20
)

// preview plays a pattern in a browser. It works on a board of its own, in
// Bubble Tea's commands, so that it never holds up the document.
type preview struct {
	// showing is the run whose frames count; it is nil when there is none.
	showing *previewRun
	previewMsg
	picture *canvas.Picture
}

type previewRun struct {
	ctx        context.Context
	cancel     context.CancelFunc
	pattern    patterns.Pattern
	drawing    *canvas.Drawing
	facts      string
	simulation engine.Simulation
}

type previewMsg struct {
	run   *previewRun
	board engine.Board
	// seen holds every cell so far, so that the view only ever widens.
	seen image.Rectangle
	err  error
}

func (p *preview) stop() {
	if p.showing != nil {
		p.showing.cancel()
	}
	*p = preview{}
}

func (p *preview) start(ctx context.Context, source loader) tea.Cmd {
	run := &previewRun{}
	run.ctx, run.cancel = context.WithCancel(ctx)
	p.showing = run
	return func() tea.Msg {
		pattern, _, err := source(run.ctx, patterns.Options{Memory: previewMemory})
		if g, isGraph := pattern.Board.(graph.Graph); isGraph && err == nil {
			run.drawing, err = canvas.NewDrawing(run.ctx, g)
		}
		if err != nil {
			return previewMsg{run: run, err: err}
		}
		run.pattern = pattern
		run.facts = fmt.Sprintf("%v · %s cells", pattern.Board.Rule(), withCommas(pattern.Board.Census().Population.String()))
		return run.rewind()
	}
}

func (r *previewRun) rewind() previewMsg {
	r.simulation = r.pattern.Board.Start(engine.Options{Memory: previewMemory})
	return r.frame(image.Rectangle{})
}

func (r *previewRun) frame(seen image.Rectangle) previewMsg {
	board := r.simulation.Board()
	if grid, ok := board.(engine.Grid); ok {
		seen = seen.Union(grid.Bounds())
	}
	return previewMsg{run: r, board: board, seen: seen}
}

func (p *preview) receive(msg previewMsg) tea.Cmd {
	if msg.run != p.showing {
		return nil
	}
	if p.previewMsg = msg; msg.err != nil {
		return nil
	}
	return tea.Tick(previewInterval, func(time.Time) tea.Msg { return msg.run.next(msg) })
}

// next is the frame after last. A pattern too large to play stays as it is.
func (r *previewRun) next(last previewMsg) tea.Msg {
	played, census := last.board.Generation()-r.pattern.Board.Generation(), last.board.Census()
	if spent := census.Population.Sign() == 0 || last.board.Rule().IsWireWorld() && census.Heads.Sign()+census.Tails.Sign() == 0; played >= previewLength || spent && played > 0 {
		return r.rewind()
	}
	if r.simulation.Advance(r.ctx, 1) != nil {
		return nil
	}
	return r.frame(last.seen)
}

// lines draws the preview above its caption, in exactly the given size.
func (p *preview) lines(m *model, size image.Point, caption string) []string {
	var text []string
	ink := canvas.Plain
	if p.err != nil {
		caption, ink = describe(p.err), canvas.Danger
	} else if p.board != nil && caption == "" {
		caption = strings.Join(p.run.pattern.Comments[:min(4, len(p.run.pattern.Comments))], " ")
	}
	if caption != "" {
		for _, line := range wrap(patterns.Printable(strings.Join(strings.Fields(caption), " ")), size.X) {
			text = append(text, m.styled(ink, line))
		}
	}
	text = text[:min(len(text), 4)]
	if p.board != nil {
		text = append(text, m.styled(canvas.Muted, p.run.facts))
	}
	text = text[:min(len(text), size.Y)]
	if size.Y -= len(text); size.Y == 0 || size.X <= 0 {
		return text
	}
	screen := canvas.NewScreen(m.theme, size)
	switch board := p.board.(type) {
	case engine.Grid:
		screen.DrawFitted(board, p.seen)
	case graph.Graph:
		if p.picture == nil || p.picture.Size != size {
			p.picture = p.run.drawing.Picture(p.run.drawing.Fit(size))
		}
		screen.DrawGraph(p.picture, board, -1)
	}
	return append(screen.Rows(), text...)
}
