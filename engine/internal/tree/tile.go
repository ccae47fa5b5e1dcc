package tree

import (
	"image"
	"iter"
)

// A tile is four leaves: the square whose rows are machine words.
const (
	TileLevel = LeafLevel + 1
	TileSide  = 1 << TileLevel
)

// Tile holds the low and the high bit of each cell's state: bit x of word y.
type Tile [2][TileSide]uint64

func (c *chunks) readTile(leaves Quad, tile *Tile) {
	for half := range 2 {
		west, east := leaves[2*half], leaves[2*half+1]
		for plane, pair := range [2][2]*Plane{{c.low(west), c.low(east)}, {c.high(west), c.high(east)}} {
			rows := (*[LeafSide]uint64)(tile[plane][half*LeafSide:])
			for y := range rows {
				rows[y] = uint64(pair[0][y]) | uint64(pair[1][y])<<LeafSide
			}
		}
	}
}

// TileAt is a tile of a tree that is not empty.
type TileAt struct {
	// At counts tiles from the tree's centre.
	At image.Point
	id ID
}

// Tiles lists the tiles that are not empty, in reading order.
func (t Tree) Tiles() (tiles []TileAt) {
	for y, band := range t.bands() {
		for _, placed := range band {
			tiles = append(tiles, TileAt{image.Pt((placed.x-t.centre.X)>>TileLevel, (y-t.centre.Y)>>TileLevel), placed.id})
		}
	}
	return tiles
}

// Read gives the cells of one of the tree's tiles.
func (t Tree) Read(at TileAt, cells *Tile) { t.view.readTile(t.view.quad(at.id), cells) }

type placed struct {
	x  int
	id ID
}

// bands yields each row of tiles from the top, with its tiles from the left.
func (t Tree) bands() iter.Seq2[int, []placed] {
	return func(yield func(int, []placed) bool) {
		var descend func(y, level int, band []placed) bool
		descend = func(y, level int, band []placed) bool {
			if level == TileLevel {
				return yield(y, band)
			}
			var thinner []placed
			for half := range 2 {
				thinner = thinner[:0]
				for _, square := range band {
					quad := t.view.quad(square.id)
					for side, id := range quad[2*half : 2*half+2] {
						if id != 0 {
							thinner = append(thinner, placed{square.x + side<<(level-1), id})
						}
					}
				}
				if len(thinner) > 0 && !descend(y+half<<(level-1), level-1, thinner) {
					return false
				}
			}
			return true
		}
		if t.root != 0 {
			descend(t.corner().Y, t.level, []placed{{t.corner().X, t.root}})
		}
	}
}

// Words yields, in reading order, each stretch of 64 cells that is not empty:
// its first cell, and the low and high bits of its states.
func (t Tree) Words() iter.Seq2[image.Point, [2]uint64] {
	return func(yield func(image.Point, [2]uint64) bool) {
		for top, band := range t.bands() {
			for y := range TileSide {
				half, row := y/LeafSide*2, y%LeafSide
				for _, tile := range band {
					quad := &t.view.node(tile.id).quad
					west, east := quad[half], quad[half+1]
					word := [2]uint64{
						uint64(t.view.low(west)[row]) | uint64(t.view.low(east)[row])<<LeafSide,
						uint64(t.view.high(west)[row]) | uint64(t.view.high(east)[row])<<LeafSide,
					}
					if word[0]|word[1] != 0 && !yield(image.Pt(tile.x, top+y), word) {
						return
					}
				}
			}
		}
	}
}

// A Writer adds squares to an arena. It is valid only inside Build.
type Writer struct{ arena *Arena }

// Join returns the square that has these quarters.
func (w Writer) Join(quad Quad) ID { return w.arena.joinQuad(quad) }

// Tile returns the square that has these cells.
func (w Writer) Tile(tile *Tile) ID {
	var quad Quad
	var leaf Leaf
	for i := range quad {
		for plane := range leaf {
			for y, row := range (*[LeafSide]uint64)(tile[plane][i>>1*LeafSide:]) {
				leaf[plane][y] = uint32(row >> (i & 1 * LeafSide))
			}
		}
		quad[i] = w.arena.intern(&leaf)
	}
	return w.arena.joinQuad(quad)
}

// Build makes a tree of the squares that write returns. They are all of one
// level, and their positions count such squares from the centre.
func (a *Arena) Build(centre image.Point, level int, write func(Writer) map[image.Point]ID) Tree {
	return Tree{arena: a, centre: centre}.edit(func(t *Tree) {
		squares := write(Writer{a})
		for ; ; level++ {
			if quad, ok := aroundCentre(squares); ok {
				t.root, t.level = a.joinQuad(quad), level+1
				return
			}
			quads := make(map[image.Point]Quad, len(squares)/2)
			for at, id := range squares {
				parent := image.Pt(at.X>>1, at.Y>>1)
				quad := quads[parent]
				quad[at.X&1|at.Y&1<<1] = id
				quads[parent] = quad
			}
			squares = make(map[image.Point]ID, len(quads))
			for at, quad := range quads {
				squares[at] = a.joinQuad(quad)
			}
		}
	})
}

// aroundCentre reports whether every square touches the centre.
func aroundCentre(squares map[image.Point]ID) (quad Quad, ok bool) {
	for at, id := range squares {
		if !at.In(image.Rect(-1, -1, 1, 1)) {
			return quad, false
		}
		quad[at.X+1+2*(at.Y+1)] = id
	}
	return quad, true
}
