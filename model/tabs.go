package model

import (
	"cmp"
	"crypto/rand"
	"path/filepath"
	"slices"

	"cellwire/model/internal/recovery"
	"cellwire/model/internal/session"
	"cellwire/model/internal/ui"
)

// MaxBoards is how many may be open at once.
const MaxBoards = 100

// tabs holds the open boards. It implements session.Tabs.
type tabs struct {
	shared session.Shared
	desk   *ui.Desk
	// session is the one in sight, last the one before it, and all holds each in its order.
	session, last *session.Session
	all           []*session.Session
	// seat is that of the last one added.
	seat recovery.Seat
	// memory is the limit of all together, and left what the one in sight was last told that it has.
	memory, left int64

	// queue holds the boards that wait to be begun, after which home is shown again.
	queue []queuedBoard
	home  *session.Session
	// greetings holds what was said of each of those, until the user sees it.
	greetings map[*session.Session]ui.Message
}

type queuedBoard struct {
	path  string
	begin func(*session.Session)
	// isRecovered tells unsaved edits from a pattern of the command line.
	isRecovered bool
}

func newTabs(shared session.Shared, desk *ui.Desk) *tabs {
	t := &tabs{desk: desk, seat: recovery.Seat{Run: rand.Text()}, greetings: map[*session.Session]ui.Message{}}
	t.memory = shared.Jobs.Memory().Total
	t.shared, t.shared.Tabs = shared, t
	t.Add()
	return t
}

// Len implements session.Tabs.
func (t *tabs) Len() int { return len(t.all) }

// Add implements session.Tabs.
func (t *tabs) Add() *session.Session {
	if len(t.all) == MaxBoards {
		t.session.Warn("%d boards are open, which is the limit; {close-tab} closes one", MaxBoards)
		return nil
	}
	t.seat.Number++
	added := session.New(t.shared, t.seat, t.desk.Layout().Size)
	t.all = append(t.all, added)
	t.show(added)
	return added
}

// Remove implements session.Tabs.
func (t *tabs) Remove(s *session.Session) {
	at := slices.Index(t.all, s)
	t.all = slices.Delete(t.all, at, at+1)
	delete(t.greetings, s)
	s.End()
	if t.session != s {
		return
	}
	if last := slices.Index(t.all, t.last); last >= 0 {
		at = last
	}
	t.session = nil
	t.show(t.all[min(at, len(t.all)-1)])
}

// Shift implements session.Tabs.
func (t *tabs) Shift(by int) {
	count := len(t.all)
	t.show(t.all[(slices.Index(t.all, t.session)+by%count+count)%count])
}

func (t *tabs) show(s *session.Session) {
	if s == t.session {
		return
	}
	if t.session != nil {
		t.session.Hide(t.memory / 4 / int64(len(t.all)))
	}
	t.last, t.session, t.left = t.session, s, 0
	s.Lay(t.desk.Layout())
	t.desk.Say(t.greetings[s])
	delete(t.greetings, s)
	t.shareMemory()
}

// shareMemory gives the board in sight all that the others do not hold.
func (t *tabs) shareMemory() {
	var held int64
	for _, s := range t.others() {
		held += s.Frame.Held
	}
	t.shared.Jobs.SetHeld(held)
	if left := t.shared.Jobs.Memory().Total; left != t.left {
		t.left = left
		t.session.Show(left)
	}
}

// Queue implements session.Tabs. It takes the place of a board with the same path that waits.
func (t *tabs) Queue(path string, begin func(*session.Session)) {
	t.queue = slices.DeleteFunc(t.queue, func(q queuedBoard) bool { return !q.isRecovered && samePath(q.path, path) })
	t.queue = append(t.queue, queuedBoard{path: path, begin: begin, isRecovered: true})
}

// samePath leaves the disk alone. Through a link, a file may therefore get a second tab.
func samePath(a, b string) bool {
	absoluteA, errA := filepath.Abs(a)
	absoluteB, errB := filepath.Abs(b)
	return a != "" && b != "" && errA == nil && errB == nil && absoluteA == absoluteB
}

// beginQueued goes on with the queue, unless the last board is still at work or has a question.
func (t *tabs) beginQueued() {
	if t.shared.Jobs.Busy() || t.desk.Dialog() != nil || len(t.queue) == 0 && t.home == nil {
		return
	}
	t.greetings[t.session] = t.desk.Message()
	t.home = cmp.Or(t.home, t.session)
	if len(t.queue) == 0 {
		t.show(t.home)
		t.home = nil
		return
	}
	next := t.queue[0]
	t.queue = t.queue[1:]
	isOpen := func(s *session.Session) bool { return samePath(s.Frame.File.Path, next.path) && !s.Frame.Unsaved }
	if i := slices.IndexFunc(t.all, isOpen); i >= 0 && next.isRecovered {
		t.show(t.all[i])
	} else if t.Add() == nil {
		t.queue = nil
		return
	}
	next.begin(t.session)
}

// askToQuit shows each of some boards that has unsaved edits and asks about it, until the user cancels.
func (t *tabs) askToQuit(boards []*session.Session) {
	i := slices.IndexFunc(boards, func(s *session.Session) bool { return s.Frame.Unsaved })
	if i < 0 {
		t.desk.Request(ui.Quit{Agreed: true})
		return
	}
	t.show(boards[i])
	boards[i].UnlessUnsaved(func() { t.askToQuit(boards[i+1:]) })
}

// others is all but the one in sight.
func (t *tabs) others() []*session.Session {
	return slices.DeleteFunc(slices.Clone(t.all), func(s *session.Session) bool { return s == t.session })
}

// closeAll keeps the unsaved edits of each board, and gives their files. With discard, it sets them aside.
func (t *tabs) closeAll(discard bool) (kept []string, err error) {
	for _, s := range t.all {
		path, closeErr := s.Close(discard)
		err = cmp.Or(err, closeErr)
		if path != "" {
			kept = append(kept, path)
		}
	}
	return kept, err
}
