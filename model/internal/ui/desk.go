package ui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cellwire/model/internal/job"
	"cellwire/patterns"
)

// messageLife is how long a fleeting message stays.
const messageLife = 5 * time.Second

// Desk is the Host. It holds what the editor's parts put up, for the root to show and to act on.
type Desk struct {
	jobs *job.Pool
	keys Keymap
	flag func(patterns.Remedy) string

	layout Layout
	dialog Dialog
	// opened counts the calls of Open, since dialogs need not be comparable.
	opened   int
	message  Message
	expiry   *time.Timer
	requests []Request
}

// NewDesk returns an empty desk. Flag spells a remedy as the command line takes it, and may be nil.
func NewDesk(jobs *job.Pool, keys Keymap, layout Layout, flag func(patterns.Remedy) string) *Desk {
	return &Desk{jobs: jobs, keys: keys, layout: layout, flag: flag}
}

// Keys implements Host.
func (d *Desk) Keys() Keymap { return d.keys }

// Do implements Host.
func (d *Desk) Do(j job.Job, work job.Work) *job.Run { return d.jobs.Start(j, work) }

// Request implements Host.
func (d *Desk) Request(request Request) { d.requests = append(d.requests, request) }

// TakeRequests gives those since the last call, in order.
func (d *Desk) TakeRequests() []Request {
	requests := d.requests
	d.requests = nil
	return requests
}

// Say implements Host.
func (d *Desk) Say(message Message) {
	d.ClearMessage()
	d.message = message
	d.message.Text = patterns.Printable(message.Text)
	if !message.Fleeting {
		return
	}
	var expiry *time.Timer
	expiry = d.jobs.After(messageLife, func() {
		if d.expiry == expiry {
			d.ClearMessage()
		}
	})
	d.expiry = expiry
}

// Message is the one to show. Its text is empty if there is none.
func (d *Desk) Message() Message { return d.message }

// ClearMessage takes the message down.
func (d *Desk) ClearMessage() {
	if d.expiry != nil {
		d.expiry.Stop()
	}
	d.message = Message{}
	d.expiry = nil
}

// Open implements Host.
func (d *Desk) Open(dialog Dialog) {
	if closer, ok := d.dialog.(Closer); ok {
		closer.Close()
	}
	d.dialog = dialog
	d.opened++
	d.Tell(d.layout)
}

// Dialog is the open one, or nil.
func (d *Desk) Dialog() Dialog { return d.dialog }

// Tell hands a message to the open dialog, if there is one.
func (d *Desk) Tell(msg tea.Msg) {
	if d.dialog == nil {
		return
	}
	opened := d.opened
	next := d.dialog.Update(msg)
	switch {
	case d.opened != opened:
		// What the dialog set off has opened another, which stays.
	case next == nil:
		d.Open(nil)
	default:
		d.dialog = next
	}
}

// Layout is the theme and the room in force.
func (d *Desk) Layout() Layout { return d.layout }

// SetLayout changes them.
func (d *Desk) SetLayout(layout Layout) {
	d.layout = layout
	d.Tell(layout)
}
