package runner

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"cellwire/engine"
	"cellwire/model/internal/document"
)

// Speed is in generations a second.
type Speed int64

const (
	// DefaultSpeed is slow enough to follow a glider.
	DefaultSpeed Speed = 10
	// FullSpeed is as fast as it goes.
	FullSpeed Speed = math.MaxInt64
)

var speeds = []Speed{1, 2, 5, DefaultSpeed, 20, 60, 200, 1e3, 1e4, 1e5, 1e6, FullSpeed}

// Shifted is the speed so many notches faster, or slower if that is negative.
func (s Speed) Shifted(notches int) Speed {
	at, exact := slices.BinarySearch(speeds, s)
	if !exact && notches > 0 {
		notches--
	}
	return speeds[max(0, min(len(speeds)-1, at+notches))]
}

const (
	frameInterval = time.Second / 60
	// maxStride keeps full speed from using up all 2^60 generations in a second.
	maxStride = 1 << 40
)

// pace follows the clock, so that neither slow frames nor commands change the speed.
type pace struct {
	playing bool
	speed   Speed
	// owed is the generations that were due at the time paidAt.
	owed   float64
	paidAt time.Time
	// stride is the generations a frame at full speed.
	stride int64
	// slice is how long to run between frames: longer where a frame is dear to publish.
	slice time.Duration
	// waited is the work since a generation last came.
	waited time.Duration

	rate        float64
	counted     int64
	countedAt   time.Time
	gesture     document.Gesture
	lastGesture document.Gesture
}

// newGesture counts down, since the model's own gestures count up.
func (p *pace) newGesture() document.Gesture {
	p.lastGesture--
	return p.lastGesture
}

// Playing reports whether time is running.
func (t *Task) Playing() bool { return t.runner.pace.playing }

// Play starts or stops time.
func (t *Task) Play(playing bool) {
	p := &t.runner.pace
	if playing && !p.playing {
		p.gesture = p.newGesture()
		p.restart()
	}
	p.playing = playing
}

// SetSpeed changes the pace.
func (t *Task) SetSpeed(speed Speed) {
	t.runner.pace.speed = speed
	t.runner.pace.restart()
}

func (p *pace) restart() {
	now := time.Now()
	p.owed, p.paidAt, p.stride, p.slice = 0, now, 1, frameInterval
	p.rate, p.counted, p.countedAt = 0, 0, now
}

// nextFrame is when at least one generation is due, and a frame too.
func (p *pace) nextFrame() time.Time {
	wait := time.Duration((1 - p.owed) / float64(p.speed) * float64(time.Second))
	return p.paidAt.Add(max(wait, frameInterval))
}

// due takes the generations to play now.
func (p *pace) due(now time.Time) int64 {
	p.owed += now.Sub(p.paidAt).Seconds() * float64(p.speed)
	p.paidAt = now
	if p.speed == FullSpeed {
		p.owed = 0
		return p.stride
	}
	// A debt that the machine cannot pay is forgiven, or play would race later.
	p.owed = min(p.owed, float64(p.speed)/4+1.5, maxStride)
	return int64(p.owed)
}

func (p *pace) paid(generations int64, inFull bool, now time.Time) {
	if p.speed != FullSpeed {
		p.owed -= float64(generations)
	} else if p.waited += now.Sub(p.paidAt); generations > 0 {
		// HashLife shows nothing until a whole stride is done, so the stride must fit in a frame.
		if inFull && p.waited < p.slice*2/3 {
			p.stride = min(2*p.stride, maxStride)
		} else if p.waited > p.slice*3/2 {
			p.stride = max(1, p.stride/2)
		}
		p.waited = 0
	}
	p.counted += generations
	if elapsed := now.Sub(p.countedAt); elapsed >= time.Second/2 && p.counted > 0 {
		p.rate, p.counted, p.countedAt = float64(p.counted)/elapsed.Seconds(), 0, now
	}
}

// waitUntilDue is false if a command comes first.
func (r *Runner) waitUntilDue(ctx context.Context) bool {
	var due <-chan time.Time
	if r.pace.playing {
		due = time.After(time.Until(r.pace.nextFrame()))
	}
	select {
	case <-ctx.Done():
		return false
	case <-due:
		return true
	}
}

func isInterruption(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}

func (r *Runner) play(ctx context.Context) {
	start := r.document.Generation()
	n := r.pace.due(time.Now())
	if n == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, r.pace.slice)
	defer cancel()
	err := r.document.Advance(ctx, min(n, max(1, engine.Limit-start)), r.pace.gesture, true)
	r.pace.paid(r.document.Generation()-start, err == nil, time.Now())
	if err != nil && !isInterruption(err) {
		r.pace.playing, r.last.Stopped = false, err
		r.last.Stops++
	}
	if r.document.Generation() != start || !r.pace.playing {
		began := time.Now()
		r.publish(nil)
		r.pace.slice = max(frameInterval, time.Since(began))
	}
}
