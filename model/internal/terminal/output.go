package terminal

import (
	"bytes"
	"io"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// drainWait bounds the wait for a terminal that takes nothing more.
const drainWait = 3 * time.Second

// queue writes in the background, so that a slow link never holds up Update.
type queue struct {
	device io.Writer
	// drained is called when there is room for a frame again, if one was held back.
	drained func()
	wake    chan struct{}

	mutex   sync.Mutex
	pending []byte
	// idle is closed once all is written; it is nil while there is nothing to write.
	idle       chan struct{}
	quietUntil time.Time
	heldBack   bool
	// movedAt is when the queue last made progress.
	movedAt time.Time
}

func newQueue(device io.Writer, drained func()) *queue {
	return &queue{device: device, drained: drained, wake: make(chan struct{}, 1)}
}

// Write waits for anything but a frame, since what sets the terminal's modes must be out before the program stops.
func (q *queue) Write(data []byte) (int, error) {
	written := q.post(data)
	isFrame := bytes.HasPrefix(data, []byte(ansi.CursorHomePosition))
	if len(data) > 0 && !isFrame {
		select {
		case <-written:
		case <-time.After(time.Until(q.deadline())):
		}
	}
	return len(data), nil
}

func (q *queue) deadline() time.Time {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.movedAt.Add(drainWait)
}

// post never waits. Its channel is closed once the queue is empty.
func (q *queue) post(data []byte) <-chan struct{} {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.pending = append(q.pending, data...)
	if q.idle == nil {
		q.idle = make(chan struct{})
		q.movedAt = time.Now()
	}
	select {
	case q.wake <- struct{}{}:
	default:
	}
	return q.idle
}

// backedUp reports whether a new frame would only wait behind the last.
func (q *queue) backedUp() bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.idle == nil && !time.Now().Before(q.quietUntil) {
		return false
	}
	q.heldBack = true
	return true
}

// run outlasts the program's context, since the terminal is restored after that has ended.
func (q *queue) run() {
	var link pacer
	for {
		data, quiet := q.next()
		if data == nil {
			q.rest(quiet)
			continue
		}
		began := time.Now()
		_, _ = q.device.Write(data) // A terminal that has gone shows on its input.
		ended := time.Now()
		q.wrote(ended, link.sent(len(data), began, ended))
	}
}

// next takes all that is pending. If there is nothing, it tells those who wait, and how long the link stays quiet.
func (q *queue) next() (data []byte, quiet time.Duration) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.pending != nil {
		data = q.pending
		q.pending = nil
		return data, 0
	}
	if q.idle != nil {
		close(q.idle)
		q.idle = nil
	}
	quiet = time.Until(q.quietUntil)
	if quiet <= 0 && q.heldBack {
		q.heldBack = false
		go q.drained() // It may wait for Update, which may wait for the queue.
	}
	return nil, quiet
}

// rest waits for more to write, or for the quiet to end.
func (q *queue) rest(quiet time.Duration) {
	if quiet <= 0 {
		<-q.wake
		return
	}
	select {
	case <-q.wake:
	case <-time.After(quiet):
	}
}

func (q *queue) wrote(at, quietUntil time.Time) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.movedAt = at
	q.quietUntil = quietUntil
}
