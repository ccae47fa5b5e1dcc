package lesson

import (
	"image"
	"math/big"
	"slices"
	"strings"

	"cellwire/engine"
	"cellwire/engine/analysis"
)

// gliderPeriod is the generations in which it moves by a cell.
const gliderPeriod = 4

// gliderPhases holds two, which turn and flip into all the others.
var gliderPhases = []string{glider, "o.o .oo .o."}

func hasGlider(s Sight) bool {
	const side = 3
	grid, isGrid := s.Frame.Board.(engine.Grid)
	bounds := s.Frame.Bounds
	if !isGrid || grid.Rule() != engine.Life || bounds.Size() != image.Pt(side, side) {
		return false
	}
	centre := bounds.Min.Add(image.Pt(1, 1))
	for _, symmetry := range engine.Life.Symmetries() {
		rows := make([]string, side)
		for i := range side * side {
			state := grid.At(centre.Add(symmetry.Apply(image.Pt(i%side-1, i/side-1))))
			rows[i/side] += string(".o"[state])
		}
		if slices.Contains(gliderPhases, strings.Join(rows, " ")) {
			return true
		}
	}
	return false
}

// hasPlayed lets a user pass who has gone on to WireWorld already.
func hasPlayed(s Sight) bool {
	f := s.Frame
	return !f.Playing && f.Board.Generation()-f.Origin.Generation() >= gliderPeriod || f.Board.Rule().IsWireWorld()
}

func outOfLife(s Sight) string {
	switch {
	case s.Frame.Board.Rule() != engine.Life:
		return "A glider needs Life, and this is another rule. {undo} takes you back, and so does {rule} life."
	case s.Frame.Playing:
		return "Time is running, so lone cells die at once. Press {play} to pause, and then draw these five."
	case s.Frame.Census.Population.Cmp(tooManyCells) >= 0:
		return "There should be just these five cells. {toggle} clears one, and {undo} takes back your last step."
	}
	return ""
}

var tooManyCells = big.NewInt(6)

func gliderIsGone(s Sight) string {
	if s.Frame.HasRun() || s.Frame.Board.Rule() != engine.Life || hasGlider(s) {
		return ""
	}
	return "That is no glider any more. If you undid a cell, {redo} brings it back. If you drew one, {undo} clears it."
}

// cellOf is false unless the board is a grid with that signal.
func cellOf(s Sight, signal string) (image.Point, bool) {
	i := analysis.FindSignal(s.Frame.Signals, signal)
	if _, isGrid := s.Frame.Board.(engine.Grid); !isGrid || i < 0 {
		return image.Point{}, false
	}
	return s.Frame.Signals[i].At, true
}

// isWired reports whether wire leads from an input to the probe, by a way that is not absurdly long.
func isWired(s Sight, input string) bool {
	const mostCells = 1000
	from, hasInput := cellOf(s, input)
	to, hasProbe := cellOf(s, "out")
	if !hasInput || !hasProbe {
		return false
	}
	grid := s.Frame.Board.(engine.Grid)
	reached := []image.Point{from}
	for i := 0; i < min(len(reached), mostCells); i++ {
		for n := range 9 {
			next := reached[i].Add(image.Pt(n%3-1, n/3-1))
			if grid.At(next) != engine.Empty && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return slices.Contains(reached, to)
}

func gateIsGone(s Sight) string {
	for _, signal := range []string{"A", "B", "out"} {
		if _, isThere := cellOf(s, signal); !isThere || !s.Frame.Board.Rule().IsWireWorld() {
			return "The gate, or one of its ends, has gone. If you undid too much, {redo} brings it back. " +
				"If you changed it, {undo} does."
		}
	}
	return ""
}

// gateIsChanged counts the cells from the gate's body to its probe.
func gateIsChanged(s Sight) string {
	const length, height, cells = 11, 5, 16
	probe, _ := cellOf(s, "out")
	body := image.Rect(0, 0, length, height).Add(probe.Sub(image.Pt(length-1, height/2)))
	if s.Frame.Board.(engine.Grid).CensusIn(body).Population.Int64() == cells {
		return ""
	}
	return "Too far: the wire has run into the gate itself. Press {cancel} and {undo} to take it back, and try again."
}

func firstWireIsGone(s Sight) string {
	if isWired(s, "A") {
		return ""
	}
	return "Input A has lost its wire. If you undid that, {redo} brings it back. If you erased it, {undo} does."
}

func gateFails(s Sight) string {
	if s.Verdict != Fails {
		return ""
	}
	return "A row fails, so a wire has a gap, or touches where it should not. Close the table with {pager.close}. " +
		"{wire} draws a cell and {erase} erases one; then press {check} again."
}
