package waves

import "slices"

// View is how a chart is looked at. The zero value follows the present, a column a generation.
type View struct {
	// Browsing is set while the viewer has the keys. It then has a cursor, on a row and at a generation.
	Browsing bool
	Row      int
	Cursor   int64

	perColumn int64
}

// PerColumn is the generations in a column.
func (v View) PerColumn() int64 { return max(1, v.perColumn) }

// zooms has a column a clock among its steps.
func zooms(clock int64) []int64 {
	const widest = 64
	steps := []int64{clock}
	for step := int64(1); step < clock; step *= 2 {
		steps = append(steps, step)
	}
	for step := 2 * clock; step <= widest; step *= 2 {
		steps = append(steps, step)
	}
	slices.Sort(steps)
	return steps
}

// Zoom goes so many steps out, or in if that is negative.
func (v *View) Zoom(out int, clock int64) {
	steps := zooms(clock)
	here, _ := slices.BinarySearch(steps, v.PerColumn())
	v.perColumn = steps[max(0, min(here+out, len(steps)-1))]
}

// ToggleClock goes between a column a clock and a column a generation.
func (v *View) ToggleClock(clock int64) {
	if v.PerColumn() == clock {
		clock = 1
	}
	v.perColumn = clock
}

// ZoomToFit zooms out no further than so many generations need on a screen of some width.
func (v *View) ZoomToFit(generations int64, width int, clock int64) {
	const forNames = 12
	for _, step := range zooms(clock) {
		v.perColumn = step
		if generations/step < int64(width-forNames) {
			return
		}
	}
}

// Move takes the cursor so many columns on, within what the chart has.
func (v *View) Move(c Chart, columns int64) {
	first, last := c.Span()
	v.Cursor = max(first, min(v.Cursor+columns*v.PerColumn(), last))
}

// JumpToPulse takes the cursor to its row's next pulse, or to the one before. It is false if there is none.
func (v *View) JumpToPulse(c Chart, forwards bool) bool {
	pulses := c.Pulses(c.Rows[v.Row])
	if !forwards {
		slices.Reverse(pulses)
	}
	for _, p := range pulses {
		if p.Generation != v.Cursor && (p.Generation > v.Cursor) == forwards {
			v.Cursor = p.Generation
			return true
		}
	}
	return false
}

// Column is the one that holds a generation, counted from generation 0.
func (v View) Column(generation int64) int64 {
	per := v.PerColumn()
	if generation < 0 {
		generation -= per - 1
	}
	return generation / per
}

// FirstColumn is the leftmost of so many. The present is at the right, unless that would leave the cursor behind.
func (v View) FirstColumn(c Chart, width int) int64 {
	first, last := c.Span()
	column := v.Column(last) - int64(width) + 1
	if v.Browsing {
		column = min(column, v.Column(v.Cursor)-int64(width)/4)
	}
	return max(column, v.Column(first))
}
