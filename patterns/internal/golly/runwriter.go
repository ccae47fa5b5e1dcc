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
	// at is the first cell of box that has not been written.
	box image.Rectangle
	at  image.Point
	// The run in hand may go on in the next strip.
	state  engine.State
	length int
}

func lettersOf(rule engine.Rule) (letters [maxStates]byte) {
	if codec.TwoStates(rule) {
		return [maxStates]byte{'b', 'o'}
	}
	letters[engine.Empty] = '.'
	for state := 1; state < min(rule.States(), maxStates); state++ {
		letters[state] = 'A' + byte(state-1)
	}
	return letters
}

// writeRuns writes the cells of a box.
func writeRuns(out *codec.Output, grid engine.Grid, box image.Rectangle) error {
	w := runWriter{out: out, letters: lettersOf(grid.Rule()), box: box, at: box.Min}
	if grid.Rule().States() > maxStates {
		w.putCells(grid)
	} else {
		w.putStrips(grid)
	}
	if out.Err() != nil {
		return out.Err()
	}
	w.endRun()
	w.put(1, '!')
	out.Put(append(w.line[:w.used], '\n'))
	return nil
}

func (w *runWriter) putStrips(grid engine.Grid) {
	for strip := range grid.Strips() {
		if w.out.Err() != nil {
			return
		}
		filled := strip.Low | strip.High
		first, end := bits.TrailingZeros64(filled), bits.Len64(filled)
		w.skipTo(strip.At.Add(image.Pt(first, 0)))
		w.putStrip(strip, first, end)
		w.at.X = strip.At.X + end
	}
}

// putCells is for more states than a strip holds.
func (w *runWriter) putCells(grid engine.Grid) {
	for cell, state := range grid.Cells() {
		if w.out.Err() != nil {
			return
		}
		w.skipTo(cell)
		w.extend(state, 1)
		w.at.X = cell.X + 1
	}
}

// skipTo writes the empty space before a cell.
func (w *runWriter) skipTo(cell image.Point) {
	if cell.Y > w.at.Y {
		w.endRun()
		w.put(cell.Y-w.at.Y, '$')
		w.at = image.Pt(w.box.Min.X, cell.Y)
		w.out.Reached(codec.PartAbove(w.box, cell.Y))
	}
	w.extend(engine.Empty, cell.X-w.at.X)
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
	switch above := byte(w.state) - 1; {
	case w.length == 0:
	case w.state < maxStates:
		w.put(w.length, w.letters[w.state])
	case w.state <= stateLetters:
		w.put(w.length, 'A'+above)
	default:
		w.putPrefixed(w.length, rlePrefix+above/stateLetters-1, 'A'+above%stateLetters)
	}
	w.length = 0
}

// put writes a run, on a new line if it does not fit on this one.
func (w *runWriter) put(count int, letter byte) { w.putPrefixed(count, 0, letter) }

// putPrefixed takes a prefix of 0 for none.
func (w *runWriter) putPrefixed(count int, prefix, letter byte) {
	line := w.line[:w.used]
	if count > 1 {
		line = strconv.AppendInt(line, int64(count), 10)
	}
	if prefix != 0 {
		line = append(line, prefix)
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
