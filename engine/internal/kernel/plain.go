package kernel

// sum is a number from 0 to 3 for each of 64 cells.
type sum struct{ ones, twos uint64 }

func add(a, b, c uint64) sum {
	odd := a ^ b
	return sum{ones: odd ^ c, twos: a&b | odd&c}
}

// across counts each cell of a row with its left and right neighbours.
func across(west, row, east uint64) sum { return add(row<<1|west>>63, row, row>>1|east<<63) }

// choose takes each bit from set or unset, as which has it.
func choose(which, set, unset uint64) uint64 { return unset ^ which&(set^unset) }

// In the three rules below, a 3×3 total is t.ones + 2·t.twos + 2·u.ones + 4·u.twos.

func life(t, u sum, centre uint64) uint64 {
	oneTwo := t.twos ^ u.ones
	three := oneTwo &^ u.twos
	four := centre &^ oneTwo & (t.twos ^ u.twos)
	return choose(t.ones, three, four)
}

func oneOrTwo(t, u sum) uint64 {
	return (t.ones ^ (t.twos | u.ones)) &^ (t.twos&u.ones | u.twos)
}

func (o *outcomes) apply(t, u sum, centre uint64) uint64 {
	// With t.ones, these are the binary digits of the total.
	carry := t.twos & u.ones
	twos := t.twos ^ u.ones
	fours := carry ^ u.twos
	eights := carry & u.twos

	results := [4]uint64{
		givesBirth >> outcomeShift:              ^centre,
		survives >> outcomeShift:                centre,
		(givesBirth | survives) >> outcomeShift: allBits,
	}
	// pair is the result where the total is an even number or the next.
	pair := func(even int) uint64 {
		return choose(t.ones, results[o[even+1]>>outcomeShift], results[o[even]>>outcomeShift])
	}
	belowEight := choose(fours, choose(twos, pair(6), pair(4)), choose(twos, pair(2), pair(0)))
	return choose(eights, pair(8), belowEight)
}

var plain = instructionSet{
	name:      "plain Go",
	life:      routines{step: tileByTile(conway.step)},
	wireWorld: routines{step: tileByTile(wireWorld.step)},
	anyRule:   routines{step: tileByTile(anyRule.step)},
	gates:     plainGates,
}

func (l logic) step(around *around, past, mask *Plane, rule *outcomes) Changes {
	const top, bottom = 0, Side - 1
	west := around[Stride]
	centre := around[Stride+1]
	east := around[Stride+2]

	// sums holds each row from the one above the tile to the one below, counted across.
	var sums [Side + 2]sum
	sums[0] = across(around[0][bottom], around[1][bottom], around[2][bottom])
	for slot := range centre {
		sums[Slot(slot)+1] = across(west[slot], centre[slot], east[slot])
	}
	sums[Side+1] = across(around[2*Stride][top], around[2*Stride+1][top], around[2*Stride+2][top])

	oldTop, oldBottom := past[top], past[bottom]
	var differences, heads uint64
	for y := range Side {
		slot := Slot(y)
		t := add(sums[y].ones, sums[y+1].ones, sums[y+2].ones)
		u := add(sums[y].twos, sums[y+1].twos, sums[y+2].twos)
		var next uint64
		switch l {
		case conway:
			next = life(t, u, centre[slot])
		case wireWorld:
			next = oneOrTwo(t, u) &^ (centre[slot] | past[slot])
			heads |= centre[slot]
		case anyRule:
			next = rule.apply(t, u, centre[slot])
		}
		difference := (next ^ past[slot]) & mask[slot]
		past[slot] ^= difference
		differences |= difference
	}
	// A head is a change to come: the next step must clear its tail.
	return locate(differences, oldTop^past[top], oldBottom^past[bottom]) | ifAny(heads, Anywhere)
}
