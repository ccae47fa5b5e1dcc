package document

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"cellwire/engine"
)

func blank(topology engine.Topology, width, height int) engine.Grid {
	return must(must(engine.NewGrid(engine.Life)).WithTopology(topology, image.Rect(0, 0, width, height)))
}

func TestFillGrowsABoundedBoardAndWrapsOnATorus(t *testing.T) {
	corner := image.Rect(2, 2, 4, 4)
	for topology, want := range map[engine.Topology]string{
		engine.Bounded: "..../..../..oo/..oo",
		engine.Torus:   "o.o/.../o.o",
	} {
		grid := must(Fill(blank(topology, 3, 3), corner, engine.Alive))
		equal(t, topology.String(), picture(grid, grid.Area()), want)
	}
	erased := must(Fill(blank(engine.Bounded, 3, 3), corner, engine.Empty))
	equal(t, "the board after erasing", erased.Area(), image.Rect(0, 0, 3, 3))
}

func TestALineHasNoGapsAndBothItsEnds(t *testing.T) {
	for to, want := range map[image.Point]string{
		image.Pt(4, 2):   "[(0,0) (1,1) (2,1) (3,2) (4,2)]",
		image.Pt(-4, -2): "[(0,0) (-1,-1) (-2,-1) (-3,-2) (-4,-2)]",
		image.Pt(1, -3):  "[(0,0) (0,-1) (1,-2) (1,-3)]",
	} {
		equal(t, to.String(), fmt.Sprint(slices.Collect(Between(image.Point{}, to))), want)
	}
	grid := must(Line(Work{}, blank(engine.Bounded, 2, 2), image.Pt(2, 0), image.Pt(0, 2), engine.Alive))
	equal(t, "drawn", picture(grid, grid.Area()), "..o/.o./o..")
}

func TestOnlyAStraightLineMayBeEndless(t *testing.T) {
	const far = 1 << 40
	plane := blank(engine.Infinite, 0, 0)
	straight := must(Line(Work{}, plane, image.Point{}, image.Pt(far, 0), engine.Alive))
	equal(t, "population", straight.Census().Population.Int64(), far+1)
	_, err := Line(Work{}, plane, image.Point{}, image.Pt(far, 1), engine.Alive)
	equal(t, "slanted", err, errLineTooLong)
}

func TestScatterGrowsTheBoardButRefusesAVastArea(t *testing.T) {
	grid := must(Scatter(Work{}, blank(engine.Bounded, 1, 1), image.Rect(1, 0, 3, 1), 1, 1))
	equal(t, "cells", picture(grid, grid.Area()), ".oo")
	for _, area := range []image.Rectangle{image.Rect(0, 0, 20_000, 20_000), image.Rect(0, 0, 1<<23, 1)} {
		_, err := Scatter(Work{}, blank(engine.Infinite, 0, 0), area, 0.5, 1)
		equal(t, area.String(), err, errScatterTooLarge)
	}
}
