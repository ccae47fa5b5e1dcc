package tree

import "image"

// Fill sets every cell of an area to one state.
func (t Tree) Fill(area image.Rectangle, state uint8) Tree {
	return t.edit(func(t *Tree) {
		if state != 0 {
			t.cover(area)
		}
		p := painter{arena: t.arena, guard: t.guard, state: state, done: map[part]ID{}}
		t.root = p.paint(t.root, t.level, t.within(area))
	})
}

// Crop empties every cell outside an area.
func (t Tree) Crop(area image.Rectangle) Tree {
	if t.root == 0 {
		return t
	}
	return t.edit(func(t *Tree) {
		p := painter{arena: t.arena, guard: t.guard, outside: true, done: map[part]ID{}}
		t.root = p.paint(t.root, t.level, t.within(area))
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
	guard   *Guard
	state   uint8
	outside bool
	done    map[part]ID
}

func (p painter) paint(id ID, level int, area image.Rectangle) ID {
	none := area.Empty()
	all := area == square(image.Point{}, level)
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
		id = 0 // What was there makes no difference, so all such squares share one result.
	}
	key := part{id: id, level: level, area: area}
	painted, known := p.done[key]
	if known {
		return painted
	}
	p.guard.visit()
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
	leaf := p.arena.copyLeaf(id, DepthOf(p.state), new(leafBuffer))
	for y := range LeafSide {
		mask := rowMask(area, y)
		if p.outside {
			mask = ^mask
		}
		for plane := range leaf {
			leaf[plane][y] = leaf[plane][y]&^mask | mask*stateBit(p.state, plane)
		}
	}
	return p.arena.intern(leaf)
}

// Overlay lays the cells of top that are not empty over the tree.
func (t Tree) Overlay(top Tree) Tree { return t.merge(top, false) }

// Xor is like Overlay, but a cell that is empty in neither tree becomes empty.
func (t Tree) Xor(top Tree) Tree { return t.merge(top, true) }

// A merger lays one square over another.
type merger struct {
	arena *Arena
	guard *Guard
	// cancels empties the cells that both squares have.
	cancels bool
	done    map[[2]ID]ID
}

func (t Tree) merge(top Tree, cancels bool) Tree {
	if top.root == 0 {
		return t
	}
	if t.root == 0 {
		t.centre = top.centre
	}
	if t.arena == nil {
		t.arena = top.arena
	}
	top = NewCopier(t.arena).Copy(top.Under(t.guard)).Recentre(t.centre)
	return t.edit(func(t *Tree) {
		t.growTo(top.level)
		top.growTo(t.level)
		m := merger{arena: t.arena, guard: t.guard, cancels: cancels, done: map[[2]ID]ID{}}
		t.root = m.merge(t.root, top.root)
	})
}

func (m merger) merge(under, over ID) ID {
	if under == 0 {
		return over
	}
	if over == 0 {
		return under
	}
	id, known := m.done[[2]ID{under, over}]
	if known {
		return id
	}
	m.guard.visit()
	if under&isLeaf != 0 {
		id = m.mergeLeaves(under, over)
	} else {
		quad := m.arena.quad(under)
		for i, quarter := range m.arena.quad(over) {
			quad[i] = m.merge(quad[i], quarter)
		}
		id = m.arena.joinQuad(quad)
	}
	m.done[[2]ID{under, over}] = id
	return id
}

func (m merger) mergeLeaves(under, over ID) ID {
	depth := max(m.arena.depth(under), m.arena.depth(over))
	leaf := m.arena.copyLeaf(under, depth, new(leafBuffer))
	top := m.arena.copyLeaf(over, depth, new(leafBuffer))
	for y := range LeafSide {
		covered := top.occupied(y)
		var cancelled uint32
		if m.cancels {
			cancelled = leaf.occupied(y)
		}
		for plane := range leaf {
			leaf[plane][y] = leaf[plane][y]&^covered | top[plane][y]&^cancelled
		}
	}
	return m.arena.intern(leaf)
}
