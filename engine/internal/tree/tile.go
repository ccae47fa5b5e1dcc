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

// Tile holds the bits of each cell's state, the lowest first: bit x of word y.
type Tile [][TileSide]uint64

// half is the rows of a tile's plane that a row of leaves holds.
func (t Tile) half(plane, row int) *[LeafSide]uint64 {
	return (*[LeafSide]uint64)(t[plane][row*LeafSide:])
}

func (c *chunks) readPlane(leaves Quad, plane int, rows *[TileSide]uint64) {
	for row := range 2 {
		west, east := leaves[quarterAt(0, row)], leaves[quarterAt(1, row)]
		joinLeaves((*[LeafSide]uint64)(rows[row*LeafSide:]), c.plane(west, plane), c.plane(east, plane))
	}
}

func joinLeaves(rows *[LeafSide]uint64, west, east *Plane) {
	for y := range rows {
		rows[y] = sideBySide(west, east, y)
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
		for _, tile := range band {
			offset := image.Pt(tile.x, y).Sub(t.centre)
			tiles = append(tiles, TileAt{At: image.Pt(offset.X>>TileLevel, offset.Y>>TileLevel), id: tile.id})
		}
	}
	return tiles
}

// Read gives the cells of one of the tree's tiles, as deep as the tile to fill is.
func (t Tree) Read(at TileAt, cells Tile) {
	for plane := range cells {
		t.view.readPlane(t.view.quad(at.id), plane, &cells[plane])
	}
}

// placed is a square of a band, with its left edge.
type placed struct {
	x  int
	id ID
}

// bands yields each row of tiles from the top, with its tiles from the left.
func (t Tree) bands() iter.Seq2[int, []placed] {
	return func(yield func(int, []placed) bool) {
		if t.root != 0 {
			corner := t.corner()
			t.view.splitBand(corner.Y, t.level, []placed{{x: corner.X, id: t.root}}, yield)
		}
	}
}

// splitBand halves a row of squares until they are tiles. It is false once yield is.
func (c *chunks) splitBand(top, level int, band []placed, yield func(int, []placed) bool) bool {
	if level == TileLevel {
		return yield(top, band)
	}
	var thinner []placed
	for row := range 2 {
		thinner = c.appendHalf(thinner[:0], band, level, row)
		if len(thinner) > 0 && !c.splitBand(top+row<<(level-1), level-1, thinner, yield) {
			return false
		}
	}
	return true
}

// appendHalf appends the quarters, in their upper or lower row, of a band's squares.
func (c *chunks) appendHalf(thinner, band []placed, level, row int) []placed {
	for _, square := range band {
		quad := c.quad(square.id)
		for column := range 2 {
			if id := quad[quarterAt(column, row)]; id != 0 {
				thinner = append(thinner, placed{x: square.x + column<<(level-1), id: id})
			}
		}
	}
	return thinner
}
