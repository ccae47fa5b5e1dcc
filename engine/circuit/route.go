package circuit

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"cellwire/engine"
)

const (
	// MaxDelay is the longest that a route can be asked to have.
	MaxDelay = 5000
	// margin is how far a route may stray from the box around its ends, to get round what is in the way.
	margin = 40
	// maxSpan is how far apart its ends may be.
	maxSpan = 1000
)

// Request asks for a wire. Each end is a cell of wire, or an empty one that touches none.
// If a plain wire joins the two already, that is the one to get another delay.
type Request struct {
	From, To image.Point
	// Delay is the generations from one end to the other. Zero is the least, or that of the wire that is there.
	Delay int
}

// Route is a wire that touches nothing but its ends.
type Route struct {
	// Delay is the one that it has, and Least the shortest that could be asked.
	Delay, Least int
	// Added holds the cells that become wire, and Removed those that become empty.
	Added, Removed []image.Point
	// Crossovers counts the wires that it crosses.
	Crossovers int
	// Replaces is set if it takes the place of a wire between the same ends.
	Replaces bool
}

// delayError means that there is a way, but none with the delay that was asked.
type delayError struct {
	// Nearest is a delay that can be had.
	Asked, Nearest int
}

func (e *delayError) Error() string {
	if e.Nearest > e.Asked {
		return fmt.Sprintf("the shortest way takes %d generations, and not %d", e.Nearest, e.Asked)
	}
	const text = "there is no room for a delay of %d; %d fits, and ends further apart may allow more"
	return fmt.Sprintf(text, e.Asked, e.Nearest)
}

var (
	errOneCell   = errors.New("the two ends are one cell")
	errTooFar    = errors.New("the ends of a route may be up to 1,000 cells apart")
	errTooSlow   = errors.New("a route's delay may be up to 5,000 generations")
	errSeam      = errors.New("a route keeps clear of the edges of a glued board")
	errWalledIn  = errors.New("wire is in the way, and a crossover needs 11 straight cells of it, and 5 free each side")
	errNoFlow    = errors.New("wire is in the way, and a crossover must know which way it runs: give it an input")
	errClash     = errors.New("at the crossover, electrons on the two wires would come too close after one another")
	errFastClock = errors.New("wire is in the way, and the clock is too fast for a crossover")
	errTaken     = errors.New("a signal or an electron is on the wire between the two ends")
)

// router plans one route.
type router struct {
	*Wiring
	*sheet
	request Request
	// banned holds the middles of crossovers that have turned out not to fit.
	banned map[image.Point]bool
	// lacksFlow is set once a crossover has had room, on a wire of which the direction is not known.
	lacksFlow bool
}

// Route finds a way. Where none leads round a wire, it lays a crossover on that, which leaves its delay as it is.
func (w *Wiring) Route(ctx context.Context, request Request) (Route, error) {
	blank, err := w.sheetFor(ctx, request)
	if err != nil {
		return Route{}, err
	}
	r := &router{Wiring: w, sheet: blank.clone(), request: request, banned: map[image.Point]bool{}}
	route, err := r.plan()
	if ctx.Err() != nil {
		return Route{}, ctx.Err()
	}
	if err != nil {
		return Route{}, err
	}
	route.Added, route.Removed = r.difference(blank)
	return route, nil
}

func (w *Wiring) sheetFor(ctx context.Context, request Request) (*sheet, error) {
	from, to := request.From, request.To
	switch {
	case from == to:
		return nil, errOneCell
	case apart(from, to) > maxSpan:
		return nil, errTooFar
	case request.Delay > MaxDelay:
		return nil, errTooSlow
	}
	ends := image.Rectangle{Min: from, Max: to}.Canon()
	ends.Max = ends.Max.Add(image.Pt(1, 1))
	const delayPerMargin = 25
	s := newSheet(ctx, w.grid, ends.Inset(-margin-request.Delay/delayPerMargin))
	s.inside = ends.Inset(2 - margin) // The way round is the same whatever the delay.
	board := w.grid.Area()
	if w.grid.Shape().IsGlued() {
		s.room = s.room.Intersect(board.Inset(1))
		s.inside = s.inside.Intersect(s.room)
		if !ends.In(board) {
			return nil, errSeam
		}
	}
	return s, nil
}

func (r *router) isTaken(cell image.Point) bool {
	return r.hasSignal(cell) || r.grid.At(cell) == engine.Head || r.grid.At(cell) == engine.Tail
}

