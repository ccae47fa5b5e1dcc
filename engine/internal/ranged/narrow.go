package ranged

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
)

// Where no count can pass 255, a word holds those of eight cells. Each row's counts are then those of the row above,
// with the cells that enter the neighbourhood and without those that leave it. That beats summed areas severalfold.

// slide lists the offsets of those cells, each as often as its weight changes.
type slide struct{ entering, leaving []image.Point }

// slideOf is nil for a neighbourhood that does not suit.
func slideOf(weight func(image.Point) int, reach image.Point, values *[256]int32) *slide {
	const mostCells = 100
	if slices.Min(values[:]) < 0 {
		return nil
	}
	s, total, largest := new(slide), 0, int(slices.Max(values[:]))
	for y := -reach.Y - 1; y <= reach.Y; y++ {
		for x := -reach.X; x <= reach.X; x++ {
			at := image.Pt(x, y)
			own, below := weight(at), weight(image.Pt(x, y+1))
			total += own * largest
			s.entering = append(s.entering, slices.Repeat([]image.Point{at}, max(0, own-below))...)
			s.leaving = append(s.leaving, slices.Repeat([]image.Point{at}, max(0, below-own))...)
			if own < 0 || total > math.MaxUint8 || len(s.entering) > mostCells {
				return nil
			}
		}
	}
	return s
}

// lot is the cells that are counted together: as many words as stay in registers.
const lot = 4 * 8

// runNarrow begins so far above the job that the counts can begin at 0, with the rows up there taken as empty.
func (w *worker) runNarrow(j *job) {
	f, p := w.field, w.field.Program
	width := j.area.Dx()
	lots := (width + lot - 1) / lot
	stride, runUp := lots*lot+2*p.reach.X, 2*p.reach.Y+1
	w.states = sized(w.states, stride*(runUp+2*p.reach.Y+j.area.Dy()))
	clear(w.states[:stride*runUp])
	first := j.area.Min.Sub(p.reach)
	w.readValues(w.states[stride*runUp:], image.Rect(first.X, first.Y, first.X+stride, j.area.Max.Y+p.reach.Y))
	w.narrowCounts = sized(w.narrowCounts, lots*lot)
	clear(w.narrowCounts)
	corner := image.Pt(-p.reach.X, -p.reach.Y-1)
	entering, leaving := indexes(p.slide.entering, corner, stride), indexes(p.slide.leaving, corner, stride)
	for row := range 2*p.reach.Y + j.area.Dy() {
		y := j.area.Min.Y - 2*p.reach.Y + row
		slideRow(w.narrowCounts, w.states[row*stride:], entering, leaving)
		if y < j.area.Min.Y {
			continue
		}
		at := f.index(j.area.Min.X, y)
		next := j.chunk.states[f.now^1][at:][:width]
		p.decideRow(next, j.chunk.states[f.now][at:], w.narrowCounts, &p.countSets[f.now])
		j.note(next, y)
	}
}

func indexes(offsets []image.Point, corner image.Point, stride int) []int {
	all := make([]int, len(offsets))
	for i, offset := range offsets {
		all[i] = (offset.Y-corner.Y)*stride + offset.X - corner.X
	}
	return all
}

func (w *worker) readValues(values []uint8, area image.Rectangle) {
	w.field.read(values, area)
	if p := w.field.Program; p.depth > 1 || p.values[1] != 1 {
		for i, state := range values {
			values[i] = uint8(p.values[state])
		}
	}
}

func slideByWords(counts, values []uint8, entering, leaving []int) {
	for x := 0; x < len(counts); x += lot {
		slideLot((*[lot]uint8)(counts[x:]), values[x:], entering, leaving)
	}
}

// slideLot may carry from one byte into the next on the way, but that cancels out since each ends within its range.
func slideLot(counts *[lot]uint8, values []uint8, entering, leaving []int) {
	word := func(bytes *[lot]uint8, i int) uint64 { return binary.LittleEndian.Uint64(bytes[8*i:]) }
	a, b, c, d := word(counts, 0), word(counts, 1), word(counts, 2), word(counts, 3)
	for i, index := range entering {
		in, out := (*[lot]uint8)(values[index:index+lot]), (*[lot]uint8)(values[leaving[i]:leaving[i]+lot])
		a += word(in, 0) - word(out, 0)
		b += word(in, 1) - word(out, 1)
		c += word(in, 2) - word(out, 2)
		d += word(in, 3) - word(out, 3)
	}
	for i, sum := range [...]uint64{a, b, c, d} {
		binary.LittleEndian.PutUint64(counts[8*i:], sum)
	}
}

// countSets holds the outcome of each count.
type countSets struct {
	// shuffled has them as vectors look them up: for birth and for survival, by the count's top bit and its low half,
	// a bit for each value of the other three.
	shuffled [2][2][16]uint8
	outcomes [256]uint8
}

func (s *countSets) set(count, outcome uint8) {
	s.outcomes[count] = outcome
	for i := range s.shuffled {
		s.shuffled[i][count>>7][count&0xf] |= outcome >> i & 1 << (count >> 4 & 7)
	}
}

func (p *Program) decideByCells(next, states, counts []uint8, sets *countSets) {
	states, counts = states[:len(next)], counts[:len(next)]
	for x, state := range states {
		next[x] = p.after[state][sets.outcomes[counts[x]]&(born|survives)]
	}
}
