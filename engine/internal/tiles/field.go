// Package tiles advances a board by stepping its active 64×64 tiles.
//
// Each tile holds its last two generations. While nothing around it differs
// from two generations ago, the older one is also the next: still lifes and
// blinkers sleep and cost nothing.
package tiles

import (
	"errors"
	"image"
	"sync/atomic"
	"unsafe"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/tree"
)

// ErrFull means that the tiles would pass their memory limit.
var ErrFull = errors.New("the tiles do not fit in memory")

// Config describes the board of a Field.
type Config struct {
	Kernel *kernel.Kernel
	// Area is that of a finite board. It is empty for the infinite plane.
	Area  image.Rectangle
	Wraps bool
	// MaxBytes limits the tiles.
	MaxBytes int64
	Threads  int
}

// Field is a board that changes in place.
type Field struct {
	Config
	centre image.Point
	// source holds the cells until the last of unloaded has been taken from it.
	source   tree.Tree
	unloaded []tree.TileAt
	// extent holds every block that there has been.
	extent image.Rectangle
	blocks map[image.Point]*block
	// changed holds the blocks with changes, and spare is its other buffer.
	changed, spare []*block
	now            int // the parity of the present generation

	tiles, sweepAt int
	// masks holds the mask of a tile by the size of its part on the board.
	masks map[image.Point]*kernel.Plane
	arena *tree.Arena
	crew  *crew
}

const blockBytes = int64(unsafe.Sizeof(block{}))

func (c Config) tileBytes() int64 {
	if c.Kernel.WireWorld {
		return 3 * int64(unsafe.Sizeof(kernel.Plane{}))
	}
	return 2 * int64(unsafe.Sizeof(kernel.Plane{}))
}

func (c Config) finite() bool { return !c.Area.Empty() }

// Load makes a field of the given cells. It can advance once it is Loaded.
func Load(cells tree.Tree, config Config) (*Field, error) {
	bytes := cells.Squares(tree.TileLevel)*float64(config.tileBytes()) + cells.Squares(blockLevel)*float64(blockBytes)
	if bytes > float64(config.MaxBytes) {
		return nil, ErrFull
	}
	if config.finite() {
		cells = cells.Recentre(config.Area.Min)
	}
	f := &Field{
		Config: config,
		centre: cells.Centre(), source: cells, unloaded: cells.Tiles(),
		crew:   &crew{present: make([]atomic.Bool, config.Threads)},
		blocks: map[image.Point]*block{},
		masks:  map[image.Point]*kernel.Plane{},
	}
	return f, nil
}

// Loaded reports whether LoadMore has taken in every tile.
func (f *Field) Loaded() bool { return len(f.unloaded) == 0 }

// LoadMore takes in a few milliseconds' worth of tiles.
func (f *Field) LoadMore() {
	var cells tree.Tile
	batch := f.unloaded[:min(len(f.unloaded), 2048)]
	for _, tile := range batch {
		f.source.Read(tile, &cells)
		f.loadTile(tile.At, &cells)
	}
	if f.unloaded = f.unloaded[len(batch):]; !f.Loaded() {
		return
	}
	if f.source, f.unloaded = (tree.Tree{}), nil; f.Wraps {
		f.stitch(0)
		f.stitch(1)
	}
}

// Tiles counts the tiles, awake or not.
func (f *Field) Tiles() int { return f.tiles }

// Extent holds every cell.
func (f *Field) Extent() image.Rectangle {
	return image.Rectangle{Min: f.extent.Min.Mul(1 << blockLevel), Max: f.extent.Max.Mul(1 << blockLevel)}.Add(f.centre)
}

func (f *Field) loadTile(at image.Point, cells *tree.Tile) {
	b, tile := f.tileAt(at)
	present, past := b.planes[0][kernel.Place(tile)], b.planes[1][kernel.Place(tile)]
	if f.Kernel.WireWorld {
		b.masks[tile] = new(kernel.Plane)
		b.steppable |= 1 << tile
	}
	for y := range kernel.Side {
		low, high, slot := cells[0][y], cells[1][y], kernel.Slot(y)
		if f.Kernel.WireWorld {
			present[slot], past[slot], b.masks[tile][slot] = low&^high, high&^low, low|high
		} else {
			present[slot], past[slot] = low, low
		}
	}
	f.markChanged(b, tile, present.Differences()|kernel.Anywhere)
}

