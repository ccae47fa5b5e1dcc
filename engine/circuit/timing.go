package circuit

import (
	"image"
	"slices"

	"cellwire/engine"
	"cellwire/engine/analysis"
	"cellwire/engine/internal/current"
)

const (
	// timingWork and loopWork are the most steps of one electron that are followed for an answer.
	timingWork = 200_000
	loopWork   = 20_000
	// mostPaired is the most inputs that are tried in pairs.
	mostPaired = 8
)

// Arrival is when an electron first gets to a cell, if some inputs fire at generation 0 and nothing else does.
type Arrival struct {
	Inputs     []string
	Generation int
}

// trial is the first generation with a head at each cell that some inputs reach.
type trial struct {
	inputs  []string
	reached map[image.Point]int
}

// Arrivals gives one for each input that reaches a cell alone. Where none does, as behind an AND gate, it gives
// those of the pairs that do, or else that of all inputs. In a vast circuit, cells far from the inputs have none.
func (w *Wiring) Arrivals(cell image.Point) (arrivals []Arrival) {
	for _, t := range w.trials() {
		generation, isReached := t.reached[cell]
		if isReached && (arrivals == nil || len(arrivals[0].Inputs) == len(t.inputs)) {
			arrivals = append(arrivals, Arrival{Inputs: t.inputs, Generation: generation})
		}
	}
	return arrivals
}

func (w *Wiring) runTrials() (trials []trial) {
	isProbe := func(s analysis.Signal) bool { return s.Role == analysis.Probe }
	inputs := slices.DeleteFunc(slices.Clone(w.signals), isProbe)
	sets := inputSets(inputs)
	for _, set := range sets {
		var names []string
		var cells []image.Point
		for _, input := range set {
			names = append(names, input.Name)
			cells = append(cells, input.At)
		}
		reached := firstHeads(current.Start(w.grid, cells, nil), timingWork/len(sets))
		trials = append(trials, trial{inputs: names, reached: reached})
	}
	return trials
}

func (w *Wiring) runIdle() trial {
	byState := map[engine.State][]image.Point{}
	for cell, state := range w.grid.Cells() {
		byState[state] = append(byState[state], cell)
		if len(byState[state]) > mostCells {
			return trial{}
		}
	}
	return trial{reached: firstHeads(current.Start(w.grid, byState[engine.Head], byState[engine.Tail]), timingWork)}
}

// inputSets has the smallest first.
func inputSets(inputs []analysis.Signal) (sets [][]analysis.Signal) {
	sets = slices.Collect(slices.Chunk(inputs, 1))
	for i := 0; i < len(inputs) && len(inputs) <= mostPaired; i++ {
		for _, other := range inputs[i+1:] {
			sets = append(sets, []analysis.Signal{inputs[i], other})
		}
	}
	if len(inputs) > 2 {
		sets = append(sets, inputs)
	}
	return sets
}

func firstHeads(c *current.Current, work int) map[image.Point]int {
	reached := map[image.Point]int{}
	lastNews := 0
	for generation := 0; len(c.Heads) > 0 && work > 0 && generation-lastNews <= current.MaxStale; generation++ {
		for at := range c.Heads {
			if _, isKnown := reached[at]; !isKnown {
				reached[at] = generation
				lastNews = generation
			}
		}
		work -= len(c.Heads)
		c.Step()
	}
	return reached
}

// Loop is the generations that an electron takes to go round and round through a cell, or 0 if it is on no loop.
func (w *Wiring) Loop(cell image.Point) int {
	const mostAround = 3 // More make a gate, in which a planted electron does what no real one would.
	around := neighbours(w.grid, cell)
	if w.grid.At(cell) == engine.Empty || len(around) < 2 || len(around) > mostAround {
		return 0
	}
	// Any three cells that touch would make a clock, but only those with an electron are meant as one.
	shortest := 4
	if slices.ContainsFunc(around, func(other image.Point) bool { return w.grid.At(other) != engine.Wire }) {
		shortest = 3
	}
	for _, behind := range around {
		if length := w.lap(cell, behind); length >= shortest {
			return length
		}
	}
	return 0
}

// lap sends an electron from a cell, away from a neighbour, and gives the time of its laps if two are alike.
func (w *Wiring) lap(cell, behind image.Point) int {
	c := current.Start(w.grid, []image.Point{cell}, []image.Point{behind})
	first := 0
	for generation, work := 1, loopWork; len(c.Heads) > 0 && work > 0; generation++ {
		work -= len(c.Heads)
		cameFromBehind := c.Heads[behind] != nil
		c.Step()
		switch {
		case c.Heads[cell] == nil:
		case !cameFromBehind || first > 0 && generation != 2*first:
			return 0
		case first > 0:
			return first
		default:
			first = generation
		}
	}
	return 0
}
