package ranged

import (
	"image"
	"math/bits"

	"cellwire/engine/internal/kernel"
	"cellwire/engine/internal/shape"
	"cellwire/engine/internal/tiles"
	"cellwire/engine/internal/tree"
)

// Config describes the board of a Field.
type Config struct {
	Program *Program
	// Shape is infinite, bounded or a torus, which may be endless one way.
	Shape      shape.Shape
	Generation int64
	MaxBytes   int64
	Threads    int
}

// Field is a board that changes in place. It holds a byte for each cell, in square chunks.
type Field struct {
	Config
	// Positions count from the centre, which lies on the board's top and left edges.
	centre image.Point
	area   image.Rectangle
	shift  int
	chunks map[image.Point]*chunk
	now    int // the parity of the present generation
	// jobs is what is left of the generation under way.
	jobs    []job
	workers []*worker
	// published is the present generation, once it has been asked for.
	published *tree.Tree
}

// A chunk holds the present generation and room for the next, by parity.
type chunk struct {
	states [2][]uint8
	// occupied holds all the cells that are not empty.
	occupied [2]image.Rectangle
}

func depthOf(states int) int { return tree.DepthOf(uint8(states - 1)) }

// A chunk has a side of 2^shift cells.
const smallestShift, largestShift = 8, 11

// chunkShift keeps the margin that a chunk reads around it from being most of the work.
func chunkShift(reach image.Point) int {
	return max(smallestShift, min(bits.Len(uint(4*reach.X)), largestShift))
}

// Load makes a field of the given cells. Its error is tiles.ErrFull.
func Load(cells tree.Tree, config Config) (*Field, error) {
	f := &Field{
		Config: config,
		shift:  chunkShift(config.Program.reach),
		chunks: map[image.Point]*chunk{},
		now:    int(config.Generation & 1),
	}
	f.centre, f.area = tiles.Frame(config.Shape, cells.Centre())
	if !f.fits(cells.Squares(f.shift)) {
		return nil, tiles.ErrFull
	}
	cells = cells.Recentre(f.centre)
	if !f.fits(cells.Squares(f.shift)) {
		return nil, tiles.ErrFull
	}
	planes := make(tree.Tile, f.Program.depth)
	for _, tile := range cells.Tiles() {
		cells.Read(tile, planes)
		f.loadTile(tile.At.Mul(tree.TileSide), planes)
	}
	f.published = &cells
	return f, nil
}

func (f *Field) fits(chunks float64) bool {
	return chunks*float64(int(2)<<(2*f.shift)) <= float64(f.MaxBytes)
}

func (f *Field) loadTile(corner image.Point, planes tree.Tile) {
	c := f.chunkAt(f.chunkOf(corner))
	for y := range tree.TileSide {
		row := (*[tree.TileSide]uint8)(c.states[f.now][f.index(corner.X, corner.Y+y):])
		for plane := range planes {
			kernel.UnpackRow(row, planes[plane][y], plane)
		}
		c.occupied[f.now] = c.occupied[f.now].Union(occupiedPart(row[:], corner.X, corner.Y+y))
	}
}

func (f *Field) chunkOf(p image.Point) image.Point { return image.Pt(p.X>>f.shift, p.Y>>f.shift) }

// square is the cells of a chunk.
func (f *Field) square(at image.Point) image.Rectangle {
	return image.Rect(at.X<<f.shift, at.Y<<f.shift, (at.X+1)<<f.shift, (at.Y+1)<<f.shift)
}

// index is the place of a cell in its chunk.
func (f *Field) index(x, y int) int {
	mask := 1<<f.shift - 1
	return y&mask<<f.shift | x&mask
}

// chunkAt returns the chunk at a position, which it creates if need be.
func (f *Field) chunkAt(at image.Point) *chunk {
	c := f.chunks[at]
	if c == nil {
		c = &chunk{states: [2][]uint8{make([]uint8, 1<<(2*f.shift)), make([]uint8, 1<<(2*f.shift))}}
		f.chunks[at] = c
	}
	return c
}

// Loaded is always true, since Load takes in all cells.
func (f *Field) Loaded() bool { return true }

// LoadMore has nothing to do.
func (f *Field) LoadMore() {}

// Tiles is the size of the chunks, in tiles.
func (f *Field) Tiles() int { return len(f.chunks) << (2 * (f.shift - tree.TileLevel)) }

// Extent holds every cell.
func (f *Field) Extent() (extent image.Rectangle) {
	for _, c := range f.chunks {
		extent = extent.Union(c.occupied[f.now])
	}
	return extent.Add(f.centre)
}

// At is the present state of one cell on the board.
func (f *Field) At(p image.Point) uint8 {
	p = p.Sub(f.centre)
	c := f.chunks[f.chunkOf(p)]
	if c == nil {
		return 0
	}
	return c.states[f.now][f.index(p.X, p.Y)]
}

// Cells returns the present generation.
func (f *Field) Cells() tree.Tree {
	if f.published == nil {
		f.published = new(new(tree.Arena).Build(f.centre, tree.TileLevel, f.publish))
	}
	return *f.published
}

func (f *Field) publish(w tree.Writer) map[image.Point]tree.ID {
	squares := map[image.Point]tree.ID{}
	planes := make(tree.Tile, f.Program.depth)
	for _, c := range f.chunks {
		for at := range squaresOver(c.occupied[f.now], tree.TileLevel) {
			corner := at.Mul(tree.TileSide)
			for y := range tree.TileSide {
				row := (*[tree.TileSide]uint8)(c.states[f.now][f.index(corner.X, corner.Y+y):])
				for plane := range planes {
					planes[plane][y] = kernel.PackRow(row, plane)
				}
			}
			if id := w.Tile(planes); id != 0 {
				squares[at] = id
			}
		}
	}
	return squares
}
