package runner

import (
	"testing"
	"time"
)

func TestThePaceFollowsTheClockHoweverLateTheFrames(t *testing.T) {
	for _, speed := range speeds[:len(speeds)-1] {
		start := time.Now()
		p := pace{stride: 1, speed: speed, paidAt: start}
		var played int64
		for frame := 0; p.paidAt.Sub(start) < 100*time.Second; frame++ {
			now := p.nextFrame(0).Add(time.Duration(frame%7) * 9 * time.Millisecond)
			n := p.due(played, now)
			p.paid(n, now)
			played += n
		}
		if behind := p.paidAt.Sub(start).Seconds()*float64(speed) - float64(played); behind < -0.01 || behind > 1.01 {
			t.Errorf("at %d a second, %v generations behind the clock", speed, behind)
		}
	}
}

func TestALongStallIsNotMadeUpFor(t *testing.T) {
	p := pace{stride: 1, speed: 10, paidAt: time.Now()}
	if n := p.due(0, p.paidAt.Add(time.Hour)); n > 5 {
		t.Errorf("%d generations are due at once", n)
	}
}
