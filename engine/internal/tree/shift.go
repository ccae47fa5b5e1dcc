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
		level := t.level
		t.grow()
		t.root = t.arena.window(t.arena.quad(t.root), level, by.Add(image.Pt(half, half)), map[Quad]ID{})
		t.level, t.centre = level, centre
	})
}

// window cuts a square of the given level out of four such squares. In one
// shift the offset depends on the level alone, so done need not hold it.
func (a *Arena) window(quad Quad, level int, offset image.Point, done map[Quad]ID) ID {
	if offset.X == 0 {
		quad[1], quad[3] = 0, 0
	}
	if offset.Y == 0 {
		quad[2], quad[3] = 0, 0
	}
	if quad == (Quad{}) || offset == (image.Point{}) {
		return quad[0]
	}
	id, known := done[quad]
	if known {
		return id
	}
	if level == LeafLevel {
		var tile Tile
		a.readTile(quad, &tile)
		var leaf Leaf
		for plane := range leaf {
			for y := range LeafSide {
				leaf[plane][y] = uint32(tile[plane][y+offset.Y] >> offset.X)
			}
		}
		id = a.intern(&leaf)
	} else {
		var small [4][4]ID
		for i, quarter := range quad {
			for j, sixteenth := range a.quad(quarter) {
				small[i&2+j>>1][i&1*2+j&1] = sixteenth
			}
		}
		half := 1 << (level - 1)
		var parts Quad
		for i := range parts {
			x, y := offset.X/half+i&1, offset.Y/half+i>>1
			under := Quad{small[y][x], small[y][x+1], small[y+1][x], small[y+1][x+1]}
			parts[i] = a.window(under, level-1, image.Pt(offset.X%half, offset.Y%half), done)
		}
		id = a.joinQuad(parts)
	}
	done[quad] = id
	return id
}
