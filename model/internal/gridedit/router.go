package gridedit

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"cellwire/engine"
	"cellwire/engine/circuit"
	"cellwire/model/internal/canvas"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/runner"
	"cellwire/model/internal/ui"
	"cellwire/patterns"
)

// router shows a wire from a marked cell to the cursor, until that is laid.
type router struct {
	bare
	from image.Point
	// begunOn is the wiring that plans are made on.
	begunOn *circuit.Wiring
	plan    plan
}

// plan is a route, or why there is none.
type plan struct {
	circuit.Request
	route circuit.Route
	err   error
	added engine.Grid
	// leaving holds the arrivals at its start.
	leaving []circuit.Arrival
}

func makePlan(ctx context.Context, wiring *circuit.Wiring, request circuit.Request) plan {
	p := plan{Request: request, leaving: wiring.Arrivals(request.From)}
	p.route, p.err = wiring.Route(ctx, request)
	if p.err == nil {
		p.added, p.err = document.Added(p.route)
	}
	return p
}

// StartRoute marks the cell under the cursor as the start of a wire.
func (e *Editor) StartRoute() {
	e.board.OnCircuit(func() {
		nowhere := plan{Request: circuit.Request{From: e.cursor, To: e.cursor}}
		e.use(&router{bare: bare{e}, from: e.cursor, begunOn: e.wiring(), plan: nowhere})
	})
}

var errRouteCommand = errors.New("write it as route 40,12 or route 40,12 55, with a cell or a signal and a delay")

// RouteTo lays a wire from the cursor, as a text such as "40,12 55" says.
func (e *Editor) RouteTo(text string) error {
	words := strings.Fields(strings.ReplaceAll(text, ", ", ","))
	if len(words) == 0 || len(words) > 2 {
		return errRouteCommand
	}
	to, err := e.cellNamed(words[0])
	if err != nil {
		return err
	}
	request := circuit.Request{From: e.cursor, To: to}
	if len(words) == 2 {
		request.Delay, err = strconv.Atoi(words[1])
		if err != nil || request.Delay < 1 {
			return errRouteCommand
		}
	}
	e.board.OnCircuit(func() {
		wiring := e.wiring()
		e.planRoute(func(ctx context.Context) plan { return makePlan(ctx, wiring, request) }, e.lay)
	})
	return nil
}

func (e *Editor) planRoute(work func(context.Context) plan, then func(plan)) {
	var p plan
	e.board.Attempt("Routing", func(_ *runner.Task, w document.Work) error {
		p = work(w.Context)
		return nil
	}, func() { then(p) })
}

func (e *Editor) lay(p plan) {
	if p.err != nil {
		e.board.Fail(fmt.Errorf("no route: %w", p.err))
		return
	}
	if len(p.route.Added) == 0 && p.route.Replaces {
		e.board.Inform("This wire has a delay of %d already; {faster} and {slower} change it", p.route.Delay)
		return
	}
	e.fitted = false
	e.board.Edit(edit.Change{
		Label: "route",
		Apply: func(_ document.Work, onto *patterns.Pattern) error { return document.Lay(onto, p.route, p.From, p.To) },
		Then: func() {
			e.putToolAway()
			e.GoToSpot(edit.Spot{At: p.To})
			caveat := ""
			if p.route.Crossovers > 0 {
				caveat = ". At a crossover, electrons must come at once or 6 apart"
			}
			e.board.Inform("Routed with a delay of %d%s", p.route.Delay, caveat)
		},
	})
}

// Suits is false once another edit has overtaken the plan.
func (r *router) Suits(engine.Grid) bool { return r.wiring() == r.begunOn }

func (r *router) Held() image.Rectangle { return canvas.Cell(r.from).Union(canvas.Cell(r.cursor)) }

func (r *router) Handle(in edit.Input) bool {
	switch in.Action {
	case "faster":
		r.shiftDelay(in.Times())
	case "slower":
		r.shiftDelay(-in.Times())
	case "toggle", "route":
		r.finish()
	default:
		return false
	}
	return true
}

