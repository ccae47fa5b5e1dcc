//go:build !purego

package kernel

func instructionSets() []instructionSet { return []instructionSet{neon, plain} }

var neon = instructionSet{
	name:      "NEON",
	life:      routines{step: tileByTile(conway.stepNEON)},
	wireWorld: routines{step: tileByTile(wireWorld.stepNEON)},
	anyRule:   routines{step: tileByTile(anyRule.stepNEON)},
	gates:     plainGates,
}

// lanes is the words of one of a Plane's vectors.
const lanes = 8

// halo holds, for the west, centre and east tiles, the rows above vector 0 and those below vector 7.
type halo struct{ above, below [3][lanes]uint64 }

func (l logic) stepNEON(around *around, past, mask *Plane, rule *outcomes) Changes {
	const top, bottom = 0, Side - 1
	var rim halo
	for x := range 3 {
		rim.above[x][0] = around[x][bottom]
		copy(rim.above[x][1:], around[Stride+x][Side-lanes:])
		copy(rim.below[x][:lanes-1], around[Stride+x][1:])
		rim.below[x][lanes-1] = around[2*Stride+x][top]
	}
	oldTop, oldBottom := past[top], past[bottom]
	var differences uint64
	// Direct calls keep the halo on the stack.
	switch l {
	case conway:
		differences = stepLifeNEON(around, past, mask, rule, &rim)
	case wireWorld:
		differences = stepWireWorldNEON(around, past, mask, rule, &rim)
	case anyRule:
		differences = stepAnyRuleNEON(around, past, mask, rule, &rim)
	}
	found := locate(differences, oldTop^past[top], oldBottom^past[bottom])
	// A head is a change to come: the next step must clear its tail.
	if l == wireWorld && *around[Stride+1] != (Plane{}) {
		found |= Anywhere
	}
	return found
}

// These return all the differences of the step, folded into one word.

//go:noescape
func stepLifeNEON(around *around, past, mask *Plane, rule *outcomes, rim *halo) uint64

//go:noescape
func stepWireWorldNEON(around *around, past, mask *Plane, rule *outcomes, rim *halo) uint64

//go:noescape
func stepAnyRuleNEON(around *around, past, mask *Plane, rule *outcomes, rim *halo) uint64