func (f *Field) markChanged(b *block, tile int, changes kernel.Changes) {
	if b.changes.Anywhere == 0 {
		f.changed = append(f.changed, b)
	}
	b.changes.Add(tile, changes)
}

// Bytes is the memory that the tiles hold.
func (f *Field) Bytes() int64 {
	return int64(f.tiles)*f.tileBytes() + int64(len(f.blocks))*blockBytes
}

// tileAt returns the tile at a position, which it creates if need be.
func (f *Field) tileAt(at image.Point) (*block, int) {
	b := f.blockAt(image.Pt(at.X>>blockShift, at.Y>>blockShift))
	tile := at.Y&(blockSide-1)<<blockShift | at.X&(blockSide-1)
	if b.present>>tile&1 == 0 {
		f.createTile(b, tile)
	}
	return b, tile
}

func (f *Field) createTile(b *block, tile int) {
	planes := new([2]kernel.Plane)
	b.link(tile, &planes[0], &planes[1])
	b.masks[tile] = f.maskAt(b.position(tile))
	b.present |= 1 << tile
	b.published[0].stale |= 1 << tile
	b.published[1].stale |= 1 << tile
	f.tiles++
}

// partOnBoard is the size of the part of a tile that lies on the board.
func (f *Field) partOnBoard(at image.Point) image.Point {
	whole := image.Rect(0, 0, kernel.Side, kernel.Side)
	if !f.finite() {
		return whole.Size()
	}
	return whole.Add(at.Mul(kernel.Side)).Intersect(image.Rectangle{Max: f.Area.Size()}).Size()
}

func (f *Field) maskAt(at image.Point) *kernel.Plane {
	size := f.partOnBoard(at)
	if f.masks[size] == nil && (size != image.Pt(kernel.Side, kernel.Side) || f.Kernel.WireWorld) {
		mask := new(kernel.Plane)
		for y := range size.Y {
			mask[kernel.Slot(y)] = 1<<size.X - 1
		}
		f.masks[size] = mask
	}
	return f.masks[size]
}

func (f *Field) blockAt(at image.Point) *block {
	if b := f.blocks[at]; b != nil {
		return b
	}
	b := &block{at: at}
	f.blocks[at], f.extent = b, f.extent.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	for i := range b.planes[0] {
		b.planes[0][i], b.planes[1][i] = &emptyPlane, &emptyPlane
	}
	for tile := range b.masks {
		// Electrons never leave the wire, so loading decides where WireWorld steps.
		if !f.Kernel.WireWorld && f.partOnBoard(b.position(tile)) != (image.Point{}) {
			b.steppable |= 1 << tile
		}
		if f.Wraps && f.onSeam(b.position(tile)) {
			b.seam |= 1 << tile
		}
	}
	for i := range b.near {
		if other := f.blocks[at.Add(nearOffset(i))]; other != nil {
			b.near[i], other.near[8-i] = other, b
			for tile := range (other.present & facing[8-i]).All() {
				other.link(tile, other.planes[0][kernel.Place(tile)], other.planes[1][kernel.Place(tile)])
			}
		}
	}
	return b
}

// facing holds the tiles that touch each of the 3×3 blocks around.
var facing = [9]kernel.TileSet{1, 0xff, 1 << 7, westColumn, 0, eastColumn, 1 << 56, 0xff << 56, 1 << 63}

// sweep frees the tiles and blocks that moving patterns have left empty.
func (f *Field) sweep() {
	for at, b := range f.blocks {
		for tile := range (b.present & b.steppable &^ b.changes.Anywhere).All() {
			if *b.planes[0][kernel.Place(tile)] == emptyPlane && *b.planes[1][kernel.Place(tile)] == emptyPlane {
				b.link(tile, &emptyPlane, &emptyPlane)
				b.present &^= 1 << tile
				f.tiles--
			}
		}
		if b.present == 0 {
			for i, other := range b.near {
				if other != nil {
					other.near[8-i] = nil
				}
			}
			delete(f.blocks, at)
		}
	}
	f.sweepAt = f.tiles + f.tiles/2 + 256
}
