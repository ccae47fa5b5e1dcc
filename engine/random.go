package engine

import (
	"image"
	"math"
	"math/bits"
	"math/rand/v2"

	"cellwire/engine/internal/tree"
)

// Randomise replaces an area with ink, each cell with the given probability.
// The same seed and size always give the same cells. An area that would not
// fit in so many bytes of memory is refused with ErrMemory.
func (g Grid) Randomise(area image.Rectangle, density float64, seed uint64, memory int64) (Grid, error) {
	area = area.Intersect(g.Area())
	if soupBytes(area) > float64(memoryLimit(memory)) {
		return g, ErrMemory
	}
	source := rand.NewPCG(seed, 0)
	g = g.Fill(area, Empty)
	soup := g.cells.Strewn(area, uint8(g.rule.Ink()), func() uint64 { return randomBits(source, density) })
	g.cells = g.cells.Overlay(soup)
	return g, nil
}

// soupBytes is about what a random area needs: two bits a cell in whole leaves, and as much again to work in.
func soupBytes(area image.Rectangle) float64 {
	const bytesPerCell, padding = 0.5, tree.LeafSide - 1
	return float64(area.Dx()+padding) * float64(area.Dy()+padding) * bytesPerCell
}

// randomBits sets each of 64 bits with a probability. It folds in one fair
// word for each binary digit of the probability, the least first.
func randomBits(source *rand.PCG, probability float64) (word uint64) {
	const digits = 24
	fraction := uint32(math.Round(max(0, min(1, probability)) * (1 << digits)))
	if fraction == 1<<digits {
		return math.MaxUint64
	}
	for digit := bits.TrailingZeros32(fraction); digit < digits; digit++ {
		if fraction>>digit&1 != 0 {
			word |= source.Uint64()
		} else {
			word &= source.Uint64()
		}
	}
	return word
}
