package search

import (
	"image"
	"iter"
	"math/bits"

	"cellwire/engine/internal/kernel"
)

const (
	side      = kernel.Side
	blockSide = kernel.BlockSide
)

// A field is a fixed square of tiles, which is cleared and used again. Coordinates count from its corner.
// As on any board, a tile sleeps while its surroundings are as they were two generations before.
type field struct {
	kernel *kernel.Kernel
	// planes holds the even and the odd generations.
	planes [2]sheet
	blocks []block
	// awake lists the blocks that have a tile to step. stepped is the list before it, kept for its memory.
	awake, stepped []*block
	// used lists the blocks that have had one.
	used       []*block
	generation int
	// work counts the tiles that have been stepped.
	work int
	// hasOverflowed is set once a change has reached the edge, after which the cells are wrong.
	hasOverflowed bool
}

type block struct {
	corner image.Point // in tiles
	// near holds the 3×3 blocks around, row by row; nil beyond the edge.
	near    [9]*block
	tables  [2]kernel.Table
	changes kernel.ChangeSets
	// edited tiles step once more whatever changes, since their past is not what led to their present.
	awake, edited, used kernel.TileSet
}

var unmasked kernel.Masks

// newField is so many blocks wide.
func newField(k *kernel.Kernel, width int) *field {
	f := &field{kernel: k, blocks: make([]block, width*width)}
	for parity := range f.planes {
		f.planes[parity] = newSheet(width * blockSide)
	}
	for i := range f.blocks {
		b, at := &f.blocks[i], image.Pt(i%width, i/width)
		b.corner = at.Mul(blockSide)
		for j := range b.near {
			if other := at.Add(image.Pt(j%3-1, j/3-1)); other.In(image.Rect(0, 0, width, width)) {
				b.near[j] = &f.blocks[other.Y*width+other.X]
			}
		}
		for parity := range b.tables {
			for j := range b.tables[parity] {
				tile := b.corner.Add(image.Pt(j%kernel.Stride-1, j/kernel.Stride-1))
				b.tables[parity][j] = f.planes[parity].planeOrNothing(tile)
			}
		}
	}
	return f
}

func (f *field) present() sheet { return f.planes[f.generation&1] }
func (f *field) past() sheet    { return f.planes[f.generation&1^1] }

// centre is the middle of a tile, where a small pattern keeps to that one for longest.
func (f *field) centre() image.Point {
	middle := f.present().width/2*side - side/2
	return image.Pt(middle, middle)
}

// holds reports whether an area lies well inside the edge.
func (f *field) holds(area image.Rectangle) bool { return area.In(f.present().area().Inset(side / 4)) }

func (b *block) tiles(set kernel.TileSet, yield func(image.Point) bool) bool {
	for tile := range set.All() {
		if !yield(b.corner.Add(image.Pt(tile%blockSide, tile/blockSide))) {
			return false
		}
	}
	return true
}

// usedTiles are all that may hold a cell.
func (f *field) usedTiles() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, b := range f.used {
			if !b.tiles(b.used, yield) {
				return
			}
		}
	}
}

func (f *field) awakeTiles() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, b := range f.awake {
			if !b.tiles(b.awake, yield) {
				return
			}
		}
	}
}

func (f *field) countAwake() (tiles int) {
	for _, b := range f.awake {
		tiles += b.awake.Count()
	}
	return tiles
}

// usedArea holds every cell that there has been.
func (f *field) usedArea() (area image.Rectangle) {
	for _, b := range f.used {
		columns := b.used | b.used>>32
		columns |= columns >> 16
		columns |= columns >> 8
		tiles := image.Rect(
			bits.TrailingZeros8(uint8(columns)), bits.TrailingZeros64(uint64(b.used))/blockSide,
			bits.Len8(uint8(columns)), (bits.Len64(uint64(b.used))-1)/blockSide+1,
		).Add(b.corner)
		area = area.Union(image.Rectangle{Min: tiles.Min.Mul(side), Max: tiles.Max.Mul(side)})
	}
	return area
}

func (f *field) clear() {
	for tile := range f.usedTiles() {
		*f.planes[0].plane(tile) = kernel.Plane{}
		*f.planes[1].plane(tile) = kernel.Plane{}
	}
	for _, b := range f.used {
		b.awake, b.edited, b.used = 0, 0, 0
	}
	f.awake, f.used = f.awake[:0], f.used[:0]
	f.generation, f.work, f.hasOverflowed = 0, 0, false
}

// toggle flips the cells of a stamp, which the field must hold.
func (f *field) toggle(s *stamp, corner image.Point) {
	for y, row := range s.rows[:s.size.Y] {
		f.present().toggle(corner.Add(image.Pt(0, y)), uint64(row))
	}
	// The change may spread by a cell in each of the two steps.
	first, last := tileOf(corner.Sub(image.Pt(2, 2))), tileOf(corner.Add(s.size).Add(image.Pt(1, 1)))
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			b := &f.blocks[y/blockSide*(f.present().width/blockSide)+x/blockSide]
			tile := kernel.TileSet(1) << (y%blockSide*blockSide + x%blockSide)
			b.edited |= tile
			f.wake(b, tile)
		}
	}
}

func (f *field) wake(b *block, tiles kernel.TileSet) {
	switch {
	case tiles == 0:
		return
	case b == nil:
		f.hasOverflowed = true
		return
	case b.used == 0:
		f.used = append(f.used, b)
	}
	if b.awake == 0 {
		f.awake = append(f.awake, b)
	}
	b.awake |= tiles
	b.used |= tiles
}

func (f *field) advance(generations int) {
	end := f.generation + generations
	for f.generation < end && len(f.awake) > 0 {
		f.step()
	}
	f.generation = end
}

func (f *field) step() {
	now := f.generation & 1
	for _, b := range f.awake {
		b.changes = kernel.ChangeSets{}
		f.kernel.Step(now, &b.tables[now], &b.tables[now^1], &unmasked, b.awake, &b.changes)
		f.work += b.awake.Count()
		b.awake = 0
	}
	f.stepped, f.awake = f.awake, f.stepped[:0]
	for _, b := range f.stepped {
		f.wakeAfter(b)
	}
	f.generation++
}

func (f *field) wakeAfter(b *block) {
	edited := b.edited
	b.edited = 0
	if tiles, isAll := b.changes.WakesWithin(); isAll {
		f.wake(b, edited|tiles)
		return
	}
	f.wake(b, edited)
	for i, tiles := range b.changes.Wakes() {
		f.wake(b.near[i], tiles)
	}
}
