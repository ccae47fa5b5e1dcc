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
	// outcomes holds, for each total of a 3×3 square, all ones if a dead
	// centre comes alive, and then all ones if a live centre stays so.
	outcomes [10][2]uint64
}

// New prepares a rule.
func New(rule Rule) *Kernel {
	k := &Kernel{Rule: rule}
	for total := range k.outcomes {
		k.outcomes[total][0] = -uint64(rule.Birth >> total & 1)
		k.outcomes[total][1] = -uint64(rule.Survival << 1 >> total & 1)
	}
	return k
}

// Step overwrites past, the tile's previous generation, with its next one,
// wherever mask is set, and tells how those two differ.
//
// Under WireWorld the planes hold heads, so that past holds the tails, and
// mask is the conductor.
func (k *Kernel) Step(around *Around, past, mask *Plane) Changes {
	return k.stepPlain(around, past, mask)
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
