package tree

import "image"

// Leaf returns the leaf that has these cells. Like Join, it is for an arena that no tree uses yet.
func (a *Arena) Leaf(leaf *Leaf) ID { return a.intern(leaf) }

// Join returns the square that has these quarters.
func (a *Arena) Join(quad Quad) ID { return a.joinQuad(quad) }

// Root makes a tree of a square of any level. It is false if cells lie out of reach.
func (a *Arena) Root(root ID, level int, centre image.Point) (Tree, bool) {
	if root == 0 {
		return Tree{}, true
	}
	for ; level < minLevel; level++ {
		root, centre = a.join(root, 0, 0, 0), centre.Add(image.Pt(1<<(level-1), 1<<(level-1)))
	}
	t := Tree{arena: a, root: root, level: level, centre: centre}.edit(func(*Tree) {})
	return t, t.level <= maxLevel && t.Bounds().In(Everywhere)
}

// Fold calls leaf or join once for each distinct square that is not empty,
// quarters first. An empty quarter counts as 0.
func (t Tree) Fold(leaf func(*Leaf) int, join func(level int, quarters [4]int) int) {
	done := map[ID]int{0: 0}
	var fold func(id ID, level int) int
	fold = func(id ID, level int) int {
		value, known := done[id]
		if known {
			return value
		}
		if level == LeafLevel {
			cells := t.view.leaf(id)
			value = leaf(&cells)
		} else {
			var quarters [4]int
			for i, quarter := range t.view.quad(id) {
				quarters[i] = fold(quarter, level-1)
			}
			value = join(level, quarters)
		}
		done[id] = value
		return value
	}
	fold(t.root, t.level)
}
