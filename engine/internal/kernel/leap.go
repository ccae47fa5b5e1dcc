package kernel

const (
	// MaxLeap is the generations after which only the middle 32×32 cells of a tile are still known.
	MaxLeap  = Side / 4
	leafSide = Side / 2
)

// Leaf is one bit of the states of 32×32 cells: bit x of word y.
type Leaf = [leafSide]uint32

// Leaves is a tile's quarters in reading order: their low bits, and then their high bits.
type Leaves [2][4]*Leaf

// Leaper runs a tile on its own, for HashLife. One goroutine at a time may use it.
type Leaper struct {
	// Leaves is the input of Leap, and Centre its output. A TwoState rule ignores the high bits.
	Leaves Leaves
	Centre [2]Leaf

	kernel *Kernel
	// The rest is a block of one tile, for the instruction sets that have no leap of their own.
	planes  [2]Plane
	mask    Plane
	tables  [2]Table
	masks   Masks
	changes ChangeSets
}

// NewLeaper returns a Leaper for a kernel's rule.
func NewLeaper(k *Kernel) *Leaper {
	l := &Leaper{kernel: k}
	nothing := new(Plane)
	for parity := range l.tables {
		for i := range l.tables[parity] {
			l.tables[parity][i] = nothing
		}
		l.tables[parity][Place(0)] = &l.planes[parity]
	}
	if k.FixedFootprint() {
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
	const firstTile TileSet = 1
	l.unpack()
	for generation := range generations {
		parity := generation & 1
		k.Step(&l.tables[parity], &l.tables[parity^1], &l.masks, firstTile, &l.changes)
	}
	l.packCentre(generations & 1)
}

func (l *Leaper) unpack() {
	for half := range 2 {
		west, east := l.Leaves[0][2*half], l.Leaves[0][2*half+1]
		for y := range west {
			l.planes[0][Slot(half*leafSide+y)] = uint64(west[y]) | uint64(east[y])<<leafSide
		}
		if !l.kernel.WireWorld {
			continue
		}
		west, east = l.Leaves[1][2*half], l.Leaves[1][2*half+1]
		for y := range west {
			slot := Slot(half*leafSide + y)
			high := uint64(west[y]) | uint64(east[y])<<leafSide
			l.planes[0][slot], l.planes[1][slot], l.mask[slot] = splitWireWorld(l.planes[0][slot], high)
		}
	}
}

func (l *Leaper) packCentre(parity int) {
	present, past := &l.planes[parity], &l.planes[parity^1]
	for y := range leafSide {
		slot := Slot(y + MaxLeap)
		if l.kernel.WireWorld {
			low, high := joinWireWorld(present[slot], past[slot], l.mask[slot])
			l.Centre[0][y] = uint32(low >> MaxLeap)
			l.Centre[1][y] = uint32(high >> MaxLeap)
		} else {
			l.Centre[0][y] = uint32(present[slot] >> MaxLeap)
		}
	}
}
