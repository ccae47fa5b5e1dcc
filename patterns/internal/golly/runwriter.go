package golly

import (
	"image"
	"math/bits"
	"strconv"

	"cellwire/engine"
	"cellwire/patterns/internal/codec"
)

const (
	maxRunLine = 70
	// These are powers of two, so that an index modulo one of them needs no bounds check.
	lineRoom  = 128
	maxStates = 4
)

// runWriter joins runs into lines.
type runWriter struct {
	out     *codec.Output
	letters [maxStates]byte
	line    [lineRoom]byte
	used    int
	// The run in hand may go on in the next strip.
	state  engine.State
	length int
}

func lettersOf(rule engine.Rule) (letters [maxStates]byte) {
	if codec.TwoStates(rule) {
		return [maxStates]byte{'b', 'o'}
	}
	letters[engine.Empty] = '.'
	for state := 1; state < rule.States(); state++ {
		letters[state] = 'A' + byte(state-1)
	}
	return letters
}

// writeRuns writes the cells of a box.
func writeRuns(out *codec.Output, grid engine.Grid, box image.Rectangle) error {
	w := runWriter{out: out, letters: lettersOf(grid.Rule())}
	at := box.Min
	for strip := range grid.Strips() {
		if out.Err() != nil {
			return out.Err()
		}
		if strip.At.Y > at.Y {
			w.endRun()
			w.put(strip.At.Y-at.Y, '$')
			at = image.Pt(box.Min.X, strip.At.Y)
			out.Reached(codec.PartAbove(box, at.Y))
		}
		filled := strip.Low | strip.High
		first, end := bits.TrailingZeros64(filled), bits.Len64(filled)
		w.extend(engine.Empty, strip.At.X+first-at.X)
		w.putStrip(strip, first, end)
		at.X = strip.At.X + end
	}
	w.endRun()
	w.put(1, '!')
	out.Put(append(w.line[:w.used], '\n'))
	return nil
}

// runStarts has a bit set for each cell, after first and before end, whose state differs from the one before it.
func runStarts(strip engine.Strip, first, end int) uint64 {
	changes := (strip.Low ^ strip.Low<<1) | (strip.High ^ strip.High<<1)
	beforeEnd := uint64(1)<<end - 1
	throughFirst := uint64(2)<<first - 1
	return changes & beforeEnd &^ throughFirst
}

func withoutLowestBit(word uint64) uint64 { return word & (word - 1) }

// putStrip writes the strip's cells from first up to end.
func (w *runWriter) putStrip(strip engine.Strip, first, end int) {
	starts := runStarts(strip, first, end)
	w.extend(strip.State(first), min(bits.TrailingZeros64(starts), end)-first)
	if starts == 0 {
		return
	}
	w.put(w.length, w.letters[w.state])
	for {
		first = bits.TrailingZeros64(starts) & lastInStrip
		starts = withoutLowestBit(starts)
		w.state = strip.State(first)
		if starts == 0 {
			w.length = end - first
			return
		}
		count := bits.TrailingZeros64(starts) - first
		if count >= 10 || w.used >= maxRunLine-1 {
			w.put(count, w.letters[w.state])
		} else {
			w.putShort(count, w.letters[w.state%maxStates])
		}
	}
}

// putShort is put for a count of one digit on a line that has room.
// It takes no branch that a soup would mispredict: a count of 1 is written, and then overwritten by its letter.
func (w *runWriter) putShort(count int, letter byte) {
	w.line[uint(w.used)%lineRoom] = '0' + byte(count)
	w.used += digitsWritten(count)
	w.line[uint(w.used)%lineRoom] = letter
	w.used++
}

// digitsWritten is 0 for a count of 1, and 1 for one from 2 to 9.
func digitsWritten(count int) int { return (count + 14) >> 4 }

func (w *runWriter) extend(state engine.State, length int) {
	if length > 0 && state != w.state {
		w.endRun()
		w.state = state
	}
	w.length += length
}

func (w *runWriter) endRun() {
	if w.length > 0 {
		w.put(w.length, w.letters[w.state])
	}
	w.length = 0
}

// put writes a run, on a new line if it does not fit on this one.
func (w *runWriter) put(count int, letter byte) {
	line := w.line[:w.used]
	if count > 1 {
		line = strconv.AppendInt(line, int64(count), 10)
	}
	line = append(line, letter)
	if len(line) > maxRunLine {
		full, run := line[:w.used], line[w.used:]
		w.out.Put(full)
		w.out.Put([]byte("\n"))
		line = append(line[:0], run...)
	}
	w.used = len(line)
}