func (r *router) finish() {
	if !r.isPlanned() {
		r.board.Warn("Move to the other end first")
		return
	}
	r.lay(r.plan)
}

func (r *router) MoveTo(cell image.Point) {
	r.bare.MoveTo(cell)
	wiring, request := r.begunOn, circuit.Request{From: r.from, To: r.cursor}
	work := func(ctx context.Context) plan { return makePlan(ctx, wiring, request) }
	r.planRoute(work, func(p plan) { r.plan = p })
}

// Click picks the other end, and a second one there lays the wire.
func (r *router) Click(cell image.Point) edit.Drag {
	if cell == r.cursor {
		r.finish()
	} else {
		r.MoveTo(cell)
	}
	return nil
}

// shiftDelay passes over the few delays that a tight place may have no shape for.
func (r *router) shiftDelay(by int) {
	const mostPassed = 3
	if !r.isPlanned() || r.plan.err != nil {
		r.finish() // That says what is wrong.
		return
	}
	wiring, request := r.begunOn, r.plan.Request
	request.Delay = min(max(r.plan.route.Least, r.plan.route.Delay+by), circuit.MaxDelay)
	if by < 0 && request.Delay == r.plan.route.Delay {
		r.board.Inform("No way is shorter")
		return
	}
	onward := max(-1, min(by, 1))
	r.planRoute(func(ctx context.Context) plan {
		asked := makePlan(ctx, wiring, request)
		for p, passed := asked, 0; passed <= mostPassed; passed++ {
			if p.err == nil {
				return p
			}
			request.Delay += onward
			p = makePlan(ctx, wiring, request)
		}
		return asked
	}, func(p plan) {
		if p.err != nil {
			r.board.Fail(p.err)
			return
		}
		r.plan = p
	})
}

func (r *router) isPlanned() bool { return r.cursor != r.from && r.plan.To == r.cursor }

func (r *router) Draw(scene *canvas.Scene) {
	r.bare.Draw(scene)
	scene.Path = []image.Point{r.from}
	switch {
	case !r.isPlanned():
	case r.plan.err != nil:
		scene.Cursor.Ink = ui.Danger
	default:
		scene.Floating = []engine.Grid{r.plan.added}
		scene.Touches = nil
		scene.Gone = r.plan.route.Removed
	}
}

func (r *router) Status() edit.ToolStatus {
	const mostArrivals = 3
	switch {
	case !r.isPlanned():
		return edit.ToolStatus{Text: "routing from the marked cell", Ink: ui.Accent}
	case r.plan.err != nil:
		text := "no route: " + r.plan.err.Error()
		return edit.ToolStatus{Text: text, Brief: r.board.Keys().Expand("no route; {toggle} says why"), Ink: ui.Danger}
	}
	route := r.plan.route
	delay, crossovers := fmt.Sprint("delay ", route.Delay), ""
	if route.Replaces {
		delay = "this wire: " + delay
	}
	if route.Crossovers > 0 {
		crossovers = ui.Counted(route.Crossovers, "crossover")
	}
	var arrivals string
	if r.plan.leaving != nil && r.plan.leaving[0].Generation > 0 {
		arrivals = "arrives " + arrivalsText(r.plan.leaving, route.Delay, mostArrivals)
	}
	return edit.ToolStatus{Text: joined(delay, crossovers, arrivals), Brief: joined(delay, crossovers), Ink: ui.Accent}
}

func (r *router) Hints() []ui.Hint {
	hints := []ui.Hint{ui.HintFor(ui.Moves, "go to the other end", 1)}
	if len(r.board.Signals()) > 0 {
		hints = append(hints, ui.HintFor("next-signal", "signals", 1))
	}
	return append(hints,
		ui.HintFor("faster slower", "delay", 0), ui.HintFor("toggle", "lay it", 0), ui.HintFor("cancel", "cancel", 0))
}
