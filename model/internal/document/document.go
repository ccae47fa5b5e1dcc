// Package document holds the open pattern, its history and its file.
// One goroutine at a time may use a Document.
package document

import (
	"slices"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
)

// version is a pattern and the edit that made it. Playing makes no new revision.
type version struct {
	pattern  patterns.Pattern
	revision int
}

// state is all that undo restores.
type state struct {
	version
	// origin is the board as last edited or opened; play can go back that far.
	origin engine.Board
	// design is the last version at the file's generation: the board from before the run.
	design *version
	// switchedFrom is the version before a switch of rule, until anything else happens.
	switchedFrom *version
	// label names the step that led here.
	label string
}

// Document is the open pattern.
type Document struct {
	state
	history history
	file    File
	// saved is the revision that the file holds, and revisions the last one given out.
	saved, revisions int
	openings         int
	// gesture is the one that made the last step, which it may still add to.
	gesture Gesture
	// lifeRule is the Life-like rule to come back to from WireWorld.
	lifeRule engine.Rule

	chart chart

	options    engine.Options
	simulation engine.Simulation
}

// Gesture joins the edits of one stroke, or one stretch of play, into one undo step.
// Strokes count up from 1 and stretches of play down from -1. Zero joins nothing.
type Gesture int

// New returns a blank document. Half of options.Memory goes to simulation and a quarter to history.
func New(options engine.Options) *Document {
	d := &Document{options: options}
	if d.options.Memory == 0 {
		d.options.Memory = engine.DefaultMemory()
	}
	d.history.budget = d.options.Memory / 4
	d.options.Memory /= 2
	blank, _ := engine.NewGrid(engine.Life) // Life runs on any grid.
	d.Replace(patterns.Pattern{Board: blank, Format: patterns.Text}, File{})
	return d
}

// Replace starts afresh with another pattern.
func (d *Document) Replace(p patterns.Pattern, file File) {
	d.history = newHistory(d.history.budget)
	p.Board, p.Notices = d.history.keep(p.Board), nil
	d.chart = chart{on: d.chart.on}
	d.openings++
	d.lifeRule = engine.Life
	d.revisions++
	d.state = state{version: version{p, d.revisions}, origin: p.Board, design: &version{p, d.revisions}}
	file.Generation = p.Board.Generation()
	d.file, d.saved, d.gesture, d.simulation = file, d.revisions, 0, nil
}

// Pattern is what is on screen.
func (d *Document) Pattern() patterns.Pattern {
	if d.simulation != nil && d.simulation.Generation() != d.pattern.Board.Generation() {
		d.pattern.Board = d.simulation.Board()
	}
	return d.pattern
}

// Options are those that the document's own simulations run with.
func (d *Document) Options() engine.Options { return d.options }

// Edit replaces the pattern by what change makes of it, as one undo step. If
// change fails or changes nothing, there is no step.
func (d *Document) Edit(label string, gesture Gesture, change func(*patterns.Pattern) error) error {
	d.settle()
	p := d.pattern
	if err := change(&p); err != nil {
		return err
	}
	dropOrphans(&p, d.pattern.Board)
	if p.Board = d.history.keep(p.Board); Same(p, d.pattern) {
		return nil
	}
	if d.revisions++; sameBoard(p.Board, d.pattern.Board) && d.Generation() > d.Earliest() {
		d.annotate(label, gesture, version{p, d.revisions})
	} else {
		d.adopt(label, gesture, version{p, d.revisions})
	}
	return nil
}

// annotate takes new signals or comments. They change no cell, so they hold for the whole run, and time still goes back.
func (d *Document) annotate(label string, gesture Gesture, next version) {
	d.beginStep(label, gesture)
	if d.design.revision == d.revision {
		design := next
		design.pattern.Board = d.design.pattern.Board
		d.design = &design
	}
	d.currentTimeline().revision = next.revision
	d.version = next
}

func (d *Document) adopt(label string, gesture Gesture, next version) {
	d.beginStep(label, gesture)
	if rule := d.pattern.Board.Rule(); !rule.IsWireWorld() {
		d.lifeRule = rule
	}
	d.version, d.origin, d.simulation = next, next.pattern.Board, nil
	if d.origin.Generation() <= max(d.file.Generation, d.design.pattern.Board.Generation()) {
		d.design = &next
	}
	d.history.collect(&d.state)
}

// settle moves the present board out of the simulation's memory, so that history may hold it.
func (d *Document) settle() { d.pattern.Board = d.history.keep(d.Pattern().Board) }

func (d *Document) beginStep(label string, gesture Gesture) {
	switch {
	case gesture != 0 && gesture == d.gesture:
	case gesture > 0 && gesture == d.history.stroke:
		// The play between two cells of a stroke is part of the stroke.
		d.history.undo, d.label = d.history.undo[:d.history.strokeEnd], label
	default:
		d.settle()
		d.history.push(d.state)
		if d.label = label; gesture >= 0 {
			d.history.stroke, d.history.strokeEnd = gesture, len(d.history.undo)
		}
	}
	d.gesture, d.switchedFrom = gesture, nil
}

// Same reports whether a file would hold the same for two patterns.
func Same(a, b patterns.Pattern) bool {
	return slices.Equal(a.Signals, b.Signals) && slices.Equal(a.Comments, b.Comments) && sameBoard(a.Board, b.Board)
}

func sameBoard(a, b engine.Board) bool {
	if x, isGraph := a.(graph.Graph); isGraph {
		y, alsoGraph := b.(graph.Graph)
		return alsoGraph && x.Rule() == y.Rule() && x.Generation() == y.Generation() && x.SameCells(y)
	}
	x, isGrid := a.(engine.Grid)
	y, alsoGrid := b.(engine.Grid)
	return isGrid && alsoGrid && x.Rule() == y.Rule() && x.Topology() == y.Topology() && x.Area() == y.Area() &&
		x.Generation() == y.Generation() && x.SameCells(y)
}

// SwitchFamily goes between Life and WireWorld. Switching straight back restores the board exactly.
func (d *Document) SwitchFamily() error {
	const label = "rule switch"
	if back := d.switchedFrom; back != nil {
		d.adopt(label, 0, *back)
		// The run that led there comes back too, if history still has it.
		if before := len(d.history.undo) - 2; before >= 0 && d.history.undo[before].revision == d.revision {
			d.origin, d.design = d.history.undo[before].origin, d.history.undo[before].design
		}
		return nil
	}
	d.settle()
	before, rule := d.version, d.lifeRule
	if !d.pattern.Board.Rule().IsWireWorld() {
		rule = engine.WireWorld
	}
	err := d.Edit(label, 0, func(p *patterns.Pattern) (err error) {
		if p.Board, err = engine.WithRule(p.Board, rule); err != nil {
			// The remembered rule may be one that only a graph can run.
			p.Board, err = engine.WithRule(p.Board, engine.Life)
		}
		return err
	})
	if err == nil {
		d.switchedFrom = &before
	}
	return err
}

// Undo takes back one step and names it. It is false if there is none.
func (d *Document) Undo() (label string, ok bool) {
	label = d.label
	return label, d.travel(&d.history.undo, &d.history.redo)
}

// Redo takes one undone step again and names it. It is false if there is none.
func (d *Document) Redo() (label string, ok bool) {
	ok = d.travel(&d.history.redo, &d.history.undo)
	return d.label, ok
}

func (d *Document) travel(from, to *[]state) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	d.settle()
	*to = append(*to, d.state)
	d.state, (*from)[last] = (*from)[last], state{}
	*from = (*from)[:last]
	d.gesture, d.history.stroke, d.simulation = 0, 0, nil
	return true
}
