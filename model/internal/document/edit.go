package document

import (
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
)

// Edit is one undo step.
type Edit struct {
	Label   string
	Gesture Gesture
	Change  func(*patterns.Pattern) error
	// ReachesElectrons makes the change to a circuit's run as well as to its design. Without it,
	// the run gets only the cells that changed in the design.
	ReachesElectrons bool
}

// Edit replaces the Design by what change makes of it, as one undo step. If
// change fails or changes nothing, there is no step.
func (d *Document) Edit(label string, gesture Gesture, change func(*patterns.Pattern) error) error {
	return d.Make(Edit{Label: label, Gesture: gesture, Change: change})
}

// Make is Edit with all its options.
func (d *Document) Make(e Edit) error {
	d.settle()
	if d.circuit.exists() {
		return d.editCircuit(e)
	}
	return d.editPresent(e)
}

func (d *Document) changed(before patterns.Pattern, change func(*patterns.Pattern) error) (patterns.Pattern, error) {
	p := before
	p.Board = d.work.Watched(p.Board)
	if err := change(&p); err != nil {
		return p, err
	}
	p = withoutOrphans(p, before)
	p.Board = keepWith(keeper(d.history.store, d.work.guard), p.Board)
	return p, nil
}

func (d *Document) editPresent(e Edit) error {
	p, err := d.changed(d.pattern, e.Change)
	if err != nil {
		return err
	}
	sameCells := sameBoard(d.work.Watched(p.Board), d.pattern.Board)
	switch {
	case sameCells && sameNotes(p, d.pattern):
	case sameCells && d.Generation() > d.Earliest():
		d.annotate(e.Label, e.Gesture, d.nextVersion(p, sameCells))
	default:
		d.adopt(e.Label, e.Gesture, d.nextVersion(p, sameCells))
	}
	return nil
}

// annotate takes new signals or comments. They change no cell, so they hold for the whole run,
// and time still goes back.
func (d *Document) annotate(label string, gesture Gesture, next version) {
	d.beginStep(label, gesture)
	if d.design.revision == d.revision {
		design := next.withBoard(d.design.pattern.Board)
		d.design = &design
	}
	d.version = next
}

// adopt takes new cells, from which time starts again.
func (d *Document) adopt(label string, gesture Gesture, next version) {
	d.beginStep(label, gesture)
	if rule := d.pattern.Board.Rule(); !rule.IsWireWorld() {
		d.otherRule = rule
	}
	d.startFrom(next)
	d.redesign(next)
	d.collectOutsideAttempt()
}

// redesign takes an edit for the board from before the run, unless it was made later in the run.
func (d *Document) redesign(next version) {
	if next.generation() <= max(d.file.Generation, d.design.generation()) {
		d.design = &next
	}
}

// collectOutsideAttempt leaves it to an attempt to collect at its end, where that can be cancelled.
func (d *Document) collectOutsideAttempt() {
	if d.work.Context == nil {
		d.history.collect(&d.state)
	}
}

// Same reports whether a file would hold the same for two patterns.
func Same(a, b patterns.Pattern) bool { return sameNotes(a, b) && sameBoard(a.Board, b.Board) }

func sameNotes(a, b patterns.Pattern) bool {
	return slices.Equal(a.Signals, b.Signals) && slices.Equal(a.Marks, b.Marks) && slices.Equal(a.Comments, b.Comments)
}

func sameBoard(a, b engine.Board) bool {
	switch a := a.(type) {
	case graph.Graph:
		b, isGraph := b.(graph.Graph)
		return isGraph && sameRuleAndAge(a, b) && a.SameCells(b)
	case engine.Grid:
		b, isGrid := b.(engine.Grid)
		return isGrid && sameRuleAndAge(a, b) && a.Shape() == b.Shape() && a.SameCells(b)
	}
	return false
}

func sameRuleAndAge[B engine.Board](a, b B) bool {
	return a.Rule() == b.Rule() && a.Generation() == b.Generation()
}

const switchLabel = "rule switch"

// SwitchFamily goes between WireWorld and the last other rule. Switching straight back restores the board exactly.
func (d *Document) SwitchFamily() error {
	if d.switchedFrom != nil {
		d.switchBack()
		return nil
	}
	d.settle()
	before := d.version
	rule := engine.WireWorld
	if d.pattern.Board.Rule().IsWireWorld() {
		rule = d.otherRule
	}
	err := d.Edit(switchLabel, 0, func(p *patterns.Pattern) (err error) {
		p.Board, err = withRuleOrLife(p.Board, rule)
		return err
	})
	if err != nil {
		return err
	}
	d.switchedFrom = &before
	return nil
}

// OtherRule is the one that SwitchFamily goes to from WireWorld.
func (d *Document) OtherRule() engine.Rule { return d.otherRule }

// withRuleOrLife falls back on Life, since the remembered rule may not run on the board as it is now.
func withRuleOrLife(board engine.Board, rule engine.Rule) (engine.Board, error) {
	if converted, err := engine.WithRule(board, rule); err == nil {
		return converted, nil
	}
	return engine.WithRule(board, engine.Life)
}

// switchBack brings back the run that led to the switch too, if history still has it.
func (d *Document) switchBack() {
	const switches = 2 // There and back.
	d.adopt(switchLabel, 0, *d.switchedFrom)
	if len(d.history.undo) < switches {
		return
	}
	if before := d.history.undo[len(d.history.undo)-switches]; before.revision == d.revision {
		before.label, before.switchedFrom = switchLabel, nil
		d.state = before
	}
}
