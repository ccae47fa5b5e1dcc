package document

import (
	"errors"
	"image"
	"slices"
	"testing"

	"cellwire/engine"
	"cellwire/engine/graph"
	"cellwire/patterns"
)

func TestUndoAndRedoRetraceTheStepsByName(t *testing.T) {
	d := open(glider)
	drawBlock(d, 0, 1)
	play(d, 4, 0)
	end := d.Pattern()
	equal(t, "undone", undoAll(d), "play, block")
	equal(t, "cells", cells(d.Pattern()), ".o./..o/ooo")
	equal(t, "unsaved", d.Snapshot().Unsaved, false)
	for _, want := range []string{"block", "play"} {
		label, _ := d.Redo()
		equal(t, "redone", label, want)
	}
	equal(t, "back at the end", Same(d.Pattern(), end), true)
	_, more := d.Redo()
	equal(t, "more to redo", more, false)
}

func TestAnEditLeavesNothingToRedo(t *testing.T) {
	d := open(glider)
	drawBlock(d, 0, 1)
	d.Undo()
	drawBlock(d, 0, 2)
	_, more := d.Redo()
	equal(t, "more to redo", more, false)
}

func TestAnEditThatFailsOrChangesNothingIsNoStep(t *testing.T) {
	d := open(glider)
	set(d, image.Pt(50, 50), engine.Empty)
	refusal := errors.New("no")
	err := d.Edit("clear", 0, func(p *patterns.Pattern) error {
		Region{Area: gridOf(*p).Bounds()}.Erase(p)
		return refusal
	})
	equal(t, "error", err, refusal)
	equal(t, "population", population(d), 5)
	equal(t, "undone", undoAll(d), "")
}

func TestGesturesJoinSteps(t *testing.T) {
	for _, c := range []struct {
		name     string
		gestures []Gesture
		want     string
	}{
		{"zero joins nothing", []Gesture{0, 0}, "block, block"},
		{"a stroke", []Gesture{1, 1, 1}, "block"},
		{"two strokes", []Gesture{1, 2}, "block, block"},
		{"a stretch of play", []Gesture{-1, -1, -2}, "play, play"},
		{"play within a stroke", []Gesture{1, -1, 1, -1, 1}, "block"},
		{"play after a stroke", []Gesture{1, -1, 1, -1}, "play, block"},
		{"an edit within a stroke", []Gesture{1, 0, 1}, "block, block, block"},
	} {
		d := open(glider)
		for i, gesture := range c.gestures {
			if gesture < 0 {
				play(d, 1, gesture)
			} else {
				drawBlock(d, gesture, i)
			}
		}
		equal(t, c.name, undoAll(d), c.want)
		equal(t, c.name, Same(d.Pattern(), read(glider)), true)
	}
}

func TestUndoEndsAStroke(t *testing.T) {
	d := open(glider)
	drawBlock(d, 1, 1)
	d.Undo()
	drawBlock(d, 1, 2)
	equal(t, "undone", undoAll(d), "block")
	equal(t, "population", population(d), 5)
}

func TestNewCellsStartTimeAgainButACommentDoesNot(t *testing.T) {
	d := open(glider)
	play(d, 8, 0)
	comment(d, "fast")
	equal(t, "earliest after a comment", d.Earliest(), 0)
	design := d.Snapshot().Design
	equal(t, "the design has the comment", slices.Contains(design.Comments, "fast"), true)
	equal(t, "the design's generation", design.Board.Generation(), 0)
	drawBlock(d, 0, 1)
	equal(t, "earliest after drawing", d.Earliest(), 8)
}

func TestEmptyingACellTakesItsSignal(t *testing.T) {
	d := open(clock)
	set(d, image.Pt(2, 0), engine.Empty)
	equal(t, "signals", len(d.Pattern().Signals), 0)
	d.Undo()
	equal(t, "signals after undo", len(d.Pattern().Signals), 1)
}

func TestSwitchingStraightBackRestoresTheBoardAndItsRun(t *testing.T) {
	d := open(clock)
	play(d, 2, 0)
	before := d.Pattern()
	check(d.SwitchFamily())
	equal(t, "as Life", cells(d.Pattern()), ".oo./o..o/.oo.")
	check(d.SwitchFamily())
	equal(t, "the same", Same(d.Pattern(), before), true)
	equal(t, "earliest", d.Earliest(), 0)
	equal(t, "unsaved", d.Snapshot().Unsaved, false)
}

func TestSwitchingBackLaterConvertsToTheLastLifeRule(t *testing.T) {
	d := open("x = 3, y = 1, rule = B36/S23\n3o!")
	check(d.SwitchFamily())
	set(d, image.Pt(3, 0), engine.Head)
	check(d.SwitchFamily())
	equal(t, "rule", d.Pattern().Board.Rule().String(), "B36/S23")
	equal(t, "cells", cells(d.Pattern()), "oooo")
}

func TestARuleThatOnlyAGraphRunsGivesWayToLife(t *testing.T) {
	crowded := must(engine.ParseRule("B3,12/S2"))
	board := must(withRuleOrLife(read(clock).Board, crowded))
	equal(t, "rule", board.Rule(), engine.Life)
}

func TestSameSeesAllThatAFileHolds(t *testing.T) {
	const plain = "x = 3, y = 1, rule = WireWorld\n3C!"
	equal(t, "read twice", Same(read(plain), read(plain)), true)
	for _, other := range []string{
		"x = 3, y = 1, rule = WireWorld\n2CA!",
		"#C a remark\n" + plain,
		"#C probe: out 1,0\n" + plain,
		"#CXRLE Pos=0,0 Gen=1\n" + plain,
		"x = 3, y = 1, rule = WireWorld:T3,1\n3C!",
	} {
		equal(t, other, Same(read(plain), read(other)), false)
	}
	network := must(graph.Generate("grid:3x1"))
	asGraph := patterns.Pattern{Board: network}
	equal(t, "a graph and itself", Same(asGraph, asGraph), true)
	equal(t, "a graph and a grid", Same(asGraph, read(plain)), false)
	equal(t, "two graphs", Same(asGraph, patterns.Pattern{Board: network.Set(0, engine.Alive)}), false)
}

func TestReplaceForgetsThePastAndTheNotices(t *testing.T) {
	d := open(glider)
	drawBlock(d, 0, 1)
	before := d.Snapshot()
	doubtful := read("**.\n.**\n")
	equal(t, "notes as read", len(doubtful.Notes), 1)
	d.Replace(doubtful, File{Title: "wire"})
	after := d.Snapshot()
	equal(t, "notices", len(after.Present.Notes)+len(after.Present.Notices), 0)
	equal(t, "another opening", after.Opening != before.Opening, true)
	equal(t, "unsaved", after.Unsaved, false)
	equal(t, "undone", undoAll(d), "")
}
