// Package kernel advances bit-sliced tiles of 64×64 cells.
package kernel

import "slices"

// Rule is WireWorld, or the neighbour counts that give birth and survival, a bit each.
type Rule struct {
	WireWorld       bool
	Birth, Survival uint16
}

var conwaysRule = Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3}

// FixedFootprint reports whether empty cells stay empty, and the others never become so.
// Such a pattern needs no edge and no new tiles, and each tile's mask is its footprint.
func (r Rule) FixedFootprint() bool { return r.WireWorld }

// TwoState reports whether the high bit of every state is 0.
func (r Rule) TwoState() bool { return !r.WireWorld }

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

func (r Rule) outcomes() *outcomes {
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
	leap func(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
}

// instructionSet holds the routines for each logic.
type instructionSet struct {
	name                     string
	life, wireWorld, anyRule routines
}

func (s instructionSet) prepare(rule Rule) *Kernel {
	k := &Kernel{Rule: rule, outcomes: rule.outcomes()}
	switch {
	case rule.WireWorld:
		k.routines = s.wireWorld
	case rule == conwaysRule:
		k.routines = s.life
	default:
		k.routines = s.anyRule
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
}

// New prepares a rule for the best instruction set that the processor has.
func New(rule Rule) *Kernel { return instructionSets()[0].prepare(rule) }

// Step overwrites the past of each tile that is awake with its next generation,
// wherever its mask is set, and adds to changes how those two differ.
func (k *Kernel) Step(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets) {
	k.step(present, past, masks, awake, changes, k.outcomes)
}
