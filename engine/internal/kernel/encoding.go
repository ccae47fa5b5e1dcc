package kernel

import "cmp"

// Cells holds the bits of each state of a tile, the lowest first: bit x of word y. It is as deep as the rule.
type Cells = [][Side]uint64

// Tile is a tile as a kernel steps it. Present and Past are the first layers of two generations.
// Under WireWorld they are two generations of heads, so that Past is the tails, and Mask is the conductor.
type Tile struct{ Present, Past, Mask *Plane }

func splitWireWorld(low, high uint64) (heads, tails, conductor uint64) {
	return low &^ high, high &^ low, low | high
}

func joinWireWorld(heads, tails, conductor uint64) (low, high uint64) {
	return conductor &^ tails, conductor &^ heads
}

// Encode puts cells into a tile. It writes the mask only if the rule has a FixedFootprint.
func (k *Kernel) Encode(cells Cells, to Tile) {
	if k.WireWorld {
		for y := range Side {
			slot := Slot(y)
			to.Present[slot], to.Past[slot], to.Mask[slot] = splitWireWorld(cells[0][y], cells[1][y])
		}
		return
	}
	layers := to.Present.Stack(k.Layers())
	for plane := range cells {
		for y, row := range &cells[plane] {
			layers[plane][Slot(y)] = row
		}
	}
	k.flag(layers)
	copy(to.Past.Stack(len(layers)), layers)
}

// flag fills the layers of the flagged states from those of the bits.
func (k *Kernel) flag(layers []Plane) {
	depth := k.Depth()
	for i, state := range k.flagged() {
		flags := &layers[depth+i]
		*flags = everyCell
		for plane := range depth {
			unwanted := uint64(state>>plane&1) - 1
			for slot, row := range &layers[plane] {
				flags[slot] &= row ^ unwanted
			}
		}
	}
}

// Decode gives the cells within a tile's mask.
func (k *Kernel) Decode(from Tile, cells Cells) {
	if k.WireWorld {
		for y := range Side {
			slot := Slot(y)
			cells[0][y], cells[1][y] = joinWireWorld(from.Present[slot], from.Past[slot], from.Mask[slot])
		}
		return
	}
	mask := cmp.Or(from.Mask, &everyCell)
	layers := from.Present.Stack(len(cells))
	for plane := range cells {
		rows, layer := &cells[plane], &layers[plane]
		for y := range Side {
			rows[y] = layer[Slot(y)] & mask[Slot(y)]
		}
	}
}

// At is the state of one cell of a tile. The cell must lie on the board.
func (k *Kernel) At(tile Tile, x, y int) (state uint8) {
	slot := Slot(y)
	if k.WireWorld {
		low, high := joinWireWorld(tile.Present[slot], tile.Past[slot], tile.Mask[slot])
		return uint8(low>>x&1 | (high>>x&1)<<1)
	}
	layers := tile.Present.Stack(k.Depth())
	for plane := range layers {
		state |= uint8(layers[plane][slot]>>x&1) << plane
	}
	return state
}
