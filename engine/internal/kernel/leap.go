package kernel

// MaxLeap is the generations after which only the middle 32×32 cells of a tile are still known.
const MaxLeap = Side / 4

// Leaf is one bit of the states of 32×32 cells: bit x of word y.
type Leaf = [Side / 2]uint32

// Leaves is a tile's quarters in reading order: their low bits, and then their high bits.
type Leaves [2][4]*Leaf

// Leaper runs a tile on its own, for HashLife. One goroutine at a time may use it.
type Leaper struct {
	// Leaves is the input of Leap, and Centre its output. Only WireWorld uses the high bits.
	Leaves Leaves
	Centre [2]Leaf

	kernel  *Kernel
	planes  [2]Plane
	mask    Plane
	tables  [2]Table
	masks   Masks
	changes ChangeSets
}

// NewLeaper returns a Leaper for a kernel's rule.
func NewLeaper(k *Kernel) *Leaper {
	l, nothing := &Leaper{kernel: k}, new(Plane)
	for parity := range l.tables {
		for i := range l.tables[parity] {
			l.tables[parity][i] = nothing
		}
		l.tables[parity][Place(0)] = &l.planes[parity]
	}
	if k.WireWorld {
		l.masks[0] = &l.mask
	}
	return l
}

// Leap runs from 1 to MaxLeap generations.
func (l *Leaper) Leap(generations int) {
	k := l.kernel
	if k.leap != nil {
		k.leap(&l.Leaves, &l.Centre, generations, k.outcomes)
		return
	}
	l.unpack()
	for now := range generations {
		k.Step(&l.tables[now&1], &l.tables[now&1^1], &l.masks, 1, &l.changes)
	}
	present, past := &l.planes[generations&1], &l.planes[generations&1^1]
	for y := range l.Centre[0] {
		if slot := Slot(y + MaxLeap); k.WireWorld {
			l.Centre[0][y], l.Centre[1][y] = uint32(l.mask[slot]&^past[slot]>>MaxLeap), uint32(l.mask[slot]&^present[slot]>>MaxLeap)
		} else {
			l.Centre[0][y] = uint32(present[slot] >> MaxLeap)
		}
	}
}

func (l *Leaper) unpack() {
	for half := range 2 {
		west, east := l.Leaves[0][2*half], l.Leaves[0][2*half+1]
		for y := range west {
			l.planes[0][Slot(half*Side/2+y)] = uint64(west[y]) | uint64(east[y])<<32
		}
		if !l.kernel.WireWorld {
			continue
		}
		west, east = l.Leaves[1][2*half], l.Leaves[1][2*half+1]
		for y := range west {
			slot := Slot(half*Side/2 + y)
			low, high := l.planes[0][slot], uint64(west[y])|uint64(east[y])<<32
			l.planes[0][slot], l.planes[1][slot], l.mask[slot] = low&^high, high&^low, low|high
		}
	}
}
