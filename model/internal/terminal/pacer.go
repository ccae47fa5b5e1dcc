package terminal

import (
	"math"
	"time"
)

const (
	// stall is a write so long that it must have blocked.
	stall = 20 * time.Millisecond
	// One stall may be a hiccup; a second within stallMemory is the link.
	stallMemory = 2 * time.Second
	// caution is how much slower than it seemed a link is taken to be.
	caution = 1.4
	// slowestLink is in seconds a byte.
	slowestLink = 1e-4
	// forgetting is the time in which a link is trusted with twice the speed again.
	forgetting   = 4 * time.Second
	longestPause = time.Second / 2
)

// pacer learns a slow link's speed from writes that block. Keeping just below it leaves
// the buffers on the way empty, so that a key shows after one frame and not after many.
type pacer struct {
	secondsPerByte       float64
	lastStall, lastWrite time.Time
}

// sent hears of a write, and tells until when to send no frame.
func (p *pacer) sent(bytes int, began, ended time.Time) time.Time {
	p.secondsPerByte *= math.Exp2(-ended.Sub(p.lastWrite).Seconds() / forgetting.Seconds())
	p.lastWrite = ended
	if took := ended.Sub(began); took > stall {
		if began.Sub(p.lastStall) < stallMemory {
			measured := took.Seconds() / float64(bytes)
			p.secondsPerByte = min(caution*max(p.secondsPerByte, measured), slowestLink)
		}
		p.lastStall = ended
	}
	pause := time.Duration(p.secondsPerByte * float64(bytes) * float64(time.Second))
	return began.Add(min(pause, longestPause))
}
