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

// stripOf gives one state to the cells whose bits are set.
func stripOf(at image.Point, cells uint64, state State) Strip {
	return Strip{At: at, Low: cells * uint64(state&1), High: cells * uint64(state>>1&1)}
}

// firstCells has a bit for each of a strip's first n cells, and for all if n is more.
func firstCells(n int) uint64 { return 1<<n - 1 }

// State is the state of the strip's cell i.
func (s Strip) State(i int) State { return State(s.Low>>i&1 | (s.High>>i&1)<<1) }

// Strips yields the strips that are not empty, in reading order.
func (g Grid) Strips() iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		for at, word := range g.cells.Words() {
			if !yield(Strip{At: at, Low: word[0], High: word[1]}) {
				return
			}
		}
	}
}

// Cells yields the cells that are not empty, in reading order.
func (g Grid) Cells() iter.Seq2[image.Point, State] {
	return func(yield func(image.Point, State) bool) {
		for strip := range g.Strips() {
			for rest := strip.Low | strip.High; rest != 0; rest &= rest - 1 {
				i := bits.TrailingZeros64(rest)
				if !yield(strip.At.Add(image.Pt(i, 0)), strip.State(i)) {
					return
				}
			}
		}
	}
}
