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
	// Origin is the board as last edited, or a circuit's design. Design is the pattern from before the run.
	Origin engine.Board
	Design patterns.Pattern
	// SwitchedFrom is what switching the rule straight back would restore. It may be nil.
	SwitchedFrom *patterns.Pattern
}

// Snapshot returns the document as it is.
func (d *Document) Snapshot() Snapshot {
	s := Snapshot{
		File:     d.file,
		Unsaved:  d.revision != d.savedRevision,
		Opening:  d.openings,
		Revision: d.revision,
		Present:  d.Pattern(),
		Origin:   d.edited(),
		Design:   d.beforeRun().pattern,
	}
	if d.switchedFrom != nil {
		s.SwitchedFrom = &d.switchedFrom.pattern
	}
	return s
}

// Restore takes up a snapshot of an earlier run, as unsaved edits. The
// document keeps the name and the style of the file that it was opened from.
func (d *Document) Restore(s Snapshot) {
	d.forgetPast()
	present := d.restored(s.Present)
	design := d.restored(s.Design)
	if design.generation() == s.Origin.Generation() {
		// Only play lies between the two, so saving either saves the edits.
		design.revision = present.revision
	}
	d.state = state{design: &design}
	d.startFrom(present.withBoard(d.history.keep(s.Origin)))
	if present.generation() != d.Generation() {
		d.version = present
	}
	if s.SwitchedFrom != nil {
		switchedFrom := d.restored(*s.SwitchedFrom)
		d.switchedFrom = &switchedFrom
	}
	s.File.Path, s.File.Unread = d.file.Path, d.file.Unread
	d.file = s.File
}

// restored is the open pattern with the content of another.
func (d *Document) restored(content patterns.Pattern) version {
	p := d.pattern
	p.Board = d.history.keep(content.Board)
	p.Comments = content.Comments
	p.Signals = content.Signals
	p.Marks = content.Marks
	restored := d.newVersion(p)
	restored.credit = outgrown // A recovery file does not tell, and to ask is the lesser harm.
	return restored
}
