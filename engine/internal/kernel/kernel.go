// Package kernel advances one bit-sliced 64×64 tile.
package kernel

// Side is the side of a tile, in cells.
const Side = 64

// Plane holds one bit a cell: bit x of word Slot(y).
type Plane [Side]uint64

// Slot is the word that holds row y. Rows are dealt over eight vectors of
// eight words, so that the row below is the same lane of the next vector.
func Slot(y int) int { return y&7<<3 | y>>3&7 }

// Stride is the distance between two rows of an Around.
const Stride = 10

// Around is a window on a table of tiles. It starts at the north-west
// neighbour of the tile in question, and ends at the south-east one.
type Around [2*Stride + 3]*Plane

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

// outcomes holds, for each total of a 3×3 square, a vector of ones if a dead
// centre comes alive, and then one if a live centre stays so.
type outcomes [10][2][8]uint64

// routines is one rule's code for one instruction set.
type routines struct {
	step func(around *Around, past, mask *Plane, rule *outcomes) Changes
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
		for lane := range 8 {
			k.outcomes[total][0][lane] = -uint64(rule.Birth >> total & 1)
			k.outcomes[total][1][lane] = -uint64(rule.Survival << 1 >> total & 1)
		}
	}
	return k
}

// Step overwrites past, the tile's previous generation, with its next one,
// wherever mask is set, and tells how those two differ.
//
// Under WireWorld the planes hold heads, so that past holds the tails, and
// mask is the conductor.
func (k *Kernel) Step(around *Around, past, mask *Plane) Changes {
	return k.step(around, past, mask, k.outcomes)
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
