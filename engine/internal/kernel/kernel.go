// Package kernel advances bit-sliced tiles of 64×64 cells.
package kernel

import (
	"math/bits"
	"slices"
)

// MaxDepth is the planes that 256 states take.
const MaxDepth = 8

// Rule is what a kernel computes. Unless another field is set, it is the neighbour
// counts that give birth and survival, a bit each.
type Rule struct {
	Birth, Survival uint16
	WireWorld       bool
	// Circuits step from even and from odd generations. The second is nil where it would be the same.
	Circuits [2]*Circuit
	// Lookups, if set, are the same steps as Circuits, for the processors that are quicker with those.
	Lookups [2]*Lookup
	// HistoryBase is set if the circuit is History on that rule.
	HistoryBase *Kernel
	// Cellwise gives the next state of one cell. It is for rules too irregular for a circuit,
	// and is not asked about empty space.
	Cellwise func(*Cell) uint8
	// States is their number, under Circuits or Cellwise.
	States int
}

// FixedFootprint reports whether empty cells stay empty, and the others never become so.
// Such a pattern needs no edge and no new tiles, and each tile's mask is its footprint.
func (r *Rule) FixedFootprint() bool { return r.WireWorld }

// Alternates reports whether even and odd generations step differently.
func (r *Rule) Alternates() bool { return r.Circuits[1] != nil }

// Depth is the bits of a state.
func (r *Rule) Depth() int {
	if r.WireWorld {
		return 2
	}
	return bits.Len(uint(max(r.States, 2) - 1))
}

// Layers is the planes of one generation of a tile, which lie side by side in memory.
func (r *Rule) Layers() int {
	if r.WireWorld {
		return 1
	}
	return r.Depth() + len(r.flagged())
}

// flagged lists the states that have a layer of their own, after those of the bits.
func (r *Rule) flagged() []uint8 {
	if r.Circuits[0] == nil {
		return nil
	}
	return r.Circuits[0].flagged
}

// Costs tells roughly how many times dearer than under Life a tile is: to step, and for HashLife to leap over.
func (r *Rule) Costs() (step, leap float64) {
	const cellwiseCost, gatesPerCost = 300, 6
	if r.Cellwise != nil {
		return cellwiseCost, 1
	}
	if r.Circuits[0] == nil {
		return 1, 1
	}
	step = float64(r.Layers() + len(r.Circuits[0].gates)/gatesPerCost)
	if r.HistoryBase != nil {
		return step, 1
	}
	return step, step
}

func (r *Rule) isConways() bool { return r.Birth == 1<<3 && r.Survival == 1<<2|1<<3 }

// logic is one of the kinds of rule that have code of their own.
type logic int

const (
	conway logic = iota
	wireWorld
	anyRule
)

// outcomes tells for each total of a 3×3 square whether it gives birth and
// whether a live centre survives. The two bits make an offset for the assembly.
type outcomes [10]uint8

const (
	outcomeShift = 6
	givesBirth   = 1 << outcomeShift
	survives     = 2 << outcomeShift
)

func (r *Rule) outcomes() *outcomes {
	table := new(outcomes)
	// A live centre is part of its own total.
	survivingTotals := r.Survival << 1
	for total := range table {
		if r.Birth&(1<<total) != 0 {
			table[total] |= givesBirth
		}
		if survivingTotals&(1<<total) != 0 {
			table[total] |= survives
		}
	}
	return table
}

// stepper is Kernel.Step for one logic and instruction set.
type stepper func(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)

// around is a window on a Table, from a tile's north-west neighbour to its south-east one.
type around [2*Stride + 3]*Plane

var everyCell = Plane(slices.Repeat([]uint64{allBits}, Side))

// tileByTile makes a stepper of the step of one tile.
func tileByTile(step func(window *around, past, mask *Plane, rule *outcomes) Changes) stepper {
	return func(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes) {
		for tile := range awake.All() {
			mask := masks[tile]
			if mask == nil {
				mask = &everyCell
			}
			northWest := Place(tile) - Stride - 1
			window := (*around)(present[northWest:])
			changes.Add(tile, step(window, past[Place(tile)], mask, rule))
		}
	}
}

// routines is the code of one logic for one instruction set.
type routines struct {
	step stepper
	// leap is nil where repeating step has to do.
	leap func(leaves *Leaves, centre *Centre, generations int, rule *outcomes)
}

// instructionSet holds the routines for each logic.
type instructionSet struct {
	name                     string
	life, wireWorld, anyRule routines
	gates                    gateRoutines
}

func (s instructionSet) prepare(rule Rule) *Kernel {
	k := &Kernel{Rule: rule, outcomes: rule.outcomes(), runGates: s.gates.run}
	switch {
	case rule.Circuits[0] != nil:
		k.step = s.gates.stepperFrom(0, &rule)
	case rule.Cellwise != nil:
		k.step = cellwiseStepper(rule.Cellwise, rule.Depth())
	case rule.WireWorld:
		k.routines = s.wireWorld
	case rule.isConways():
		k.routines = s.life
	default:
		k.routines = s.anyRule
	}
	k.steps = [2]stepper{k.step, k.step}
	if rule.Alternates() {
		k.steps[1] = s.gates.stepperFrom(1, &rule)
	}
	return k
}

// Name tells which instruction set is in use.
func Name() string { return instructionSets()[0].name }

// Kernel is a rule, ready to run.
type Kernel struct {
	Rule
	outcomes *outcomes
	routines
	// steps holds the step from an even and from an odd generation.
	steps    [2]stepper
	runGates func(gates *gate, count int, memory *uint64)
}

// New prepares a rule for the best instruction set that the processor has.
func New(rule Rule) *Kernel { return instructionSets()[0].prepare(rule) }

// Step overwrites the past of each tile that is awake with its next generation,
// wherever its mask is set, and adds to changes how those two differ.
// The parity is that of the present generation.
func (k *Kernel) Step(parity int, present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets) {
	k.steps[parity&1](present, past, masks, awake, changes, k.outcomes)
}
