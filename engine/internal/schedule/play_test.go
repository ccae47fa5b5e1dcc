package schedule

import (
	"testing"
	"time"
)

const endless = 1 << 59

func (r *race) play(length time.Duration) {
	r.playing = true
	for r.now < length && r.generation < endless {
		r.takeTurn(endless - r.generation)
	}
}

func TestPlayFindsHashLifeWithinASecond(t *testing.T) {
	r := newRace(cheapJumps)
	r.play(time.Second)
	if r.generation < 1<<40 || r.last().stepper != HashLife {
		t.Errorf("generation %d after %v on tiles", r.generation, r.timeOn(Tiles))
	}
}

func TestPlayWarmsUpAPatternThatOneTrialCannot(t *testing.T) {
	var r *race
	r = newRace(func(generations int64) time.Duration {
		if r.timeOn(HashLife) < time.Second/2 {
			return dearJumps(generations)
		}
		return cheapJumps(generations)
	})
	r.play(20 * time.Second)
	if r.generation < 1<<40 {
		t.Errorf("generation %d after %v on HashLife", r.generation, r.timeOn(HashLife))
	}
}

func TestPlayLosesLittleOnChaos(t *testing.T) {
	for _, length := range []time.Duration{time.Second, 5 * time.Second, time.Minute} {
		r := newRace(dearJumps)
		r.play(length)
		alone := int64(r.now / soupGeneration)
		if r.timeOn(HashLife) == 0 || r.generation < alone*2/3 {
			t.Errorf("in %v: generation %d of %d, with %v on HashLife", length, r.generation, alone, r.timeOn(HashLife))
		}
	}
}

func TestAStrideFollowsTheWorkOfItsJump(t *testing.T) {
	const step, much = 10, 16 * briskSquares
	for name, c := range map[string]struct{ squares, curbed, want int }{
		"brisk":               {squares: briskSquares / 2, want: step + 1},
		"wasteful":            {squares: much, curbed: much / 2, want: step + 1},
		"balanced":            {squares: much, curbed: much / (2 * wasteParts), want: step},
		"longer than it need": {squares: much, want: step - 1},
	} {
		s := stride{step: step}
		s.add(c.squares, c.curbed)
		s.jumped()
		if got := s.plan(endless); got != c.want {
			t.Errorf("after a jump that was %s, the step is %d, want %d", name, got, c.want)
		}
	}
}

func TestAStrideStaysWithinItsBound(t *testing.T) {
	s := stride{step: 20}
	if got := s.plan(1000); got != 9 {
		t.Errorf("the step is %d", got)
	}
}

func TestAJumpIsGivenUpOnlyWhenThePatternComesToLife(t *testing.T) {
	s := stride{step: 39}
	s.add(2*stalledSquares, 0)
	if got := s.plan(endless); got != 39 {
		t.Fatalf("the first jump, with none to compare, fell to the step %d", got)
	}
	s.begin(39)
	s.jumped()
	s.add(2*stalledSquares, 0)
	if got := s.plan(endless); got != 20 {
		t.Errorf("the step is %d", got)
	}
}
