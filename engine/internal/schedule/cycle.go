package schedule

// cycleStride is the generations between looks for a repeat: enough that comparing boards takes no time to speak of.
const cycleStride = 1 << 13

// Cycle finds a period of a finite board by Brent's method, so that play can leap where HashLife cannot.
// The zero value is ready to use.
type Cycle[Board interface{ SameCells(Board) bool }] struct {
	started bool
	// nextLook is the generation at which to compare the board with the landmark.
	nextLook int64
	// The landmark moves up once it is span generations old. There is none while span is 0.
	landmark         Board
	landmarkAt, span int64
	// period is a multiple of the true one, or 0 while that is unknown.
	period int64
}

// Plan takes a board at generation now, and asks for its cells only when a look is due.
// Of the generations left, it tells how many to leap over unstepped, and how many to run before asking again.
func (c *Cycle[Board]) Plan(now, left int64, board func() Board) (leap, run int64) {
	if !c.started {
		c.started = true
		c.nextLook = now + cycleStride
	}
	if c.period == 0 && now >= c.nextLook {
		c.look(now, board())
	}
	if c.period > 0 {
		run = left % c.period
		return left - run, run
	}
	return 0, min(left, c.nextLook-now)
}

// Found reports whether the board is known to repeat.
func (c *Cycle[Board]) Found() bool { return c.period > 0 }

func (c *Cycle[Board]) look(now int64, board Board) {
	c.nextLook = now + cycleStride
	age := now - c.landmarkAt
	switch {
	case c.span > 0 && board.SameCells(c.landmark):
		c.period = age
	case c.span == 0 || age >= c.span:
		c.landmark = board
		c.landmarkAt = now
		c.span = max(cycleStride, 2*c.span)
	}
}
