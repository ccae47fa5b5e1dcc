package circuit

import (
	"errors"
	"image"
	"slices"

	"cellwire/engine"
)

// mostCells is the most that Connected gathers, and that Touches looks at.
const mostCells = 1 << 18

var errTooManyCells = errors.New("more than 262,144 cells are connected here")

// Connected gives the cells that are joined to one, by steps of at most a reach in each direction.
func Connected(grid engine.Grid, cell image.Point, reach int) ([]image.Point, error) {
	found := []image.Point{cell}
	seen := map[image.Point]bool{cell: true}
	side := 2*reach + 1
	for i := 0; i < len(found); i++ {
		for n := range side * side {
			other := found[i].Add(image.Pt(n%side-reach, n/side-reach))
			if !seen[other] && grid.At(other) != engine.Empty {
				seen[other] = true
				found = append(found, other)
			}
		}
		if len(found) > mostCells {
			return nil, errTooManyCells
		}
	}
	return found, nil
}

// Stretch gives the plain wire that a cell is on, up to its forks and gates. It is nil for a cell of one of those.
func Stretch(grid engine.Grid, cell image.Point) []image.Point {
	if !isPlain(grid, cell) {
		return nil
	}
	found := []image.Point{cell}
	seen := map[image.Point]bool{cell: true}
	for i := 0; i < len(found) && i < mostCells; i++ {
		for _, other := range neighbours(grid, found[i]) {
			if !seen[other] && apart(other, found[i]) == 1 && isPlain(grid, other) {
				seen[other] = true
				found = append(found, other)
			}
		}
	}
	return found
}

// isPlain holds for a cell with at most two ways on. The cell in a square corner is no way of its own.
func isPlain(grid engine.Grid, cell image.Point) bool {
	ways := slices.DeleteFunc(neighbours(grid, cell), func(other image.Point) bool { return isCorner(grid, other) })
	return len(ways) <= 2
}

func isCorner(grid engine.Grid, cell image.Point) bool {
	around := neighbours(grid, cell)
	return len(around) == 2 && apart(around[0], around[1]) == 1
}

// Touches gives those of the added cells that would be new on a grid, and meet its wire other than end to end.
func Touches(grid, added engine.Grid) (touching []image.Point) {
	looked := 0
	for cell := range added.Cells() {
		looked++
		if looked > mostCells {
			break
		}
		if grid.At(cell) == engine.Empty && touchesBySide(grid, added, cell) {
			touching = append(touching, cell)
		}
	}
	return touching
}

func touchesBySide(grid, added engine.Grid, cell image.Point) bool {
	met := neighbours(grid, cell)
	isJoin := func(end image.Point) bool {
		behind := neighbours(grid, end)
		isElsewhere := func(other image.Point) bool { return other != end && !slices.Contains(behind, other) }
		return len(behind) <= 1 && !slices.ContainsFunc(met, isElsewhere) && !meetsSide(grid, added, end)
	}
	return len(met) > 0 && !slices.ContainsFunc(met, isJoin)
}

// meetsSide holds where the added cells run past a wire's end, and do not merely start at it.
func meetsSide(grid, added engine.Grid, end image.Point) bool {
	isOld := func(cell image.Point) bool { return grid.At(cell) != engine.Empty }
	fresh := slices.DeleteFunc(neighbours(added, end), isOld)
	return len(fresh) > 2 || len(fresh) == 2 && apart(fresh[0], fresh[1]) > 1
}
