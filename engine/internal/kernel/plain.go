package kernel

// sum is a number from 0 to 3 for each of 64 cells.
type sum struct{ ones, twos uint64 }

func add(a, b, c uint64) sum {
	odd := a ^ b
	return sum{odd ^ c, a&b | odd&c}
}

// across counts each cell of a row with its left and right neighbours.
func across(west, row, east uint64) sum { return add(row<<1|west>>63, row, row>>1|east<<63) }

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
	carry := t.twos & u.ones
	twos, fours, eights := t.twos^u.ones, carry^u.twos, carry&u.twos
	results := [4]uint64{givesBirth >> 6: ^centre, survives >> 6: centre, (givesBirth | survives) >> 6: 1<<64 - 1}
	pair := func(even int) uint64 { return choose(t.ones, results[o[even+1]>>6], results[o[even]>>6]) }
	return choose(eights, pair(8), choose(fours, choose(twos, pair(6), pair(4)), choose(twos, pair(2), pair(0))))
}

type family int

const (
	conway family = iota
	wireWorld
	anyRule
)

var plain = instructionSet{"plain Go", plainRoutines(conway), plainRoutines(wireWorld), plainRoutines(anyRule)}

func plainRoutines(f family) routines { return routines{step: tileByTile(f.step)} }

func (f family) step(around *around, past, mask *Plane, rule *outcomes) Changes {
	const top, bottom = 0, Side - 1
	west, centre, east := around[Stride], around[Stride+1], around[Stride+2]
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
		switch f {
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
	return changes(differences, oldTop^past[top], oldBottom^past[bottom]) | when(heads, Anywhere)
}
