package tree

import "image"

// Fill sets every cell of an area to one state.
func (t Tree) Fill(area image.Rectangle, state uint8) Tree {
	return t.edit(func(t *Tree) {
		if state != 0 {
			t.cover(area)
		}
		t.root = t.arena.painter(state, false).paint(t.root, t.level, t.within(area))
	})
}

// Crop empties every cell outside an area.
func (t Tree) Crop(area image.Rectangle) Tree {
	if t.root == 0 {
		return t
	}
	return t.edit(func(t *Tree) {
		t.root = t.arena.painter(0, true).paint(t.root, t.level, t.within(area))
	})
}

// within is the part of an area that the root covers, counted from its corner.
func (t Tree) within(area image.Rectangle) image.Rectangle {
	return area.Intersect(t.Extent()).Sub(t.corner())
}

func clipToQuarter(area image.Rectangle, level, i int) image.Rectangle {
	return area.Sub(quarterCorner(image.Point{}, level, i)).Intersect(square(image.Point{}, level-1))
}

// rowMask has a bit for each cell of a leaf's row y that lies in the area.
func rowMask(area image.Rectangle, y int) uint32 {
	if y < area.Min.Y || y >= area.Max.Y {
		return 0
	}
	return (1<<area.Dx() - 1) << area.Min.X
}

// part is a square and an area of it. Remembering parts makes the cost of a
// long edge follow the distinct nodes along it.
type part struct {
	id    ID
	level int
	area  image.Rectangle
}

// A painter gives one state to the cells inside an area, or to those outside.
type painter struct {
	arena   *Arena
	state   uint8
	outside bool
	done    map[part]ID
}

func (a *Arena) painter(state uint8, outside bool) painter {
	return painter{a, state, outside, map[part]ID{}}
}

func (p painter) paint(id ID, level int, area image.Rectangle) ID {
	none, all := area.Empty(), area == square(image.Point{}, level)
	if p.outside {
		none, all = all, none
	}
	if none {
		return id
	}
	if p.state == 0 && (all || id == 0) {
		return 0
	}
	if all {
		id = 0
	}
	key := part{id, level, area}
	painted, known := p.done[key]
	if known {
		return painted
	}
	if level == LeafLevel {
		painted = p.paintLeaf(id, area)
	} else {
		quad := p.arena.quad(id)
		for i := range quad {
			quad[i] = p.paint(quad[i], level-1, clipToQuarter(area, level, i))
		}
		painted = p.arena.joinQuad(quad)
	}
	p.done[key] = painted
	return painted
}

func (p painter) paintLeaf(id ID, area image.Rectangle) ID {
	leaf := p.arena.leaf(id)
	for y := range LeafSide {
		mask := rowMask(area, y)
		if p.outside {
			mask = ^mask
		}
		for plane := range leaf {
			leaf[plane][y] = leaf[plane][y]&^mask | mask*uint32(p.state>>plane&1)
		}
	}
	return p.arena.intern(&leaf)
}

// Overlay lays the cells of top that are not empty over the tree. With
// cancel, a cell that is empty in neither becomes empty instead.
func (t Tree) Overlay(top Tree, cancel bool) Tree {
	if top.root == 0 {
		return t
	}
	if t.root == 0 {
		t.centre = top.centre
	}
	if t.arena == nil {
		t.arena = top.arena
	}
	top = NewCopier(t.arena).Copy(top).Recentre(t.centre)
	return t.edit(func(t *Tree) {
		t.growTo(top.level)
		top.growTo(t.level)
		t.root = t.arena.overlay(t.root, top.root, cancel, map[[2]ID]ID{})
	})
}

func (a *Arena) overlay(under, over ID, cancel bool, done map[[2]ID]ID) ID {
	if under == 0 || over == 0 {
		return under | over
	}
	id, known := done[[2]ID{under, over}]
	if known {
		return id
	}
	if under&isLeaf != 0 {
		leaf, top := a.leaf(under), a.leaf(over)
		for y := range LeafSide {
			covered, shown := top[0][y]|top[1][y], ^uint32(0)
			if cancel {
				shown = ^(leaf[0][y] | leaf[1][y])
			}
			for plane := range leaf {
				leaf[plane][y] = leaf[plane][y]&^covered | top[plane][y]&shown
			}
		}
		id = a.intern(&leaf)
	} else {
		quad := a.quad(under)
		for i, quarter := range a.quad(over) {
			quad[i] = a.overlay(quad[i], quarter, cancel, done)
		}
		id = a.joinQuad(quad)
	}
	done[[2]ID{under, over}] = id
	return id
}
