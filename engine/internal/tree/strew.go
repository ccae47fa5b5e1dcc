package tree

import "image"

// Strewn is a tree beside this one, in its arena and on its squares, with cells of one state in an area.
// Next gives them in reading order, a bit each and 64 at a time; each row begins a new word.
func (t Tree) Strewn(area image.Rectangle, state uint8, next func() uint64) Tree {
	if area.Empty() {
		return Tree{}
	}
	area = area.Sub(t.centre)
	left := area.Min.X >> TileLevel
	// The last word of a row may spill into one more tile than the area touches.
	band := make([]Tile, area.Dx()/TileSide+2)
	for i := range band {
		band[i] = make(Tile, DepthOf(state))
	}
	return t.edit(func(t *Tree) {
		w := Writer{arena: t.arena}
		squares := map[image.Point]ID{}
		for y := area.Min.Y; y < area.Max.Y; y++ {
			t.guard.Report(float64(y-area.Min.Y) / float64(area.Dy()))
			row := y & (TileSide - 1)
			strewRow(band, row, area, state, next)
			if row < TileSide-1 && y < area.Max.Y-1 {
				continue
			}
			for i := range band {
				t.guard.visit()
				if id := w.Tile(band[i]); id != 0 {
					squares[image.Pt(left+i, y>>TileLevel)] = id
				}
				clear(band[i])
			}
		}
		t.root, t.level = t.arena.gather(squares, TileLevel)
	})
}

func strewRow(band []Tile, row int, area image.Rectangle, state uint8, next func() uint64) {
	offset := area.Min.X & (TileSide - 1)
	for i := 0; i*TileSide < area.Dx(); i++ {
		inArea := uint64(1)<<(area.Dx()-i*TileSide) - 1
		cells := next() & inArea
		for plane := range band[i] {
			bits := cells * uint64(stateBit(state, plane))
			band[i][plane][row] |= bits << offset
			band[i+1][plane][row] |= bits >> (TileSide - offset)
		}
	}
}
