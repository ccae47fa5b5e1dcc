package engine

import (
	"errors"
	"image"
	"unsafe"

	"cellwire/engine/internal/tree"
)

// Patch is 8×8 cells. Bit 8y+x of Low and High makes the state of cell (x, y).
type Patch struct{ Low, High uint64 }

const (
	patchLevel = 3
	patchSide  = 1 << patchLevel
)

// patchCorner is where a patch of one of its quarters lies in a leaf. Both are numbered in reading order.
func patchCorner(quarter, patch int) image.Point {
	ofQuarter := image.Pt(quarter%2, quarter/2).Mul(2 * patchSide)
	return ofQuarter.Add(image.Pt(patch%2, patch/2).Mul(patchSide))
}

func (p Patch) addTo(leaf *tree.Leaf, corner image.Point) {
	for row := range patchSide {
		leaf[0][corner.Y+row] |= uint32(uint8(p.Low>>(patchSide*row))) << corner.X
		leaf[1][corner.Y+row] |= uint32(uint8(p.High>>(patchSide*row))) << corner.X
	}
}

func patchOf(leaf *tree.Leaf, corner image.Point) (p Patch) {
	for row := range patchSide {
		p.Low |= uint64(uint8(leaf[0][corner.Y+row]>>corner.X)) << (patchSide * row)
		p.High |= uint64(uint8(leaf[1][corner.Y+row]>>corner.X)) << (patchSide * row)
	}
	return p
}

// Square is 2^level cells a side, as an Assembler made it. The zero Square is empty at any level.
type Square struct {
	// index is a tree.ID from the level of a leaf up. Below that it counts the assembler's small squares from 1.
	level, index int
}

// Assembler builds a grid from squares that may repeat, at a cost that follows
// the distinct squares and not the cells. The zero value is ready to use.
type Assembler struct {
	// Memory is the limit in bytes; zero means DefaultMemory.
	Memory int64

	// small holds the squares below a leaf: a patch in its first place, or four.
	small [][4]Patch
	arena *tree.Arena
	// wide is set once a state above 1 has come.
	wide bool
}

// Patch returns a square of level 3.
func (a *Assembler) Patch(p Patch) (Square, error) {
	a.wide = a.wide || p.High != 0
	square := a.addSmall(patchLevel, [4]Patch{p})
	return square, a.checkMemory()
}

func (a *Assembler) addSmall(level int, patches [4]Patch) Square {
	if patches == [4]Patch{} {
		return Square{}
	}
	a.small = append(a.small, patches)
	return Square{level: level, index: len(a.small)}
}

func (a *Assembler) patches(small Square) [4]Patch {
	if small.index == 0 {
		return [4]Patch{}
	}
	return a.small[small.index-1]
}

// checkMemory leaves half of it for whatever is done with the grid.
func (a *Assembler) checkMemory() error {
	bytes := int64(cap(a.small)) * int64(unsafe.Sizeof([4]Patch{}))
	if a.arena != nil {
		bytes += a.arena.Bytes()
	}
	if bytes > memoryLimit(a.Memory)/2 {
		return ErrMemory
	}
	return nil
}

// Join returns the square made of four of one level: north-west, north-east, south-west, south-east.
func (a *Assembler) Join(quarters [4]Square) (Square, error) {
	if err := a.checkMemory(); err != nil {
		return Square{}, err
	}
	below := max(quarters[0].level, quarters[1].level, quarters[2].level, quarters[3].level)
	if below == 0 {
		return Square{}, nil
	}
	for _, quarter := range quarters {
		if quarter.level != 0 && quarter.level != below {
			return Square{}, errors.New("the quarters of a square must be of one level")
		}
	}
	if a.arena == nil {
		a.arena = new(tree.Arena)
	}
	level := below + 1
	switch {
	case level < tree.LeafLevel:
		return a.joinPatches(quarters), nil
	case level == tree.LeafLevel:
		return a.joinIntoLeaf(quarters), nil
	}
	var quad tree.Quad
	for i, quarter := range quarters {
		quad[i] = tree.ID(quarter.index)
	}
	return Square{level: level, index: int(a.arena.Join(quad))}, nil
}

func (a *Assembler) joinPatches(quarters [4]Square) Square {
	var patches [4]Patch
	for i, quarter := range quarters {
		patches[i] = a.patches(quarter)[0]
	}
	return a.addSmall(patchLevel+1, patches)
}

func (a *Assembler) joinIntoLeaf(quarters [4]Square) Square {
	var leaf tree.Leaf
	for i, quarter := range quarters {
		for j, patch := range a.patches(quarter) {
			patch.addTo(&leaf, patchCorner(i, j))
		}
	}
	return Square{level: tree.LeafLevel, index: int(a.arena.Leaf(&leaf))}
}

// Grid returns a square's cells on the infinite plane, with the first cell of
// its south-east quarter at centre. The assembler must not be used afterwards.
func (a *Assembler) Grid(root Square, centre image.Point, rule Rule) (Grid, error) {
	grid, err := NewGrid(rule)
	if err != nil || root == (Square{}) {
		return grid, err
	}
	// A small root becomes the north-west quarter of a larger one.
	for root.level < tree.LeafLevel {
		half := 1 << (root.level - 1)
		centre = centre.Add(image.Pt(half, half))
		root, err = a.Join([4]Square{root})
		if err != nil {
			return grid, err
		}
	}
	cells, inReach := a.arena.Root(tree.ID(root.index), root.level, centre)
	if !inReach {
		return grid, ErrRange
	}
	return grid.withCells(cells, a.wide), nil
}

// Squares describes the grid as one square about centre, the way an Assembler
// takes it. It calls patch or join once for each distinct square that is not
// empty, quarters first and the whole last. They number the squares from 1.
// Under a Guard with too little memory to remember them all, a small square may come more than once.
func (g Grid) Squares(centre image.Point, patch func(Patch) int, join func(level int, quarters [4]int) int) {
	// memoryPerKnown holds the two maps to a quarter of the memory.
	const memoryPerKnown = 256
	mostKnown := g.cells.Guard().Room() / memoryPerKnown
	// Below a leaf the tree shares nothing, so these find what repeats. Empty squares are number 0.
	knownPatches := map[Patch]int{{}: 0}
	knownQuarters := map[[4]int]int{{}: 0}
	joinPatches := func(patches [4]int) int { return join(patchLevel+1, patches) }
	describeLeaf := func(leaf *tree.Leaf) int {
		if int64(len(knownPatches)+len(knownQuarters)) > mostKnown {
			clear(knownPatches)
			clear(knownQuarters)
			knownPatches[Patch{}], knownQuarters[[4]int{}] = 0, 0
		}
		var quarters [4]int
		for i := range quarters {
			var patches [4]int
			for j := range patches {
				patches[j] = remembered(knownPatches, patchOf(leaf, patchCorner(i, j)), patch)
			}
			quarters[i] = remembered(knownQuarters, patches, joinPatches)
		}
		return join(tree.LeafLevel, quarters)
	}
	g.cells.Recentre(centre).Fold(describeLeaf, join)
}

func remembered[K comparable](known map[K]int, key K, find func(K) int) int {
	value, ok := known[key]
	if !ok {
		value = find(key)
		known[key] = value
	}
	return value
}
