package headless

import (
	"io"
	"math"
	"strings"
	"testing"
	"time"
)

func TestTheBarWaitsASecondAndThenKeepsItsPace(t *testing.T) {
	var screen strings.Builder
	now := time.Now()
	clock := func() time.Time { return now }
	bar := progressBar{terminal: &screen, label: "Running", now: clock, due: now.Add(barDelay)}
	for _, c := range []struct {
		after time.Duration
		part  float64
		want  string
	}{
		{after: barDelay / 2, part: 0.1},
		{after: barDelay, part: 0.5, want: "\rRunning [###############               ]  50%"},
		{after: barInterval / 2, part: 0.6},
		{after: barInterval, part: math.NaN()},
		{after: barInterval, part: 1.5},
		{after: barInterval, part: 1, want: "\rRunning [##############################] 100%"},
	} {
		screen.Reset()
		now = now.Add(c.after)
		bar.show(c.part)
		if screen.String() != c.want {
			t.Errorf("%+v: got %q", c, screen.String())
		}
	}
	drawn := screen.Len()
	screen.Reset()
	bar.clear()
	if strings.Count(screen.String(), " ") < drawn {
		t.Errorf("%q does not cover the bar", screen.String())
	}
}

func TestABarThatNeverShowedClearsNothing(t *testing.T) {
	var screen strings.Builder
	bar := progressBar{terminal: &screen}
	bar.clear()
	if screen.Len() > 0 {
		t.Errorf("got %q", screen.String())
	}
}

func TestOnlyATerminalGetsTheBar(t *testing.T) {
	for _, w := range []io.Writer{nil, new(strings.Builder)} {
		if newProgressBar(w, "Running").terminal != io.Discard {
			t.Errorf("%T gets it", w)
		}
	}
}
