package session

import (
	"image"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/foresight"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// maxMapped is the most cells of an oscillator that gets a map of their periods.
const maxMapped = 200_000

// An identification is what was found of a board, or of a region of it, at some generation.
type identification struct {
	region     document.Region
	generation int64
	identity   analysis.Identity
	periods    canvas.PeriodMap
	// hasCompany is set if there are cells beside the region.
	hasCompany bool
	// paste is one that counts as stamped, or nil.
	paste *foresight.Placement
}

// Identify tells what the selection is or, without one, the pattern. A floating paste counts as stamped.
func (s *Session) Identify() {
	var found identification
	if editor, isGrid := s.editor.(*gridedit.Editor); isGrid {
		found.region = editor.Region()
		if placement, floats := editor.Floating(); floats {
			found.paste = &placement
		}
	}
	s.identify(found, "")
}

// identify pauses, and reports. Unless an apgcode is empty, it goes to the first such object.
func (s *Session) identify(found identification, apgcode string) {
	s.Attempt("Identifying", func(t *runner.Task, w document.Work) error {
		t.Play(false)
		return found.study(w, t.Pattern(), analysis.Options{Engine: t.Options(), Progress: t.Report})
	}, func() {
		dialog.Identity{
			Title:       found.title(),
			Identity:    found.identity,
			Periods:     found.periods,
			ShowPeriods: s.showPeriods,
			Cover:       s.makeRoom,
			Visit:       func(area image.Rectangle, generations int64) { s.visit(&found, area, generations) },
			First:       apgcode,
		}.Open(s)
		if shortfall := found.identity.Cause(); shortfall != nil {
			s.Fail(shortfall)
		}
	})
}

func (i *identification) study(w document.Work, p patterns.Pattern, options analysis.Options) (err error) {
	board := p.Board
	i.generation = board.Generation()
	if i.paste != nil {
		p.Board = w.Watched(board)
		if err := i.paste.Piece.Stamp(&p, i.paste.At, i.paste.Mode); err != nil {
			return err
		}
		board = document.Work{}.Watched(p.Board)
	}
	if !i.region.Area.Empty() {
		p.Board = w.Watched(board)
		piece, err := i.region.Lift(p)
		if err != nil {
			return err
		}
		i.hasCompany = piece.Cells.Census().Population.Cmp(board.Census().Population) != 0
		// The analysis sees to its own memory.
		board = document.Work{}.Watch(piece.Cells)
	}
	options.Known = patterns.Known(w.Context)
	i.identity, err = analysis.Identify(w.Context, board, options)
	if anatomy := i.identity.Anatomy; err != nil || anatomy == nil || anatomy.Rotor+anatomy.Stator > maxMapped {
		return err
	}
	// With too little memory for the map, the rest is still worth showing.
	if periods, err := analysis.CellPeriods(w.Context, board.(engine.Grid), i.identity.Period, options); err == nil {
		i.periods = canvas.NewPeriodMap(periods, i.region.Area.Min)
	}
	return w.Context.Err()
}

func (i *identification) title() string {
	title := "The selection"
	if i.region.Area.Empty() {
		title = "This pattern"
	}
	if i.paste != nil {
		title = "If stamped"
	}
	if i.generation != 0 {
		title += ", with generation " + ui.Grouped(i.generation) + " counted as 0"
	}
	return title
}

func (s *Session) showPeriods(periods canvas.PeriodMap) {
	if editor, isGrid := s.editor.(*gridedit.Editor); isGrid {
		editor.ShowPeriods(periods)
	}
}

// visit runs the board to where an object of the census is, and selects that.
func (s *Session) visit(found *identification, area image.Rectangle, generations int64) {
	if found.paste != nil {
		s.Warn("That object comes only once the paste is stamped")
		return
	}
	s.Work(running, func(t *runner.Task) job.Reply {
		return s.Outcome(t.GoTo(found.generation+generations), func() {
			s.OnGrid(func(e *gridedit.Editor) { e.Spotlight(area.Add(found.region.Area.Min)) })
			if found.hasCompany && generations > 0 {
				s.Warn("It would be here if the selection ran alone")
			}
		})
	})
}
