// Package document holds the open pattern, its history and its file.
// One goroutine at a time may use a Document.
package document

import (
	"cmp"
	"time"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/patterns"
)

// version is a pattern and the edit that made it. Playing makes no new revision.
type version struct {
	pattern  patterns.Pattern
	revision int
	credit   credit
}

func (v version) generation() int64 { return v.pattern.Board.Generation() }

func (v version) withBoard(board engine.Board) version {
	v.pattern.Board = board
	return v
}

// state is all that undo restores.
type state struct {
	version
	// origin is the board as last edited or opened; play can go back that far.
	origin engine.Board
	// design is the last version at the file's generation: the board from before the run.
	design *version
	// circuit is zero unless the rule is WireWorld.
	circuit bench
	// run tells one course of events from another.
	run int
	// switchedFrom is the version before a switch of rule, until anything else happens.
	switchedFrom *version
	// label names the step that led here.
	label string
}

// Document is the open pattern.
type Document struct {
	state
	history history
	chart   chart
	file    File

	savedRevision int
	lastRevision  int
	lastRun       int
	openings      int
	// otherRule is the one to come back to from WireWorld.
	otherRule engine.Rule

	options engine.Options
	// simulation is ahead of the pattern's board, or nil.
	simulation *analysis.Run
	// work is that of the attempt under way, if there is one.
	work Work
	// now is the clock that spaces the checkpoints.
	now func() time.Time
}

// New returns a blank document.
func New(options engine.Options) *Document {
	d := &Document{options: options, now: time.Now}
	d.SetMemory(cmp.Or(options.Memory, engine.DefaultMemory()))
	blank, _ := engine.NewGrid(engine.Life) // Life runs on any grid.
	d.Replace(patterns.Pattern{Board: blank, Format: patterns.Text}, File{})
	return d
}

// Replace starts afresh with another pattern.
func (d *Document) Replace(p patterns.Pattern, file File) {
	d.forgetPast()
	d.openings++
	d.otherRule = engine.Life

	p.Board = d.history.keep(p.Board)
	p.Notes, p.Notices = nil, nil
	opened := d.newVersion(p)
	d.state = state{design: &opened}
	d.startFrom(opened)

	d.file = file
	d.file.Generation = opened.generation()
	d.savedRevision = opened.revision
}

func (d *Document) forgetPast() {
	d.history = newHistory(d.history.budget)
	d.chart = chart{on: d.chart.on}
	d.simulation = nil
}

func (d *Document) newVersion(p patterns.Pattern) version {
	d.lastRevision++
	return version{pattern: p, revision: d.lastRevision}
}

// nextVersion is the one that an edit makes of the present one.
func (d *Document) nextVersion(p patterns.Pattern, sameCells bool) version {
	next := d.newVersion(p)
	next.credit = d.creditAfter(p, sameCells)
	return next
}

// Pattern is what is on screen.
func (d *Document) Pattern() patterns.Pattern {
	if d.simulation != nil && d.simulation.Generation() != d.pattern.Board.Generation() {
		d.pattern.Board = d.simulation.Board()
	}
	return d.pattern
}

// settle moves the present board out of the simulation's memory, so that history may hold it.
func (d *Document) settle() { d.pattern.Board = d.history.keep(d.Pattern().Board) }

// Options are those that the document's own simulations run with.
func (d *Document) Options() engine.Options { return d.options }
