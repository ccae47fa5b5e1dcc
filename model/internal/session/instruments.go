package session

import (
	"strings"

	"cellwire/engine/analysis"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

type analyser func(*runner.Task, document.Work, analysis.Options) (report, error)

// report is what an analysis has found.
type report struct {
	lines []dialog.Line
	// shortfall is why it has not found more, or nil.
	shortfall error
}

// report pauses, and shows the lines that an analysis makes.
func (s *Session) report(title, doing string, analyse analyser) {
	var found report
	s.Attempt(doing, func(t *runner.Task, w document.Work) (err error) {
		t.Play(false)
		found, err = analyse(t, w, analysis.Options{Engine: t.Options(), Progress: t.Report})
		return err
	}, func() {
		dialog.Show(s, title, found.lines)
		if found.shortfall != nil {
			s.Fail(found.shortfall)
		}
	})
}

// Identify tells what the selection is or, without one, the pattern.
func (s *Session) Identify() {
	var region document.Region
	if editor, isGrid := s.editor.(*gridedit.Editor); isGrid {
		region = editor.Region()
	}
	title := "The selection"
	if region.Area.Empty() {
		title = "This pattern"
	}
	if generation := s.Frame.Board.Generation(); generation != 0 {
		title += ", with generation " + ui.Grouped(generation) + " counted as 0"
	}
	s.report(title, "Identifying", func(t *runner.Task, w document.Work, options analysis.Options) (report, error) {
		return identify(w, t.Pattern(), region, options)
	})
}

func identify(w document.Work, p patterns.Pattern, region document.Region, options analysis.Options) (report, error) {
	board := p.Board
	if !region.Area.Empty() {
		p.Board = w.Watched(board)
		piece, err := region.Lift(p)
		if err != nil {
			return report{}, err
		}
		// The analysis sees to its own memory.
		board = document.Work{}.Watch(piece.Cells)
	}
	options.Known = patterns.Known(w.Context)
	identity, err := analysis.Identify(w.Context, board, options)
	if err != nil {
		return report{}, err
	}
	var lines []dialog.Line
	for text := range strings.SplitSeq(strings.TrimSpace(identity.String()), "\n") {
		lines = append(lines, dialog.Line{Text: text})
	}
	return report{lines: lines, shortfall: identity.Cause()}, nil
}

// ShowComments shows what the file says about itself.
func (s *Session) ShowComments() {
	const mostLines, longestLine = 5000, 5000
	comments := s.Frame.Comments
	if len(comments) == 0 {
		s.Inform("This pattern has no comments")
		return
	}
	var lines []dialog.Line
	for _, comment := range comments[:min(len(comments), mostLines)] {
		lines = append(lines, dialog.Line{Text: strings.TrimPrefix(comment[:min(len(comment), longestLine)], " ")})
	}
	if more := len(comments) - mostLines; more > 0 {
		lines = append(lines, dialog.Line{Text: ui.Grouped(more) + " more lines are in the file.", Ink: ui.Muted})
	}
	dialog.Show(s, s.Name(), lines)
}
