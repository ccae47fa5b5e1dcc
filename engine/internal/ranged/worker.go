package ranged

import (
	"bytes"
	"image"
	"slices"
)

// A worker holds the memory that one thread's jobs need.
type worker struct {
	field *Field
	// sums holds, for each cell of a window around the job, the sum of the values above and to the left of it,
	// its own included. They may overflow, since only their differences count.
	sums         []int32
	window       image.Rectangle
	states       []uint8
	counts       [2][]int32
	narrowCounts []uint8
}

func sized[T int32 | uint8](buffer []T, length int) []T {
	return slices.Grow(buffer[:0], length)[:length]
}

func (w *worker) run(j *job) {
	f, p := w.field, w.field.Program
	if p.slide != nil {
		w.runNarrow(j)
		return
	}
	// One more row and column hold the sums that lie just outside the neighbourhood.
	w.window = image.Rectangle{Min: j.area.Min.Sub(p.reach).Sub(image.Pt(1, 1)), Max: j.area.Max.Add(p.reach)}
	w.sum()
	width := j.area.Dx()
	for y := j.area.Min.Y; y < j.area.Max.Y; y++ {
		first := image.Pt(j.area.Min.X, y)
		counts := w.count(0, first, width)
		if p.taps[1] != nil {
			w.turnOddCells(counts, first)
		}
		at := f.index(first.X, y)
		next := j.chunk.states[f.now^1][at:][:width]
		p.decide(next, j.chunk.states[f.now][at:], counts, p.outcomes[f.now])
		j.note(next, y)
	}
}

func (w *worker) turnOddCells(counts []int32, first image.Point) {
	turned := w.count(1, first, len(counts))
	f := w.field
	// An endless side has no edge to count from.
	if f.Shape.EndlessX() {
		first.X += f.centre.X
	}
	if f.Shape.EndlessY() {
		first.Y += f.centre.Y
	}
	for x := (first.X + first.Y + 1) & 1; x < len(counts); x += 2 {
		counts[x] = turned[x]
	}
}

func (w *worker) sum() {
	width := w.window.Dx()
	w.sums = sized(w.sums, width*w.window.Dy())
	w.states = sized(w.states, len(w.sums))
	w.field.read(w.states, w.window)
	clear(w.sums[:width])
	for row := 1; row < w.window.Dy(); row++ {
		sumRow(w.sums[row*width:], w.sums[(row-1)*width:], w.states[row*width:][:width], &w.field.Program.values)
	}
}

func sumRow(sums, above []int32, states []uint8, values *[256]int32) {
	sums, above = sums[:len(states)], above[:len(states)]
	var run int32
	for x, state := range states {
		run += values[state]
		sums[x] = above[x] + run
	}
}

// read fills states, row by row, with an area that may run off the board or around it.
func (f *Field) read(states []uint8, area image.Rectangle) {
	for top := area.Min.Y; top < area.Max.Y; {
		var size image.Point
		for left := area.Min.X; left < area.Max.X; left += size.X {
			corner := image.Pt(left, top)
			size = f.readPiece(states[(top-area.Min.Y)*area.Dx()+left-area.Min.X:], area.Dx(), corner, area.Max)
		}
		top += size.Y
	}
}

// readPiece reads from a corner as far as one chunk goes, and tells how far that is.
func (f *Field) readPiece(states []uint8, stride int, corner, end image.Point) image.Point {
	p := corner.Mod(f.area)
	at := f.chunkOf(p)
	size := image.Rectangle{Min: p, Max: p.Add(end.Sub(corner))}.Intersect(f.square(at)).Intersect(f.area).Size()
	c := f.chunks[at]
	isDead := c == nil || p != corner && !f.Shape.IsGlued()
	for row := range size.Y {
		if isDead {
			clear(states[row*stride:][:size.X])
		} else {
			copy(states[row*stride:][:size.X], c.states[f.now][f.index(p.X, p.Y+row):])
		}
	}
	return size
}

// count gives the sums of one set of taps for a stretch of a row.
func (w *worker) count(set int, first image.Point, width int) []int32 {
	w.counts[set] = sized(w.counts[set], width)
	counts := w.counts[set]
	clear(counts)
	origin := first.Sub(w.window.Min)
	for four := range slices.Chunk(w.field.Program.taps[set], 4) {
		var rows [4][]int32
		var weights [4]int32
		for i, t := range four {
			at := origin.Add(t.offset)
			rows[i], weights[i] = w.sums[at.Y*w.window.Dx()+at.X:], t.weight
		}
		addTaps(counts, &rows, weights)
	}
	return counts
}

func addTaps(counts []int32, rows *[4][]int32, weights [4]int32) {
	a, b, c, d := rows[0][:len(counts)], rows[1][:len(counts)], rows[2][:len(counts)], rows[3][:len(counts)]
	if weights == [4]int32{1, -1, -1, 1} {
		for x := range counts {
			counts[x] += a[x] - b[x] - c[x] + d[x]
		}
		return
	}
	for x := range counts {
		counts[x] += weights[0]*a[x] + weights[1]*b[x] + weights[2]*c[x] + weights[3]*d[x]
	}
}

func (p *Program) decide(next, states []uint8, counts []int32, outcomes []uint8) {
	states, counts = states[:len(next)], counts[:len(next)]
	least, last := int(p.least), len(outcomes)-1
	for x := range next {
		outcome := outcomes[max(0, min(int(counts[x])-least, last))]
		next[x] = p.after[states[x]][outcome&(born|survives)]
	}
}

// occupiedPart is the part of a stretch of a row, from x and y, that lies between its empty ends.
func occupiedPart(states []uint8, x, y int) image.Rectangle {
	fromFirst := bytes.TrimLeft(states, "\x00")
	x += len(states) - len(fromFirst)
	return image.Rect(x, y, x+len(bytes.TrimRight(fromFirst, "\x00")), y+1)
}

var emptyRow [1 << largestShift]uint8

func isEmpty(states []uint8) bool { return bytes.Equal(states, emptyRow[:len(states)]) }

// note takes in a row that the job has made, which is its lowest so far. Most rows do not widen what is occupied.
func (j *job) note(states []uint8, y int) {
	left, right := j.occupied.Min.X-j.area.Min.X, j.occupied.Max.X-j.area.Min.X
	switch {
	case isEmpty(states):
	case !j.occupied.Empty() && isEmpty(states[:left]) && isEmpty(states[right:]):
		j.occupied.Max.Y = y + 1
	default:
		j.occupied = j.occupied.Union(occupiedPart(states, j.area.Min.X, y))
	}
}
