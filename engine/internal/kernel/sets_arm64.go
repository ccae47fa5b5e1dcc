//go:build !purego

package kernel

func instructionSets() []instructionSet {
	return []instructionSet{{"NEON", neon(conway), neon(wireWorld), neon(anyRule)}, plain}
}

// halo holds, for the west, centre and east tiles, the rows above vector 0 and those below vector 7.
type halo [2][3][8]uint64

func neon(f family) routines {
	return routines{step: tileByTile(func(around *around, past, mask *Plane, rule *outcomes) Changes {
		var rim halo
		for x := range 3 {
			rim[0][x][0], rim[1][x][7] = around[x][Side-1], around[2*Stride+x][0]
			copy(rim[0][x][1:], around[Stride+x][Side-8:])
			copy(rim[1][x][:7], around[Stride+x][1:])
		}
		top, bottom := past[0], past[Side-1]
		var differences uint64
		// Direct calls keep the halo on the stack.
		switch f {
		case conway:
			differences = stepLifeNEON(around, past, mask, rule, &rim)
		case wireWorld:
			differences = stepWireWorldNEON(around, past, mask, rule, &rim)
		case anyRule:
			differences = stepAnyRuleNEON(around, past, mask, rule, &rim)
		}
		found := changes(differences, top^past[0], bottom^past[Side-1])
		if f == wireWorld && *around[Stride+1] != (Plane{}) {
			found |= Anywhere
		}
		return found
	})}
}

// These return all the differences of the step, folded into one word.

//go:noescape
func stepLifeNEON(around *around, past, mask *Plane, rule *outcomes, rim *halo) uint64

//go:noescape
func stepWireWorldNEON(around *around, past, mask *Plane, rule *outcomes, rim *halo) uint64

//go:noescape
func stepAnyRuleNEON(around *around, past, mask *Plane, rule *outcomes, rim *halo) uint64
