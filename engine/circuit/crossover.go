package circuit

import (
	"container/heap"
	"image"
	"slices"
	"strings"
)

// crossover lets a new wire, from top to bottom, cross an old one, from left to right. Neither is slower for it
// than a straight wire. A SAT solver found it, and no smaller one with its symmetry.
var crossover = [...]string{
	".....*.....",
	".****..***.",
	".*..******.",
	".*..***..*.",
	".****...*..",
	"*.**.****.*",
	"..**.***.*.",
	".**..**..*.",
	".**.**.....",
	".***..**.*.",
	".....*.....",
}

const (
	// reach is the cells from the crossover's middle to the end of a lead.
	reach = len(crossover) / 2
	// Electrons must come to it at once, or at least leastGap generations apart.
	leastGap = 6
)

// site is a crossover on a straight wire.
type site struct {
	middle image.Point
	// The old wire runs along, and the new one onward.
	along, onward image.Point
}

func (s site) entry() image.Point { return s.middle.Sub(s.onward.Mul(reach)) }
func (s site) exit() image.Point  { return s.middle.Add(s.onward.Mul(reach)) }

// cells gives each of its cells, and whether that is wire.
func (s site) cells(yield func(cell image.Point, wire bool) bool) {
	for y, row := range crossover {
		for x, symbol := range strings.Split(row, "") {
			cell := s.middle.Add(s.along.Mul(x - reach)).Add(s.onward.Mul(y - reach))
			if !yield(cell, symbol == "*") {
				return
			}
		}
	}
}

// hasRoom holds if the site has the straight wire, without a signal or an electron on it, and nothing else.
func (r *router) hasRoom(s site) bool {
	corner := image.Pt(reach, reach)
	if !s.middle.Sub(corner).In(r.inside) || !s.middle.Add(corner).In(r.inside) {
		return false
	}
	for cell := range s.cells {
		offset := cell.Sub(s.middle)
		isOnLine := offset.X*s.onward.X+offset.Y*s.onward.Y == 0
		isReplaced := isOnLine && apart(cell, s.middle) < reach
		if r.isWire(cell) != isOnLine || isReplaced && r.isTaken(cell) {
			return false
		}
	}
	return r.around[r.index(s.entry())] == 0 && r.around[r.index(s.exit())] == 0
}

// siteAhead gives the crossover whose entry could follow on a cell.
func (r *router) siteAhead(cell, onward image.Point) (site, bool) {
	s := site{middle: cell.Add(onward.Mul(reach + 1)), along: across(onward), onward: onward}
	if !r.isWire(s.middle) || r.banned[s.middle] || !r.hasRoom(s) {
		return s, false
	}
	forwards, backwards := r.flow(s)
	if backwards {
		s.along = s.along.Mul(-1)
	}
	r.lacksFlow = r.lacksFlow || forwards == backwards
	return s, forwards != backwards
}

// flow tells in which directions the electrons of the inputs, and the circuit's own, pass a site.
func (r *router) flow(s site) (forwards, backwards bool) {
	for _, t := range slices.Concat(r.trials(), []trial{r.idling()}) {
		here, isReached := t.reached[s.middle]
		next, goesOn := t.reached[s.middle.Add(s.along)]
		forwards = forwards || isReached && goesOn && next > here
		backwards = backwards || isReached && goesOn && next < here
	}
	return forwards, backwards
}

// waypoint is a cell that the search for crossovers has got to.
type waypoint struct {
	cell  image.Point
	cost  int
	sites []site
}

type frontier []waypoint

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(w any)        { *f = append(*f, w.(waypoint)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// sitesBetween gives the fewest crossovers that open a way, or nil.
func (r *router) sitesBetween(from, to image.Point) []site {
	const stepCost, crossingCost = 4, 1 << 20
	costs := make([]int, len(r.wire))
	open := &frontier{{cell: from}}
	visit := func(w waypoint) {
		isFree := w.cell.In(r.inside) && r.touchesOnly(w.cell, from, to)
		if isFree && (costs[r.index(w.cell)] == 0 || w.cost < costs[r.index(w.cell)]) {
			costs[r.index(w.cell)] = w.cost
			heap.Push(open, w)
		}
	}
	for open.Len() > 0 && r.ctx.Err() == nil {
		here := heap.Pop(open).(waypoint)
		if apart(here.cell, to) == 1 {
			return here.sites
		}
		for i, step := range steps {
			visit(waypoint{here.cell.Add(step), here.cost + stepCost + i/len(axes), here.sites})
		}
		for _, onward := range axes {
			if s, found := r.siteAhead(here.cell, onward); found {
				cost := here.cost + crossingCost + stepCost*2*(reach+1)
				visit(waypoint{s.exit().Add(onward), cost, append(slices.Clip(here.sites), s)})
			}
		}
	}
	return nil
}

// wait is the generations by which a new wire must be slower for its electrons to miss those of the old one,
// if they get to a site so long after they left. It is false if no wait does that.
func (r *router) wait(s site, after int) (generations int, possible bool) {
	const longestWait = 64
	var gaps []int
	for _, old := range r.Arrivals(s.middle) {
		for _, start := range r.Arrivals(r.request.From) {
			gaps = append(gaps, start.Generation+after+reach-old.Generation)
		}
	}
	for wait := range longestWait {
		if !slices.ContainsFunc(gaps, func(gap int) bool { return clashes(gap+wait, r.clock) }) {
			return wait, true
		}
	}
	return 0, false
}

// clashes tells whether electrons that come so far apart harm each other, if more follow at a clock.
func clashes(gap, clock int) bool {
	gap = max(gap, -gap)
	if clock > 0 {
		gap = min(gap%clock, clock-gap%clock)
	}
	return gap != 0 && gap < leastGap
}
