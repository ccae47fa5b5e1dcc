package terminal

import (
	"io"
	"sync"
	"time"
)

// drainWait bounds the wait for a terminal that takes nothing more.
const drainWait = 3 * time.Second

// An answer is given up after answerWait, and answerWaitPerByte for each byte before its question.
const (
	answerWait        = time.Second
	answerWaitPerByte = 50 * time.Microsecond
)

// queue writes in the background, so that a slow link never holds up Update.
type queue struct {
	device io.Writer
	// drained is called when there is room for a frame again, if one was held back.
	drained func()
	// compose gives the bytes of some writes, and tells whether they end with a question.
	compose func([]write) (data []byte, asks bool)
	wake    chan struct{}

	mutex   sync.Mutex
	pending []write
	// idle is closed once all is written; it is nil while there is nothing to write.
	idle       chan struct{}
	quietUntil time.Time
	heldBack   bool
	// movedAt is when the queue last made progress.
	movedAt time.Time
	// owed counts the answers to come. Frames wait for them until holdUntil.
	owed               int
	askedAt, holdUntil time.Time
}

func newQueue(device io.Writer, drained func()) *queue {
	return &queue{device: device, drained: drained, compose: joined, wake: make(chan struct{}, 1)}
}

func joined(writes []write) (data []byte, asks bool) {
	for _, w := range writes {
		data = append(data, w.data...)
	}
	return data, false
}

// send waits for anything but a frame, since what sets the terminal's modes must be out before the program stops.
func (q *queue) send(w write) {
	written := q.post(w)
	if len(w.data) > 0 && !w.isFrame() {
		select {
		case <-written:
		case <-time.After(time.Until(q.deadline())):
		}
	}
}

func (q *queue) deadline() time.Time {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.movedAt.Add(drainWait)
}

// post never waits. Its channel is closed once the queue is empty.
func (q *queue) post(w write) <-chan struct{} {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.pending = append(q.pending, w)
	if q.idle == nil {
		q.idle = make(chan struct{})
		q.movedAt = time.Now()
	}
	q.rouse()
	return q.idle
}

func (q *queue) rouse() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// expectAnswer counts a question, and holds the frames back for it, though no longer than some time.
func (q *queue) expectAnswer(hold time.Duration) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	now := time.Now()
	if now.Sub(q.askedAt) > answerWait && now.After(q.holdUntil) {
		q.owed = 0 // Those will never come.
	}
	q.owed++
	q.askedAt = now
	if hold > 0 {
		q.holdUntil = now.Add(hold)
	}
}

func (q *queue) answered() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.owed = max(0, q.owed-1)
	if q.owed == 0 {
		q.holdUntil = time.Time{}
		q.rouse()
	}
}

// patienceForAnswers is how long it is worth waiting for those that are owed. A terminal may be mute.
func (q *queue) patienceForAnswers() time.Duration {
	const forMute = 100 * time.Millisecond
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.owed == 0 {
		return 0
	}
	return max(0, min(time.Until(q.holdUntil), drainWait), min(time.Until(q.askedAt.Add(answerWait)), forMute))
}

// quiet is how long no frame is to be sent.
func (q *queue) quiet() time.Duration { return max(time.Until(q.quietUntil), time.Until(q.holdUntil)) }

// backedUp reports whether a new frame would only wait behind the last.
func (q *queue) backedUp() bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.idle == nil && q.quiet() <= 0 {
		return false
	}
	q.heldBack = true
	return true
}

// run outlasts the program's context, since the terminal is restored after that has ended.
func (q *queue) run() {
	var link pacer
	for {
		writes, quiet := q.next()
		if writes == nil {
			q.rest(quiet)
			continue
		}
		data, asks := q.compose(writes)
		if asks {
			q.expectAnswer(answerWait + time.Duration(len(data))*answerWaitPerByte)
		}
		began := time.Now()
		if len(data) > 0 {
			_, _ = q.device.Write(data) // A terminal that has gone shows on its input.
		}
		ended := time.Now()
		if asks {
			q.wrote(ended, ended) // The answer sets the pace.
		} else {
			q.wrote(ended, link.sent(len(data), began, ended))
		}
	}
}

// next takes all that is pending. If there is nothing, it tells those who wait, and how long the link stays quiet.
func (q *queue) next() (writes []write, quiet time.Duration) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.pending != nil {
		writes = q.pending
		q.pending = nil
		return writes, 0
	}
	if q.idle != nil {
		close(q.idle)
		q.idle = nil
	}
	quiet = q.quiet()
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
