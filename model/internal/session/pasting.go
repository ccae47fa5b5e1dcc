package session

import (
	"fmt"

	"cellwire/engine"
	"cellwire/model/internal/dialog"
	"cellwire/model/internal/document"
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/patterns"
)

// PasteText floats text that was pasted into the terminal.
func (s *Session) PasteText(text string) { s.takePart(load.Pasted(text, s.Rule()), true) }

// TakePart floats a pattern from elsewhere over the board. It also becomes the clipboard.
func (s *Session) TakePart(loader load.Loader) { s.takePart(loader, false) }

// takePart leaves a circuit's tests and name behind, unless it is a whole that a blank board is to become.
func (s *Session) takePart(loader load.Loader, isWhole bool) {
	loader = loader.Among(s.folders)
	s.OnGrid(func(*gridedit.Editor) {
		s.Do(job.Job{Doing: "Opening", Share: job.Reading}, func(run *job.Run) job.Reply {
			loaded, err := loader.In(run)
			if offer := s.offerMembers(err, func(name string) { s.TakePart(load.Named(name)) }); offer != nil {
				return offer
			}
			if ask := s.askSymbols(err, loader, s.TakePart); ask != nil {
				return ask
			}
			if err != nil {
				return s.Outcome(err, nil)
			}
			if !isWhole && len(loaded.Signals) > 0 {
				loaded.Comments = nil
			}
			part, err := document.Part(loaded.Pattern)
			return s.Outcome(err, func() { s.float(part, loaded.Notes) })
		})
	})
}

func (s *Session) float(part document.Piece, notes []patterns.Notice) {
	// A part of Life is at home in LifeHistory.
	if part.Setting.Rule == s.Rule().Base() {
		part.Setting.Rule = s.Rule()
	}
	s.Clipboard.Piece = &part
	s.OnGrid(func(e *gridedit.Editor) {
		e.Paste()
		if rule := part.Setting.Rule; rule != s.Rule() && !part.Furnishes(s.Frame.Board.(engine.Grid)) {
			s.offerRule(rule)
		}
		s.Notify(notes)
	})
}

func (s *Session) offerRule(rule engine.Rule) {
	text := fmt.Sprintf("This part is made for %v, and the board runs %v.", rule, s.Rule())
	switching, keeping := fmt.Sprintf("switch the board to %v", rule), fmt.Sprintf("keep %v", s.Rule())
	if !rule.SharesStates(s.Rule()) {
		switching += ", converting its cells"
		keeping += ", converting the part"
	}
	dialog.Ask(s, "Another rule", text,
		dialog.Answer{Action: dialog.Yes, Label: switching, Then: func() { s.SetRule(rule) }},
		dialog.Answer{Action: dialog.No, Label: keeping})
}
