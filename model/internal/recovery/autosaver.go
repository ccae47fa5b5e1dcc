package recovery

import (
	"context"
	"sync"
	"time"

	"cellwire/model/internal/document"
)

const (
	// burst is how long edits may go on before they are written.
	burst = 250 * time.Millisecond
	// After a failure, the next try waits for leastRest, and for restPerWork times as long as the failure took.
	leastRest   = 5 * time.Second
	restPerWork = 20
)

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
type handover func(*slot)

// NewAutosaver returns one that writes nothing until Run or Close. Memory is the limit that edits are made under.
func NewAutosaver(folder Folder, memory int64, seat Seat) *Autosaver {
	file := slot{folder: folder, memory: memory, seat: seat}
	return &Autosaver{after: time.After, due: make(chan struct{}, 1), file: file}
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
		// The user has discarded these edits, so a failure to keep them is no danger to tell of.
		a.handovers = append(a.handovers, func(file *slot) { _ = file.setAside(last) })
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
	a.handovers = append(a.handovers, func(file *slot) { file.moveTo(find.claim) })
	a.wake()
}

// Run writes until the context ends, and never returns in the middle of a file.
// Report hears why edits have stopped being kept, and nil once that is over. Until then, it tries again and again.
func (a *Autosaver) Run(ctx context.Context, report func(error)) {
	// retry is nil while all is well.
	var retry <-chan time.Time
	for a.awaitEdits(ctx, retry) {
		began := time.Now()
		err := a.flush()
		failing, wasFailing := err != nil, retry != nil
		if failing != wasFailing {
			report(err)
		}
		retry = nil
		if failing {
			retry = time.After(max(leastRest, restPerWork*time.Since(began)))
		}
	}
}

// awaitEdits waits for the end of a burst. It is false if the context ends first.
func (a *Autosaver) awaitEdits(ctx context.Context, retry <-chan time.Time) bool {
	select {
	case <-ctx.Done():
		return false
	case <-a.due:
	case <-retry:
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
	for _, handOver := range handovers {
		handOver(&a.file)
	}
	switch {
	case !latest.Unsaved:
		a.file.remove()
	case discard:
		return a.file.setAside(latest)
	default:
		return a.file.write(latest)
	}
	return nil
}
