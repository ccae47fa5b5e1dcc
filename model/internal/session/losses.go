package session

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/job"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// questionFor gives the question that would settle the document's objection to a save. It is nil for any other result.
func (s saving) questionFor(err error) job.Reply {
	unfit, isUnfit := errors.AsType[*patterns.FormatError](err)
	switch {
	case errors.Is(err, document.ErrLosesSavedBoard):
		return s.askOverSavedBoard
	case errors.Is(err, document.ErrLosesDrawing):
		return s.askOverDrawing
	case errors.Is(err, document.ErrLosesOtherFile):
		return func() { s.askToReplace("Replace the file?", s.wish.Path+" exists already.") }
	case errors.Is(err, document.ErrLosesChanges):
		return func() { s.askToReplace("The file has changed", s.Name()+" was changed on disk since it was opened.") }
	case errors.Is(err, document.ErrLosesUnread):
		return s.askOverUnread
	case errors.Is(err, document.ErrLosesLook):
		return s.askOverLook
	case errors.Is(err, document.ErrOutgrownName):
		return s.askForName
	case isUnfit && s.derive == nil:
		return func() { s.offerInstead(unfit) }
	}
	return nil
}

func (s saving) askOverDrawing() {
	if s.Frame.Origin.Generation() == s.Frame.Board.Generation() {
		s.askWhichBoard("Your first drawing is not saved, and the board has run since.")
	} else {
		s.askWhichBoard("Your drawing is not saved, and the board has run since.")
	}
}

func (s saving) askOverSavedBoard() {
	generation := ui.Grouped(s.Frame.File.Generation)
	s.askWhichBoard(fmt.Sprintf("%s holds generation %s, and the screen shows another.", s.Name(), generation))
}

func (s saving) askWhichBoard(text string) {
	present, edited, designed := s.Frame.Board.Generation(), s.Frame.Origin.Generation(), s.Frame.DesignGeneration
	answer := func(action, label string, generation int64, moment document.Moment) dialog.Answer {
		label += ", generation " + ui.Grouped(generation)
		return dialog.Answer{Action: action, Label: label, Then: s.of(moment).write}
	}
	answers := []dialog.Answer{answer(dialog.Yes, "as it is now", present, document.OnScreen)}
	answers[0].Label += s.emptyRemark()
	if edited != present && edited != designed {
		answers = append(answers, answer(dialog.AsEdited, "as last edited", edited, document.AsEdited))
	}
	if designed != present {
		label := "as before the run"
		if s.Rule().IsWireWorld() && designed == edited {
			label = "the design, with all its edits"
		}
		answers = append(answers, answer(dialog.BeforeRun, label, designed, document.BeforeRun))
	}
	if designed != present && designed != edited {
		text += " The board from before the run lacks later edits and changes of rule."
	}
	if rule := s.Frame.DesignRule; designed != present && rule != s.Rule() {
		text += fmt.Sprintf(" Before the run, the rule was %.40s.", rule.String())
	}
	if s.Rule().IsWireWorld() && designed != present && designed == edited && len(s.Signals()) > 0 {
		text += " As it is now, it holds the run's electrons, which would upset its tests."
		slices.Reverse(answers)
	}
	dialog.Ask(s, "Save which board?", text, answers...)
}

// emptyRemark ends the label of an answer that would save a board on which everything has died.
func (s *Session) emptyRemark() string {
	if grid, isGrid := s.Frame.Board.(engine.Grid); isGrid && grid.IsEmpty() {
		return ": an empty board"
	}
	return ""
}

func (s saving) askOverUnread() {
	text := fmt.Sprintf("%s holds more than was opened, and saving over it loses that. %s.",
		s.Name(), ui.Capitalise(s.Frame.File.Unread))
	s.askToReplace("Replace the file?", text)
}

func (s saving) askOverLook() {
	text := fmt.Sprintf("The size line or the symbols of %s cannot express this board. "+
		"Saved over, it gets cellwire's own symbols or ! lines, which its own program may not read.", s.Name())
	agreed := s
	agreed.wish.Restyles = true
	dialog.Ask(s, "Change the file's look?", text,
		dialog.Answer{Action: dialog.Yes, Label: "replace it", Then: agreed.write},
		dialog.Answer{Action: dialog.Rename, Label: "use another name", Then: s.askWhere})
}

func (s saving) askToReplace(title, text string) {
	agreed := s
	agreed.wish.Replaces = true
	answers := []dialog.Answer{{Action: dialog.Yes, Label: "replace it", Then: agreed.write}}
	if s.derive == nil {
		answers = append(answers, dialog.Answer{Action: dialog.Rename, Label: "use another name", Then: s.askWhere})
	}
	dialog.Ask(s, title, text, answers...)
}

func (s saving) offerInstead(unfit *patterns.FormatError) {
	path := withoutExtension(strings.TrimSuffix(s.wish.Path, ".gz")) + unfit.Instead.Extension()
	s.wish = document.Saving{Path: path, Format: unfit.Instead, Moment: s.wish.Moment}
	dialog.Ask(s, "Save in another format?", s.Explain(unfit.Cause)+".",
		dialog.Answer{Action: dialog.Yes, Label: "save as " + filepath.Base(path), Then: s.write})
}

// UnlessUnsaved asks about unsaved edits before something that would drop them.
func (s *Session) UnlessUnsaved(proceed func()) {
	f := s.Frame
	if !f.Unsaved {
		proceed()
		return
	}
	save := saving{Session: s, then: proceed}
	answers := []dialog.Answer{{Action: dialog.Yes, Label: "save", Then: save.toOwnFile}}
	// For a new drawing that has run, the choice of board is part of this question, which spares a second one.
	if !f.File.Exists && f.HasRun() && f.Origin.Generation() == f.DesignGeneration {
		now := "save as it is now" + s.emptyRemark()
		answers = []dialog.Answer{
			{Action: dialog.Yes, Label: now, Then: save.of(document.OnScreen).toOwnFile},
			{Action: dialog.BeforeRun, Label: "save as before the run", Then: save.of(document.BeforeRun).toOwnFile},
		}
	}
	answers = append(answers, dialog.Answer{Action: dialog.Discard, Label: "discard them", Then: proceed})
	dialog.Ask(s, "Unsaved edits", fmt.Sprintf("Save the edits to %s first?", s.Name()), answers...)
}
