package session

import (
	"cellwire/model/internal/gridedit"
	"cellwire/model/internal/job"
	"cellwire/model/internal/load"
	"cellwire/model/internal/runner"
)

// Tabs holds the open sessions, of which one is in sight.
type Tabs interface {
	// Add shows a new one. It is nil, and says why, if there are too many.
	Add() *Session
	// Queue has one begun as soon as the user is not being asked anything, and then comes back to the one in sight.
	// That is the one with no unsaved edits that has a path open, or else a new one.
	Queue(path string, begin func(*Session))
	Remove(*Session)
	// Shift shows another, so many further on or back.
	Shift(by int)
	Len() int
}

// NewTab opens a blank board beside this one.
func (s *Session) NewTab() { s.OpenInNewTab(load.Blank(s.blankRule())) }

// OpenInNewTab leaves no tab behind if the pattern does not open.
func (s *Session) OpenInNewTab(loader load.Loader) {
	if added := s.tabs.Add(); added != nil {
		added.replaceOr(loader, func(err error) {
			s.tabs.Remove(added)
			s.Fail(err)
		})
	}
}

// CloseTab closes this board, once nothing would be lost.
func (s *Session) CloseTab() {
	if s.tabs.Len() == 1 {
		s.Warn("This is the only board: {new} clears it, and {quit} quits")
		return
	}
	s.UnlessUnsaved(func() { s.tabs.Remove(s) })
}

// ShiftTab shows another board.
func (s *Session) ShiftTab(by int) {
	if s.tabs.Len() == 1 {
		s.Inform("This is the only board; {new-tab} opens another")
		return
	}
	s.tabs.Shift(by)
}

// Hide stops its time and its work, and cuts its history down to so many bytes.
func (s *Session) Hide(history int64) {
	s.EndDrag()
	s.painters, s.Colouring.Past = nil, nil
	if editor, isGrid := s.editor.(*gridedit.Editor); isGrid {
		editor.Close() // Refresh takes that work up again.
	}
	s.Work(job.Job{Background: true}, func(t *runner.Task) job.Reply {
		t.SetHidden(true)
		_ = t.Rest(t.Context, history) // Only the editor's end cuts it short.
		return nil
	})
}

// Show lets it go on, within so many bytes.
func (s *Session) Show(memory int64) {
	s.Work(job.Job{Background: true}, func(t *runner.Task) job.Reply {
		t.SetMemory(memory)
		t.SetHidden(false)
		return nil
	})
}

// End stops its goroutines, and sets unsaved edits aside.
func (s *Session) End() {
	s.EndDrag()
	s.editor.Close()
	s.isEnded = true
	s.stop()
	s.Do(job.Job{}, func(*job.Run) job.Reply {
		_, _ = s.Close(true) // The user has discarded them, so a failure to keep them is no danger to tell of.
		return nil
	})
}
