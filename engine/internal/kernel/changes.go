package kernel

// Changes tells where in a tile a step made a difference.
type Changes uint8

// The places of a change. An edge implies Anywhere.
const (
	Anywhere Changes = 1 << iota
	North
	South
	West
	East
)

// ChangeSets holds, for each kind of Changes, the tiles that had it.
type ChangeSets struct{ Anywhere, North, South, West, East TileSet }

// Add records the changes of one tile. Dividing by a flag brings it down to bit 0, without a branch.
func (c *ChangeSets) Add(tile int, changes Changes) {
	c.Anywhere |= TileSet(changes/Anywhere&1) << tile
	c.North |= TileSet(changes/North&1) << tile
	c.South |= TileSet(changes/South&1) << tile
	c.West |= TileSet(changes/West&1) << tile
	c.East |= TileSet(changes/East&1) << tile
}

// Differences tells where a plane has bits set, as if it had been empty before.
func (p *Plane) Differences() Changes {
	var all uint64
	for _, row := range p {
		all |= row
	}
	return locate(all, p[Slot(0)], p[Slot(Side-1)])
}

// locate takes the differences of all rows folded into one, and those of the top and the bottom row.
func locate(all, top, bottom uint64) Changes {
	return ifAny(all, Anywhere) | ifAny(top, North) | ifAny(bottom, South) |
		ifAny(all&1, West) | ifAny(all>>(Side-1), East)
}

func ifAny(bits uint64, change Changes) Changes {
	if bits == 0 {
		return 0
	}
	return change
}
