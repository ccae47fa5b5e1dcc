package edit_test

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"cellwire/engine"
	"cellwire/model/internal/document"
	"cellwire/model/internal/edit"
	"cellwire/model/internal/session/sessiontest"
	"cellwire/patterns"
)

func TestCyclingVisitsEveryStateFromTheInkOn(t *testing.T) {
	for rule, want := range map[engine.Rule]string{
		engine.Life:      "[alive dead]",
		engine.WireWorld: "[wire head tail empty]",
	} {
		var names []string
		state := engine.Empty
		for range rule.States() {
			state = edit.Cycle(rule)(state)
			names = append(names, rule.StateName(state))
		}
		if got := fmt.Sprint(names); got != want {
			t.Errorf("%v cycles through %s", rule, got)
		}
	}
}

func TestACountIsAPercentageUpToAHundred(t *testing.T) {
	for count, want := range map[int]float64{0: 0.5, 20: 0.2, 999: 1} {
		if got := (edit.Input{Count: count}).Density(); got != want {
			t.Errorf("%d is %v", count, got)
		}
	}
}

func TestTheChosenInkHoldsOnlyUnderARuleThatHasIt(t *testing.T) {
	f := sessiontest.Open(t, "th*\n")
	f.ChooseInk(engine.Tail)
	for _, want := range []string{"pen down: tail", "pen down", "pen down: tail"} {
		if got := f.PenStatus().Text; got != want || int(f.Ink()) >= f.Rule().States() {
			t.Errorf("under %v: %q, with ink %d", f.Rule(), got, f.Ink())
		}
		f.SwitchFamily()
		f.Stage.Settle()
	}
}

func TestAChangeThatFailsIsExplainedAndLeavesTheBoard(t *testing.T) {
	f := sessiontest.Open(t, "o.\n")
	f.Edit(edit.Change{
		Apply: func(_ document.Work, p *patterns.Pattern) error {
			p.Board = nil
			return errors.New("no room")
		},
		Then: func() { t.Error("it went on") },
	})
	f.Stage.Shows("No room")
	f.Holds("o.")
}

func TestADragHearsEachLegUntilItsRelease(t *testing.T) {
	var board edit.Board
	heard := ""
	drag := func(from, to image.Point, released bool) { heard += fmt.Sprint(from, to, released) }
	board.StartDrag(drag, image.Pt(1, 1))
	board.DragTo(image.Pt(2, 2), false)
	board.DragTo(image.Pt(3, 3), true)
	board.DragTo(image.Pt(4, 4), false)
	if heard != "(1,1) (2,2) false(2,2) (3,3) true" {
		t.Errorf("heard %s", heard)
	}
}
