package edit

import (
	"cmp"
	"image"
	"slices"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// Board is an open board as the screen's goroutine has it: its latest frame, and the way to send it commands.
// It outlasts the editors, which come and go with the kind of board.
type Board struct {
	ui.Voice
	Frame     runner.Frame
	Clipboard *Clipboard
	// Following refits the view as the pattern plays, and Trail shades what has just died.
	Following, Trail bool
	// Charting is set while the chart shows.
	Charting  bool
	Colouring canvas.Colouring
	// Char is as the layout has it.
	Char image.Point

	jobs   *job.Pool
	runner *runner.Runner
	// ink is the state that the user last chose, under inkRule.
	ink     engine.State
	inkRule engine.Rule
	// strokes numbers the gestures.
	strokes document.Gesture
	// drag hears the mouse while a button is down, and dragAt is where that last was.
	drag   Drag
	dragAt image.Point
}

// Clipboard is shared by all boards.
type Clipboard struct {
	// Piece is nil until something is copied.
	Piece *document.Piece
	Mode  document.PasteMode
}

// NewBoard returns the board that a runner owns.
func NewBoard(host ui.Host, jobs *job.Pool, r *runner.Runner, clipboard *Clipboard) *Board {
	b := &Board{Voice: ui.Voice{Host: host}, Clipboard: clipboard, jobs: jobs, runner: r}
	b.Frame, _ = r.Take() // Nothing has been sent that could reply.
	return b
}

// Rule is the one on screen.
func (b *Board) Rule() engine.Rule { return b.Frame.Board.Rule() }

// Work does a job on the document.
func (b *Board) Work(j job.Job, command runner.Command) { b.runner.Do(b.jobs.Prepare(j), command) }

// Send does a command that is too short to cancel.
func (b *Board) Send(command runner.Command) { b.Work(job.Job{}, command) }

// Set sends a command that cannot fail and has nothing to say.
func (b *Board) Set(change func(*runner.Task)) {
	b.Send(func(t *runner.Task) job.Reply {
		change(t)
		return nil
	})
}

// Pause stops time, so that what comes next holds still. Then may be nil.
func (b *Board) Pause(then func()) {
	b.Send(func(t *runner.Task) job.Reply {
		t.Play(false)
		return then
	})
}

// Outcome is the reply that shows an error, or else runs done, which may be nil.
func (b *Board) Outcome(err error, done func()) job.Reply {
	if err != nil {
		return func() { b.Fail(err) }
	}
	return done
}

// Change is one edit.
type Change struct {
	// Label names it for undo, as in "Undid paste".
	Label string
	// Doing names it while it takes long, as in "Pasting". Without a name, it is "Editing".
	Doing string
	// Gesture joins it to the other edits of a stroke.
	Gesture document.Gesture
	Apply   Apply
	// ReachesElectrons is as in document.Edit.
	ReachesElectrons bool
	// Then runs if it worked, and may be nil.
	Then func()
}

// Apply changes a pattern, whose board is watched already.
type Apply func(document.Work, *patterns.Pattern) error

// Edit makes a change, unless that is cancelled.
func (b *Board) Edit(c Change) {
	var lost []string
	b.Attempt(cmp.Or(c.Doing, "Editing"), func(t *runner.Task, w document.Work) error {
		before := t.Design()
		change := func(p *patterns.Pattern) error { return c.Apply(w, p) }
		err := t.Make(document.Edit{
			Label: c.Label, Gesture: c.Gesture, Change: change, ReachesElectrons: c.ReachesElectrons,
		})
		lost = lostTests(before, t.Design())
		return err
	}, func() {
		if c.Then != nil {
			c.Then()
		}
		b.tellLost(lost)
	})
}

// lostTests gives those that went with their signals.
func lostTests(before, after patterns.Pattern) []string {
	if len(after.Comments) >= len(before.Comments) || slices.Equal(before.Signals, after.Signals) {
		return nil
	}
	kept := after.Tests()
	return slices.DeleteFunc(before.Tests(), func(line string) bool { return slices.Contains(kept, line) })
}

func (b *Board) tellLost(tests []string) {
	switch {
	case len(tests) == 1:
		b.Warn("With its signal went %.50q", tests[0])
	case len(tests) > 1:
		b.Warn("With the signals went %.40q and %d more", tests[0], len(tests)-1)
	}
}

// Attempt is a job that leaves the document as it was if it fails or is cancelled.
// Otherwise then runs, which may be nil.
func (b *Board) Attempt(doing string, try func(*runner.Task, document.Work) error, then func()) {
	b.Work(job.Job{Doing: doing}, func(t *runner.Task) job.Reply {
		work := document.Work{Context: t.Context, Memory: t.Memory, Report: t.Report}
		err := t.Attempt(work, func(w document.Work) error { return try(t, w) })
		return b.Outcome(err, then)
	})
}

// OfBoard applies a change to the board of a pattern, which must be a B.
func OfBoard[B engine.Board](change func(B) (B, error)) Apply {
	return func(_ document.Work, p *patterns.Pattern) (err error) {
		p.Board, err = change(p.Board.(B))
		return err
	}
}

// NewStroke gives a gesture that joins edits into one undo step.
func (b *Board) NewStroke() document.Gesture {
	b.strokes++
	return b.strokes
}

// Ink is what the pen draws: the state that was last chosen, if the rule has it.
func (b *Board) Ink() engine.State {
	// A rule file that is read again keeps its name.
	same := b.inkRule.SharesStates(b.Rule()) || b.inkRule.String() == b.Rule().String()
	if b.ink != engine.Empty && same && int(b.ink) < b.Rule().States() {
		return b.ink
	}
	return b.Rule().Ink()
}

// ChooseInk sets that state.
func (b *Board) ChooseInk(state engine.State) { b.ink, b.inkRule = state, b.Rule() }

// Toggler takes a cell through WireWorld's states, and under any other rule between empty and the ink.
func (b *Board) Toggler() Brush {
	if b.Rule().IsWireWorld() {
		return Cycle(b.Rule())
	}
	ink := b.Ink()
	return func(state engine.State) engine.State {
		if state == ink {
			return engine.Empty
		}
		return ink
	}
}

// OnCircuit does something under WireWorld, and else says that it needs that.
func (b *Board) OnCircuit(do func()) {
	if !b.Rule().IsWireWorld() {
		b.Warn("That key is for WireWorld: {switch} switches to it")
		return
	}
	do()
}

// SetBreakpoint makes play stop when a probe fires. The name "" makes it stop for none.
func (b *Board) SetBreakpoint(probe string) {
	b.Send(func(t *runner.Task) job.Reply {
		t.SetBreakpoint(probe)
		if probe == "" {
			return func() { b.Inform("No probe stops play") }
		}
		return func() { b.Inform("Play stops when %s fires", probe) }
	})
}

// StartDrag has a drag, which may be nil, hear the pointer from where its button went down.
func (b *Board) StartDrag(drag Drag, at image.Point) { b.drag, b.dragAt = drag, at }

// DragTo moves the pointer of the drag, if there is one.
func (b *Board) DragTo(at image.Point, released bool) {
	if b.drag != nil {
		b.drag(b.dragAt, at, released)
	}
	b.dragAt = at
	if released {
		b.EndDrag()
	}
}

// IsDragging reports whether a button is down, and heard.
func (b *Board) IsDragging() bool { return b.drag != nil }

// EndDrag passes over the rest of a drag.
func (b *Board) EndDrag() { b.drag = nil }
