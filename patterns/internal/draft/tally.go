package draft

import (
	"hash/maphash"

	"cellwire/engine/graph"
	"cellwire/patterns/internal/source"
)

const (
	// tallySlots is about twice graph.MaxNodes, so that a free one is always near.
	tallySlots = 1 << 22
	// tallyBatch is how many hashes are entered together, so that their misses in the cache overlap.
	tallyBatch = 256
	freeSlot   = 0
)

// Tally finds too many distinct names far sooner than building their nodes
// would. It keeps fingerprints, so it may count a few short, but never over.
type Tally struct {
	seed    maphash.Seed
	slots   []uint32
	count   int
	waiting []uint64
}

// CanTally reports whether a source has the memory for a Tally. If not, it has none for too many nodes either.
func CanTally(s *source.Source) bool {
	const slotBytes = 4
	return s.HasRoom(tallySlots * slotBytes)
}

// NewTally returns one that has seen no name.
func NewTally() *Tally { return &Tally{seed: maphash.MakeSeed(), slots: make([]uint32, tallySlots)} }

// Add counts a name, unless it has been seen.
func (t *Tally) Add(name []byte) {
	if t.TooMany() {
		return
	}
	t.waiting = append(t.waiting, maphash.Bytes(t.seed, name))
	if len(t.waiting) < tallyBatch {
		return
	}
	for _, hash := range t.waiting {
		t.enter(hash)
	}
	t.waiting = t.waiting[:0]
}

func (t *Tally) enter(hash uint64) {
	fingerprint := uint32(hash>>32) | 1 // It must not look like a free slot.
	at := hash % tallySlots
	for t.slots[at] != freeSlot && t.slots[at] != fingerprint {
		at = (at + 1) % tallySlots
	}
	if t.slots[at] == freeSlot {
		t.slots[at] = fingerprint
		t.count++
	}
}

// TooMany reports whether there are more names than a graph may have.
func (t *Tally) TooMany() bool { return t.count > graph.MaxNodes }
