package gridedit

import (
	"fmt"
	"image"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/circuit"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/foresight"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// paste floats a piece with its top left or one of its pins at the cursor, and stamps it as often as the user likes.
type paste struct {
	bare
	piece document.Piece
	// last is nil until the piece has been stamped.
	last *stamp
	// liftedUnder is the board's rule when the piece began to float.
	liftedUnder engine.Rule
	// pin counts from 1 among the piece's signals, and is 0 for its top left.
	pin int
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
	p := &paste{bare: bare{e}, piece: *e.board.Clipboard.Piece, liftedUnder: e.grid.Rule()}
	e.use(p)
	p.zoomOutForBoth()
	p.bringIntoView()
}

// zoomOutForBoth keeps the cells in view that a large paste would push out of it.
func (p *paste) zoomOutForBoth() {
	view, held := p.camera.Cells(p.grid), p.Held()
	isLarge := held.Dx() > view.Dx()/2 || held.Dy() > view.Dy()/2
	if !isLarge || p.camera.Shows(p.grid, held) || p.grid.Shape().IsGlued() {
		return
	}
	both := p.camera
	both.Fit(p.grid, held.Union(p.board.Frame.Bounds.Intersect(view)), 1)
	both.Zoom = max(both.Zoom, p.camera.Zoom)
	p.camera, p.fitted = both, false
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

func (p *paste) Held() image.Rectangle { return p.piece.Area(p.corner()) }

// pins gives the piece's signals, where they mean something.
func (p *paste) pins() []analysis.Signal {
	if !p.rule().IsWireWorld() {
		return nil
	}
	return p.piece.Signals
}

func (p *paste) heldPin() (pin analysis.Signal, isHeld bool) {
	if pins := p.pins(); p.pin > 0 && p.pin <= len(pins) {
		return pins[p.pin-1], true
	}
	return pin, false
}

// corner is where the piece's top left is.
func (p *paste) corner() image.Point {
	pin, _ := p.heldPin()
	return p.cursor.Sub(pin.At)
}

// wouldTouch is what a stamp would mark. It is worked out for each frame, so only for a small part.
func (p *paste) wouldTouch() []image.Point {
	const largest = 128
	design, isCircuit := p.design()
	if !isCircuit || p.board.Clipboard.Mode != document.Or || p.piece.Size.X > largest || p.piece.Size.Y > largest {
		return nil
	}
	cells, err := p.piece.Cells.Translate(p.corner())
	if err != nil {
		return nil
	}
	return circuit.Touches(design, cells)
}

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
	case "switch":
		if len(p.pins()) == 0 {
			return false
		}
		p.pin = (p.pin + in.Times()) % (len(p.pins()) + 1)
		p.bringIntoView()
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
	p.camera.Follow(p.grid, canvas.Clamp(p.Held().Min, reach))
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

// rule is the one that the piece would run under once stamped. A rule that was chosen while it floated stays.
func (p *paste) rule() engine.Rule {
	if p.piece.Furnishes(p.grid) && p.grid.Rule() == p.liftedUnder {
		return p.piece.Setting.Rule
	}
	return p.grid.Rule()
}

// placement has the piece as it would be stamped.
func (p *paste) placement() foresight.Placement {
	piece := p.piece
	if piece.Setting != nil {
		setting := *piece.Setting
		setting.Rule = p.rule()
		piece.Setting = &setting
	}
	return foresight.Placement{Piece: piece, At: p.corner(), Mode: p.board.Clipboard.Mode}
}

func (p *paste) stamp() {
	placement, joints := p.placement(), 0
	piece, at, mode := placement.Piece, placement.At, placement.Mode
	p.draw(p.Held(), edit.Change{
		Label: "paste",
		Doing: "Pasting",
		Apply: func(w document.Work, onto *patterns.Pattern) (err error) {
			piece.Cells = w.Watch(piece.Cells)
			joints, err = piece.Connect(onto, at, mode)
			return err
		},
		Then: func() {
			p.last = &stamp{at: at, grid: p.grid}
			switch {
			case len(p.touches.cells) > 0:
			case joints > 0:
				p.board.Inform("Joined at %s; move for another, or {cancel}", ui.Counted(joints, "pin"))
			default:
				p.board.Inform("Stamped; move for another, or {cancel}")
			}
		},
	})
}

func (p *paste) advance(n int64) {
	rule := p.rule()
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
	if p.liesOnItsStamp() {
		return
	}
	scene.Lane = p.prospects.motion.answer.Shift
	scene.Floating = p.piece.Floating(p.grid, p.corner())
	scene.Marks = append(p.piece.MarksOn(p.grid, p.corner()), scene.Marks...)
	for _, pin := range p.pins() {
		pin.At, _ = p.grid.Shape().Wrap(pin.At.Add(p.corner()))
		scene.Pins = append(scene.Pins, pin)
	}
}

func (p *paste) liesOnItsStamp() bool {
	return p.last != nil && p.last.at == p.corner() && p.last.grid == p.grid
}

func (p *paste) Status() edit.ToolStatus {
	text := fmt.Sprintf("paste %s · %v mode", sizeText(p.Held()), p.board.Clipboard.Mode)
	if pin, isHeld := p.heldPin(); isHeld {
		text = "pin " + pin.Name
		if mate := p.board.SignalText(p.Spot()); mate != "" {
			text += " on " + mate
		}
	}
	status := edit.ToolStatus{Text: text, Brief: text, Ink: ui.Accent, Unstamped: p.last == nil}
	var brought []string
	if rule := p.rule(); rule != p.grid.Rule() {
		brought = append(brought, rule.String())
	}
	if p.piece.Furnishes(p.grid) && p.piece.Setting.BringsBoard(p.grid) {
		brought = append(brought, "a "+kindText(p.piece.Setting.Glued.Topology()))
	}
	if len(brought) > 0 {
		status.Text += " · brings " + strings.Join(brought, " and ")
		return status
	}
	return p.withOutcome(status)
}

// withOutcome gives up the size and the usual mode for that, where room is short.
func (p *paste) withOutcome(status edit.ToolStatus) edit.ToolStatus {
	const fewKinds, manyKinds = 2, 5
	if p.outcomeText(0) == "" {
		return status
	}
	status.Text = joined(status.Text, p.outcomeText(manyKinds))
	status.Brief, status.Least = p.outcomeText(manyKinds), p.outcomeText(fewKinds)
	if mode := p.board.Clipboard.Mode; mode != document.Or {
		status.Brief, status.Least = joined(mode.String(), status.Brief), joined(mode.String(), status.Least)
	}
	return status
}

func (p *paste) Hints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor(ui.Moves, "move", 3), ui.HintFor("toggle", "stamp", 0)}
	if len(p.pins()) > 0 {
		hints = append(hints, ui.HintFor("switch", "hold by a pin", 0))
	}
	if len(p.pins()) > 0 && len(p.board.Signals()) > 0 {
		hints = append(hints, ui.HintFor("next-signal", "to a signal", 0))
	}
	hints = append(hints,
		ui.HintFor("rotate", "rotate", 1),
		ui.HintFor("flip-x", "flip", 2),
		ui.HintFor("step", "phase", 2),
	)
	if p.board.Frame.Playing {
		hints = append(hints, ui.HintFor("play", "pause to foresee", 1))
	} else if !p.rule().IsWireWorld() && !p.grid.IsEmpty() {
		hints = append(hints, ui.HintFor("sweep", "nearby", 1), ui.HintFor("identify", "identify", 1))
	}
	return append(hints,
		ui.HintFor("look-ahead", "ahead", 4),
		ui.HintFor("paste-mode", "mode", 5),
		ui.HintFor("undo", "undo", 6),
		ui.HintFor("cancel", "done", 0),
	)
}
