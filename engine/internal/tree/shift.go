package tree

import "image"

// Translate moves every cell. The cells must stay within reach.
func (t Tree) Translate(by image.Point) Tree {
	if t.root == 0 {
		return t
	}
	if !t.centre.Add(by).In(Everywhere) {
		t = t.Recentre(t.Bounds().Min)
	}
	t.centre = t.centre.Add(by)
	return t
}

// Recentre holds the same cells in a tree with another centre.
func (t Tree) Recentre(centre image.Point) Tree {
	if t.root == 0 || t.centre == centre {
		t.centre = centre
		return t
	}
	return t.edit(func(t *Tree) {
		by := centre.Sub(t.centre)
		half := 1 << (t.level - 1)
		needed := half + max(by.X, -by.X, by.Y, -by.Y)
		for t.level < maxLevel && half < needed {
			t.grow()
			half *= 2
		}
		// The new root is a window of the same size on the root grown once more.
		level := t.level
		t.grow()
		s := shifter{arena: t.arena, guard: t.guard, done: map[Quad]ID{}}
		t.root = s.window(t.arena.quad(t.root), level, by.Add(image.Pt(half, half)))
		t.level = level
		t.centre = centre
	})
}

// A shifter moves the cells of a tree against its squares.
type shifter struct {
	arena *Arena
	guard *Guard
	// done need not hold the offset, which in one shift depends on the level alone.
	done map[Quad]ID
}

// window cuts a square of the given level out of four such squares.
func (s shifter) window(quad Quad, level int, offset image.Point) ID {
	// Leaving out the squares that the window misses lets more windows be the same.
	if offset.X == 0 {
		quad[northEast], quad[southEast] = 0, 0
	}
	if offset.Y == 0 {
		quad[southWest], quad[southEast] = 0, 0
	}
	if quad == (Quad{}) || offset == (image.Point{}) {
		return quad[northWest]
	}
	id, known := s.done[quad]
	if known {
		return id
	}
	s.guard.visit()
	if level == LeafLevel {
		id = s.arena.leafWindow(quad, offset)
	} else {
		id = s.nodeWindow(quad, level, offset)
	}
	s.done[quad] = id
	return id
}

func (a *Arena) leafWindow(leaves Quad, offset image.Point) ID {
	var rows [TileSide]uint64
	leaf := a.scratch[:a.deepest(&leaves)]
	for plane := range leaf {
		a.readPlane(leaves, plane, &rows)
		for y := range LeafSide {
			leaf[plane][y] = uint32(rows[y+offset.Y] >> offset.X)
		}
	}
	return a.intern(leaf)
}

func (s shifter) nodeWindow(quad Quad, level int, offset image.Point) ID {
	var sixteenths [4][4]ID
	for i, quarter := range quad {
		for j, sixteenth := range s.arena.quad(quarter) {
			sixteenths[2*rowOf(i)+rowOf(j)][2*columnOf(i)+columnOf(j)] = sixteenth
		}
	}
	half := 1 << (level - 1)
	var parts Quad
	for i := range parts {
		x, y := offset.X/half+columnOf(i), offset.Y/half+rowOf(i)
		under := Quad{sixteenths[y][x], sixteenths[y][x+1], sixteenths[y+1][x], sixteenths[y+1][x+1]}
		parts[i] = s.window(under, level-1, image.Pt(offset.X%half, offset.Y%half))
	}
	return s.arena.joinQuad(parts)
}
