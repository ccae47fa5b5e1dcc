package runner

import (
	"context"
	"errors"
	"time"

	"cellwire/engine"
	"cellwire/model/internal/document"
)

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

// newGesture counts down, since the editors' own gestures count up.
func (p *pace) newGesture() document.Gesture {
	p.lastGesture--
	return p.lastGesture
}

func (p *pace) restart(now time.Time) {
	p.owed, p.paidAt = 0, now
	p.counted, p.countedAt = 0, now
	p.stride = 1
	p.slice = frameInterval
	p.rate = 0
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

// paid books the generations that were played, which were all that were due if inFull.
func (p *pace) paid(generations int64, inFull bool, now time.Time) {
	if p.speed == FullSpeed {
		p.tuneStride(generations, inFull, now)
	} else {
		p.owed -= float64(generations)
	}
	p.counted += generations
	if elapsed := now.Sub(p.countedAt); elapsed >= time.Second/2 && p.counted > 0 {
		p.rate = float64(p.counted) / elapsed.Seconds()
		p.counted, p.countedAt = 0, now
	}
}

// tuneStride makes a stride fit in a frame, since HashLife shows nothing until a whole one is done.
func (p *pace) tuneStride(generations int64, inFull bool, now time.Time) {
	p.waited += now.Sub(p.paidAt)
	if generations <= 0 {
		return
	}
	if inFull && p.waited < p.slice*2/3 {
		p.stride = min(2*p.stride, maxStride)
	} else if p.waited > p.slice*3/2 {
		p.stride = max(1, p.stride/2)
	}
	p.waited = 0
}

// playWhenDue plays one slice, unless the context ends first.
func (r *Runner) playWhenDue(ctx context.Context) {
	var due <-chan time.Time
	if r.pace.playing {
		due = time.After(time.Until(r.pace.nextFrame()))
	}
	select {
	case <-ctx.Done():
	case <-due:
		r.play(ctx)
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
		r.pace.playing = false
		r.stopped = err
		r.stops++
	}
	if r.document.Generation() != start || !r.pace.playing {
		began := time.Now()
		r.publish()
		r.pace.slice = max(frameInterval, time.Since(began))
	}
}
