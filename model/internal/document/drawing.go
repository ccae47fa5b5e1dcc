package document

import (
	"errors"
	"image"
	"iter"

	"cellwire/engine"
)

// Beyond these limits, the editor would be busy for seconds.
const (
	maxScatter     = 1 << 28
	maxSlantedLine = 1 << 20
	// scatterMargin counts a thin area as the whole tiles that it touches.
	scatterMargin = 64
)

var (
	errScatterTooLarge = errors.New("a random fill is limited to about 16,000×16,000 cells")
	errLineTooLong     = errors.New("a slanted line is limited to a million cells; zoom in")
)

// grow extends a bounded board to hold an area.
func grow(grid engine.Grid, area image.Rectangle) (engine.Grid, error) {
	if grid.Topology() == engine.Infinite || grid.Shape().IsGlued() || area.In(grid.Area()) {
		return grid, nil
	}
	return grid.WithTopology(grid.Topology(), grid.Area().Union(area))
}

// Wrappings gives the offsets at which the parts of an area land on the board.
func Wrappings(grid engine.Grid, area image.Rectangle) []image.Point {
	board := grid.Area()
	if grid.Topology() != engine.Torus || area.In(board) {
		return []image.Point{{}}
	}
	onto := area.Min.Mod(board).Sub(area.Min)
	left, up := image.Pt(-board.Dx(), 0), image.Pt(0, -board.Dy())
	return []image.Point{onto, onto.Add(left), onto.Add(up), onto.Add(left).Add(up)}
}

// Fill paints an area. A bounded board grows to hold it, and a glued one wraps it.
func Fill(grid engine.Grid, area image.Rectangle, state engine.State) (engine.Grid, error) {
	if state == engine.Empty {
		return fillWrapped(grid, area, state)
	}
	grid, err := grow(grid, area)
	if err != nil {
		return grid, err
	}
	return fillWrapped(grid, area, state)
}

func fillWrapped(grid engine.Grid, area image.Rectangle, state engine.State) (engine.Grid, error) {
	if windsByCell(grid, area) {
		return fillByCell(grid, area, state)
	}
	for _, offset := range Wrappings(grid, area) {
		grid = grid.Fill(area.Add(offset), state)
	}
	return grid, nil
}

// Scatter fills an area at random. A bounded board grows to hold it.
func Scatter(w Work, grid engine.Grid, area image.Rectangle, density float64, seed uint64) (engine.Grid, error) {
	width := float64(area.Dx()) + scatterMargin
	height := float64(area.Dy()) + scatterMargin
	if width*height > maxScatter {
		return grid, errScatterTooLarge
	}
	grid, err := grow(grid, area)
	if err != nil {
		return grid, err
	}
	return grid.Randomise(area, density, seed, w.Memory)
}

// Between yields the points of a straight line without gaps, both ends included.
func Between(from, to image.Point) iter.Seq[image.Point] {
	span := to.Sub(from)
	steps := max(span.X, -span.X, span.Y, -span.Y, 1)
	return func(yield func(image.Point) bool) {
		for step := range steps + 1 {
			offset := image.Pt(roundedQuotient(span.X*step, steps), roundedQuotient(span.Y*step, steps))
			if !yield(from.Add(offset)) {
				return
			}
		}
	}
}

// roundedQuotient rounds a half away from zero. The divisor is positive.
func roundedQuotient(dividend, divisor int) int {
	if dividend < 0 {
		return -roundedQuotient(-dividend, divisor)
	}
	return (2*dividend + divisor) / (2 * divisor)
}

// Line draws a straight line of a state other than Empty. A bounded board grows to hold it.
func Line(w Work, grid engine.Grid, from, to image.Point, state engine.State) (engine.Grid, error) {
	area := image.Rectangle{Min: from, Max: to}.Canon()
	area.Max = area.Max.Add(image.Pt(1, 1))
	if area.Dx() == 1 || area.Dy() == 1 {
		return Fill(grid, area, state)
	}
	if max(area.Dx(), area.Dy()) > maxSlantedLine {
		return grid, errLineTooLong
	}
	builder := engine.Builder{Memory: w.Memory}
	for cell := range Between(from, to) {
		w.guard.Poll()
		builder.Run(cell, 1, state)
	}
	line, err := builder.Grid(grid.Rule())
	if err != nil {
		return grid, err
	}
	grid, err = grow(grid, area)
	if err != nil {
		return grid, err
	}
	return grid.Overlay(line), nil
}
