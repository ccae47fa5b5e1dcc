package engine

import (
	"errors"
	"image"
	"slices"

	"cellwire/engine/internal/tree"
)

// Patch is 8×8 cells. Bit 8y+x of Low and High makes the state of cell (x, y).
type Patch struct{ Low, High uint64 }

// DeepPatch is a Patch for any number of states. It holds their bits, the lowest first.
type DeepPatch [tree.MaxDepth]uint64

const (
	patchLevel = 3
	patchSide  = 1 << patchLevel
)

// patchCorner is where a patch of one of its quarters lies in a leaf. Both are numbered in reading order.
func patchCorner(quarter, patch int) image.Point {
	ofQuarter := image.Pt(quarter%2, quarter/2).Mul(2 * patchSide)
	return ofQuarter.Add(image.Pt(patch%2, patch/2).Mul(patchSide))
}

// addPatch puts one bit of each of a patch's states into a plane.
func addPatch(plane *tree.Plane, corner image.Point, cells uint64) {
	for row := range patchSide {
		plane[corner.Y+row] |= uint32(uint8(cells>>(patchSide*row))) << corner.X
	}
}

func deepPatchOf(leaf tree.Leaf, corner image.Point) (p DeepPatch) {
	for plane := range leaf {
		for row := range patchSide {
			p[plane] |= uint64(uint8(leaf[plane][corner.Y+row]>>corner.X)) << (patchSide * row)
		}
	}
	return p
}

// patchOf gives a state above 3 as 3.
func patchOf(leaf tree.Leaf, corner image.Point) Patch {
	p := deepPatchOf(leaf, corner)
	upper := tree.Word(p[2:]).Occupied()
	return Patch{Low: p[0] | upper, High: p[1] | upper}
}

// Square is 2^level cells a side, as an Assembler made it. The zero Square is empty at any level.
type Square struct {
	// index is a tree.ID from the level of a leaf up. Below that it is a place in the assembler's small squares.
	level, index int
	// depth is the planes of a small square.
	depth int
}

// Assembler builds a grid from squares that may repeat, at a cost that follows
// the distinct squares and not the cells. The zero value is ready to use.
type Assembler struct {
	// Memory is the limit in bytes; zero means DefaultMemory.
	Memory int64

	// small holds the squares below a leaf, plane by plane: a word for a patch, and four for four of them.
	small []uint64
	arena *tree.Arena
	// depth is the bits of the highest state that has come.
	depth int
}

// Patch returns a square of level 3.
func (a *Assembler) Patch(p Patch) (Square, error) { return a.DeepPatch(DeepPatch{p.Low, p.High}) }

// DeepPatch returns a square of level 3.
func (a *Assembler) DeepPatch(p DeepPatch) (Square, error) {
	depth := len(p)
	for depth > 0 && p[depth-1] == 0 {
		depth--
	}
	if depth == 0 {
		return Square{}, a.checkMemory()
	}
	a.depth = max(a.depth, depth)
	square := Square{level: patchLevel, index: len(a.small), depth: depth}
	a.small = append(a.small, p[:depth]...)
	return square, a.checkMemory()
}

// checkMemory leaves half of it for whatever is done with the grid.
func (a *Assembler) checkMemory() error {
	const bytesPerWord = 8
	bytes := int64(cap(a.small)) * bytesPerWord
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
	square := Square{level: patchLevel + 1, index: len(a.small), depth: deepest(quarters)}
	for plane := range square.depth {
		for _, quarter := range quarters {
			var cells uint64
			if plane < quarter.depth {
				cells = a.small[quarter.index+plane]
			}
			a.small = append(a.small, cells)
		}
	}
	return square
}

func deepest(quarters [4]Square) int {
	return slices.MaxFunc(quarters[:], func(a, b Square) int { return a.depth - b.depth }).depth
}

func (a *Assembler) joinIntoLeaf(quarters [4]Square) Square {
	var leaf [tree.MaxDepth]tree.Plane
	for i, quarter := range quarters {
		for j, cells := range a.small[quarter.index:][:4*quarter.depth] {
			addPatch(&leaf[j/4], patchCorner(i, j%4), cells)
		}
	}
	return Square{level: tree.LeafLevel, index: int(a.arena.Leaf(leaf[:deepest(quarters)]))}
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
	return grid.withCells(cells, a.depth), nil
}

// Squares describes the grid as one square about centre, the way an Assembler
// takes it. It calls patch or join once for each distinct square that is not
// empty, quarters first and the whole last. They number the squares from 1.
// Under a Guard with too little memory to remember them all, a small square may come more than once.
// A state above 3 comes as 3.
func (g Grid) Squares(centre image.Point, patch func(Patch) int, join func(level int, quarters [4]int) int) {
	describe(g, centre, patchOf, patch, join)
}

// DeepSquares is Squares for any number of states.
func (g Grid) DeepSquares(centre image.Point, patch func(DeepPatch) int, join func(level int, quarters [4]int) int) {
	describe(g, centre, deepPatchOf, patch, join)
}

func describe[P Patch | DeepPatch](
	g Grid, centre image.Point, patchOf func(tree.Leaf, image.Point) P, patch func(P) int, join func(int, [4]int) int,
) {
	var empty P
	// memoryPerKnown holds the two maps to a quarter of the memory.
	const memoryPerKnown = 256
	mostKnown := g.cells.Guard().Room() / memoryPerKnown
	// Below a leaf the tree shares nothing, so these find what repeats. Empty squares are number 0.
	knownPatches := map[P]int{empty: 0}
	knownQuarters := map[[4]int]int{{}: 0}
	joinPatches := func(patches [4]int) int { return join(patchLevel+1, patches) }
	describeLeaf := func(leaf tree.Leaf) int {
		if int64(len(knownPatches)+len(knownQuarters)) > mostKnown {
			clear(knownPatches)
			clear(knownQuarters)
			knownPatches[empty], knownQuarters[[4]int{}] = 0, 0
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
