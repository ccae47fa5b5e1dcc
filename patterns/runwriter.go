package patterns

import (
	"image"
	"math/bits"
	"strconv"

	"cellwire/engine"
)

const maxRunLine = 70

// runWriter joins runs into lines.
type runWriter struct {
	out     *output
	letters [4]byte
	line    [128]byte
	used    int
	// The run in hand may go on in the next strip.
	state  engine.State
	length int
}

func writeRuns(out *output, grid engine.Grid, corner image.Point) {
	w := runWriter{out: out, letters: [4]byte{'b', 'o'}}
	if grid.Rule().IsWireWorld() {
		w.letters = [4]byte{'.', 'A', 'B', 'C'}
	}
	at := corner
	for strip := range grid.Strips() {
		if out.failed() {
			return
		}
		if strip.At.Y > at.Y {
			w.endRun()
			w.put(strip.At.Y-at.Y, '$')
			at = image.Pt(corner.X, strip.At.Y)
		}
		used := strip.Low | strip.High
		first := bits.TrailingZeros64(used)
		w.extend(engine.Empty, strip.At.X+first-at.X)
		w.putStrip(strip, first, bits.Len64(used))
		at.X = strip.At.X + bits.Len64(used)
	}
	w.endRun()
	w.put(1, '!')
	out.put(append(w.line[:w.used], '\n'))
}

// putStrip writes the strip's cells from first up to end.
func (w *runWriter) putStrip(strip engine.Strip, first, end int) {
	// A bit of starts is set where the state differs from the one before.
	starts := ((strip.Low ^ strip.Low<<1) | (strip.High ^ strip.High<<1)) & (1<<end - 1) &^ (2<<first - 1)
	w.extend(strip.State(first), min(bits.TrailingZeros64(starts), end)-first)
	if starts == 0 {
		return
	}
	w.put(w.length, w.letters[w.state])
	// A short run takes no branch that a soup would mispredict: a count of one is overwritten by its letter.
	for {
		first, starts = bits.TrailingZeros64(starts)&63, starts&(starts-1)
		if w.state = strip.State(first); starts == 0 {
			w.length = end - first
			return
		}
		count := bits.TrailingZeros64(starts) - first
		if count >= 10 || w.used >= maxRunLine-1 {
			w.put(count, w.letters[w.state])
			continue
		}
		w.line[w.used&127] = '0' + byte(count)
		w.used += (count + 14) >> 4
		w.line[w.used&127] = w.letters[w.state&3]
		w.used++
	}
}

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

func (w *runWriter) put(count int, letter byte) {
	line := w.line[:w.used]
	if count > 1 {
		line = strconv.AppendInt(line, int64(count), 10)
	}
	if line = append(line, letter); len(line) > maxRunLine {
		w.out.put(line[:w.used])
		w.out.put([]byte("\n"))
		line = append(line[:0], line[w.used:]...)
	}
	w.used = len(line)
}
