// Package kernel advances bit-sliced tiles of 64×64 cells.
package kernel

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// Side is the side of a tile, in cells.
const Side = 64

// Plane holds one bit a cell: bit x of word Slot(y).
type Plane [Side]uint64

// Slot is the word that holds row y. Rows are dealt over eight vectors of
// eight words, so that the row below is the same lane of the next vector.
func Slot(y int) int { return y&7<<3 | y>>3&7 }

// A block is BlockSide × BlockSide tiles.
const (
	BlockSide = 8
	// Stride is the distance between two rows of a Table.
	Stride = BlockSide + 2
)

// Table holds one generation of a block's tiles, inside a border of its neighbours' tiles.
type Table [Stride * Stride]*Plane

// Place is where a tile of a block stands in a Table.
func Place(tile int) int { return tile + 2*(tile>>3) + Stride + 1 }

// Masks holds the cells of each tile that may change. Under a Life-like rule, nil means all.
type Masks [BlockSide * BlockSide]*Plane

// TileSet has a bit for each tile of a block, row by row.
type TileSet uint64

// All yields the tiles of the set.
func (s TileSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; s != 0 && yield(bits.TrailingZeros64(uint64(s))); s &= s - 1 {
		}
	}
}

// Count is the number of tiles in the set.
func (s TileSet) Count() int { return bits.OnesCount64(uint64(s)) }

// ChangeSets holds, for each kind of Changes, the tiles that had it.
type ChangeSets struct{ Anywhere, North, South, West, East TileSet }

// Add records the changes of one tile.
func (c *ChangeSets) Add(tile int, changes Changes) {
	c.Anywhere |= TileSet(changes/Anywhere&1) << tile
	c.North |= TileSet(changes/North&1) << tile
	c.South |= TileSet(changes/South&1) << tile
	c.West |= TileSet(changes/West&1) << tile
	c.East |= TileSet(changes/East&1) << tile
}

// around is a window on a Table, from a tile's north-west neighbour to its south-east one.
type around [2*Stride + 3]*Plane

// Changes tells where a step made a difference.
type Changes uint8

// The places of a change. An edge implies Anywhere.
const (
	Anywhere Changes = 1 << iota
	North
	South
	West
	East
)

// Rule is WireWorld, or the neighbour counts that give birth and survival, a bit each.
type Rule struct {
	WireWorld       bool
	Birth, Survival uint16
}

func (r Rule) isLife() bool { return r == Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3} }

// Kernel is a rule, ready to run.
type Kernel struct {
	Rule
	outcomes *outcomes
	routines
}

// outcomes tells for each total of a 3×3 square whether it gives birth and
// whether a live centre survives. The two bits make an offset for the assembly.
type outcomes [10]uint8

const (
	givesBirth = 64
	survives   = 128
)

// stepper is Kernel.Step for one rule and instruction set.
type stepper func(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes)

// tileByTile makes a stepper of the step of one tile.
func tileByTile(step func(window *around, past, mask *Plane, rule *outcomes) Changes) stepper {
	return func(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets, rule *outcomes) {
		for tile := range awake.All() {
			changes.Add(tile, step((*around)(present[Place(tile)-Stride-1:]), past[Place(tile)], cmp.Or(masks[tile], &everyCell), rule))
		}
	}
}

var everyCell = Plane(slices.Repeat([]uint64{1<<64 - 1}, Side))

// routines is one rule's code for one instruction set.
type routines struct {
	step stepper
	// leap is nil where repeating step has to do.
	leap func(leaves *Leaves, centre *[2]Leaf, generations int, rule *outcomes)
}

// instructionSet holds the routines for each kind of rule.
type instructionSet struct {
	name                     string
	life, wireWorld, anyRule routines
}

// Name tells which instruction set is in use.
func Name() string { return instructionSets()[0].name }

// New prepares a rule for the best instruction set that the processor has.
func New(rule Rule) *Kernel { return instructionSets()[0].prepare(rule) }

func (s instructionSet) prepare(rule Rule) *Kernel {
	k := &Kernel{rule, new(outcomes), s.anyRule}
	if rule.WireWorld {
		k.routines = s.wireWorld
	} else if rule.isLife() {
		k.routines = s.life
	}
	for total := range k.outcomes {
		k.outcomes[total] = uint8(rule.Birth>>total&1*givesBirth | rule.Survival<<1>>total&1*survives)
	}
	return k
}

// Step overwrites the past of each tile that is awake with its next generation,
// wherever its mask is set, and adds to changes how those two differ.
//
// Under WireWorld the planes hold heads, so that the past holds the tails, and
// the mask is the conductor.
func (k *Kernel) Step(present, past *Table, masks *Masks, awake TileSet, changes *ChangeSets) {
	k.step(present, past, masks, awake, changes, k.outcomes)
}

// Differences tells where a plane has bits set, as if it had been empty before.
func (p *Plane) Differences() Changes {
	var all uint64
	for _, row := range p {
		all |= row
	}
	return changes(all, p[Slot(0)], p[Slot(Side-1)])
}

func changes(all, top, bottom uint64) Changes {
	return when(all, Anywhere) | when(top, North) | when(bottom, South) | when(all&1, West) | when(all>>(Side-1), East)
}

func when(bits uint64, change Changes) Changes {
	if bits == 0 {
		return 0
	}
	return change
}
