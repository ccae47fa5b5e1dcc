package kernel

import (
	"slices"
	"unsafe"
)

// A Signal is one bit of every cell, as a circuit computes it.
type Signal int

// The constant signals.
const (
	Never Signal = iota
	Always
)

// A Wiring collects the gates of a circuit. It makes no gate twice.
type Wiring struct {
	flagged []uint8
	// sources tells for each signal what it is made of. The first two are the constants.
	sources []source
	known   map[source]Signal
}

// source is a gate, or a layer at one of the 3×3 places around a cell.
type source struct {
	isInput           bool
	layer, place      int
	which, set, unset Signal
}

// Middle is the cell's own place among the 3×3, which are numbered in reading order.
const Middle = 4

// NewWiring begins a circuit. Each flagged state gets a layer, after those of the bits of a state.
func NewWiring(flagged ...uint8) *Wiring {
	return &Wiring{flagged: flagged, sources: make([]source, 2), known: map[source]Signal{}}
}

func (w *Wiring) signal(s source) Signal {
	signal, known := w.known[s]
	if !known {
		signal = Signal(len(w.sources))
		w.sources = append(w.sources, s)
		w.known[s] = signal
	}
	return signal
}

// Input is a layer of the cell at a place.
func (w *Wiring) Input(layer, place int) Signal {
	return w.signal(source{isInput: true, layer: layer, place: place})
}

// Choose is set where which is, and else unset.
func (w *Wiring) Choose(which, set, unset Signal) Signal {
	switch {
	case which == Always || set == unset:
		return set
	case which == Never:
		return unset
	case set == Always && unset == Never:
		return which
	}
	return w.signal(source{which: which, set: set, unset: unset})
}

// Not inverts a signal.
func (w *Wiring) Not(a Signal) Signal { return w.Choose(a, Never, Always) }

// And is set where both are.
func (w *Wiring) And(a, b Signal) Signal { return w.Choose(a, b, Never) }

// Or is set where either is.
func (w *Wiring) Or(a, b Signal) Signal { return w.Choose(a, Always, b) }

// Function computes any function of some signals, of which the first is the highest bit of the argument.
// It makes a binary decision diagram, level by level, so that gates with the same selector follow each other.
func (w *Wiring) Function(inputs []Signal, f func(bits int) bool) Signal {
	level := make([]Signal, 1<<len(inputs))
	for bits := range level {
		if f(bits) {
			level[bits] = Always
		}
	}
	for _, input := range slices.Backward(inputs) {
		for i := range len(level) / 2 {
			level[i] = w.Choose(input, level[2*i+1], level[2*i])
		}
		level = level[:len(level)/2]
	}
	return level[0]
}

// Gates counts the signals so far.
func (w *Wiring) Gates() int { return len(w.sources) }

// Is tells where some bits, the lowest first, make a state.
func (w *Wiring) Is(bits []Signal, state uint8) Signal {
	match := Always
	for i, bit := range bits {
		if state>>i&1 != 0 {
			match = w.Choose(bit, match, Never)
		} else {
			match = w.Choose(bit, Never, match)
		}
	}
	return match
}

// Circuit computes the next generation of a tile, a whole plane at a time.
type Circuit struct {
	flagged []uint8
	// spread holds the layers that neighbours look at, and copied the other inputs.
	spread, copied []input
	gates          []gate
	// outputs holds where each layer of the result is.
	outputs []uint32
	// words is the size of the memory, which begins with the two constants.
	words uint32
}

type input struct {
	layer int
	at    uint32
}

func (c *Circuit) newMemory() []uint64 {
	// Whole planes keep the vectors on cache lines.
	planes := make([]Plane, c.words/Side+1)
	planes[Always] = everyCell
	return unsafe.Slice(&planes[0][0], len(planes)*Side)
}

func (c *Circuit) reserve(words int) uint32 {
	at := c.words
	c.words += uint32(words)
	return at
}

// Finish makes the circuit that gives these bits of the next state, the lowest first.
func (w *Wiring) Finish(bits []Signal) *Circuit {
	outputs := slices.Clone(bits)
	for _, state := range w.flagged {
		outputs = append(outputs, w.Is(bits, state))
	}
	c := &Circuit{flagged: w.flagged}
	places := make([]uint32, len(w.sources))
	places[Never], places[Always] = c.reserve(Side), c.reserve(Side)
	lastUse := w.lastUses(outputs)
	w.placeInputs(c, lastUse, places)
	w.placeGates(c, lastUse, places)
	for _, output := range outputs {
		c.outputs = append(c.outputs, places[output])
	}
	return c
}

// lastUses gives for each signal the last gate that needs it, or 0 if none does.
func (w *Wiring) lastUses(outputs []Signal) []Signal {
	lastUse := make([]Signal, len(w.sources))
	for _, output := range outputs {
		lastUse[output] = Signal(len(w.sources))
	}
	for signal, s := range slices.Backward(w.sources) {
		if lastUse[signal] == 0 || s.isInput {
			continue
		}
		for _, operand := range []Signal{s.which, s.set, s.unset} {
			lastUse[operand] = max(lastUse[operand], Signal(signal))
		}
	}
	return lastUse
}

func (w *Wiring) placeInputs(c *Circuit, lastUse []Signal, places []uint32) {
	const columnWords = len(spreadPlane{}[0])
	spreadAt := map[int]uint32{}
	for signal, s := range w.sources {
		if s.isInput && lastUse[signal] != 0 && s.place != Middle && spreadAt[s.layer] == 0 {
			spreadAt[s.layer] = c.reserve(3 * columnWords)
			c.spread = append(c.spread, input{layer: s.layer, at: spreadAt[s.layer]})
		}
	}
	for signal, s := range w.sources {
		if !s.isInput || lastUse[signal] == 0 {
			continue
		}
		if at := spreadAt[s.layer]; at != 0 {
			places[signal] = at + uint32(s.place%3*columnWords+s.place/3*vectorWords)
			continue
		}
		places[signal] = c.reserve(Side)
		c.copied = append(c.copied, input{layer: s.layer, at: places[signal]})
	}
}

// placeGates uses the planes of spent signals again, so that all fit in the first cache.
func (w *Wiring) placeGates(c *Circuit, lastUse []Signal, places []uint32) {
	var free []uint32
	for signal, s := range w.sources {
		if Signal(signal) <= Always || s.isInput || lastUse[signal] == 0 {
			continue
		}
		if len(free) == 0 {
			free = append(free, c.reserve(Side))
		}
		places[signal], free = free[len(free)-1], free[:len(free)-1]
		placed := gate{to: places[signal], which: places[s.which], set: places[s.set], unset: places[s.unset]}
		c.gates = append(c.gates, placed)
		for _, operand := range []Signal{s.which, s.set, s.unset} {
			isGate := operand > Always && !w.sources[operand].isInput
			if isGate && lastUse[operand] == Signal(signal) && !slices.Contains(free, places[operand]) {
				free = append(free, places[operand])
			}
		}
	}
}
