package gridedit

import (
	"errors"
	"fmt"
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// paste floats a piece with its top left at the cursor, and stamps it as often as the user likes.
type paste struct {
	bare
	piece document.Piece
	// last is nil until the piece has been stamped.
	last *stamp
}

// stamp is where a piece was stamped, and the board that this gave.
type stamp struct {
	at   image.Point
	grid engine.Grid
}

// Paste floats the clipboard.
func (e *Editor) Paste() {
	if e.board.Clipboard.Piece == nil {
		e.board.Warn("Nothing is copied yet: {select} selects and {copy} copies")
		return
	}
	p := &paste{bare: bare{e}, piece: *e.board.Clipboard.Piece}
	e.use(p)
	p.bringIntoView()
}

var errNoPart = errors.New("only a grid that has cells can be pasted")

// TakePart floats a pattern from elsewhere, which also becomes the clipboard.
func (e *Editor) TakePart(loader load.Loader) {
	e.board.Do(job.Job{Doing: "Opening", Share: job.Reading}, func(run *job.Run) job.Reply {
		piece, err := loadPart(run, loader)
		return e.board.Outcome(err, func() {
			e.board.Clipboard.Piece = &piece
			e.Paste()
			if piece.Cells.Rule() != e.grid.Rule() {
				e.board.Warn("This part is made for %v, and the board runs %v", piece.Cells.Rule(), e.grid.Rule())
			}
		})
	})
}

func loadPart(run *job.Run, loader load.Loader) (document.Piece, error) {
	part, err := loader.In(run)
	if err != nil {
		return document.Piece{}, err
	}
	grid, isGrid := part.Board.(engine.Grid)
	if !isGrid || grid.IsEmpty() {
		return document.Piece{}, errNoPart
	}
	return document.Lift(part.Pattern, grid.Bounds())
}

// NextPasteMode changes how a stamp meets the cells under it.
func (e *Editor) NextPasteMode() {
	clipboard := e.board.Clipboard
	clipboard.Mode = clipboard.Mode.Next()
	// A floating paste has the mode in its status.
	if !e.isPasting() {
		e.board.Inform("Paste mode: %v", clipboard.Mode)
	}
}

func (e *Editor) isPasting() bool {
	_, pasting := e.tool.(*paste)
	return pasting
}

func (p *paste) Held() image.Rectangle { return p.piece.Area(p.cursor) }

func (p *paste) Handle(in edit.Input) bool {
	if turn, times, ok := turnFor(in); ok {
		p.change("Turning", func(_ *runner.Task, piece document.Piece) (document.Piece, error) {
			return piece.Turned(turn, times)
		})
		return true
	}
	switch in.Action {
	case "toggle":
		p.stamp()
	case "step":
		p.advance(int64(in.Times()))
	default:
		return false
	}
	return true
}

func (p *paste) MoveTo(cell image.Point) {
	p.bare.MoveTo(cell)
	p.bringIntoView()
}

// bringIntoView shows as much of the paste as leaves the cursor on screen.
func (p *paste) bringIntoView() {
	reach := p.grid.Area().Union(canvas.Cell(p.cursor))
	p.camera.Follow(p.grid, canvas.Clamp(p.Held().Max, reach))
	p.camera.Follow(p.grid, p.cursor)
}

// Click carries the paste, and stamps it where the button comes up.
func (p *paste) Click(cell image.Point) edit.Drag {
	p.cursor = cell
	return func(_, to image.Point, released bool) {
		p.cursor = p.cellUnder(to)
		if released {
			p.stamp()
		}
	}
}

func (p *paste) stamp() {
	piece, at := p.piece, p.cursor
	mode := p.board.Clipboard.Mode
	p.fitted = false
	p.board.Edit(edit.Change{
		Label: "paste",
		Doing: "Pasting",
		Apply: func(_ document.Work, onto *patterns.Pattern) error { return piece.Stamp(onto, at, mode) },
		Then: func() {
			p.last = &stamp{at: at, grid: p.grid}
			p.board.Inform("Stamped; move for another, or {cancel}")
		},
	})
}

func (p *paste) advance(n int64) {
	rule := p.grid.Rule()
	p.change("Advancing the paste", func(t *runner.Task, piece document.Piece) (document.Piece, error) {
		return piece.Advanced(t.Context, n, rule, t.Options())
	})
}

// change replaces the piece by what a job makes of it.
func (p *paste) change(doing string, remake func(*runner.Task, document.Piece) (document.Piece, error)) {
	piece := p.piece
	p.board.Attempt(doing, func(t *runner.Task, w document.Work) (err error) {
		piece.Cells = w.Watch(piece.Cells)
		piece, err = remake(t, piece)
		return err
	}, func() {
		p.piece = piece
		p.last = nil
	})
}

func (p *paste) Draw(scene *canvas.Scene) {
	scene.Paste = p.Held()
	// Over its own stamp, a paste would show as one great collision.
	if p.last != nil && p.last.at == p.cursor && p.last.grid == p.grid {
		return
	}
	for _, offset := range document.Wrappings(p.grid, p.Held()) {
		if cells, err := p.piece.Cells.Translate(p.cursor.Add(offset)); err == nil {
			scene.Floating = append(scene.Floating, cells)
		}
	}
}

func (p *paste) Status() edit.ToolStatus {
	text := fmt.Sprintf("paste %s · %v mode", sizeText(p.Held()), p.board.Clipboard.Mode)
	return edit.ToolStatus{Text: text, Ink: ui.Accent}
}

func (*paste) Hints() []ui.Hint {
	return []ui.Hint{
		ui.HintFor(ui.Moves, "move", 2),
		ui.HintFor("toggle", "stamp", 0),
		ui.HintFor("rotate rotate-back", "rotate", 1),
		ui.HintFor("flip-x flip-y", "flip", 1),
		ui.HintFor("step", "phase", 2),
		ui.HintFor("paste-mode", "mode", 3),
		ui.HintFor("undo", "undo", 4),
		ui.HintFor("cancel", "done", 0),
	}
}
