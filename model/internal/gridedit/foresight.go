package gridedit

import (
	"cmp"
	"errors"
	"image"
	"runtime"

	"cellwire/engine"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/foresight"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
)

// defaultAhead is how far the ghost is without a count.
const defaultAhead = 30

// prospects is what is known of the board's future.
type prospects struct {
	seer    foresight.Seer
	outcome inquiry[situation, *foresight.Outcome]
	motion  inquiry[situation, foresight.Motion]
	ghost   inquiry[situation, *engine.Grid]
	// ahead is the generations to the ghost, or 0 while there is none.
	ahead int64
}

// A situation is a board, perhaps under a floating paste.
type situation struct {
	grid, cells engine.Grid
	rule        engine.Rule
	at          image.Point
	mode        document.PasteMode
	// ahead and revision count only for the ghost, which a circuit's sends have a say in.
	ahead    int64
	revision int
}

// Refresh implements edit.Editor. While time runs, nothing is foreseen.
func (e *Editor) Refresh() {
	now := situation{grid: e.grid}
	placement, floats := e.Floating()
	if floats {
		now.cells, now.rule = placement.Piece.Cells, e.tool.(*paste).rule()
		now.at, now.mode = placement.At, placement.Mode
	}
	paused := !e.board.Frame.Playing
	if floats && !now.rule.IsWireWorld() {
		e.askMotion(now, placement.Piece)
	} else {
		e.prospects.motion.drop()
	}
	if floats && paused && !now.rule.IsWireWorld() {
		e.askOutcome(now, placement)
	} else {
		e.prospects.outcome.drop()
	}
	if paused && e.prospects.ahead > 0 {
		e.askGhost(now, placement, floats)
	} else {
		e.prospects.ghost.drop()
	}
}

// Close implements edit.Editor.
func (e *Editor) Close() {
	e.prospects.outcome.drop()
	e.prospects.motion.drop()
	e.prospects.ghost.drop()
}

func (e *Editor) askMotion(now situation, piece document.Piece) {
	question := situation{cells: now.cells, rule: now.rule}
	e.prospects.motion.ask(e.board, question, func(run *job.Run) (foresight.Motion, error) {
		return foresight.MotionOf(run.Context, piece, now.rule, run.Memory)
	})
}

func (e *Editor) askOutcome(now situation, placement foresight.Placement) {
	seer := &e.prospects.seer
	e.prospects.outcome.ask(e.board, now, func(run *job.Run) (*foresight.Outcome, error) {
		outcome, err := seer.Foresee(run.Context, now.grid, placement, run.Memory)
		return &outcome, err
	})
}

func (e *Editor) askGhost(now situation, placement foresight.Placement, floats bool) {
	now.ahead, now.revision = e.prospects.ahead, e.board.Frame.Revision
	stimulus := e.board.Frame.Tests.Playing()
	e.prospects.ghost.ask(e.board, now, func(run *job.Run) (_ *engine.Grid, err error) {
		start := now.grid
		if floats {
			if start, err = placement.On(start); err != nil {
				return nil, err
			}
		}
		later := stimulus.Start(start, engine.Options{Memory: run.Memory})
		if err := later.Advance(run.Context, now.ahead); err != nil {
			return nil, err
		}
		return new(later.Board().(engine.Grid)), nil
	})
}

// LookAhead shows a ghost so many generations on. Without a count, it turns the ghost on or off.
func (e *Editor) LookAhead(count int) {
	switch {
	case count > 0:
		e.prospects.ahead = int64(count)
	case e.prospects.ahead > 0:
		e.prospects.ahead = 0
		e.board.Inform("The ghost is off")
		return
	default:
		e.prospects.ahead = defaultAhead
	}
	ahead := ui.Grouped(e.prospects.ahead)
	e.board.Pause(func() { e.board.Inform("Ghost of generation +%s; 100{look-ahead} looks 100 ahead", ahead) })
}

// aheadText tells of the ghost.
func (e *Editor) aheadText() string {
	ghost := &e.prospects.ghost
	switch {
	case e.prospects.ahead == 0 || e.board.Frame.Playing:
		return ""
	case ghost.answer == nil && !ghost.isOpen:
		return "no ghost: too large"
	}
	return "ghost +" + ui.Grouped(e.prospects.ahead)
}

// outcomeText names so many kinds of object. It is empty where there is nothing to tell.
func (e *Editor) outcomeText(mostKinds int) string {
	switch outcome := &e.prospects.outcome; {
	case outcome.answer != nil:
		return "if stamped: " + outcome.answer.Timed(mostKinds)
	case outcome.isOpen:
		return "if stamped: …"
	}
	return ""
}

// Floating is false unless a paste floats, with cells that the board does not have yet.
func (e *Editor) Floating() (_ foresight.Placement, floats bool) {
	p, isPasting := e.tool.(*paste)
	if !isPasting || p.liesOnItsStamp() {
		return foresight.Placement{}, false
	}
	return p.placement(), true
}

var errTooFar = errors.New("a sweep reaches up to 50 cells to each side")

// Sweep lists what the paste would make within so many cells, or for 0 within the usual number.
func (e *Editor) Sweep(radius int) {
	p, isPasting := e.tool.(*paste)
	switch {
	case !isPasting:
		e.board.Warn("A sweep tries a floating paste: {paste} floats the clipboard, and {library} has parts")
	case p.rule().IsWireWorld():
		e.board.Warn("Wire stays where it is put, so there is nothing to sweep; {look-ahead} looks ahead")
	case radius > foresight.MaxRadius:
		e.board.Fail(errTooFar)
	default:
		p.sweep(cmp.Or(radius, foresight.DefaultRadius))
	}
}

func (p *paste) sweep(radius int) {
	from := p.placement()
	p.board.Work(job.Job{Doing: "Preparing the sweep"}, func(t *runner.Task) job.Reply {
		t.Play(false)
		sweep, err := foresight.NewSweep(t.Context, t.Pattern().Board.(engine.Grid), from, radius, t.Memory)
		threads := min(cmp.Or(t.Options().Threads, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
		return p.board.Outcome(err, func() { dialog.Sweep{Sweep: sweep, Threads: threads, Place: p.put}.Open(p.board) })
	})
}

// put makes a placement the paste's own.
func (p *paste) put(placement foresight.Placement) {
	p.piece, p.pin, p.last = placement.Piece, 0, nil
	p.MoveTo(placement.At)
}
