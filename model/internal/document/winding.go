package document

import (
	"errors"
	"image"
	"iter"
	"math/big"

	"cellwire/engine"
)

// What crosses the edge of a torus only moves. On other glued boards it may be mirrored or turned as well,
// so there it goes round cell by cell.

// maxWound is the cells that take well under a second.
const maxWound = 1 << 20

var errTooManyToWind = errors.New("at most a million cells may cross the edge of this kind of board at once")

// windsByCell reports whether an area crosses a glued edge that is not a torus's.
func windsByCell(grid engine.Grid, area image.Rectangle) bool {
	return grid.Shape().IsGlued() && grid.Topology() != engine.Torus && !area.In(grid.Area())
}

// wound puts cells where they come to lie on a board. Of two that meet, the first stays.
func wound(board engine.Shape, rule engine.Rule, cells iter.Seq2[image.Point, engine.State]) (engine.Grid, error) {
	var builder engine.Builder
	taken := map[image.Point]bool{}
	for at, state := range cells {
		if to, onBoard := board.Wrap(at); onBoard && !taken[to] {
			taken[to] = true
			builder.Run(to, 1, state)
		}
	}
	return builder.Grid(rule)
}

func woundGrid(board engine.Shape, cells engine.Grid, most int64) (engine.Grid, error) {
	if cells.Census().Population.Cmp(big.NewInt(most)) > 0 {
		return engine.Grid{}, errTooManyToWind
	}
	return wound(board, cells.Rule(), cells.Cells())
}

func fillByCell(grid engine.Grid, area image.Rectangle, state engine.State) (engine.Grid, error) {
	plane, err := engine.NewGrid(grid.Rule())
	if err != nil {
		return grid, err
	}
	mask, err := woundGrid(grid.Shape(), plane.Fill(area, max(state, 1)), maxWound)
	if err != nil {
		return grid, err
	}
	grid = grid.Overlay(mask)
	if state == engine.Empty {
		grid = grid.Xor(mask)
	}
	return grid, nil
}

// Floating gives the piece's cells as they would land on a grid, as far as one frame can afford to show that.
func (p Piece) Floating(grid engine.Grid, at image.Point) (parts []engine.Grid) {
	// Each turn round a torus costs a frame as much as a board does.
	const mostTurns, mostWound = 64, 1 << 14
	for _, landing := range p.Landings(grid, at, mostTurns) {
		cells, err := p.Cells.Translate(landing)
		if err != nil {
			continue
		}
		if windsByCell(grid, p.Area(landing)) {
			if all, err := woundGrid(grid.Shape(), cells, mostWound); err == nil {
				cells = all
			}
		}
		if grid.Shape().IsGlued() {
			cells = cells.Crop(grid.Area())
		}
		parts = append(parts, cells)
	}
	return parts
}
