package session

import (
	"errors"
	"image"
	"maps"
	"slices"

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
	flattens := s.paletteHeight() > 0
	s.Attempt("Switching the rule", func(t *runner.Task, _ document.Work) error {
		t.Play(false)
		return t.SwitchFamily()
	}, func() {
		if flattens && s.Frame.Census.Population.Sign() > 0 {
			s.Warn("The states became wire; {switch} straight back, or {undo}, restores them")
		}
	})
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
	used, wasUsed := s.usedRules[text]
	s.Work(job.Job{Doing: "Reading the rule", Share: job.Reading}, func(t *runner.Task) job.Reply {
		options := patterns.Options{Memory: t.Memory, Folders: s.folders}
		rule, shape, err := patterns.FindRule(t.Context, load.ExpandHome(text), path, options)
		if wasUsed && errors.Is(err, engine.ErrUnknownRule) {
			rule, err = used, nil
		}
		then := func() { s.Inform("The rule is %.40s, with %d states", rule.String(), rule.States()) }
		if shape != nil {
			then = func() { s.OnGrid(func(e *gridedit.Editor) { e.SetShape(*shape) }) }
		}
		return s.Outcome(err, func() { s.setRule(rule, then) })
	})
}

// RuleFiles names those that were at hand when the board was opened, and those that it has been under.
func (s *Session) RuleFiles() []string {
	names := slices.AppendSeq(slices.Clone(s.ruleFiles), maps.Keys(s.usedRules))
	slices.Sort(names)
	return slices.Compact(names)
}

// rememberRule lets the user come back to a rule that came inside a pattern or a zip file.
func (s *Session) rememberRule() {
	if rule := s.Rule(); rule.Source() != "" {
		s.usedRules[rule.String()] = rule
	}
}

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
