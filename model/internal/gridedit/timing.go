package gridedit

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/circuit"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/job"
)

// timing is what is known of the wire under the cursor. A job finds it out while the keys go on.
type timing struct {
	wiring   *circuit.Wiring
	revision int
	isAsking bool
	// The answer is about one cell of one wiring.
	about    question
	arrivals []circuit.Arrival
	loop     int
}

type question struct {
	wiring *circuit.Wiring
	cell   image.Point
}

// wiring is that of the design, or nil if the board is no circuit.
func (e *Editor) wiring() *circuit.Wiring {
	design, isCircuit := e.design()
	t, f := &e.timing, &e.board.Frame
	if !isCircuit {
		t.wiring = nil
	} else if t.wiring == nil || t.revision != f.Revision {
		t.wiring = circuit.Survey(analysis.Circuit{Grid: design, Signals: f.Signals, Stimulus: f.Tests.Stimulus})
		t.revision = f.Revision
	}
	return t.wiring
}

// askTiming starts the job, unless one is under way. That one asks again when it is done.
func (e *Editor) askTiming() {
	t := &e.timing
	q := question{e.wiring(), e.cursor}
	if q.wiring == nil || t.isAsking || t.about == q || e.grid.At(q.cell) == engine.Empty {
		return
	}
	t.isAsking = true
	e.board.Do(job.Job{Background: true, Share: job.Eighth}, func(*job.Run) job.Reply {
		arrivals, loop := q.wiring.Arrivals(q.cell), q.wiring.Loop(q.cell)
		return func() {
			t.about, t.arrivals, t.loop = q, arrivals, loop
			t.isAsking = false
			e.askTiming()
		}
	})
}

func (e *Editor) timingStatus() edit.ToolStatus {
	const fewArrivals, manyArrivals = 2, 6
	t := e.timing
	signal := e.board.SignalText(e.Spot())
	if t.about != (question{t.wiring, e.cursor}) {
		return edit.ToolStatus{Text: signal}
	}
	loop := ""
	if t.loop > 0 {
		loop = fmt.Sprint("loop of ", t.loop)
	}
	// That an input has its own electron at once goes without saying.
	arrivals := slices.DeleteFunc(slices.Clone(t.arrivals), func(a circuit.Arrival) bool { return a.Generation == 0 })
	return edit.ToolStatus{
		Text:  joined(signal, arrivalsText(arrivals, 0, manyArrivals), loop),
		Brief: joined(signal, arrivalsText(arrivals, 0, fewArrivals), loop),
	}
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// arrivalsText is such as "A 35, Cin 31", each so many generations later.
func arrivalsText(arrivals []circuit.Arrival, later, most int) string {
	const mostNamed = 3
	var texts []string
	for _, a := range arrivals[:min(len(arrivals), most)] {
		name := strings.Join(a.Inputs, "+")
		if len(a.Inputs) > mostNamed {
			name = "all"
		}
		texts = append(texts, fmt.Sprint(name, " ", a.Generation+later))
	}
	if len(arrivals) > most {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ", ")
}