func (r *router) plan() (Route, error) {
	if old, cells := r.plainWire(); old != nil {
		return r.replace(old, cells)
	}
	// A bounded board grows only if it must.
	wide := r.inside
	r.inside = wide.Intersect(r.grid.Area())
	route, err := r.join()
	if _, hasWay := errors.AsType[*delayError](err); err == nil || hasWay || r.inside == wide {
		return route, err
	}
	r.inside = wide
	return r.join()
}

// join lays the shortest of the routes between the ports of the two ends. If it fails, the sheet is as it was.
func (r *router) join() (Route, error) {
	starts, startErr := r.ports(r.request.From, "start")
	ends, endErr := r.ports(r.request.To, "end")
	if startErr != nil {
		return Route{}, startErr
	}
	if endErr != nil {
		return Route{}, endErr
	}
	blank := r.sheet
	var best *draft
	var failure error
	for _, start := range starts {
		for _, end := range ends {
			r.sheet = blank.clone()
			d, err := r.draft(start, end)
			if err != nil {
				failure = err
			} else if best == nil || d.isBetterThan(best) {
				best = d
			}
		}
	}
	r.sheet = blank
	if best == nil {
		return Route{}, failure
	}
	return r.finish(best)
}

// ports gives the cells from which a leg can leave an end: the end itself, or the stem of a T on a straight wire.
func (r *router) ports(end image.Point, name string) (ports []image.Point, err error) {
	if !r.isWire(end) && r.around[r.index(end)] > 0 {
		return nil, fmt.Errorf("the %s would touch a wire; put it on that, or further off", name)
	}
	isExit := func(step image.Point) bool { return r.touchesOnly(end.Add(step), end, r.otherEnd(end)) }
	if !r.isWire(end) || slices.ContainsFunc(steps[:], isExit) {
		return []image.Point{end}, nil
	}
	for _, out := range axes {
		stem, along := end.Add(out), across(out)
		isStraight := r.isWire(end.Add(along)) && r.isWire(end.Sub(along)) && r.around[r.index(end)] == 2
		if isStraight && !r.isWire(stem) && r.around[r.index(stem)] == 3 && stem.In(r.inside) {
			ports = append(ports, stem)
		}
	}
	if ports == nil {
		return nil, fmt.Errorf("no wire can join the %s without touching more; pick an end, or a straight part", name)
	}
	return ports, nil
}

// otherEnd is the request's other one if that is wire, and else the same.
func (r *router) otherEnd(end image.Point) image.Point {
	if other := r.request.From.Add(r.request.To).Sub(end); r.isWire(other) {
		return other
	}
	return end
}

// plainWire gives the way along a wire that joins the ends and meets no other, and all its cells between them.
func (r *router) plainWire() (way leg, cells []image.Point) {
	from, to := r.request.From, r.request.To
	if !r.isWire(from) || !r.isWire(to) {
		return nil, nil
	}
	for _, first := range r.neighbours(from) {
		candidate, passed := r.follow(from, first)
		if candidate != nil && (way == nil || len(candidate) < len(way)) {
			way, cells = candidate, passed
		}
	}
	return way, cells
}

// follow goes along a wire until it gets to the request's other end. It gives nil at a fork or a dead end.
func (r *router) follow(from, first image.Point) (way leg, passed []image.Point) {
	way = leg{from, first}
	for here := first; here != r.request.To; here = way[len(way)-1] {
		var onward []image.Point
		for _, cell := range r.neighbours(here) {
			switch {
			case cell == way[len(way)-2]:
			case cell != r.request.To && isCorner(r.grid, cell):
				passed = append(passed, cell)
			default:
				onward = append(onward, cell)
			}
		}
		if len(onward) != 1 || onward[0] == from || !here.In(r.room) {
			return nil, nil
		}
		passed = append(passed, here)
		way = append(way, onward[0])
	}
	return way, passed
}

// replace gives a wire that is there another delay. It keeps its way, unless it is to be shorter.
func (r *router) replace(old leg, cells []image.Point) (Route, error) {
	if slices.ContainsFunc(cells, r.isTaken) {
		return Route{}, errTaken
	}
	bare := r.clone()
	bare.setAll(cells, false)
	shortest := bare.shortestLeg(r.request.From, r.request.To)
	if shortest == nil || shortest.delay() > old.delay() {
		shortest = old
	}
	route := Route{Delay: old.delay(), Least: shortest.delay(), Replaces: true}
	switch asked := r.request.Delay; {
	case asked == 0 || asked == old.delay():
		return route, nil
	case asked < old.delay():
		old = shortest
	}
	laid, err := r.finish(&draft{sheet: bare, legs: []leg{old}})
	route.Delay = laid.Delay
	return route, err
}
