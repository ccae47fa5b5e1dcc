package document

import (
	"cmp"
	"context"
	"errors"

	"cellwire/patterns"
)

// Saving is a wish to write a file, with what the user has agreed to so far.
type Saving struct {
	Path string
	// Format is empty for the one that goes with the path.
	Format patterns.Format
	Moment Moment
	// Replaces is set once the user has agreed to lose what the file holds.
	Replaces bool
	// Restyles is set once the user has agreed to lose a home-made grid's size line or symbols.
	Restyles bool
	// KeepsName is set once the user has been asked for a name.
	KeepsName bool
}

// Moment picks one of the boards of a run.
type Moment int

const (
	// Unchosen is OnScreen, as long as that loses no other.
	Unchosen Moment = iota
	// OnScreen is the present generation.
	OnScreen
	// AsEdited is the board just after the last edit or, of a circuit, the design.
	AsEdited
	// BeforeRun is the board from which the run began.
	BeforeRun
)

// A save that would lose something unasked writes nothing, and gives one of these.
var (
	ErrLosesSavedBoard = errors.New("the file holds another generation")
	ErrLosesDrawing    = errors.New("the board has run since it was drawn, and the drawing is not saved")
	ErrLosesOtherFile  = errors.New("the file exists already")
	ErrLosesChanges    = errors.New("the file was changed on disk")
	ErrLosesUnread     = errors.New("the file holds more than was opened")
	ErrLosesLook       = errors.New("the file's size line or symbols cannot express the board")
)

// ErrNotKept means that a save went to a device or a pipe.
var ErrNotKept = errors.New("written, but that is a device or a pipe, so it does not count as saved")

// objection is the one place that decides what a save would lose. It also tells of a format that cannot hold
// the board, which comes after the choice of board and before any harm to a file.
// A copy is made of the pattern, and leaves the document with its own file.
func (d *Document) objection(s Saving, isCopy bool) error {
	own := !isCopy && d.file.is(s.Path)
	isNewFile := !isCopy && (!own || !d.file.Exists)
	unchosen := !isCopy && s.Moment == Unchosen
	onDisk := DiskStateOf(s.Path)
	var unfit error
	if !isCopy {
		unfit = d.at(s.Moment).pattern.Check(s.Format)
	}
	switch {
	case unchosen && own && d.file.Exists && d.file.Generation != d.Generation():
		return ErrLosesSavedBoard
	case unchosen && d.hasRunFromUnsavedEdits():
		return ErrLosesDrawing
	case unfit != nil:
		return unfit
	case isNewFile && !s.KeepsName && d.hasOutgrownName() && d.at(s.Moment).revision == d.revision:
		return ErrOutgrownName
	case s.Replaces || onDisk == DiskState{}:
		return nil
	case !own:
		return ErrLosesOtherFile
	case onDisk != d.file.OnDisk:
		return ErrLosesChanges
	case d.file.Unread != "":
		return ErrLosesUnread
	}
	return nil
}

func (d *Document) hasRunFromUnsavedEdits() bool {
	leftBehind := func(v version) bool { return v.revision != d.savedRevision && v.generation() != d.Generation() }
	return leftBehind(d.at(AsEdited)) || leftBehind(d.at(BeforeRun))
}

func (d *Document) at(moment Moment) version {
	// What a pulse or a row has put on a circuit is no part of it.
	isDesign := d.circuit.exists() && d.circuit.design.Generation() == d.Generation()
	switch {
	case moment == BeforeRun:
		return d.beforeRun()
	case moment == AsEdited || isDesign:
		return d.withBoard(d.edited())
	}
	return d.version
}

// beforeRun is the design, unless time has gone back to an edit that is older still.
func (d *Document) beforeRun() version {
	designed := d.design.generation()
	if d.edited().Generation() < designed && d.Generation() < designed {
		return d.withBoard(d.edited())
	}
	return *d.design
}

// Save writes one board of the document, which belongs to that file from then on.
func (d *Document) Save(ctx context.Context, s Saving) error {
	d.settle()
	saving := d.at(s.Moment)
	if d.file.is(s.Path) {
		s.Path = d.file.Path
		s.Format = cmp.Or(s.Format, d.file.Format)
	}
	s.Format = cmp.Or(s.Format, saving.pattern.FormatFor(s.Path))
	if err := d.objection(s, false); err != nil {
		return err
	}
	restyles := !saving.pattern.KeepsLook(ctx, s.Path, s.Format)
	if restyles && !s.Restyles && !d.file.Restyled && d.file.Exists {
		return cmp.Or(ctx.Err(), ErrLosesLook)
	}
	if err := patterns.Save(ctx, s.Path, saving.pattern, s.Format); err != nil {
		return err
	}
	onDisk := DiskStateOf(s.Path)
	if onDisk == (DiskState{}) {
		return ErrNotKept
	}
	d.file = File{Path: s.Path, Format: s.Format, Exists: true, Generation: saving.generation(), OnDisk: onDisk}
	d.file.Restyled = restyles
	d.savedRevision = saving.revision
	d.design = &saving
	return nil
}

// SaveCopy writes something that is made of the pattern, such as a picture, to a file of its own.
func (d *Document) SaveCopy(ctx context.Context, s Saving, derive func() (patterns.Pattern, error)) error {
	if err := d.objection(s, true); err != nil {
		return err
	}
	p, err := derive()
	if err != nil {
		return err
	}
	return patterns.Save(ctx, s.Path, p, p.FormatFor(s.Path))
}
