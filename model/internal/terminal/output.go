package terminal

import (
	"bytes"
	"io"
	"math"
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
	done := q.post(data)
	if len(data) > 0 && !bytes.HasPrefix(data, []byte(ansi.CursorHomePosition)) {
		select {
		case <-done:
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

func (q *queue) post(data []byte) <-chan struct{} {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.pending = append(q.pending, data...); q.idle == nil {
		q.idle, q.movedAt = make(chan struct{}), time.Now()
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
	backedUp := q.idle != nil || time.Now().Before(q.quietUntil)
	q.heldBack = q.heldBack || backedUp
	return backedUp
}

func (q *queue) run() {
	var link pacer
	for {
		q.mutex.Lock()
		data, quiet := q.pending, time.Until(q.quietUntil)
		if q.pending = nil; data == nil && q.idle != nil {
			close(q.idle)
			q.idle = nil
		}
		if data == nil && quiet <= 0 && q.heldBack {
			q.heldBack = false
			go q.drained()
		}
		q.mutex.Unlock()

		if data == nil {
			var later <-chan time.Time
			if quiet > 0 {
				later = time.After(quiet)
			}
			select {
			case <-q.wake:
			case <-later:
			}
			continue
		}
		began := time.Now()
		_, _ = q.device.Write(data) // A terminal that has gone shows on its input.
		q.mutex.Lock()
		q.movedAt = time.Now()
		q.quietUntil = link.sent(len(data), began, q.movedAt)
		q.mutex.Unlock()
	}
}

// pacer learns a slow link's speed from writes that block. Keeping just below
// it leaves the buffers on the way empty, so that a key shows after one frame and not after many.
type pacer struct {
	perByte       float64
	blocked, last time.Time
}

// sent tells until when to send no frame.
func (p *pacer) sent(count int, began, ended time.Time) time.Time {
	const halfLife, longest = 4.0, 0.5 // seconds
	p.perByte *= math.Exp2(-ended.Sub(p.last).Seconds() / halfLife)
	if took := ended.Sub(began); took > 20*time.Millisecond {
		// One stall may be a hiccup; a second soon after is the link.
		if began.Sub(p.blocked) < 2*time.Second {
			p.perByte = min(1.4*max(p.perByte, took.Seconds()/float64(count)), 1e-4)
		}
		p.blocked = ended
	}
	p.last = ended
	return began.Add(time.Duration(min(p.perByte*float64(count), longest) * float64(time.Second)))
}
