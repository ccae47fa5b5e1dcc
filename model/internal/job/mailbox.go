package job

import (
	"context"
	"sync"
)

// Mail is something for the screen's goroutine to act on.
type Mail interface {
	Deliver()
}

// Deliver runs the reply.
func (r Reply) Deliver() { r() }

// Mailbox carries mail from any goroutine to the screen's, in order. It stands in for Bubble Tea's Send, which blocks.
type Mailbox struct {
	arrived chan struct{}

	mutex   sync.Mutex
	waiting []Mail
}

func newMailbox() *Mailbox { return &Mailbox{arrived: make(chan struct{}, 1)} }

// Post never waits.
func (m *Mailbox) Post(mail Mail) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.waiting = append(m.waiting, mail)
	select {
	case m.arrived <- struct{}{}:
	default:
	}
}

// Collect waits for mail, and takes all that there is. It is false if the context ends first.
func (m *Mailbox) Collect(ctx context.Context) ([]Mail, bool) {
	select {
	case <-ctx.Done():
		return nil, false
	case <-m.arrived:
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	mail := m.waiting
	m.waiting = nil
	return mail, true
}
