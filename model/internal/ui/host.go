// Package ui holds what every part of the editor shares: the host that it talks to, and keys, colours and text.
package ui

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/job"
	"cellwire/model/internal/terminal"
	"cellwire/patterns"
	"cellwire/patterns/palette"
)

// Host is all that a dialog, a session or a tool knows of the editor around it.
type Host interface {
	Say(Message)
	// Notify says how a pattern was read.
	Notify([]patterns.Notice)
	// Open shows a dialog, in place of any other.
	Open(Dialog)
	// Do starts a job that needs no document.
	Do(job.Job, job.Work) *job.Run
	// Request asks for something that only the root can do.
	Request(Request)
	Keys() Keymap
	// Explain makes a sentence of an error, with what the user can do about it.
	Explain(error) string
}

// Dialog takes the keys and the mouse while it is open.
type Dialog interface {
	// Update takes a Layout, a tea.KeyMsg, a Pointer or a Paste. It returns the dialog as it is then, or nil to close.
	Update(tea.Msg) Dialog
	View() Panel
	Hints() []Hint
}

// Closer is a dialog that has work to stop when it goes.
type Closer interface {
	Close()
}

// Report is a dialog that takes no typing, and gives way to the menu and the help.
type Report interface {
	IsReport()
}

// Layout is a dialog's first message, and comes again whenever it changes.
type Layout struct {
	Theme *Theme
	// Size is the room between the bars.
	Size image.Point
	// Char is the pixels of a column and row, or zero where boards are drawn in glyphs alone.
	Char image.Point
}

// Paste is text from the terminal's own paste.
type Paste string

// Panel is lines of one width, which lie over the middle of the board.
type Panel struct {
	Lines []string
	// AtTop puts them under the title bar instead, and AtBottom over the status.
	AtTop, AtBottom bool
}

// Request is Quit, Suspend, Copy, Graphics, Recolour, EndPreview, Menu or ShowSettings.
type Request interface {
	isRequest()
}

// Quit ends the editor, with a failure if Err is set. Otherwise it speaks for the board in sight alone, and the
// others are asked about first, unless it is Agreed by all.
type Quit struct {
	Err    error
	Agreed bool
}

// Suspend hands the terminal back to the shell for a while.
type Suspend struct{}

// Copy offers text to the system's clipboard.
type Copy struct{ Text string }

// Graphics chooses how boards are drawn.
type Graphics struct{ Choice terminal.Protocol }

// Recolour chooses a theme, or with nil the one that suits the terminal. A preview lasts until EndPreview.
type Recolour struct {
	Theme     *palette.Theme
	IsPreview bool
}

// EndPreview goes back to the theme that was chosen.
type EndPreview struct{}

// Menu opens the menu of commands, which needs what only the root knows.
type Menu struct {
	// Command, unless empty, is chosen at once.
	Command string
}

// ShowSettings tells of the settings file.
type ShowSettings struct{}

func (Graphics) isRequest()     {}
func (Recolour) isRequest()     {}
func (EndPreview) isRequest()   {}
func (Menu) isRequest()         {}
func (ShowSettings) isRequest() {}
func (Quit) isRequest()         {}
func (Suspend) isRequest()      {}
func (Copy) isRequest()         {}
