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

func (k *Kernel) anyRule(t, u sum, centre uint64) uint64 {
	carry := t.twos & u.ones
	twos, fours, eights := t.twos^u.ones, carry^u.twos, carry&u.twos
	o := &k.outcomes
	pair := func(even int) uint64 {
		return choose(t.ones, choose(centre, o[even+1][1], o[even+1][0]), choose(centre, o[even][1], o[even][0]))
	}
	return choose(eights, pair(8), choose(fours, choose(twos, pair(6), pair(4)), choose(twos, pair(2), pair(0))))
}

func (k *Kernel) stepPlain(around *Around, past, mask *Plane) Changes {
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
	isLife := k.isLife()
	for y := range Side {
		slot := Slot(y)
		t := add(sums[y].ones, sums[y+1].ones, sums[y+2].ones)
		u := add(sums[y].twos, sums[y+1].twos, sums[y+2].twos)
		var next uint64
		switch {
		case isLife:
			next = life(t, u, centre[slot])
		case k.WireWorld:
			next = oneOrTwo(t, u) &^ (centre[slot] | past[slot])
			heads |= centre[slot]
		default:
			next = k.anyRule(t, u, centre[slot])
		}
		difference := (next ^ past[slot]) & mask[slot]
		past[slot] ^= difference
		differences |= difference
	}
	// A head is a change to come: the next step must clear its tail.
	return changes(differences, oldTop^past[top], oldBottom^past[bottom]) | when(heads, Anywhere)
}
