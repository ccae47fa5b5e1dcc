package kernel

// Under History, the live cells run by the base rule alone unless there is a boundary cell. A cell's other bits
// then depend only on its first state, and on whether it has been alive ever, and always. So a leap need not carry
// them through each generation.

// historyLeaper is that short cut.
type historyLeaper struct {
	base *Leaper
	run  func(gates *gate, count int, memory *uint64)
	// memory holds the planes below, so that gates can work on them.
	memory []Plane
}

// The planes of a historyLeaper. The first two are the base's generations.
const (
	everAlive = 2 + iota
	alwaysAlive
	historyPlanes
)

// historyGates takes in the generation of each parity.
var historyGates = func() (gates [2][2]gate) {
	const ever, always = everAlive * Side, alwaysAlive * Side
	for parity := range uint32(2) {
		live := parity * Side
		gates[parity][0] = gate{to: ever, which: live, set: live, unset: ever}
		gates[parity][1] = gate{to: always, which: live, set: always, unset: live}
	}
	return gates
}()

func newHistoryLeaper(k *Kernel) *historyLeaper {
	h := &historyLeaper{base: NewLeaper(k.HistoryBase), run: k.runGates, memory: make([]Plane, historyPlanes)}
	for parity := range h.base.tables {
		h.base.tables[parity][Place(0)] = &h.memory[parity]
	}
	return h
}

// hasBoundary looks for state 6, the only one with both of the higher bits.
func hasBoundary(leaves *Leaves) bool {
	var both uint32
	for quarter, twos := range leaves[1] {
		fours := leaves[2][quarter]
		for y := range twos {
			both |= twos[y] & fours[y]
		}
	}
	return both != 0
}

func (h *historyLeaper) leap(leaves *Leaves, centre *Centre, generations int) {
	const firstTile TileSet = 1
	l := h.base
	deal(&h.memory[0], &leaves[0])
	h.memory[everAlive], h.memory[alwaysAlive] = h.memory[0], h.memory[0]
	now := 0
	for range generations {
		l.kernel.Step(now, &l.tables[now], &l.tables[now^1], &l.masks, firstTile, &l.changes)
		now ^= 1
		h.run(&historyGates[now][0], len(historyGates[now]), &h.memory[0][0])
	}
	for y := range leafSide {
		last := func(plane int) uint32 { return uint32(h.memory[plane][Slot(y+MaxLeap)] >> MaxLeap) }
		live, ever, always := last(now), last(everAlive), last(alwaysAlive)
		ones, twos, fours := middleRow(&leaves[0], y), middleRow(&leaves[1], y), middleRow(&leaves[2], y)
		marked := fours | ones&twos
		// State 5 is marked, and lasts as long as its first life.
		fromTheStart := fours & always
		centre[0][y] = live
		centre[1][y] = choose32(marked, live&^fromTheStart, (ever|twos)&^live)
		centre[2][y] = marked&^live | fromTheStart
	}
}

func choose32(which, set, unset uint32) uint32 { return unset ^ which&(set^unset) }

// middleRow is a row of the middle of four leaves.
func middleRow(quarters *[4]*Leaf, y int) uint32 {
	half, row := (y+MaxLeap)/leafSide, (y+MaxLeap)%leafSide
	return quarters[2*half][row]>>MaxLeap | quarters[2*half+1][row]<<MaxLeap
}
