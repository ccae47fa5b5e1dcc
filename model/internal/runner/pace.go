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
	// maxLeap is the most generations in a stride, in a frame at a set speed, and in one past raceUntil at full speed.
	maxLeap = 1 << 40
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
	// isHidden holds play up, while the board is out of sight.
	isHidden bool
	// speed counts strides, each of so many generations.
	speed  Speed
	stride int64
	// unfinished is what a slice, or a pause, has left of a stride.
	unfinished leftover
	// until is the generation at which play pauses by itself, or 0.
	until int64
	// owed is the strides that were due at the time paidAt.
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

// A leftover is the generations from one to the end of its stride.
type leftover struct{ from, generations int64 }

// leftAt is 0 for a generation at which a stride ends.
func (p *pace) leftAt(generation int64) int64 {
	if p.unfinished.from != generation {
		return 0
	}
	return p.unfinished.generations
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

// nextFrame is when at least one stride is due after a generation, and a frame too.
func (p *pace) nextFrame(generation int64) time.Time {
	if p.leftAt(generation) > 0 {
		return p.paidAt
	}
	wait := time.Duration((1 - p.owed) / float64(p.speed) * float64(time.Second))
	return p.paidAt.Add(max(wait, frameInterval))
}

// due takes the generations to play now, from a given one on.
func (p *pace) due(generation int64, now time.Time) int64 {
	if left := p.leftAt(generation); left > 0 {
		return left
	}
	elapsed := now.Sub(p.paidAt)
	p.paidAt = now
	switch {
	case p.speed == FullSpeed && generation < raceUntil:
		return p.whole(raceGoal - generation)
	case p.speed == FullSpeed:
		return p.whole(maxLeap)
	}
	p.owed += elapsed.Seconds() * float64(p.speed)
	// A debt that the machine cannot pay is forgiven, or play would race later.
	p.owed = min(p.owed, float64(p.speed)/4+1.5, float64(maxLeap/p.stride))
	return int64(p.owed) * p.stride
}

// whole rounds generations down to strides.
func (p *pace) whole(generations int64) int64 { return generations - generations%p.stride }

// paid books the generations that were played.
func (p *pace) paid(generations int64, now time.Time) {
	if p.speed != FullSpeed {
		p.owed -= float64(generations) / float64(p.stride)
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
	if r.pace.playing && !r.pace.isHidden {
		due = time.After(time.Until(r.pace.nextFrame(r.document.Generation())))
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
	goal := start + n
	if r.pace.until > start {
		n = min(n, r.pace.until-start)
	}
	ctx, cancel := context.WithTimeout(ctx, r.pace.slice)
	defer cancel()
	err := r.advance(ctx, min(n, max(1, engine.Limit-start)))
	reached := r.document.Generation()
	r.pace.paid(reached-start, time.Now())
	r.pace.unfinished = leftover{from: reached, generations: (goal - reached) % r.pace.stride}
	if err != nil && !isInterruption(err) {
		r.pace.playing = false
		r.stopped = err
		r.stops++
	}
	if r.pace.until > start && reached >= r.pace.until {
		r.pace.playing = false
	}
	if !r.pace.playing {
		r.retrace(context.WithoutCancel(ctx))
	}
	if reached != start && r.pace.leftAt(reached) == 0 || !r.pace.playing {
		began := time.Now()
		r.publish()
		r.pace.published(time.Since(began))
	}
}

func (r *Runner) advance(ctx context.Context, n int64) error {
	if r.pace.speed == FullSpeed && r.pace.leftAt(r.document.Generation()) == 0 {
		return r.document.Race(ctx, n, r.pace.gesture)
	}
	return r.document.Advance(ctx, n, r.pace.gesture, true)
}
