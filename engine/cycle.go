package engine

// cycle finds the period of a finite board by Brent's method, so that play can leap where HashLife cannot.
type cycle struct {
	landmark     Grid
	next, period int64
	span         int64
}

// cycleStride is long enough that comparing boards takes no time to speak of.
const cycleStride = 1 << 13

// plan leaps over whole periods, and tells how many of the generations left to run next.
func (c *cycle) plan(s *gridSimulation, left int64) int64 {
	now := s.grid.generation
	switch {
	case c.span == 0:
		c.next, c.span = now+cycleStride, cycleStride/2
	case c.period == 0 && now >= c.next:
		s.publish()
		if since := now - c.landmark.generation; c.span >= cycleStride && s.grid.SameCells(c.landmark) {
			c.period = since
		} else if c.span < cycleStride || since >= c.span {
			c.landmark, c.span = s.grid, 2*c.span
		}
		c.next = now + cycleStride
	}
	if c.period > 0 {
		s.grid.generation += left - left%c.period
		return left % c.period
	}
	return min(left, c.next-now)
}
