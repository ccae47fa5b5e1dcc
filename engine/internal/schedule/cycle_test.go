package schedule

import "testing"

// phase is a board that is only a number.
type phase int64

func (p phase) SameCells(other phase) bool { return p == other }

// orbit takes lead generations to enter a cycle.
type orbit struct{ lead, period int64 }

func (o orbit) after(steps int64) phase {
	if steps < o.lead {
		return phase(steps - o.lead)
	}
	return phase((steps - o.lead) % o.period)
}

// play runs some generations from generation first, at most batch at a time. It counts those that it had to step.
func (o orbit) play(first, generations, batch int64) (steps, looks int64) {
	var cycle Cycle[phase]
	board := func() phase {
		looks++
		return o.after(steps)
	}
	for now, end := first, first+generations; now < end; {
		leap, run := cycle.Plan(now, end-now, board)
		run = min(run, batch)
		now += leap + run
		steps += run
	}
	return steps, looks
}

func TestALeapLandsOnTheRightPhase(t *testing.T) {
	const generations = 1e15 + 3
	for _, o := range []orbit{{period: 1}, {period: 2}, {period: 35}, {lead: 100_000, period: 140}} {
		for _, first := range []int64{0, -cycleStride, 12345} {
			steps, _ := o.play(first, generations, 1000)
			if o.after(steps) != o.after(generations) || steps > 4*(o.lead+o.period*cycleStride) {
				t.Errorf("%+v from %d: phase %d after %d steps", o, first, o.after(steps), steps)
			}
		}
	}
}

func TestABoardThatNeverRepeatsIsSeldomLookedAt(t *testing.T) {
	const generations = 100 * cycleStride
	steps, looks := orbit{lead: 2 * generations, period: 1}.play(0, generations, 100)
	if steps != generations || looks != 99 {
		t.Errorf("%d steps and %d looks", steps, looks)
	}
}
