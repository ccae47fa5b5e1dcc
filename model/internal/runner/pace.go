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
	// maxStride is the most generations in a frame at a set speed, and past raceUntil at full speed.
	maxStride = 1 << 40
	// Many patterns would use up all 2^60 generations in a second. So that play goes on, and leaves room to step,
	// full speed heads for raceGoal only until it has passed raceUntil.
	raceUntil = engine.Limit / 2
	raceGoal  = engine.Limit / 4 * 3
	// At full speed, play runs for workPerFrame times as long as a frame takes to publish.
	workPerFrame = 6
)

// pace follows the clock, so that neither slow frames nor commands change the speed.
type pace struct {
	playing bool
	speed   Speed
	// until is the generation at which play pauses by itself, or 0.
	until int64
	// owed is the generations that were due at the time paidAt.
	owed   float64
	paidAt time.Time
	// slice is how long to run between frames: longer where a frame is dear to publish.
	slice time.Duration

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
	p.slice = frameInterval
	p.rate = 0
}

// nextFrame is when at least one generation is due, and a frame too.
func (p *pace) nextFrame() time.Time {
	wait := time.Duration((1 - p.owed) / float64(p.speed) * float64(time.Second))
	return p.paidAt.Add(max(wait, frameInterval))
}

// due takes the generations to play now, from a given one on.
func (p *pace) due(generation int64, now time.Time) int64 {
	elapsed := now.Sub(p.paidAt)
	p.paidAt = now
	switch {
	case p.speed == FullSpeed && generation < raceUntil:
		return raceGoal - generation
	case p.speed == FullSpeed:
		return maxStride
	}
	p.owed += elapsed.Seconds() * float64(p.speed)
	// A debt that the machine cannot pay is forgiven, or play would race later.
	p.owed = min(p.owed, float64(p.speed)/4+1.5, maxStride)
	return int64(p.owed)
}

// paid books the generations that were played.
func (p *pace) paid(generations int64, now time.Time) {
	if p.speed != FullSpeed {
		p.owed -= float64(generations)
	}
	p.counted += generations
	if elapsed := now.Sub(p.countedAt); elapsed >= time.Second/2 && p.counted > 0 {
		p.rate = float64(p.counted) / elapsed.Seconds()
		p.counted, p.countedAt = 0, now
	}
}

// published books the time that a frame took.
func (p *pace) published(took time.Duration) {
	if p.speed == FullSpeed {
		took *= workPerFrame
	}
	p.slice = max(frameInterval, took)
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
	n := r.pace.due(start, time.Now())
	if n == 0 {
		return
	}
	if r.pace.until > start {
		n = min(n, r.pace.until-start)
	}
	ctx, cancel := context.WithTimeout(ctx, r.pace.slice)
	defer cancel()
	err := r.advance(ctx, min(n, max(1, engine.Limit-start)))
	r.pace.paid(r.document.Generation()-start, time.Now())
	if err != nil && !isInterruption(err) {
		r.pace.playing = false
		r.stopped = err
		r.stops++
	}
	if r.pace.until > start && r.document.Generation() >= r.pace.until {
		r.pace.playing = false
	}
	if !r.pace.playing {
		r.retrace(context.WithoutCancel(ctx))
	}
	if r.document.Generation() != start || !r.pace.playing {
		began := time.Now()
		r.publish()
		r.pace.published(time.Since(began))
	}
}

func (r *Runner) advance(ctx context.Context, n int64) error {
	if r.pace.speed == FullSpeed {
		return r.document.Race(ctx, n, r.pace.gesture)
	}
	return r.document.Advance(ctx, n, r.pace.gesture, true)
}
