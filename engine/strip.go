package engine

import (
	"image"
	"iter"
	"math/bits"
)

const stripLength = 64

// Strip is 64 cells of a row. Bit i of Low and High makes the state of cell At.X+i.
type Strip struct {
	At        image.Point
	Low, High uint64
}

// firstCells has a bit for each of a strip's first n cells, and for all if n is more.
func firstCells(n int) uint64 { return 1<<n - 1 }

// State is the state of the strip's cell i.
func (s Strip) State(i int) State { return State(s.Low>>i&1 | (s.High>>i&1)<<1) }

// Strips yields the strips that are not empty, in reading order. A state above 3 comes as 3;
// Cells has them all.
func (g Grid) Strips() iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		for at, word := range g.cells.Words() {
			upper := word[2:].Occupied()
			if !yield(Strip{At: at, Low: word[0] | upper, High: word[1] | upper}) {
				return
			}
		}
	}
}

// Cells yields the cells that are not empty, in reading order.
func (g Grid) Cells() iter.Seq2[image.Point, State] {
	return func(yield func(image.Point, State) bool) {
		for at, word := range g.cells.Words() {
			for rest := word.Occupied(); rest != 0; rest &= rest - 1 {
				i := bits.TrailingZeros64(rest)
				if !yield(at.Add(image.Pt(i, 0)), State(word.At(i))) {
					return
				}
			}
		}
	}
}
