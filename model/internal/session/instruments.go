package session

import (
	"fmt"
	"image"
	"strings"

	"cellwire/engine/analysis"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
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
	var area image.Rectangle
	if editor, isGrid := s.editor.(*gridedit.Editor); isGrid {
		area = editor.Selected()
	}
	title := "The selection"
	if area.Empty() {
		title = "This pattern"
	}
	if generation := s.Frame.Board.Generation(); generation != 0 {
		title += ", with generation " + ui.Grouped(generation) + " counted as 0"
	}
	s.report(title, "Identifying", func(t *runner.Task, w document.Work, options analysis.Options) (report, error) {
		return identify(w, t.Pattern(), area, options)
	})
}

func identify(w document.Work, p patterns.Pattern, area image.Rectangle, options analysis.Options) (report, error) {
	board := p.Board
	if !area.Empty() {
		p.Board = w.Watched(board)
		piece, err := document.Lift(p, area)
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

// Check shows a circuit's truth table. It starts from the board as last edited, since a run uses up its electrons.
func (s *Session) Check() {
	origin := s.Frame.Origin
	check := func(t *runner.Task, _ document.Work, options analysis.Options) (report, error) {
		p := t.Pattern()
		p.Board = origin
		circuit, err := p.Circuit()
		if err != nil {
			return report{}, err
		}
		table, err := analysis.Check(t.Context, circuit, options)
		if err != nil {
			return report{}, err
		}
		return report{lines: tableLines(table)}, nil
	}
	s.report("Truth table", "Checking", check)
}

func tableLines(table analysis.TruthTable) (lines []dialog.Line) {
	for _, line := range table.Lines() {
		ink := ui.Plain
		if line.Failed {
			ink = ui.Danger
		}
		lines = append(lines, dialog.Line{Text: line.Text, Ink: ink})
	}
	return lines
}

// Expect sets what a probe must be, in place of what was expected of it. A name alone removes that.
func (s *Session) Expect(text string) error {
	name, _, stated := strings.Cut(text, "=")
	if _, err := analysis.ParseExpectation(text, s.Frame.Signals); err != nil && stated {
		return err
	}
	name = strings.TrimSpace(name)
	done := func() { s.Inform("{check} tests it") }
	if !stated {
		done = func() { s.Inform("Nothing is expected of %s", name) }
	}
	s.Edit(edit.Change{
		Label: "expectation",
		Apply: func(_ document.Work, p *patterns.Pattern) error {
			*p = p.Expecting(name, text)
			return nil
		},
		Then: done,
	})
	return nil
}

// BreakAt makes play stop when a probe fires. The name "" makes it stop for none.
func (s *Session) BreakAt(probe string) error {
	if probe != "" && analysis.FindSignal(document.Traced(s.Frame.Pattern), probe) < 0 {
		return fmt.Errorf("there is no probe named %.40q", probe)
	}
	s.SetBreakpoint(probe)
	return nil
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
