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

// Wakes gives, for each of the 3×3 blocks around, the tiles whose
// surroundings changed. A corner counts as changed when both its edges do.
func (c *ChangeSets) Wakes() (sets [9]TileSet) {
	const westward, here, eastward = 0, 1, 2
	// aside moves tiles by one column, and parts them into those that stay in the block and those that leave.
	aside := func(way int, tiles TileSet) (stay, leave TileSet) {
		if way == westward {
			return (tiles &^ WestColumn) >> 1, (tiles & WestColumn) << toLastColumn
		}
		return (tiles &^ EastColumn) << 1, (tiles & EastColumn) >> toLastColumn
	}
	// spread wakes, in a column of three blocks, some tiles, those above some others and those below yet others.
	spread := func(column int, level, north, south TileSet) {
		sets[column] |= north << toLastRow
		sets[3+column] |= level | north>>BlockSide | south<<BlockSide
		sets[6+column] |= south >> toLastRow
	}
	spread(here, c.Anywhere, c.North, c.South)
	for way, edge := range [3]TileSet{westward: c.West, eastward: c.East} {
		if edge == 0 {
			continue
		}
		level, levelBeyond := aside(way, edge)
		north, northBeyond := aside(way, edge&c.North)
		south, southBeyond := aside(way, edge&c.South)
		spread(here, level, north, south)
		spread(way, levelBeyond, northBeyond, southBeyond)
	}
	return sets
}

// WakesWithin is the middle one of Wakes, and quicker. It is false, and of no use, if the others are not empty.
func (c *ChangeSets) WakesWithin() (TileSet, bool) {
	atEdge := c.North&NorthRow | c.South&SouthRow | c.West&WestColumn | c.East&EastColumn
	level := c.Anywhere | c.West>>1 | c.East<<1
	north := c.North | (c.North&c.West)>>1 | (c.North&c.East)<<1
	south := c.South | (c.South&c.West)>>1 | (c.South&c.East)<<1
	return level | north>>BlockSide | south<<BlockSide, atEdge == 0
}
