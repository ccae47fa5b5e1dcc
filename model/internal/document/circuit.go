package document

import (
	"errors"
	"maps"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// bench keeps a WireWorld board's design apart from its run. Edits go to the design, which is what
// is checked and saved. Pulses, and the electrons in flight, belong to the run.
type bench struct {
	design       engine.Board
	expectations []analysis.Expectation
	// stimulus has the design's sends, and the run's pulses.
	stimulus analysis.Stimulus
	// row holds the inputs of a run that plays a row of the truth table, and so no sends. It is nil for any other.
	row map[string]int
}

func (c bench) exists() bool { return c.design != nil }

func benchOf(design patterns.Pattern) bench {
	if !design.Board.Rule().IsWireWorld() {
		return bench{}
	}
	playable := design.Playable()
	return bench{design: design.Board, expectations: playable.Expectations, stimulus: playable.Stimulus}
}

// playing is what is put into this run.
func (c bench) playing() analysis.Stimulus {
	stimulus := c.stimulus
	if c.row != nil {
		stimulus.Sends = nil
	}
	return stimulus
}

// Design is the pattern that edits apply to: a circuit's design, and under any other rule what is on screen.
func (d *Document) Design() patterns.Pattern {
	p := d.Pattern()
	if d.circuit.exists() {
		p.Board = d.circuit.design
	}
	return p
}

// edited is the board as last edited or opened.
func (d *Document) edited() engine.Board {
	if d.circuit.exists() {
		return d.circuit.design
	}
	return d.origin
}

// Tests is what a circuit's design says of its behaviour.
type Tests struct {
	Expectations []analysis.Expectation
	Stimulus     analysis.Stimulus
	// Row holds the inputs, while a row of the truth table plays.
	Row map[string]int
}

// Playing is what is put into the present run.
func (t Tests) Playing() analysis.Stimulus { return bench{stimulus: t.Stimulus, row: t.Row}.playing() }

// Tests is zero unless the board is a circuit.
func (d *Document) Tests() Tests {
	return Tests{Expectations: d.circuit.expectations, Stimulus: d.circuit.stimulus, Row: d.circuit.row}
}

// startFrom makes a version the present, and the start of a run.
func (d *Document) startFrom(v version) {
	d.version = v
	d.circuit = benchOf(v.pattern)
	d.beginRun(d.firstBoard())
}

// beginRun takes up a board, from which time starts again.
func (d *Document) beginRun(board engine.Board) {
	d.origin = d.history.keep(board)
	d.pattern.Board = d.origin
	d.simulation = nil
	d.lastRun++
	d.run = d.lastRun
}

func (d *Document) firstBoard() engine.Board {
	if !d.circuit.exists() {
		return d.pattern.Board
	}
	playable := d.Design().Playable()
	if d.circuit.row != nil {
		if board, err := playable.Set(d.circuit.row); err == nil {
			return board
		}
		d.circuit.row = nil // One of its inputs is gone.
	}
	return playable.Primed()
}

// Restart begins a circuit's run again, without its pulses: with a row of the truth table, or for nil with the sends.
// It is false if the run is at that very start.
func (d *Document) Restart(row map[string]int) bool {
	d.settle()
	before := d.state
	d.circuit.row = row
	d.circuit.stimulus.Pulses = nil
	first := d.firstBoard()
	restarted := d.circuit
	d.state = before
	sameKind := (restarted.row == nil) == (before.circuit.row == nil)
	if sameKind && len(before.circuit.stimulus.Pulses) == 0 && sameBoard(first, d.pattern.Board) {
		return false
	}
	if maps.Equal(row, before.circuit.row) && sameKind && d.rewindTo(first) {
		return true
	}
	d.beginStep("restart", 0)
	d.circuit = restarted
	d.beginRun(first)
	return true
}

// rewindTo undoes the play and the pulses since the last edit, if that leads to a board. Redo brings them back at once.
func (d *Document) rewindTo(board engine.Board) bool {
	h := &d.history
	for i := len(h.undo) - 1; i >= 0 && h.undo[i].revision == d.revision; i-- {
		step := h.undo[i]
		isAtStart := len(step.circuit.stimulus.Pulses) == 0 && maps.Equal(step.circuit.row, d.circuit.row)
		if isAtStart && step.label != playLabel && step.label != backLabel && sameBoard(step.pattern.Board, board) {
			h.undo = h.undo[:i+1]
			_, ok := d.Undo()
			h.redo = h.redo[len(h.redo)-1:]
			return ok
		}
	}
	return false
}

// maxPulses keeps it quick to find the next one.
const maxPulses = 10_000

var errTooManyPulses = errors.New("a run takes up to 10,000 pulses")

// Pulse puts a head on a circuit's input, for this run alone.
func (d *Document) Pulse(input analysis.Signal) error {
	stimulus := &d.circuit.stimulus
	if len(stimulus.Pulses) == maxPulses {
		return errTooManyPulses
	}
	d.beginStep("pulse", 0)
	now := d.Generation()
	stimulus.Pulses = append(slices.Clip(stimulus.Pulses), analysis.Pulse{Signal: input, Generation: now})

	// The past is as it was.
	origin, past := d.origin, d.currentTimeline().before(now)
	d.beginRun(d.circuit.playing().Apply(d.pattern.Board))
	d.origin = origin
	d.currentTimeline().checkpoints = past
	return nil
}

// editCircuit applies a change to the design, and shows it in the run.
func (d *Document) editCircuit(e Edit) error {
	old := d.Design()
	design, err := d.changed(old, e.Change)
	if err != nil {
		return err
	}
	if !design.Board.Rule().IsWireWorld() {
		return d.editPresent(e)
	}
	present, err := d.presentAfter(e, old.Board, design.Board)
	if err != nil {
		return err
	}
	sameCells := sameBoard(d.work.Watched(design.Board), old.Board)
	sameDesign := sameCells && sameNotes(design, old)
	samePresent := sameBoard(d.work.Watched(present), d.pattern.Board)
	if sameDesign && samePresent {
		return nil
	}
	d.beginStep(e.Label, e.Gesture)
	next := version{pattern: design, revision: d.revision, credit: d.credit}
	if !sameDesign {
		next = d.nextVersion(design, sameCells)
		d.redesign(next)
	}
	d.carryOn(next, present, samePresent)
	d.collectOutsideAttempt()
	return nil
}

// carryOn takes up a new design, and goes on with the run from a board if it can.
func (d *Document) carryOn(next version, present engine.Board, samePresent bool) {
	old, now := d.circuit, d.Generation()
	d.version = next.withBoard(d.pattern.Board)
	d.circuit = benchOf(next.pattern)
	d.circuit.row = old.row
	designedAt := next.generation()
	switch {
	case !sameSends(old.stimulus, d.circuit.stimulus) || old.design.Generation() != designedAt:
		d.circuit.row = nil
		d.beginRun(d.firstBoard())
	case samePresent:
		d.circuit.stimulus.Pulses = old.stimulus.Pulses
	case now == designedAt && len(d.circuit.playing().Sends) > 0:
		d.beginRun(d.firstBoard())
	default:
		d.beginRun(present)
	}
}

func sameSends(a, b analysis.Stimulus) bool {
	same := func(x, y analysis.Send) bool {
		return x.Bits == y.Bits && x.Input.At == y.Input.At && x.Input.Node == y.Input.Node
	}
	return slices.EqualFunc(a.Sends, b.Sends, same) && (len(a.Sends) == 0 || a.Period() == b.Period())
}

// presentAfter is the board on screen, once its design has changed.
func (d *Document) presentAfter(e Edit, oldDesign, design engine.Board) (engine.Board, error) {
	before, wasGrid := oldDesign.(engine.Grid)
	after, isGrid := design.(engine.Grid)
	switch {
	case sameBoard(d.work.Watched(oldDesign), d.pattern.Board):
		return design, nil
	case e.ReachesElectrons || !wasGrid || !isGrid:
		present, err := d.changed(d.pattern, e.Change)
		return present.Board, err
	}
	mirrored, err := mirror(d.work.Watch(before), d.work.Watch(after), d.work.Watch(d.pattern.Board.(engine.Grid)))
	if err != nil {
		return nil, err
	}
	return keeper(d.history.store, d.work.guard)(mirrored), nil
}

// mirror gives the design after an edit, with the present states in the cells that the edit did not change.
func mirror(before, after, present engine.Grid) (engine.Grid, error) {
	for _, state := range []engine.State{engine.Head, engine.Tail, engine.Wire} {
		var only [4]engine.State
		only[state] = engine.Wire
		was, errBefore := before.Convert(engine.WireWorld, only)
		is, errAfter := after.Convert(engine.WireWorld, only)
		if err := errors.Join(errBefore, errAfter); err != nil {
			return after, err
		}
		changed := was.(engine.Grid).Xor(is.(engine.Grid))
		present = without(present, changed)
	}
	return after.Overlay(present).WithGeneration(present.Generation())
}
