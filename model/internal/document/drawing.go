package document

import (
	"errors"
	"image"
	"iter"

	"cellwire/engine"
)

// grow extends a bounded board to hold an area.
func grow(grid engine.Grid, area image.Rectangle) (engine.Grid, error) {
	if grid.Topology() != engine.Bounded || area.In(grid.Area()) {
		return grid, nil
	}
	return grid.WithTopology(engine.Bounded, grid.Area().Union(area))
}

// Wrappings gives the offsets at which the parts of an area land on the board.
func Wrappings(grid engine.Grid, area image.Rectangle) []image.Point {
	if grid.Topology() != engine.Torus || area.In(grid.Area()) {
		return []image.Point{{}}
	}
	first, size := area.Min.Mod(grid.Area()).Sub(area.Min), grid.Area().Size()
	return []image.Point{first, first.Sub(image.Pt(size.X, 0)), first.Sub(image.Pt(0, size.Y)), first.Sub(size)}
}

// Fill paints an area. A bounded board grows to hold it, and a torus wraps it.
func Fill(grid engine.Grid, area image.Rectangle, state engine.State) (_ engine.Grid, err error) {
	if state != engine.Empty {
		if grid, err = grow(grid, area); err != nil {
			return grid, err
		}
	}
	for _, offset := range Wrappings(grid, area) {
		grid = grid.Fill(area.Add(offset), state)
	}
	return grid, nil
}

// Scatter fills an area at random. A bounded board grows to hold it.
func Scatter(grid engine.Grid, area image.Rectangle, density float64, seed uint64) (engine.Grid, error) {
	// Beyond this a fill would keep the editor busy for seconds.
	if side := float64(64); (float64(area.Dx())+side)*(float64(area.Dy())+side) > 1<<28 {
		return grid, errors.New("a random fill is limited to about 16,000×16,000 cells")
	}
	grid, err := grow(grid, area)
	if err != nil {
		return grid, err
	}
	return grid.Randomise(area, density, seed, 0)
}

// Between yields the points of a straight line without gaps, both ends included.
func Between(from, to image.Point) iter.Seq[image.Point] {
	span := to.Sub(from)
	steps := max(span.X, -span.X, span.Y, -span.Y, 1)
	along := func(length, step int) int {
		if length < 0 {
			return (2*length*step - steps) / (2 * steps)
		}
		return (2*length*step + steps) / (2 * steps)
	}
	return func(yield func(image.Point) bool) {
		for step := 0; step <= steps && yield(from.Add(image.Pt(along(span.X, step), along(span.Y, step)))); step++ {
		}
	}
}

// Line draws a straight line of a state other than Empty. A bounded board grows to hold it.
func Line(grid engine.Grid, from, to image.Point, state engine.State) (engine.Grid, error) {
	area := image.Rectangle{Min: from, Max: to}.Canon()
	if area.Max = area.Max.Add(image.Pt(1, 1)); area.Dx() == 1 || area.Dy() == 1 {
		return Fill(grid, area, state)
	}
	if max(area.Dx(), area.Dy()) > 1<<20 {
		return grid, errors.New("a slanted line is limited to a million cells; zoom in")
	}
	var builder engine.Builder
	for cell := range Between(from, to) {
		builder.Run(cell, 1, state)
	}
	line, err := builder.Grid(grid.Rule())
	if err == nil {
		grid, err = grow(grid, area)
	}
	return grid.Overlay(line), err
}
