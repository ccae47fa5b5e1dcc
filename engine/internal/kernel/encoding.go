package kernel

// Cells holds the low and the high bit of each state of a tile: bit x of word y.
type Cells = [2][Side]uint64

// Tile is a tile as a kernel steps it. Under a Life-like rule, Present and Past are two generations.
// Under WireWorld they are two generations of heads, so that Past is the tails, and Mask is the conductor.
type Tile struct{ Present, Past, Mask *Plane }

func splitWireWorld(low, high uint64) (heads, tails, conductor uint64) {
	return low &^ high, high &^ low, low | high
}

func joinWireWorld(heads, tails, conductor uint64) (low, high uint64) {
	return conductor &^ tails, conductor &^ heads
}

// Encode puts cells into a tile. It writes the mask only if the rule has a FixedFootprint.
func (k *Kernel) Encode(cells *Cells, to Tile) {
	for y := range Side {
		slot := Slot(y)
		if k.WireWorld {
			to.Present[slot], to.Past[slot], to.Mask[slot] = splitWireWorld(cells[0][y], cells[1][y])
		} else {
			to.Present[slot] = cells[0][y]
			to.Past[slot] = cells[0][y]
		}
	}
}

// Decode gives the cells within a tile's mask. It leaves the high bits alone if the rule is TwoState.
func (k *Kernel) Decode(from Tile, cells *Cells) {
	switch {
	case k.WireWorld:
		for y := range Side {
			slot := Slot(y)
			cells[0][y], cells[1][y] = joinWireWorld(from.Present[slot], from.Past[slot], from.Mask[slot])
		}
	case from.Mask != nil:
		for y := range Side {
			cells[0][y] = from.Present[Slot(y)] & from.Mask[Slot(y)]
		}
	default:
		for y := range Side {
			cells[0][y] = from.Present[Slot(y)]
		}
	}
}

// At is the state of one cell of a tile. The cell must lie on the board.
func (k *Kernel) At(tile Tile, x, y int) uint8 {
	slot := Slot(y)
	if !k.WireWorld {
		return uint8(tile.Present[slot] >> x & 1)
	}
	low, high := joinWireWorld(tile.Present[slot], tile.Past[slot], tile.Mask[slot])
	return uint8(low>>x&1 | (high>>x&1)<<1)
}
