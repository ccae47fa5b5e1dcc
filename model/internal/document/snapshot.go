package document

import (
	"cellwire/engine"
	"cellwire/patterns"
)

// Snapshot is the whole document but its history. It never changes, so any goroutine may hold it.
type Snapshot struct {
	File    File
	Unsaved bool
	// Opening tells one document from the next, and Revision one edit.
	Opening, Revision int

	Present patterns.Pattern
	// Origin is the board as last edited, and Design the pattern from before the run.
	Origin engine.Board
	Design patterns.Pattern
	// SwitchedFrom is what switching the rule straight back would restore. It may be nil.
	SwitchedFrom *patterns.Pattern
}

// Snapshot returns the document as it is.
func (d *Document) Snapshot() Snapshot {
	s := Snapshot{
		File: d.file, Unsaved: d.revision != d.saved, Opening: d.openings, Revision: d.revision,
		Present: d.Pattern(), Origin: d.origin, Design: d.beforeRun().pattern,
	}
	if d.switchedFrom != nil {
		s.SwitchedFrom = &d.switchedFrom.pattern
	}
	return s
}

// Restore takes up a snapshot of an earlier run, as unsaved edits. The
// document keeps the name and the style of the file that it was opened from.
func (d *Document) Restore(s Snapshot) {
	opened := d.pattern
	restored := func(p patterns.Pattern) *version {
		d.revisions++
		v := version{opened, d.revisions}
		v.pattern.Board, v.pattern.Comments, v.pattern.Signals = d.history.keep(p.Board), p.Comments, p.Signals
		return &v
	}
	s.File.Path = d.file.Path
	d.history, d.chart = newHistory(d.history.budget), chart{on: d.chart.on}
	d.state = state{version: *restored(s.Present), origin: d.history.keep(s.Origin), design: restored(s.Design)}
	if d.design.pattern.Board.Generation() == s.Origin.Generation() {
		d.design.revision = d.revision
	}
	if s.SwitchedFrom != nil {
		d.switchedFrom = restored(*s.SwitchedFrom)
	}
	d.file, d.gesture, d.simulation = s.File, 0, nil
}
