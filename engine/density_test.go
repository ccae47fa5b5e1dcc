package engine_test

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"cellwire/engine"
)

// anyEdges gives those of some dots, each of one or two squares.
func anyEdges(t *rapid.T, name string) []int {
	edges := []int{rapid.IntRange(-40, 3).Draw(t, "first "+name)}
	for _, squares := range rapid.SliceOfN(rapid.IntRange(1, 2), 1, 40).Draw(t, name) {
		edges = append(edges, edges[len(edges)-1]+squares)
	}
	return edges
}

func TestDensitiesCountTheCellsOfEachDot(t *testing.T) {
	const exactUpTo = 6
	rapid.Check(t, func(t *rapid.T) {
		rule, _ := engine.ParseRule(rapid.SampledFrom([]string{"life", "wireworld", "345/2/12"}).Draw(t, "rule"))
		grid, _ := engine.NewGrid(rule)
		shift := rapid.IntRange(0, 9).Draw(t, "shift")
		place := rapid.IntRange(-20<<shift, 20<<shift)
		for range rapid.IntRange(1, 8).Draw(t, "blocks") {
			corner := image.Pt(place.Draw(t, "x"), place.Draw(t, "y"))
			size := image.Pt(rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 70).Draw(t, "height"))
			state := engine.State(rapid.IntRange(0, rule.States()-1).Draw(t, "state"))
			grid = grid.Fill(image.Rectangle{Min: corner, Max: corner.Add(size)}, state)
		}
		anchor, columns, rows := image.Pt(place.Draw(t, "anchor"), 7), anyEdges(t, "columns"), anyEdges(t, "rows")
		dots := make([]engine.Density, (len(columns)-1)*(len(rows)-1))
		grid.Densities(dots, columns, rows, anchor, shift)
		for i, dot := range dots {
			x, y := i%(len(columns)-1), i/(len(columns)-1)
			area := image.Rect(columns[x]<<shift, rows[y]<<shift, columns[x+1]<<shift, rows[y+1]<<shift)
			var cells, first int
			var hasOther [256]bool
			for _, state := range grid.Crop(area.Add(grid.Snap(anchor, shift))).Cells() {
				cells, hasOther[state] = min(cells+1, math.MaxUint16), state > 1
				if state == 1 {
					first++
				}
			}
			isExact := int(dot.Cells) == cells && int(dot.First) == first && (dot.Other == 0) == (first == cells)
			hasStranger := dot.Other != 0 && !hasOther[dot.Other]
			if (dot.Cells == 0) != (cells == 0) || hasStranger || shift <= exactUpTo && !isExact {
				t.Fatalf("dot %d,%d is %+v, and has %d cells, %d in state 1", x, y, dot, cells, first)
			}
		}
	})
}
