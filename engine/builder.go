package engine

import (
	"image"
	"math/bits"

	"cellwire/engine/internal/tree"
)

const (
	// maxLooseTiles bounds the tiles that wait outside the tree, at 1 KiB each, or more for states above 3.
	maxLooseTiles = 1 << 16
	// memoryPerLooseTile holds them to a quarter of the memory.
	memoryPerLooseTile = 4 << 10
	// nearLevels is how far apart tiles share most of the nodes above them. Beyond it, so many nodes count as a tile.
	nearLevels, nodesPerTile = 8, 4
	// planesPerLoad more count as another tile.
	planesPerLoad = 2
	// longRun is the length from which a run is cheaper as a tree than as strips.
	longRun = 1 << 12
	// recentColumns is how many columns of tiles remember their last one.
	recentColumns = 256
)

// Builder gathers many cells faster than Grid.Set. Each cell may be given
// once. The zero value is ready to use.
type Builder struct {
	// Memory is the limit in bytes; zero means DefaultMemory.
	Memory int64

	cells tree.Tree
	loose map[image.Point]*tree.Tile
	// load is the cost of moving the loose tiles into the tree, in tiles, and newest the last one that was made.
	load   int64
	newest image.Point
	// recent holds the last tile of each column, since cells mostly come row by row.
	recent *[recentColumns]recentTile
	// depth is the bits of the highest state that has come.
	depth int
	err   error
}

type recentTile struct {
	at   image.Point
	tile *tree.Tile
}

// Err is the first failure, ErrRange or ErrMemory. After it, cells are ignored.
func (b *Builder) Err() error { return b.err }

// Add adds the cells of a strip.
func (b *Builder) Add(strip Strip) {
	planes := [...]uint64{strip.Low, strip.High}
	if strip.High == 0 {
		b.add(strip.At, strip.Low, planes[:1])
	} else {
		b.add(strip.At, strip.Low|strip.High, planes[:])
	}
}

// add takes 64 cells from p: those that are not empty, and the bits of their states.
func (b *Builder) add(p image.Point, used uint64, planes []uint64) {
	if used == 0 {
		return
	}
	skipped := bits.TrailingZeros64(used)
	b.checkRange(p.Add(image.Pt(skipped, 0)), bits.Len64(used)-skipped)
	if b.err != nil {
		return
	}
	b.depth = max(b.depth, len(planes))
	at := image.Pt(p.X>>tree.TileLevel, p.Y>>tree.TileLevel)
	x, y := p.X&(tree.TileSide-1), p.Y&(tree.TileSide-1)
	if used<<x != 0 {
		tile := b.deepTile(at)
		for plane, cells := range planes {
			tile[plane][y] |= cells << x
		}
	}
	// What does not fit in that tile spills into the next.
	if fitting := tree.TileSide - x; used>>fitting != 0 {
		tile := b.deepTile(at.Add(image.Pt(1, 0)))
		for plane, cells := range planes {
			tile[plane][y] |= cells >> fitting
		}
	}
}

// deepTile is a loose tile with room for every state so far.
func (b *Builder) deepTile(at image.Point) tree.Tile {
	tile := b.tile(at)
	if missing := b.depth - len(*tile); missing > 0 {
		*tile = append(*tile, make(tree.Tile, missing)...)
		b.load += int64((missing - 1) / planesPerLoad)
	}
	return *tile
}

// Run adds n cells of one state, from p to the right.
func (b *Builder) Run(p image.Point, n int, state State) {
	if state == Empty || n <= 0 {
		return
	}
	b.checkRange(p, n)
	if b.err != nil {
		return
	}
	depth := tree.DepthOf(uint8(state))
	if n >= longRun {
		b.depth = max(b.depth, depth)
		b.adopt(b.cells.Fill(image.Rect(p.X, p.Y, p.X+n, p.Y+1), uint8(state)))
		return
	}
	var planes [tree.MaxDepth]uint64
	for ; n > 0; n -= stripLength {
		for plane := range depth {
			planes[plane] = firstCells(n) * uint64(state>>plane&1)
		}
		b.add(p, firstCells(n), planes[:depth])
		p.X += stripLength
	}
}

// checkRange fails the builder if n cells from p pass the limit.
func (b *Builder) checkRange(p image.Point, n int) {
	if b.err == nil && (!p.In(tree.Everywhere) || n > tree.Everywhere.Max.X-p.X) {
		b.err = ErrRange
	}
}

// tile returns the loose tile at a position, which it creates if need be.
func (b *Builder) tile(at image.Point) *tree.Tile {
	column := at.X & (recentColumns - 1)
	if b.recent != nil && b.recent[column].at == at && b.recent[column].tile != nil {
		return b.recent[column].tile
	}
	tile := b.loose[at]
	if tile == nil {
		tile = b.newTile(at)
	}
	b.recent[column] = recentTile{at: at, tile: tile}
	return tile
}

func (b *Builder) newTile(at image.Point) *tree.Tile {
	if b.load >= min(maxLooseTiles, memoryLimit(b.Memory)/memoryPerLooseTile) {
		b.flush()
	}
	if b.loose == nil {
		b.loose = map[image.Point]*tree.Tile{}
		b.recent = new([recentColumns]recentTile)
	}
	levelsApart := bits.Len(uint(max(at.X-b.newest.X, b.newest.X-at.X, at.Y-b.newest.Y, b.newest.Y-at.Y)))
	b.load += 1 + int64(max(0, levelsApart-nearLevels)/nodesPerTile)
	b.newest = at
	tile := new(tree.Tile)
	b.loose[at] = tile
	return tile
}

// flush moves the loose tiles into the tree.
func (b *Builder) flush() {
	arena := b.cells.Arena()
	if arena == nil {
		arena = new(tree.Arena)
	}
	loose := arena.Build(image.Point{}, tree.TileLevel, func(w tree.Writer) map[image.Point]tree.ID {
		squares := make(map[image.Point]tree.ID, len(b.loose))
		for at, tile := range b.loose {
			squares[at] = w.Tile(*tile)
		}
		return squares
	})
	b.loose, b.recent, b.load = nil, nil, 0
	b.adopt(b.cells.Overlay(loose))
}

// adopt leaves half the memory for whatever is done with the grid.
func (b *Builder) adopt(cells tree.Tree) {
	b.cells = cells
	if cells.Arena() != nil && cells.Arena().Bytes() > memoryLimit(b.Memory)/2 {
		b.err = ErrMemory
	}
}

// Grid returns the cells on the infinite plane. A state that the rule lacks is its Ink.
func (b *Builder) Grid(rule Rule) (Grid, error) {
	b.flush()
	if b.err != nil {
		return Grid{}, b.err
	}
	grid, err := NewGrid(rule)
	return grid.withCells(b.cells, b.depth), err
}

// withCells takes cells whose states have so many bits, and may be such as the rule lacks.
func (g Grid) withCells(cells tree.Tree, depth int) Grid {
	g.cells = recoloured(cells, 1<<depth, g.rule.admit)
	return g
}
