package tree

import "image"

// Reach is the largest distance of a cell, or a tree's centre, from each axis.
const Reach = 1 << 60

// Everywhere holds every cell within reach.
var Everywhere = image.Rect(-Reach, -Reach, Reach+1, Reach+1)

const (
	// minLevel keeps the root's quarters whole tiles.
	minLevel = TileLevel + 1
	// maxLevel covers Everywhere from any centre.
	maxLevel = 63
)

// Tree is an immutable plane of cells, each in a state from 0 to 255. Its
// centre may lie anywhere, so moving it costs nothing. The zero value is empty.
type Tree struct {
	arena  *Arena
	view   *chunks
	root   ID
	level  int
	centre image.Point
	guard  *Guard
}

// IsEmpty reports whether every cell is in state 0.
func (t Tree) IsEmpty() bool { return t.root == 0 }

// Arena is where the tree's nodes live. It is nil for the zero Tree.
func (t Tree) Arena() *Arena { return t.arena }

// Centre is the top left cell of the root's south-east quarter.
func (t Tree) Centre() image.Point { return t.centre }

func (t Tree) corner() image.Point {
	half := 1 << (max(t.level, minLevel) - 1)
	return t.centre.Sub(image.Pt(half, half))
}

// Extent is a square that holds every cell, found without a walk.
func (t Tree) Extent() image.Rectangle { return square(t.corner(), max(t.level, minLevel)) }

// inReach looks for the exact bounds only if it has to.
func (t Tree) inReach() bool {
	return t.level <= maxLevel && (t.Extent().In(Everywhere) || t.Bounds().In(Everywhere))
}

func square(corner image.Point, level int) image.Rectangle {
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1<<level, 1<<level))}
}

// quarterCorner is the top left cell of quarter i of a square.
func quarterCorner(corner image.Point, level, i int) image.Point {
	return corner.Add(image.Pt(columnOf(i)<<(level-1), rowOf(i)<<(level-1)))
}

// quarterOf is the quarter of a square that holds the cell at offset.
func quarterOf(offset image.Point, level int) int {
	return quarterAt(offset.X>>(level-1)&1, offset.Y>>(level-1)&1)
}

// At is the state of one cell.
func (t Tree) At(p image.Point) uint8 {
	if t.root == 0 || !p.In(t.Extent()) {
		return 0
	}
	offset := p.Sub(t.corner())
	id := t.root
	for level := t.level; level > LeafLevel && id != 0; level-- {
		id = t.view.quad(id)[quarterOf(offset, level)]
	}
	return t.view.leaf(id).at(offset.X%LeafSide, offset.Y%LeafSide)
}

// edit runs change as the arena's writer, and returns the tree that it leaves.
func (t Tree) edit(change func(t *Tree)) Tree {
	if t.arena == nil {
		t.arena = new(Arena)
	}
	t.level = max(t.level, minLevel)
	t.arena.writer.Lock()
	defer t.arena.writer.Unlock()
	t.guard = t.Guard()
	t.guard.beginWriting(t.arena)
	change(&t)
	t.guard.endWriting()
	t.trim()
	t.view = t.arena.view
	return t
}

// grow doubles the root's side about its centre.
func (t *Tree) grow() {
	a := t.arena
	q := a.quad(t.root)
	t.root = a.join(
		a.join(0, 0, 0, q[northWest]), a.join(0, 0, q[northEast], 0),
		a.join(0, q[southWest], 0, 0), a.join(q[southEast], 0, 0, 0),
	)
	t.level++
}

func (t *Tree) growTo(level int) {
	for t.level < level {
		t.grow()
	}
}

func (t *Tree) cover(area image.Rectangle) {
	for t.level < maxLevel && !area.In(t.Extent()) {
		t.grow()
	}
}

// trim drops the empty margin, so that equal cells have equal roots.
func (t *Tree) trim() {
	for t.level > minLevel {
		var inner Quad
		for i, quarter := range t.arena.quad(t.root) {
			outer := t.arena.quad(quarter)
			inward := southEast - i
			inner[i] = outer[inward]
			outer[inward] = 0
			if outer != (Quad{}) {
				return
			}
		}
		t.root = t.arena.joinQuad(inner)
		t.level--
	}
}

// Equal reports whether two trees hold the same cells.
func (t Tree) Equal(other Tree) bool {
	if t.root == 0 || other.root == 0 {
		return t.root == other.root
	}
	if t.arena != other.arena || t.centre != other.centre {
		if t.Bounds() != other.Bounds() {
			return false
		}
		scratch := NewCopier(new(Arena))
		t = scratch.Copy(t)
		other = scratch.Copy(other.Under(t.guard)).Recentre(t.centre)
	}
	return t.root == other.root
}
