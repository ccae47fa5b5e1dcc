package tree

import (
	"image"
	"iter"
	"slices"
)

// Word holds the bits of the states of 64 cells of a row, the lowest first. Those that it lacks are 0.
type Word []uint64

// Occupied has a bit for each cell that is not empty.
func (w Word) Occupied() (cells uint64) {
	for _, plane := range w {
		cells |= plane
	}
	return cells
}

// At is the state of one cell.
func (w Word) At(i int) (state uint8) {
	for bit, plane := range w {
		state |= uint8(plane>>i&1) << bit
	}
	return state
}

// Words yields, in reading order, each stretch of 64 cells that is not empty:
// its first cell, and a word of at least two planes that the next one overwrites.
// Its memory follows the arena's, and not the width.
func (t Tree) Words() iter.Seq2[image.Point, Word] {
	// A listed square takes 16 bytes.
	const leastListed, arenaBytesPerListed = 1 << 17, 64
	if t.root == 0 {
		return t.words(0)
	}
	return t.words(max(leastListed, int(t.arena.Bytes()/arenaBytesPerListed)))
}

// words lists about so many squares at a time.
func (t Tree) words(mostListed int) iter.Seq2[image.Point, Word] {
	return func(yield func(image.Point, Word) bool) {
		if t.root != 0 {
			corner := t.corner()
			r := wordReader{view: t.view, guard: t.Guard(), yield: yield, word: new([MaxDepth]uint64)}
			r.band(corner.Y, t.level, []placed{{x: corner.X, id: t.root}}, mostListed)
		}
	}
}

// The methods of a wordReader are false once yield is.
type wordReader struct {
	view  *chunks
	guard *Guard
	yield func(image.Point, Word) bool
	word  *[MaxDepth]uint64
}

// band halves a row of squares until they are tiles, or until there is no room to list more of them.
func (r wordReader) band(top, level int, band []placed, room int) bool {
	if level == TileLevel {
		return r.tiles(top, band)
	}
	if 2*len(band) > room {
		return r.wideBand(top, level, band)
	}
	var thinner []placed
	for row := range 2 {
		r.guard.visitMany(len(band))
		thinner = r.view.appendHalf(thinner[:0], band, level, row)
		if len(thinner) > 0 && !r.band(top+row<<(level-1), level-1, thinner, room-len(thinner)) {
			return false
		}
	}
	return true
}

func (r wordReader) tiles(top int, band []placed) bool {
	for y := range TileSide {
		r.guard.visitMany(len(band))
		for _, tile := range band {
			word := r.tileRow(tile.id, y)
			if word != nil && !r.yield(image.Pt(tile.x, top+y), word) {
				return false
			}
		}
	}
	return true
}

// tileRow is nil for an empty row.
func (r wordReader) tileRow(tile ID, y int) Word {
	c := r.view
	quad := &c.node(tile).quad
	row, inLeaf := y/LeafSide, y%LeafSide
	west, east := quad[quarterAt(0, row)], quad[quarterAt(1, row)]
	r.word[0] = sideBySide(c.low(west), c.low(east), inLeaf)
	r.word[1] = sideBySide(c.high(west), c.high(east), inLeaf)
	occupied := r.word[0] | r.word[1]
	depth := 2
	if c.isDeep() {
		depth = max(depth, c.depth(west), c.depth(east))
	}
	for plane := 2; plane < depth; plane++ {
		r.word[plane] = sideBySide(c.plane(west, plane), c.plane(east, plane), inLeaf)
		occupied |= r.word[plane]
	}
	if occupied == 0 {
		return nil
	}
	return r.word[:depth]
}

// wideBand goes down through the squares anew for each row of cells.
func (r wordReader) wideBand(top, level int, band []placed) bool {
	squares := make([]ID, len(band))
	for i, square := range band {
		squares[i] = square.id
	}
	return r.occupiedRows(0, level, squares, func(y int) bool {
		w := rowWalk{wordReader: r, y: top + y, blank: map[ID]bool{}}
		for _, square := range band {
			w.square(square.id, level, square.x, y)
		}
		return !w.stopped
	})
}

// occupiedRows visits, from the top, the rows in which any of some squares has a cell. It follows only distinct ones.
func (r wordReader) occupiedRows(top, level int, squares []ID, visit func(y int) bool) bool {
	slices.Sort(squares)
	squares = slices.Compact(squares)
	r.guard.visitMany(len(squares))
	if level == TileLevel {
		for y := range TileSide {
			occupies := func(tile ID) bool { return r.tileRow(tile, y) != nil }
			if slices.ContainsFunc(squares, occupies) && !visit(top+y) {
				return false
			}
		}
		return true
	}
	for row := range 2 {
		var halves []ID
		for _, square := range squares {
			for column := range 2 {
				if id := r.view.quad(square)[quarterAt(column, row)]; id != 0 {
					halves = append(halves, id)
				}
			}
		}
		if len(halves) > 0 && !r.occupiedRows(top+row<<(level-1), level-1, halves, visit) {
			return false
		}
	}
	return true
}

// A rowWalk yields the words of one row of cells.
type rowWalk struct {
	wordReader
	y int
	// blank holds large squares that have no cell in the row.
	blank   map[ID]bool
	stopped bool
}

// square reports whether it has a cell in its row y.
func (w *rowWalk) square(id ID, level, x, y int) (occupied bool) {
	// Below this level, looking again is quicker than remembering.
	const remembered = TileLevel + 6
	if id == 0 || w.stopped || level >= remembered && w.blank[id] {
		return false
	}
	w.guard.visit()
	if level == TileLevel {
		word := w.tileRow(id, y)
		occupied = word != nil
		w.stopped = occupied && !w.yield(image.Pt(x, w.y), word)
		return occupied
	}
	half := 1 << (level - 1)
	quad := &w.view.node(id).quad
	row, inQuarter := y>>(level-1), y&(half-1)
	inWest := w.square(quad[quarterAt(0, row)], level-1, x, inQuarter)
	inEast := w.square(quad[quarterAt(1, row)], level-1, x+half, inQuarter)
	if !inWest && !inEast && level >= remembered {
		w.blank[id] = true
	}
	return inWest || inEast
}
