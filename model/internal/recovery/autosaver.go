package recovery

import (
	"context"
	"errors"
	"sync"
	"time"

	"cellwire/model/internal/document"
)

// burst is how long edits may go on before they are written.
const burst = 250 * time.Millisecond

// Autosaver keeps the recovery file of the open document up to date.
// Any goroutine may call its methods, in any order.
type Autosaver struct {
	// after is the clock.
	after func(time.Duration) <-chan time.Time
	due   chan struct{}

	// notes guards what waits for the disk. It is never held while writing.
	notes     sync.Mutex
	latest    document.Snapshot
	handovers []handover
	closed    bool

	// disk guards the file, and is held while writing.
	disk sync.Mutex
	file slot

	closing  sync.Once
	keptPath string
	closeErr error
}

// A handover ends the file's service to one document, before it serves the next.
type handover func(*slot) error

// NewAutosaver returns one that writes nothing until Run or Close.
func NewAutosaver(folder Folder) *Autosaver {
	return &Autosaver{after: time.After, due: make(chan struct{}, 1), file: slot{folder: folder}}
}

// Note takes the document's latest state, and never waits for the disk. Play alone causes no writing.
func (a *Autosaver) Note(s document.Snapshot) {
	a.notes.Lock()
	defer a.notes.Unlock()
	a.note(s)
}

func (a *Autosaver) note(s document.Snapshot) {
	if a.closed {
		return
	}
	last := a.latest
	a.latest = s
	if last.Unsaved && last.Opening != s.Opening {
		a.handovers = append(a.handovers, func(file *slot) error { return file.setAside(last) })
	}
	changed := s.Revision != last.Revision || s.Unsaved != last.Unsaved || s.File != last.File
	if changed && (s.Unsaved || last.Unsaved) {
		a.wake()
	}
}

func (a *Autosaver) wake() {
	select {
	case a.due <- struct{}{}:
	default:
	}
}

// Adopt carries on with a file that has just been restored, as the given snapshot.
// After Close, it leaves the file for later.
func (a *Autosaver) Adopt(find Find, restored document.Snapshot) {
	a.notes.Lock()
	defer a.notes.Unlock()
	if a.closed {
		find.Leave()
		return
	}
	a.note(restored)
	a.handovers = append(a.handovers, func(file *slot) error {
		file.moveTo(find.claim)
		return nil
	})
	a.wake()
}

// Run writes until the context ends, and never returns in the middle of a file.
// It reports only the first failure, and keeps trying.
func (a *Autosaver) Run(ctx context.Context, warn func(error)) {
	warned := false
	for a.awaitEdits(ctx) {
		err := a.flush()
		if err != nil && !warned {
			warned = true
			warn(err)
		}
	}
}

// awaitEdits waits for the end of a burst. It is false if the context ends first.
func (a *Autosaver) awaitEdits(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-a.due:
	}
	select {
	case <-ctx.Done():
		return false
	case <-a.after(burst):
		return true
	}
}

func (a *Autosaver) flush() error {
	a.disk.Lock()
	defer a.disk.Unlock()
	a.notes.Lock()
	if a.closed {
		a.notes.Unlock()
		return nil
	}
	latest, handovers := a.latest, a.handovers
	a.handovers = nil
	a.notes.Unlock()
	return a.update(handovers, latest, false)
}

// Close writes what is unsaved and gives the file's path, which is empty if there is nothing. With discard, it
// sets the file aside instead. Once it returns, nothing more is written, and another call gives the same answer.
func (a *Autosaver) Close(discard bool) (path string, err error) {
	a.closing.Do(func() { a.keptPath, a.closeErr = a.close(discard) })
	return a.keptPath, a.closeErr
}

func (a *Autosaver) close(discard bool) (path string, err error) {
	a.notes.Lock()
	a.closed = true
	latest, handovers := a.latest, a.handovers
	a.notes.Unlock()

	a.disk.Lock()
	defer a.disk.Unlock()
	defer a.file.leave()
	if err := a.update(handovers, latest, discard); err != nil {
		return "", err
	}
	return a.file.path(), nil
}

func (a *Autosaver) update(handovers []handover, latest document.Snapshot, discard bool) error {
	var failures []error
	for _, handOver := range handovers {
		failures = append(failures, handOver(&a.file))
	}
	switch {
	case !latest.Unsaved:
		a.file.remove()
	case discard:
		failures = append(failures, a.file.setAside(latest))
	default:
		failures = append(failures, a.file.write(latest))
	}
	return errors.Join(failures...)
}
