package engine

import (
	"cmp"
	"image"
	"math/bits"

	"cellwire/engine/internal/tree"
)

const (
	// maxLooseTiles bounds the tiles that wait outside the tree, at 1 KiB each.
	maxLooseTiles = 1 << 16
	// longRun is the length from which a run is cheaper as a tree than as strips.
	longRun = 1 << 12
)

// Builder gathers many cells faster than Grid.Set. Each cell may be given
// once. The zero value is ready to use.
type Builder struct {
	// Memory is the limit in bytes; zero means DefaultMemory.
	Memory int64

	cells tree.Tree
	loose map[image.Point]*tree.Tile
	// recent holds the last tile of each column, since cells mostly come row by row.
	recent *[256]recentTile
	wide   bool
	err    error
}

type recentTile struct {
	at   image.Point
	tile *tree.Tile
}

// Err is the first failure, ErrRange or ErrMemory. After it, cells are ignored.
func (b *Builder) Err() error { return b.err }

// Add adds the cells of a strip.
func (b *Builder) Add(strip Strip) {
	used := strip.Low | strip.High
	if used == 0 || !b.accepts(strip.At.Add(image.Pt(bits.TrailingZeros64(used), 0)), bits.Len64(used)-bits.TrailingZeros64(used)) {
		return
	}
	b.wide = b.wide || strip.High != 0
	at := image.Pt(strip.At.X>>tree.TileLevel, strip.At.Y>>tree.TileLevel)
	x, y := strip.At.X&(tree.TileSide-1), strip.At.Y&(tree.TileSide-1)
	if used<<x != 0 {
		tile := b.tile(at)
		tile[0][y] |= strip.Low << x
		tile[1][y] |= strip.High << x
	}
	if rest := tree.TileSide - x; used>>rest != 0 {
		tile := b.tile(at.Add(image.Pt(1, 0)))
		tile[0][y] |= strip.Low >> rest
		tile[1][y] |= strip.High >> rest
	}
}

// Run adds n cells of one state, from p to the right.
func (b *Builder) Run(p image.Point, n int, state State) {
	if state == Empty || n <= 0 || !b.accepts(p, n) {
		return
	}
	if n >= longRun {
		b.wide = b.wide || state > Alive
		b.adopt(b.cells.Fill(image.Rect(p.X, p.Y, p.X+n, p.Y+1), uint8(state)))
		return
	}
	for ; n > 0; n, p.X = n-tree.TileSide, p.X+tree.TileSide {
		mask := uint64(1)<<n - 1
		b.Add(Strip{p, mask * uint64(state&1), mask * uint64(state>>1&1)})
	}
}

func (b *Builder) accepts(p image.Point, n int) bool {
	if b.err == nil && (!p.In(tree.Everywhere) || n > tree.Everywhere.Max.X-p.X) {
		b.err = ErrRange
	}
	return b.err == nil
}

func (b *Builder) memory() int64 { return cmp.Or(b.Memory, DefaultMemory()) }

func (b *Builder) tile(at image.Point) *tree.Tile {
	if b.recent != nil && b.recent[uint8(at.X)].at == at && b.recent[uint8(at.X)].tile != nil {
		return b.recent[uint8(at.X)].tile
	}
	tile := b.loose[at]
	if tile == nil {
		if int64(len(b.loose)) >= min(maxLooseTiles, b.memory()>>12) {
			b.flush()
		}
		if b.loose == nil {
			b.loose, b.recent = map[image.Point]*tree.Tile{}, new([256]recentTile)
		}
		tile = new(tree.Tile)
		b.loose[at] = tile
	}
	b.recent[uint8(at.X)] = recentTile{at, tile}
	return tile
}

func (b *Builder) flush() {
	loose := cmp.Or(b.cells.Arena(), new(tree.Arena)).Build(image.Point{}, tree.TileLevel, func(w tree.Writer) map[image.Point]tree.ID {
		squares := make(map[image.Point]tree.ID, len(b.loose))
		for at, tile := range b.loose {
			squares[at] = w.Tile(tile)
		}
		return squares
	})
	b.loose, b.recent = nil, nil
	b.adopt(b.cells.Overlay(loose, false))
}

// adopt leaves half the memory for whatever is done with the grid.
func (b *Builder) adopt(cells tree.Tree) {
	if b.cells = cells; cells.Arena() != nil && cells.Arena().Bytes() > b.memory()/2 {
		b.err = ErrMemory
	}
}

// Grid returns the cells on the infinite plane. Under a Life-like rule, any state but Empty is Alive.
func (b *Builder) Grid(rule Rule) (Grid, error) {
	if b.flush(); b.err != nil {
		return Grid{}, b.err
	}
	grid, err := NewGrid(rule)
	return grid.withCells(b.cells, b.wide), err
}

// withCells takes cells that, if wide, may have states that the rule lacks.
func (g Grid) withCells(cells tree.Tree, wide bool) Grid {
	if g.cells = cells; wide && !g.rule.wireWorld {
		g.cells = cells.Recolour([4]uint8{0, 1, 1, 1})
	}
	return g
}
