package dialog

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

const (
	previewInterval = 100 * time.Millisecond
	// previewLength is the generations after which a preview starts again.
	previewLength = 300
)

// preview plays a pattern in a browser. It works on a board of its own, so that it never holds up the document.
// Each frame is a job, and the next starts only once the last is on screen.
type preview struct {
	host ui.Host
	// working is the job in hand, and nil once the preview has stopped.
	working *job.Run
	err     error

	pattern patterns.Pattern
	facts   string
	frame   previewFrame
	// drawing and projection are for a graph.
	drawing    *canvas.Drawing
	projection *canvas.Projection
}

type previewFrame struct {
	board engine.Board
	// seen holds every cell so far, so that the view only ever widens.
	seen image.Rectangle
	// simulation is for the next frame's job alone.
	simulation engine.Simulation
}

func startPreview(host ui.Host, loader load.Loader) *preview {
	p := &preview{host: host}
	p.work(func(run *job.Run) job.Reply {
		loaded, drawing, err := loadPreview(run, loader)
		if err != nil {
			return func() { p.err = err }
		}
		population := ui.WithCommas(loaded.Board.Census().Population.String())
		first := firstFrame(loaded.Board, run.Memory)
		return func() {
			p.pattern = loaded.Pattern
			p.drawing = drawing
			p.facts = fmt.Sprintf("%v · %s cells", loaded.Board.Rule(), population)
			p.show(first)
		}
	})
	return p
}

func loadPreview(run *job.Run, loader load.Loader) (load.Loaded, *canvas.Drawing, error) {
	loaded, err := loader.In(run)
	g, isGraph := loaded.Board.(graph.Graph)
	if err != nil || !isGraph {
		return loaded, nil, err
	}
	drawing, err := canvas.NewDrawing(run.Context, graph.Budget{Memory: run.Memory}, g)
	return loaded, drawing, err
}

func (p *preview) work(work job.Work) {
	p.working = p.host.Do(job.Job{Doing: "Previewing", Share: job.Eighth, Background: true}, work)
}

func (p *preview) stop() {
	p.working.Cancel()
	p.working = nil
}

func (p *preview) show(frame previewFrame) {
	if p.working == nil {
		return
	}
	p.frame = frame
	start := p.pattern.Board
	p.work(func(run *job.Run) job.Reply {
		select {
		case <-run.Context.Done():
			return nil
		case <-time.After(previewInterval):
		}
		following, ok := frame.following(run, start)
		if !ok {
			return nil // A pattern too large to play stays as it is.
		}
		return func() { p.show(following) }
	})
}

func firstFrame(start engine.Board, memory int64) previewFrame {
	return previewFrame{simulation: start.Start(engine.Options{Memory: memory})}.updated()
}

func (f previewFrame) updated() previewFrame {
	f.board = f.simulation.Board()
	if grid, ok := f.board.(engine.Grid); ok {
		f.seen = f.seen.Union(grid.Bounds())
	}
	return f
}

func (f previewFrame) following(run *job.Run, start engine.Board) (previewFrame, bool) {
	played := f.board.Generation() - start.Generation()
	if played >= previewLength || played > 0 && isSpent(f.board) {
		return firstFrame(start, run.Memory), true
	}
	if err := f.simulation.Advance(run.Context, 1); err != nil {
		return f, false
	}
	return f.updated(), true
}

// isSpent reports whether a board has died out, or is a circuit without electrons.
func isSpent(board engine.Board) bool {
	census := board.Census()
	if board.Rule().IsWireWorld() {
		return census.Heads.Sign() == 0 && census.Tails.Sign() == 0
	}
	return census.Population.Sign() == 0
}

func (p *preview) isLoaded() bool { return p != nil && p.frame.board != nil }

// caption is why the pattern cannot be shown, or else the given one, or else the start of its comments.
func (p *preview) caption(given Line) Line {
	const mostComments = 4
	caption := given
	if _, isUnclear := errors.AsType[*patterns.SymbolsError](p.err); isUnclear {
		caption.Text = "A grid in symbols of its own. Open it to give them their states."
	} else if p.err != nil {
		caption = Line{Text: p.host.Explain(p.err), Ink: ui.Danger}
	} else if given.Text == "" {
		caption.Text = strings.Join(p.pattern.Comments[:min(mostComments, len(p.pattern.Comments))], " ")
	}
	caption.Text = strings.Join(strings.Fields(caption.Text), " ")
	return caption
}

// lines is the picture above a caption, in exactly the given size. The preview may be nil.
func (p *preview) lines(theme *ui.Theme, size image.Point, given string) []string {
	const longestCaption = 4
	caption := Line{Text: given}
	if p != nil {
		caption = p.caption(caption)
	}
	var text []string
	if caption.Text != "" {
		text = theme.Paragraph(caption.Ink, caption.Text, size.X)
	}
	text = text[:min(len(text), longestCaption)]
	if p.isLoaded() {
		text = append(text, theme.Styled(ui.Muted, p.facts))
	}
	text = text[:min(len(text), size.Y)]
	size.Y -= len(text)
	if !p.isLoaded() || size.Y == 0 {
		return append(make([]string, size.Y), text...)
	}
	return append(p.picture(theme, size), text...)
}

func (p *preview) picture(theme *ui.Theme, size image.Point) []string {
	screen := canvas.NewScreen(theme, size)
	switch board := p.frame.board.(type) {
	case engine.Grid:
		screen.DrawFitted(board, p.frame.seen)
	case graph.Graph:
		if p.projection == nil || p.projection.Size != size {
			p.projection = p.drawing.Project(p.drawing.Fit(size, image.Point{}))
		}
		screen.DrawGraph(p.projection, canvas.NewGraphScene(board))
	}
	return screen.Rows()
}
