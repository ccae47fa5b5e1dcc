// Package circuit helps to build WireWorld circuits: it times their wires, and routes new ones.
package circuit

import (
	"image"
	"slices"
	"sync"

	"cellwire/engine"
	"cellwire/engine/analysis"
)

// Wiring answers questions about one design. Any goroutine may ask, and only a route can take more than a moment.
type Wiring struct {
	grid    engine.Grid
	signals []analysis.Signal
	// clock is 0 unless the circuit has sends.
	clock  int
	trials func() []trial
	// idling is the trial of the electrons that the design has, such as those of its clocks.
	idling func() trial
}

// Survey returns the wiring of a circuit on a grid.
func Survey(c analysis.Circuit) *Wiring {
	w := &Wiring{grid: c.Grid, signals: c.Signals}
	if len(c.Stimulus.Sends) > 0 {
		w.clock = int(c.Stimulus.Period())
	}
	w.trials = sync.OnceValue(w.runTrials)
	w.idling = sync.OnceValue(w.runIdle)
	return w
}

// steps leads to a cell's neighbours: first along the axes, and then along the diagonals.
var steps = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

var axes = steps[:4]

// apart is the generations that an electron needs at least, from one cell to another.
func apart(a, b image.Point) int { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }

// across is a direction, turned by a right angle.
func across(direction image.Point) image.Point { return image.Pt(-direction.Y, direction.X) }

// neighbours gives the cells around one that are not empty.
func neighbours(grid engine.Grid, cell image.Point) (found []image.Point) {
	shape := grid.Shape()
	for _, step := range steps {
		if other, _ := shape.Wrap(cell.Add(step)); grid.At(other) != engine.Empty {
			found = append(found, other)
		}
	}
	return found
}

func (w *Wiring) hasSignal(cell image.Point) bool {
	return slices.ContainsFunc(w.signals, func(s analysis.Signal) bool { return s.At == cell })
}
