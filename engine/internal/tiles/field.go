// Package tiles advances a board by stepping its active 64×64 tiles.
//
// Each tile holds its last two generations. While nothing around it differs
// from two generations ago, the older one is also the next: still lifes and
// blinkers sleep and cost nothing.
package tiles

import (
	"errors"
	"image"
	"time"
	"unsafe"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/shape"
	"cellwire/engine/internal/tree"
)

// ErrFull means that the tiles would pass their memory limit.
var ErrFull = errors.New("the tiles do not fit in memory")

// Config describes the board of a Field.
type Config struct {
	Kernel *kernel.Kernel
	Shape  shape.Shape
	// Generation is that of the cells, for a rule that alternates.
	Generation int64
	// MaxBytes limits the tiles.
	MaxBytes int64
	// Threads is at least 1.
	Threads int
	// Clock tells the time since some fixed moment, to any goroutine.
	Clock func() time.Duration
}

const (
	planeBytes = int64(unsafe.Sizeof(kernel.Plane{}))
	blockBytes = int64(unsafe.Sizeof(block{}))
)

// tileBytes counts two generations, and the mask if a tile has its own.
func (c Config) tileBytes() int64 {
	if c.Kernel.FixedFootprint() {
		return 3 * planeBytes
	}
	return 2 * int64(c.Kernel.Layers()) * planeBytes
}

// Field is a board that changes in place.
type Field struct {
	Config
	centre image.Point
	// board is the Shape as seen from the centre, which lies on its top and left edges.
	board shape.Shape
	// area is that of board, but with its endless sides beyond any cell.
	area   image.Rectangle
	layers int
	// hasStepped is set once the tiles hold two true generations.
	hasStepped bool
	// cells is room for one tile.
	cells tree.Tile
	// source holds the cells until the last of unloaded has been taken from it.
	source   tree.Tree
	unloaded []tree.TileAt
	// extent holds every block that there has been.
	extent image.Rectangle
	blocks map[image.Point]*block
	// changed holds the blocks with changes, and spare is its other buffer.
	changed, spare []*block
	now            int // the parity of the present generation

	// Once there are sweepAt tiles, the empty ones are freed.
	tiles, sweepAt int
	// rimMasks holds the mask of a tile by the size of its part on the board.
	rimMasks map[image.Point]*kernel.Plane
	arena    *tree.Arena
	crew     *crew
	trial    threadTrial
}

// Load makes a field of the given cells. It can advance once it is Loaded.
func Load(cells tree.Tree, config Config) (*Field, error) {
	inTiles := cells.Squares(tree.TileLevel) * float64(config.tileBytes())
	inBlocks := cells.Squares(blockLevel) * float64(blockBytes)
	if inTiles+inBlocks > float64(config.MaxBytes) {
		return nil, ErrFull
	}
	centre, area := Frame(config.Shape, cells.Centre())
	cells = cells.Recentre(centre)
	return &Field{
		Config:   config,
		centre:   centre,
		board:    config.Shape.Moved(centre.Mul(-1)),
		area:     area,
		layers:   config.Kernel.Layers(),
		now:      int(config.Generation & 1),
		cells:    make(tree.Tile, config.Kernel.Depth()),
		source:   cells,
		unloaded: cells.Tiles(),
		blocks:   map[image.Point]*block{},
		rimMasks: map[image.Point]*kernel.Plane{},
		crew:     newCrew(config.Threads, config.Clock),
	}, nil
}

// Frame moves a centre onto the top and left edges that a board has, and gives the board's area as seen from there.
func Frame(board shape.Shape, centre image.Point) (image.Point, image.Rectangle) {
	const far = 3 * tree.Reach
	area := image.Rect(-far, -far, far, far)
	if !board.EndlessX() {
		centre.X = board.Area.Min.X
		area.Min.X, area.Max.X = 0, board.Area.Dx()
	}
	if !board.EndlessY() {
		centre.Y = board.Area.Min.Y
		area.Min.Y, area.Max.Y = 0, board.Area.Dy()
	}
	return centre, area
}

// Loaded reports whether LoadMore has taken in every tile.
func (f *Field) Loaded() bool { return len(f.unloaded) == 0 }

// loadBatch is a few milliseconds' worth of tiles.
const loadBatch = 2048

// LoadMore takes in the next batch of tiles.
func (f *Field) LoadMore() {
	batch := f.unloaded[:min(len(f.unloaded), loadBatch)]
	for _, tile := range batch {
		f.source.Read(tile, f.cells)
		f.loadTile(tile.At, f.cells)
	}
	f.unloaded = f.unloaded[len(batch):]
	if !f.Loaded() {
		return
	}
	f.source = tree.Tree{}
	f.unloaded = nil
	f.stitch(0)
	f.stitch(1)
}

func (f *Field) loadTile(at image.Point, cells tree.Tile) {
	b, tile := f.tileAt(at)
	if f.Kernel.FixedFootprint() {
		b.masks[tile] = new(kernel.Plane)
		b.steppable |= 1 << tile
	}
	f.Kernel.Encode(cells, b.tile(f.now, tile))
	f.markNew(b, tile)
}

// markNew counts all of a tile's present cells as changed.
func (f *Field) markNew(b *block, tile int) {
	changes := kernel.Anywhere
	layers := b.plane(f.now, tile).Stack(f.layers)
	for layer := range layers {
		changes |= layers[layer].Differences()
	}
	f.markChanged(b, tile, changes)
}

func (f *Field) markChanged(b *block, tile int, changes kernel.Changes) {
	if b.changes.Anywhere == 0 {
		f.changed = append(f.changed, b)
	}
	b.changes.Add(tile, changes)
}

// Tiles counts the tiles, awake or not.
func (f *Field) Tiles() int { return f.tiles }

// Extent holds every cell.
func (f *Field) Extent() image.Rectangle {
	const cells = 1 << blockLevel
	return image.Rectangle{Min: f.extent.Min.Mul(cells), Max: f.extent.Max.Mul(cells)}.Add(f.centre)
}

// Bytes is the memory that the tiles hold.
func (f *Field) Bytes() int64 {
	return int64(f.tiles)*f.tileBytes() + int64(len(f.blocks))*blockBytes
}
