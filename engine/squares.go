package engine

import (
	"cmp"
	"errors"
	"image"

	"cellwire/engine/internal/tree"
)

// Patch is 8×8 cells. Bit 8y+x of Low and High makes the state of cell (x, y).
type Patch struct{ Low, High uint64 }

const patchLevel = 3

// Square is 2^level cells a side, as an Assembler made it. The zero Square is empty at any level.
type Square struct{ level, index int }

// Assembler builds a grid from squares that may repeat, at a cost that follows
// the distinct squares and not the cells. The zero value is ready to use.
type Assembler struct {
	// Memory is the limit in bytes; zero means DefaultMemory.
	Memory int64

	// small holds the squares below a leaf: a patch in its first place, or four.
	small [][4]Patch
	arena *tree.Arena
	wide  bool
}

// Patch returns a square of level 3.
func (a *Assembler) Patch(p Patch) (Square, error) {
	a.wide = a.wide || p.High != 0
	return a.addSmall(patchLevel, [4]Patch{p}), a.check()
}

func (a *Assembler) addSmall(level int, patches [4]Patch) Square {
	if patches == [4]Patch{} {
		return Square{}
	}
	a.small = append(a.small, patches)
	return Square{level, len(a.small)}
}

func (a *Assembler) patches(s Square) (patches [4]Patch) {
	if s.index > 0 {
		patches = a.small[s.index-1]
	}
	return patches
}

func (a *Assembler) check() error {
	if a.arena == nil {
		a.arena = new(tree.Arena)
	}
	if a.arena.Bytes()+64*int64(cap(a.small)) > cmp.Or(a.Memory, DefaultMemory())/2 {
		return ErrMemory
	}
	return nil
}

// Join returns the square made of four of one level: north-west, north-east, south-west, south-east.
func (a *Assembler) Join(quarters [4]Square) (Square, error) {
	level := 1 + max(quarters[0].level, quarters[1].level, quarters[2].level, quarters[3].level)
	if err := a.check(); err != nil || level == 1 {
		return Square{}, err
	}
	var patches [4]Patch
	var leaf tree.Leaf
	var quad tree.Quad
	for i, quarter := range quarters {
		switch {
		case quarter.level != 0 && quarter.level != level-1:
			return Square{}, errors.New("the quarters of a square must be of one level")
		case level < tree.LeafLevel:
			patches[i] = a.patches(quarter)[0]
		case level == tree.LeafLevel:
			for j, patch := range a.patches(quarter) {
				x, y := patchCorner(i, j)
				for row := range 8 {
					leaf[0][y+row] |= uint32(uint8(patch.Low>>(8*row))) << x
					leaf[1][y+row] |= uint32(uint8(patch.High>>(8*row))) << x
				}
			}
		default:
			quad[i] = tree.ID(quarter.index)
		}
	}
	switch {
	case level < tree.LeafLevel:
		return a.addSmall(level, patches), nil
	case level == tree.LeafLevel:
		return Square{level, int(a.arena.Leaf(&leaf))}, nil
	}
	return Square{level, int(a.arena.Join(quad))}, nil
}

// patchCorner is where patch j of quarter i lies in a leaf.
func patchCorner(i, j int) (x, y int) { return i&1*16 + j&1*8, i>>1*16 + j>>1*8 }

// Grid returns a square's cells on the infinite plane, with the first cell of
// its south-east quarter at centre. The assembler must not be used afterwards.
func (a *Assembler) Grid(root Square, centre image.Point, rule Rule) (Grid, error) {
	grid, err := NewGrid(rule)
	for err == nil && root.level != 0 && root.level < tree.LeafLevel {
		centre = centre.Add(image.Pt(1<<(root.level-1), 1<<(root.level-1)))
		root, err = a.Join([4]Square{root})
	}
	if err != nil {
		return grid, err
	}
	cells, ok := a.arena.Root(tree.ID(root.index), root.level, centre)
	if !ok {
		return grid, ErrRange
	}
	return grid.withCells(cells, a.wide), nil
}

// Squares describes the grid as one square about centre, the way an Assembler
// takes it. It calls patch or join once for each distinct square that is not
// empty, quarters first and the whole last. They number the squares from 1.
func (g Grid) Squares(centre image.Point, patch func(Patch) int, join func(level int, quarters [4]int) int) {
	patches, halves := map[Patch]int{{}: 0}, map[[4]int]int{{}: 0}
	g.cells.Recentre(centre).Fold(func(leaf *tree.Leaf) int {
		var quarters [4]int
		for i := range quarters {
			var parts [4]int
			for j := range parts {
				var p Patch
				x, y := patchCorner(i, j)
				for row := range 8 {
					p.Low |= uint64(uint8(leaf[0][y+row]>>x)) << (8 * row)
					p.High |= uint64(uint8(leaf[1][y+row]>>x)) << (8 * row)
				}
				parts[j] = remembered(patches, p, patch)
			}
			quarters[i] = remembered(halves, parts, func(parts [4]int) int { return join(patchLevel+1, parts) })
		}
		return join(tree.LeafLevel, quarters)
	}, join)
}

func remembered[K comparable](known map[K]int, key K, find func(K) int) int {
	value, ok := known[key]
	if !ok {
		value = find(key)
		known[key] = value
	}
	return value
}
