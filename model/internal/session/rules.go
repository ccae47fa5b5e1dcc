package session

import (
	"image"

	"cellwire/engine"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// SwitchFamily goes between WireWorld and the last other rule.
// It pauses, since Life would tear a circuit apart before the user could switch back.
func (s *Session) SwitchFamily() {
	s.Attempt("Switching the rule", func(t *runner.Task, _ document.Work) error {
		t.Play(false)
		return t.SwitchFamily()
	}, nil)
}

// SetRule converts the board, and pauses if that changes its cells.
func (s *Session) SetRule(rule engine.Rule) { s.setRule(rule, nil) }

func (s *Session) setRule(rule engine.Rule, then func()) {
	if !rule.SharesStates(s.Rule()) {
		s.Pause(nil)
	}
	convert := func(board engine.Board) (engine.Board, error) { return engine.WithRule(board, rule) }
	s.Edit(edit.Change{Label: "change of rule", Apply: edit.OfBoard(convert), Then: then})
}

// FindRule sets a rule that may be a file, or have a board after it.
func (s *Session) FindRule(text string) {
	path := s.Frame.File.Path
	s.Work(job.Job{Doing: "Reading the rule", Share: job.Reading}, func(t *runner.Task) job.Reply {
		rule, shape, err := patterns.FindRule(t.Context, load.ExpandHome(text), path, t.Memory)
		if shape == nil {
			return s.Outcome(err, func() { s.SetRule(rule) })
		}
		reshape := func() { s.OnGrid(func(e *gridedit.Editor) { e.SetShape(*shape) }) }
		return s.Outcome(err, func() { s.setRule(rule, reshape) })
	})
}

// RuleFiles names those that were at hand when the board was opened.
func (s *Session) RuleFiles() []string { return s.ruleFiles }

// ShiftInk draws from now on in a state so many further on, round all but Empty.
func (s *Session) ShiftInk(by int) {
	choices := s.Rule().States() - 1
	if choices == 1 {
		s.Inform("This rule has one state to draw in")
		return
	}
	s.ChooseInk(engine.State(1 + ((int(s.Ink())-1+by)%choices+choices)%choices))
	if s.paletteHeight() == 0 {
		s.Inform("The pen draws %s", s.Rule().StateName(s.Ink()))
	}
}

// paletteHeight is 0 under Life, and under WireWorld, whose states have keys.
func (s *Session) paletteHeight() int {
	const leastRoom = 6
	if s.Rule().States() == 2 || s.Rule().IsWireWorld() || s.size.Y < leastRoom {
		return 0
	}
	return 1
}

func (s *Session) palette() canvas.Palette {
	keys := s.Keys().Expand("{previous-state} {next-state}")
	return canvas.Palette{Rule: s.Rule(), Chosen: s.Ink(), Keys: keys, Width: s.size.X}
}

func (s *Session) paletteRows(theme *ui.Theme) []string {
	screen := canvas.NewScreen(theme, image.Pt(s.size.X, s.paletteHeight()))
	if s.paletteHeight() > 0 {
		screen.DrawPalette(s.palette())
	}
	return screen.Rows()
}
