package document

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"cellwire/engine"
	"cellwire/patterns"
)

// hook has no symmetry, and a probe on its head.
const hook = "! probe: tip 0,0\nh**\n..t\n"

func liftAll(text string) Piece {
	p := read(text)
	return must(Lift(p, gridOf(p).Area()))
}

func (p Piece) picture() string { return picture(p.Cells, p.Area(image.Point{})) }

func signalsOf(p patterns.Pattern) string {
	var all []string
	for _, signal := range p.Signals {
		all = append(all, fmt.Sprint(signal.Name, signal.At))
	}
	return strings.Join(all, " ")
}

func TestLiftTakesAnAreaWithItsSignalsToTheOrigin(t *testing.T) {
	d := open("! probe: a 0,0\n! probe: b 2,1\n***\n.**\n")
	play(d, 3, 0)
	piece := must(Lift(d.Pattern(), image.Rect(1, 1, 4, 2)))
	equal(t, "cells", piece.picture(), "**.")
	equal(t, "signals", signalsOf(piece.Pattern()), "b(1,0)")
	equal(t, "generation", piece.Cells.Generation(), 0)
	equal(t, "board", piece.Cells.Topology(), engine.Infinite)
}

func TestSignalsTurnWithTheirCells(t *testing.T) {
	for _, c := range []struct {
		turn  Turn
		times int
		want  string
	}{
		{Clockwise, 1, ".h/.*/t*"},
		{Clockwise, 2, "t../**h"},
		{Clockwise, 3, "*t/*./h."},
		{Clockwise, 4, "h**/..t"},
		{FlipX, 1, "**h/t.."},
		{FlipY, 1, "..t/h**"},
		{FlipY, 2, "h**/..t"},
	} {
		piece := must(liftAll(hook).Turned(c.turn, c.times))
		equal(t, "cells", piece.picture(), c.want)
		equal(t, "under the probe of "+c.want, piece.Cells.At(piece.Signals[0].At), engine.Head)
	}
}

func TestAnAdvancedPieceFitsItsCellsUnlessTheyAreWire(t *testing.T) {
	for text, want := range map[string]string{"ooo\n...\n": "o/o/o", "h*.\n...\n": "th./...", "o.\n": ".."} {
		piece := liftAll(text)
		advanced := must(piece.Advanced(t.Context(), 1, piece.Cells.Rule(), engine.Options{}))
		equal(t, text, advanced.picture(), want)
	}
}

func TestEachPasteModeMeetsTheCellsInItsOwnWay(t *testing.T) {
	mode := Or
	for _, want := range []string{"or ooo.", "copy o.o.", "xor .oo.", "or ooo."} {
		p := read("oo..\n")
		check(liftAll("o.o\n").Stamp(&p, image.Point{}, mode))
		equal(t, "pasted", fmt.Sprint(mode, " ", cells(p)), want)
		mode = mode.Next()
	}
}

func TestAStampGrowsABoundedBoardAndWrapsOnATorus(t *testing.T) {
	for board, want := range map[string]string{"bounded": "*.h**/....t tip(2,0)", "torus": "**h/.t. tip(2,0)"} {
		p := read("! rule: wireworld\n! board: " + board + "\n*..\n...\n")
		check(liftAll(hook).Stamp(&p, image.Pt(2, 0), Or))
		equal(t, board, cells(p)+" "+signalsOf(p), want)
	}
	p := read("! board: torus\n*..\n..h\n")
	check(liftAll(hook).Stamp(&p, image.Pt(4, -1), Or))
	equal(t, "a signal beyond the edge", signalsOf(p), "tip(1,1)")
}

func TestAStampedSignalGetsAFreeNameOrReplacesItsLike(t *testing.T) {
	p := read(hook)
	original := p
	for _, at := range []image.Point{{}, {Y: 2}, {Y: 4}} {
		check(liftAll(hook).Stamp(&p, at, Or))
	}
	equal(t, "signals", signalsOf(p), "tip(0,0) tip2(0,2) tip3(0,4)")
	equal(t, "the original's", signalsOf(original), "tip(0,0)")
}

func TestTurningOnUncoversWhatATurnHid(t *testing.T) {
	p := read("! probe: a 0,1\n! probe: b 1,2\n.t.\nh**\n.t.\n")
	original := p
	var turning *Turning
	turning = must(turning.Turn(Work{}, &p, image.Rect(0, 1, 3, 2), Clockwise, 1))
	equal(t, "turned", cells(p), ".h./.*./.*.")
	equal(t, "area", turning.Area, image.Rect(1, 0, 2, 3))
	equal(t, "signals", signalsOf(p), "a(1,0) b(1,2)")
	must(turning.Turn(Work{}, &p, turning.Area, Clockwise, 3))
	equal(t, "turned back", Same(p, original), true)
}

func TestAnEditEndsATurning(t *testing.T) {
	p := read(".t.\nh**\n.t.\n")
	var turning *Turning
	turning = must(turning.Turn(Work{}, &p, image.Rect(0, 1, 3, 2), Clockwise, 1))
	p.Board = gridOf(p).Set(image.Pt(0, 0), engine.Wire)
	must(turning.Turn(Work{}, &p, turning.Area, Clockwise, 3))
	equal(t, "cells", cells(p), "*../h**/...")
}

func TestATurnStaysWholeOnATorusOrIsRefused(t *testing.T) {
	var none *Turning
	p := read("! board: torus\nooo\n...\n...\n")
	must(none.Turn(Work{}, &p, image.Rect(0, 0, 3, 1), Clockwise, 1))
	equal(t, "moved in", cells(p), ".o./.o./.o.")

	p = read("! board: torus\nooo\n...\n")
	_, err := none.Turn(Work{}, &p, image.Rect(0, 0, 3, 1), Clockwise, 1)
	equal(t, "error", err, errTurnDoesNotFit)
	equal(t, "untouched", cells(p), "ooo/...")
}
